//! The bounds that the machine and the system set on the memory of this process.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::allowance::{Allowance, Cause, Ceiling};

/// What a search may fill now, if so many megabytes were `asked` for. See [`Allowance::under`].
pub fn allowance(asked: Option<usize>) -> Allowance {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A system that does not know a figure says 0.
    let known = |bytes: u64| (bytes > 0).then_some(bytes);
    let mut ceilings = own_ceilings(Path::new("/"));
    ceilings.extend(known(system.total_memory()).map(|total| Ceiling {
        cause: Cause::Machine,
        total,
        free: known(system.available_memory()).unwrap_or(total),
    }));
    Allowance::under(&ceilings, asked)
}

/// What Linux sets for this process: `ulimit -v`, and the limits of its control group and of each
/// group above that. Each is less what the process holds already, which in Python can be much.
fn own_ceilings(root: &Path) -> Vec<Ceiling> {
    let text = |path: &Path| fs::read_to_string(root.join(path)).unwrap_or_default();
    // Where there is no limit, a word stands for the number.
    let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let entry = |text: &str, key| {
        text.lines()
            .find_map(|line| number(line.strip_prefix(key)?))
    };
    let status = text("proc/self/status".as_ref());
    let ceiling = |cause, held, total: u64| Ceiling {
        cause,
        total,
        free: total.saturating_sub(1024 * entry(&status, held).unwrap_or(0)),
    };
    let space = entry(&text("proc/self/limits".as_ref()), "Max address space");
    let mut ceilings =
        Vec::from_iter(space.map(|total| ceiling(Cause::AddressSpace, "VmSize:", total)));
    for line in text("proc/self/cgroup".as_ref()).lines() {
        let (mount, file, group) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, kinds, group] if kinds.split(',').any(|kind| kind == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group)
            }
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let limits = groups.filter_map(|at| number(&text(&Path::new(mount).join(at).join(file))));
        ceilings.extend(limits.map(|total| ceiling(Cause::ControlGroup, "RssAnon:", total)));
    }
    ceilings
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn no_more_is_allowed_than_the_machine_has() {
        assert_eq!(allowance(Some(5)), Allowance::of(5));
        let petabyte = 1_000_000_000;
        assert!(allowance(Some(petabyte)).megabytes < petabyte / 10);
    }

    #[test]
    fn the_limits_of_the_process_and_of_its_groups_are_found() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            (
                "proc/self/limits",
                "Max stack size 8 9 bytes\nMax address space 7000 unlimited bytes\n",
            ),
            ("proc/self/status", "VmSize:\t 3 kB\nRssAnon:\t 2 kB\n"),
            (
                "proc/self/cgroup",
                "5:cpu:/other\n4:memory:/slurm/job\n0::/slice/unit\n",
            ),
            (
                "sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes",
                "3000\n",
            ),
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n"),
            ("sys/fs/cgroup/slice/unit/memory.max", "max\n"),
            ("sys/fs/cgroup/slice/memory.max", "2000\n"),
            ("sys/fs/cgroup/memory.max", "9000\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let expected = [
            (Cause::AddressSpace, 7000, 7000 - 3072),
            (Cause::ControlGroup, 3000, 3000 - 2048),
            (Cause::ControlGroup, 2000, 0),
            (Cause::ControlGroup, 9000, 9000 - 2048),
        ];
        let expected = expected.map(|(cause, total, free)| Ceiling { cause, total, free });
        assert_eq!(own_ceilings(root.path()), expected);
    }
}
