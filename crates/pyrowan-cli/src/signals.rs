//! SIGINT and SIGTERM during a run that has files to discard.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
    low_level::emulate_default_handler,
};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A run that is blocked on a pipe cannot see the cancellation, and ends after this long anyway.
const CLEANUP_TIMEOUT: Duration = Duration::from_millis(250);

/// Turns a signal into a cancellation. Dropping the guard after one ends the process with that
/// signal, because a shell ends its loop only if the command died of the signal.
pub(crate) struct SignalGuard {
    /// The number of the signal that was received, or 0.
    received: Arc<AtomicUsize>,
}

impl SignalGuard {
    /// Installs handlers that set `cancel`. A second signal ends the process at once.
    pub(crate) fn install(cancel: &Arc<AtomicBool>) -> io::Result<SignalGuard> {
        let received = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(cancel))?;
            flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
            flag::register(signal, Arc::clone(cancel))?;
        }
        let watchdog = SignalGuard { received: Arc::clone(&received) };
        thread::Builder::new().spawn(move || {
            while watchdog.get_signal().is_none() {
                thread::sleep(POLL_INTERVAL);
            }
            thread::sleep(CLEANUP_TIMEOUT);
        })?;
        Ok(SignalGuard { received })
    }

    fn get_signal(&self) -> Option<i32> {
        i32::try_from(self.received.load(Ordering::SeqCst)).ok().filter(|&signal| signal != 0)
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        if let Some(signal) = self.get_signal() {
            emulate_default_handler(signal).ok();
        }
    }
}
