//! How much memory a search may fill, and which limit says so.

use std::fmt::{self, Display};

use crate::words::grouped;

/// The memory that a search may fill. It is displayed as a clause that names its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// In millions of bytes.
    pub megabytes: usize,
    limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    Asked,
    /// Half of a ceiling. Up to `most` megabytes could have been asked for.
    Default {
        of: Cause,
        most: usize,
    },
    /// What is left under a ceiling.
    Room(Cause),
}

/// A bound on the memory of a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ceiling {
    /// What sets it.
    pub cause: Cause,
    /// The bound, in bytes.
    pub total: u64,
    /// The bytes of it that are not in use.
    pub free: u64,
}

/// What sets a [`Ceiling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The memory that the machine has.
    Machine,
    /// A control group of Linux, as Slurm, systemd and containers make them.
    ControlGroup,
    /// `ulimit -v`.
    AddressSpace,
}

impl Allowance {
    /// So many megabytes, whatever the machine has.
    pub fn of(megabytes: usize) -> Self {
        let limit = Limit::Asked;
        Self { megabytes, limit }
    }

    /// The megabytes that were `asked` for, or else half of the lowest ceiling.
    ///
    /// A system promises more memory than it has, and kills a program that takes it at its word. So
    /// this is never more than nine tenths of what is free under any ceiling.
    pub fn under(ceilings: &[Ceiling], asked: Option<usize>) -> Self {
        let least = |bytes: fn(&Ceiling) -> u64| {
            let lowest = ceilings.iter().min_by_key(|ceiling| bytes(ceiling))?;
            let megabytes = usize::try_from(bytes(lowest) / 1_000_000).unwrap_or(usize::MAX);
            Some((megabytes.max(1), lowest.cause))
        };
        let Some(((half, of), (most, tightest))) =
            least(|it| it.total / 2).zip(least(|it| it.free - it.free / 10))
        else {
            return Self::of(asked.unwrap_or(usize::MAX));
        };
        let (megabytes, limit) = match asked {
            Some(asked) if asked < most => (asked, Limit::Asked),
            None if half < most => (half, Limit::Default { of, most }),
            _ => (most, Limit::Room(tightest)),
        };
        Self { megabytes, limit }
    }
}

impl Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cause| match cause {
            Cause::Machine => "the machine's memory",
            Cause::ControlGroup => "the control group's limit",
            Cause::AddressSpace => "ulimit -v",
        };
        let megabytes = grouped(self.megabytes);
        match self.limit {
            Limit::Asked => write!(f, "--memory allowed up to {megabytes} MB"),
            Limit::Default { of, most } => write!(
                f,
                "the default allowed up to {megabytes} MB, half of {}, \
                 and --memory can raise that to {} MB",
                name(of),
                grouped(most)
            ),
            Limit::Room(cause) => {
                let name = match cause {
                    Cause::Machine => "the memory available on the machine",
                    _ => name(cause),
                };
                write!(
                    f,
                    "{name} allowed up to {megabytes} MB, and --memory cannot raise that"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cause::{AddressSpace, ControlGroup, Machine};
    use super::*;

    #[test]
    fn the_limit_that_binds_is_named() {
        let ceiling = |cause, total: u64, free: u64| Ceiling {
            cause,
            total: total * 1_000_000,
            free: free * 1_000_000,
        };
        let (idle, busy) = (ceiling(Machine, 8000, 7000), ceiling(Machine, 8000, 300));
        let (group, space) = (
            ceiling(ControlGroup, 1000, 900),
            ceiling(AddressSpace, 600, 200),
        );
        #[rustfmt::skip]
        let cases: [(&[Ceiling], _, _); 9] = [
            (&[idle, group], Some(20), "--memory allowed up to 20 MB"),
            (&[], Some(20), "--memory allowed up to 20 MB"),
            (&[idle], None, "4,000 MB, half of the machine's memory, and --memory can raise that to 6,300 MB"),
            (&[idle, group], None, "500 MB, half of the control group's limit, and --memory can raise that to 810 MB"),
            (&[idle, group], Some(5000), "the control group's limit allowed up to 810 MB, and --memory cannot"),
            (&[idle], Some(9000), "available on the machine allowed up to 6,300 MB"),
            (&[busy, group], None, "available on the machine allowed up to 270 MB"),
            (&[idle, group, space], None, "ulimit -v allowed up to 180 MB"),
            (&[ceiling(AddressSpace, 600, 0)], None, "ulimit -v allowed up to 1 MB"),
        ];
        for (ceilings, asked, words) in cases {
            let said = Allowance::under(ceilings, asked).to_string();
            assert!(said.contains(words), "{said}");
        }
    }
}
