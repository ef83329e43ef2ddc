//! One pass whose rows are read as JSON, for a host that has no Arrow.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool, mpsc::SyncSender},
};

use pyrowan_bulk::{Error, Input, Progress, Summary};

use super::{
    error::{InterruptCheck, RecordsError},
    report::Notice,
    request::Request,
    task::Task,
};

/// An extraction on background threads, which pause until their rows are taken. Dropping the
/// stream cancels it.
pub struct JsonStream(Task<Result<JsonEvent, RecordsError>>);

/// One step of a [`JsonStream`].
#[derive(Debug)]
pub enum JsonEvent {
    /// One JSON object on each line. If several kinds were requested, its key `record` has the kind.
    Rows(Vec<u8>),
    /// Inputs that are broken, were skipped or could not be read.
    Notices(Vec<Notice>),
    /// The last event.
    Finished(Summary),
}

impl JsonStream {
    /// Starts to extract `request` from `paths`, of which `-` is standard input.
    ///
    /// # Errors
    /// If a path does not exist, or the system does not start a thread.
    pub fn start(request: Request, paths: Vec<PathBuf>) -> Result<JsonStream, RecordsError> {
        paths.iter().try_for_each(|path| request.check_path_exists(path))?;
        let task = Task::spawn(move |sender, cancel| {
            let summary = run_pipeline(request, paths, &sender, cancel);
            let _ = sender.send(summary.map(JsonEvent::Finished));
        });
        task.map(JsonStream)
    }

    /// Waits for the next event. There is none after an error or [`JsonEvent::Finished`].
    ///
    /// # Errors
    /// If the pipeline rejects the inputs, or `check_interrupt` fails.
    pub fn next_event(
        &mut self,
        check_interrupt: InterruptCheck,
    ) -> Result<JsonEvent, RecordsError> {
        self.0.receive(check_interrupt)?
    }
}

fn run_pipeline(
    request: Request,
    paths: Vec<PathBuf>,
    sender: &SyncSender<Result<JsonEvent, RecordsError>>,
    cancel: Arc<AtomicBool>,
) -> Result<Summary, RecordsError> {
    let send = |event| sender.send(Ok(event)).map_err(|_| Error::Cancelled);
    let is_tagged = request.kinds().len() > 1;
    let inputs = paths.into_iter().map(Input::from_argument).collect();
    let send_notices = |progress: Progress| {
        if !progress.diagnostics.is_empty() {
            // The channel closes only after `cancel` is set, which ends the run.
            let _ =
                send(JsonEvent::Notices(progress.diagnostics.iter().map(Notice::from).collect()));
        }
    };
    let send_rows = |_, lines: &[u8]| send(JsonEvent::Rows(lines.to_vec()));
    let extraction = request.open_extraction(inputs, cancel, Arc::default())?;
    Ok(extraction.stream_json_lines(is_tagged, send_rows, send_notices)?)
}
