//! Work on a background thread, which the calling thread can interrupt while it waits.

use std::{
    mem, process,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use super::error::{InterruptCheck, RecordsError};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const CHANNEL_CAPACITY: usize = 2;
/// The size of a main thread's stack, which the pipeline expects of its caller.
const STACK_SIZE: usize = 8 << 20;

/// The number of threads that still run after their task was dropped.
static DETACHED_THREAD_COUNT: AtomicUsize = AtomicUsize::new(0);

/// Waits at most `timeout` for the threads of cancelled extractions to end.
///
/// Call it before the host's runtime shuts down: such a thread may still have to release a table
/// that belongs to the host.
pub fn wait_for_cancelled_extractions(timeout: Duration) {
    let deadline = Instant::now() + timeout;
    while DETACHED_THREAD_COUNT.load(Ordering::Acquire) > 0 && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
}

/// Shared by a task and its thread. It is dropped when both are gone.
struct ThreadGuard;

impl Drop for ThreadGuard {
    fn drop(&mut self) {
        DETACHED_THREAD_COUNT.fetch_sub(1, Ordering::Release);
    }
}

/// A thread that sends messages through a bounded channel. Dropping the task cancels it.
pub(super) struct Task<T> {
    receiver: Receiver<T>,
    cancel: Arc<AtomicBool>,
    next_poll: Instant,
    process_id: u32,
    guard: Arc<ThreadGuard>,
}

impl<T> Task<T> {
    /// Starts `work`, which must return soon after its flag is set or its channel is closed.
    pub(super) fn spawn(
        work: impl FnOnce(SyncSender<T>, Arc<AtomicBool>) + Send + 'static,
    ) -> Result<Task<T>, RecordsError>
    where
        T: Send + 'static,
    {
        let (sender, receiver) = mpsc::sync_channel(CHANNEL_CAPACITY);
        let cancel = Arc::<AtomicBool>::default();
        let thread_cancel = Arc::clone(&cancel);
        let builder = thread::Builder::new().name("pyrowan".into()).stack_size(STACK_SIZE);
        let (next_poll, process_id, guard) = (Instant::now(), process::id(), Arc::new(ThreadGuard));
        let task = Task { receiver, cancel, next_poll, process_id, guard };
        let thread_guard = Arc::clone(&task.guard);
        let run_work = move || {
            work(sender, thread_cancel);
            drop(thread_guard);
        };
        builder.spawn(run_work).map_err(RecordsError::Thread)?;
        Ok(task)
    }

    /// Waits for the next message, unless `check_interrupt` fails first.
    pub(super) fn receive(&mut self, check_interrupt: InterruptCheck) -> Result<T, RecordsError> {
        loop {
            let now = Instant::now();
            if now >= self.next_poll {
                self.next_poll = now + POLL_INTERVAL;
                check_interrupt().map_err(RecordsError::Interrupted)?;
            }
            match self.receiver.recv_timeout(self.next_poll - now) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(RecordsError::Panicked),
            }
        }
    }

    /// Whether the thread exists in this process. It does not in the child of a `fork`.
    pub(super) fn is_in_this_process(&self) -> bool {
        self.process_id == process::id()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
        if self.is_in_this_process() {
            DETACHED_THREAD_COUNT.fetch_add(1, Ordering::Relaxed);
        } else {
            mem::forget(Arc::clone(&self.guard));
            // A thread of the parent process may have held the channel's lock at the `fork`.
            mem::forget(mem::replace(&mut self.receiver, mpsc::channel().1));
        }
    }
}
