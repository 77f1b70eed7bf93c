//! Ctrl-C, SIGTERM and SIGHUP, which stop the work and let it say what it has proved.
//!
//! The program then dies by the signal. A shell takes any exit code, even 130, to mean that the
//! signal was dealt with, and would go on with its loop or script.

use std::ffi::c_int;
use std::process;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use puzzle_watch::Watch;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The shell's code for a program that a signal ended is this plus the signal.
const SIGNALLED: c_int = 128;

/// The last signal that came, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The handlers. Should one fail to be set, its signal ends the program without a last word.
pub(super) struct Signals {
    handled: Vec<c_int>,
}

impl Signals {
    pub(super) fn catch() -> Self {
        // A second Ctrl-C ends the program. A second SIGTERM does not, as `timeout` sends two.
        let interrupted = Arc::<AtomicBool>::default();
        let again = interrupted.clone();
        let ends = match can_die_by_signal() {
            true => flag::register_conditional_default(SIGINT, again),
            false => flag::register_conditional_shutdown(SIGINT, SIGNALLED + SIGINT, again),
        };
        let _ = ends.and_then(|_| flag::register(SIGINT, interrupted));
        let handled = Vec::from_iter([SIGINT, SIGTERM].into_iter().chain(hangup()));
        for &signal in &handled {
            let _ = flag::register_usize(signal, CAUGHT.clone(), signal as usize);
        }
        Self { handled }
    }

    /// A new watch, which any of the signals stops, even one that has come already.
    pub(super) fn watch(&self) -> Watch {
        let stop = Arc::<AtomicBool>::default();
        for &signal in &self.handled {
            let _ = flag::register(signal, stop.clone());
        }
        stop.fetch_or(caught().is_some(), Ordering::SeqCst);
        stop.into()
    }
}

/// The last signal that has asked the program to stop.
pub(super) fn caught() -> Option<c_int> {
    let signal = CAUGHT.load(Ordering::SeqCst);
    (signal > 0).then_some(signal as c_int)
}

/// Ends the program: by the signal that has come, if one has, and else with `code`.
pub(crate) fn exit(code: u8) -> ! {
    let Some(signal) = caught() else {
        process::exit(code.into())
    };
    if can_die_by_signal() {
        let _ = low_level::emulate_default_handler(signal);
    }
    process::exit(SIGNALLED + signal)
}

/// Windows has only exit codes, and the first process of a container is immune to its own signals.
fn can_die_by_signal() -> bool {
    cfg!(unix) && process::id() != 1
}

/// SIGHUP, unless it is being ignored: a handler would undo `nohup`. Only Linux tells that without
/// `unsafe`, so elsewhere the signal is left as it is.
fn hangup() -> Option<c_int> {
    const SIGHUP: c_int = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(mask.trim(), 16).ok()?;
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}
