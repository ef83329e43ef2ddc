//! An ordered parallel map with a bound on the bytes in flight.
//!
//! No thread coordinates. Each takes its turn at the iterator and then runs the job that it took.
//! The caller's thread does so too, whenever it has no result to deliver. Rayon's `par_bridge`
//! gives neither the order nor the bound.

use std::{
    collections::VecDeque,
    iter,
    mem::{self, DropGuard},
    ops::ControlFlow,
    panic,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, Scope, ScopedJoinHandle},
};

use crate::{error::Error, input::task::BATCH_BYTES, lock::lock};

/// The bytes of source in flight. Their results can be ten times as large.
const MIN_WINDOW_BYTES: usize = 8 << 20;
const WINDOW_BYTES_PER_THREAD: usize = 1 << 20;
/// A job may be one partial result ahead of the sink for each multiple of this in its size.
const BYTES_PER_PENDING_RESULT: usize = 512 << 10;
/// As much as a main thread has, so that a job does not depend on which thread runs it.
const STACK_SIZE: usize = 8 << 20;

/// Receives a partial result, and returns `Break` once the run has ended.
pub(crate) type Emit<'e, T> = dyn FnMut(T) -> ControlFlow<()> + 'e;

/// Work for a thread that cannot take a job.
#[derive(Clone, Copy)]
pub(crate) struct IdleWork<'w> {
    /// Whether there is some at the start, which makes threads useful even for a single job.
    pub(crate) is_available: bool,
    /// Does one short step, or returns `false` if there is none.
    pub(crate) run_step: &'w (dyn Fn() -> bool + Sync),
}

impl IdleWork<'_> {
    pub(crate) const NONE: Self = IdleWork { is_available: false, run_step: &|| false };
}

/// Gives `sink` the results of `work` on each of `jobs`, in order. Each job comes with its size.
///
/// `work` returns a job's last result, and passes any earlier ones to its `Emit`, which blocks
/// while too many are pending. `get_thread_count` is called only if there is a second job or idle
/// work, since counting cores takes time.
pub(crate) fn map_ordered<J: Send, T: Send, E: From<Error>>(
    jobs: impl Iterator<Item = (J, usize)> + Send,
    get_thread_count: impl FnOnce() -> usize,
    idle_work: IdleWork,
    work: impl Fn(J, &mut Emit<T>) -> T + Sync,
    mut sink: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut jobs = jobs.fuse();
    let first_jobs: Vec<_> =
        jobs.by_ref().take(if idle_work.is_available { 0 } else { 2 }).collect();
    let is_parallel = idle_work.is_available || first_jobs.len() == 2;
    let thread_count = if is_parallel { get_thread_count() } else { 1 };
    let pipeline = Pipeline {
        state: Mutex::new(State {
            jobs: Some(first_jobs.into_iter().chain(jobs)),
            slots: VecDeque::new(),
            delivered_job_count: 0,
            bytes_in_flight: 0,
            is_exhausted: false,
            is_stopped: false,
        }),
        work_available: Condvar::new(),
        results_changed: Condvar::new(),
        window_bytes: MIN_WINDOW_BYTES.max(thread_count * WINDOW_BYTES_PER_THREAD),
        work,
        idle_work,
    };
    let mut sink_result = Ok(());
    let mut deliver = |result| {
        sink_result = sink(result);
        if sink_result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let workers =
        Workers { serve: &|| pipeline.serve(None), are_needed: &|| !pipeline.lock().is_stopped };
    let serve_caller = &mut || pipeline.serve(Some(&mut deliver));
    thread::scope(|scope| run_with_workers(scope, thread_count - 1, workers, serve_caller))?;
    sink_result
}

#[derive(Clone, Copy)]
struct Workers<'w> {
    /// The body of each thread.
    serve: &'w (dyn Fn() + Sync),
    are_needed: &'w (dyn Fn() -> bool + Sync),
}

/// Runs `serve` on this thread beside `worker_count` new ones, and resumes a panic of theirs. Each
/// worker starts the next, so that the caller's first job does not wait for them all.
fn run_with_workers<'s>(
    scope: &'s Scope<'s, '_>,
    worker_count: usize,
    workers: Workers<'s>,
    serve: &mut dyn FnMut(),
) -> Result<(), Error> {
    let run_worker =
        move || run_with_workers(scope, worker_count - 1, workers, &mut || (workers.serve)());
    let builder = thread::Builder::new().stack_size(STACK_SIZE);
    let needs_worker = worker_count > 0 && (workers.are_needed)();
    let worker = needs_worker.then(|| builder.spawn_scoped(scope, run_worker));
    let worker = worker.transpose().map_err(Error::Threads)?;
    serve();
    // If a later worker could not start, the earlier threads have done its work.
    if let Some(Err(payload)) = worker.map(ScopedJoinHandle::join) {
        panic::resume_unwind(payload);
    }
    Ok(())
}

/// Groups consecutive `tasks` into jobs, each with the sum of what `get_size` returns for them.
pub(crate) fn group_by_size<T: Send>(
    tasks: impl Iterator<Item = T> + Send,
    get_size: impl Fn(&T) -> usize + Send,
) -> impl Iterator<Item = (Vec<T>, usize)> + Send {
    let mut tasks = tasks.fuse();
    iter::from_fn(move || {
        let (mut group, mut size) = (Vec::new(), 0_usize);
        while size < BATCH_BYTES
            && let Some(task) = tasks.next()
        {
            size = size.saturating_add(get_size(&task));
            group.push(task);
        }
        (!group.is_empty()).then_some((group, size))
    })
}

struct Pipeline<'w, I, T, W> {
    state: Mutex<State<I, T>>,
    /// Idle threads wait on this.
    work_available: Condvar,
    /// Threads whose job has too many pending results wait on this.
    results_changed: Condvar,
    /// The value of `bytes_in_flight` at which no further job is taken.
    window_bytes: usize,
    work: W,
    idle_work: IdleWork<'w>,
}

struct State<I, T> {
    /// It is `None` while a thread takes a job, so that slow reading does not hold the lock.
    jobs: Option<I>,
    /// A slot for each job that was taken and is not yet delivered.
    slots: VecDeque<Slot<T>>,
    delivered_job_count: usize,
    bytes_in_flight: usize,
    is_exhausted: bool,
    /// Whether the sink failed, or a thread has left: by a panic, or with all work delivered.
    is_stopped: bool,
}

struct Slot<T> {
    results: VecDeque<T>,
    job_bytes: usize,
    is_finished: bool,
}

type Guard<'p, I, T> = MutexGuard<'p, State<I, T>>;

impl<I, T> State<I, T> {
    fn get_slot(&mut self, job_index: usize) -> &mut Slot<T> {
        &mut self.slots[job_index - self.delivered_job_count]
    }

    fn has_next_result(&self) -> bool {
        self.slots.front().is_some_and(|slot| !slot.results.is_empty())
    }
}

impl<J, I: Iterator<Item = (J, usize)>, T, W: Fn(J, &mut Emit<T>) -> T> Pipeline<'_, I, T, W> {
    /// The loop of each thread. Only the caller's has a `sink`.
    fn serve(&self, mut sink: Option<&mut Emit<T>>) {
        let _stop_others = DropGuard::new(self, |pipeline| pipeline.stop(&mut pipeline.lock()));
        let (mut state, mut lacks_idle_work) = (self.lock(), false);
        while !(state.is_stopped || state.is_exhausted && state.slots.is_empty()) {
            let has_capacity = state.bytes_in_flight < self.window_bytes;
            let may_wait = mem::take(&mut lacks_idle_work);
            state = if let Some(sink) = sink.as_deref_mut().filter(|_| state.has_next_result()) {
                self.deliver_next_result(state, sink)
            } else if let Some(jobs) = state.jobs.take_if(|_| has_capacity) {
                drop(state);
                self.run_next_job(jobs, sink.as_deref_mut())
            } else if may_wait {
                self.work_available.wait(state).unwrap_or_else(PoisonError::into_inner)
            } else {
                drop(state);
                lacks_idle_work = !(self.idle_work.run_step)();
                self.lock()
            };
        }
    }

    fn run_next_job(&self, mut jobs: I, mut sink: Option<&mut Emit<T>>) -> Guard<'_, I, T> {
        let job = jobs.next();
        let mut state = self.lock();
        let Some((job, job_bytes)) = job else {
            state.is_exhausted = true;
            self.work_available.notify_all();
            return state;
        };
        let job_index = state.delivered_job_count + state.slots.len();
        let job_bytes = job_bytes.min(self.window_bytes);
        state.jobs = Some(jobs);
        state.slots.push_back(Slot { results: VecDeque::new(), job_bytes, is_finished: false });
        state.bytes_in_flight += job_bytes;
        drop(state);
        self.work_available.notify_one();

        let last_result =
            (self.work)(job, &mut |result| self.emit(job_index, result, sink.as_deref_mut()));
        let mut state = self.push_result(job_index, last_result);
        state.get_slot(job_index).is_finished = true;
        state
    }

    /// Adds a partial result of a job, and blocks while that job has too many pending. The caller's
    /// thread delivers results meanwhile, since no other thread can.
    fn emit(&self, job_index: usize, result: T, mut sink: Option<&mut Emit<T>>) -> ControlFlow<()> {
        let mut state = self.push_result(job_index, result);
        while !state.is_stopped {
            let slot = state.get_slot(job_index);
            let may_continue = slot.results.len() <= slot.job_bytes / BYTES_PER_PENDING_RESULT;
            state = match sink.as_deref_mut() {
                Some(sink) if state.has_next_result() => self.deliver_next_result(state, sink),
                _ if may_continue => return ControlFlow::Continue(()),
                _ => self.results_changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            };
        }
        ControlFlow::Break(())
    }

    fn push_result(&self, job_index: usize, result: T) -> Guard<'_, I, T> {
        let mut state = self.lock();
        state.get_slot(job_index).results.push_back(result);
        if job_index == state.delivered_job_count {
            self.work_available.notify_all();
            self.results_changed.notify_all();
        }
        state
    }

    fn deliver_next_result<'p>(
        &'p self,
        mut state: Guard<'p, I, T>,
        sink: &mut Emit<T>,
    ) -> Guard<'p, I, T> {
        let result = state.slots[0].results.pop_front().expect("`has_next_result` was checked");
        drop(state);
        self.results_changed.notify_all();
        let flow = sink(result);

        let mut state = self.lock();
        if flow.is_break() {
            self.stop(&mut state);
        } else if let Some(slot) =
            state.slots.pop_front_if(|slot| slot.is_finished && slot.results.is_empty())
        {
            state.delivered_job_count += 1;
            state.bytes_in_flight -= slot.job_bytes;
            self.work_available.notify_one();
        }
        state
    }

    fn stop(&self, state: &mut State<I, T>) {
        state.is_stopped = true;
        self.work_available.notify_all();
        self.results_changed.notify_all();
    }

    fn lock(&self) -> Guard<'_, I, T> {
        lock(&self.state)
    }
}
