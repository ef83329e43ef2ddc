//! A table that is too large for memory, and is extracted again for each reader.

use std::{
    collections::VecDeque,
    env,
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use pyrowan_bulk::Input;

use super::{
    error::{InterruptCheck, RecordsError},
    pass::{Pass, PassEvent},
    report::Report,
    request::Request,
};

/// Everything that is needed to repeat a pass with one table.
pub(super) struct Replay {
    request: Request,
    paths: Vec<PathBuf>,
    schema: SchemaRef,
    working_directory: Option<PathBuf>,
    /// The first pass, paused at the memory limit. The first reader continues it.
    paused_pass: Mutex<Option<PassReader>>,
    /// The report of the first pass that ran to its end.
    pub(super) report: OnceLock<Arc<Report>>,
}

/// A pass, and the batches that it has produced ahead of its reader.
pub(super) struct PassReader {
    pub(super) prefetched: VecDeque<RecordBatch>,
    pub(super) pass: Pass,
}

impl Replay {
    pub(super) fn new(request: Request, paths: Vec<PathBuf>, first_pass: PassReader) -> Replay {
        Replay {
            request,
            paths,
            schema: Arc::clone(&first_pass.pass.schemas[0]),
            working_directory: env::current_dir().ok(),
            paused_pass: Mutex::new(Some(first_pass)),
            report: OnceLock::new(),
        }
    }

    /// Takes the paused pass, or starts another.
    pub(super) fn open_pass(
        &self,
        check_interrupt: InterruptCheck,
    ) -> Result<PassReader, RecordsError> {
        self.check_paths()?;
        let paused_pass = self.paused_pass.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(reader) = paused_pass.filter(|reader| reader.pass.is_in_this_process()) {
            return Ok(reader);
        }
        let inputs = self.paths.iter().cloned().map(Input::Path).collect();
        let pass = Pass::start(self.request.clone(), inputs, check_interrupt)?;
        if pass.schemas[0] != self.schema {
            return Err(RecordsError::InputsChanged("the kept columns have changed".to_owned()));
        }
        Ok(PassReader { prefetched: VecDeque::new(), pass })
    }

    /// Returns the next batch of `reader`, or `None` after its report has been recorded.
    pub(super) fn read_batch(
        &self,
        reader: &mut PassReader,
        check_interrupt: InterruptCheck,
    ) -> Result<Option<RecordBatch>, RecordsError> {
        if let Some(batch) = reader.prefetched.pop_front() {
            return Ok(Some(batch));
        }
        let report = match reader.pass.next_event(check_interrupt)? {
            PassEvent::Batch { batch, .. } => return Ok(Some(batch)),
            PassEvent::Finished(report) => Arc::new(report),
        };
        if *self.report.get_or_init(|| Arc::clone(&report)) != report {
            let cause = "the inputs have changed since the first pass";
            return Err(RecordsError::InputsChanged(cause.to_owned()));
        }
        Ok(None)
    }

    fn check_paths(&self) -> Result<(), RecordsError> {
        let has_moved = env::current_dir().ok() != self.working_directory;
        self.paths.iter().try_for_each(|path| {
            let cause = if has_moved && path.is_relative() {
                "is relative, and the working directory has changed"
            } else if !path.exists() {
                "no longer exists"
            } else {
                return Ok(());
            };
            Err(RecordsError::InputsChanged(format!("the path {path:?} {cause}")))
        })
    }
}
