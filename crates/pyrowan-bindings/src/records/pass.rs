//! One run of the pipeline, on a background thread that pauses until its batches are taken.

use std::{
    collections::HashSet,
    sync::{
        Arc, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::SyncSender,
    },
};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use pyrowan_bulk::{DocumentError, Error, Input, Progress, ReadError};

use super::{
    error::{InterruptCheck, RecordsError},
    report::{Notice, Report},
    request::{MeasureError, Request},
    task::Task,
};

pub(super) struct Pass {
    task: Task<Message>,
    pub(super) schemas: Vec<SchemaRef>,
}

pub(super) enum PassEvent {
    Batch { table_index: usize, batch: RecordBatch },
    Finished(Report),
}

enum Message {
    Opened(Vec<SchemaRef>),
    Event(Result<PassEvent, RecordsError>),
}

impl Pass {
    /// Starts to extract `request` from `inputs`, and waits until the schemas are known.
    pub(super) fn start(
        request: Request,
        inputs: Vec<Input>,
        check_interrupt: InterruptCheck,
    ) -> Result<Pass, RecordsError> {
        let mut task = Task::spawn(move |sender, cancel| {
            let result = run_pipeline(request, inputs, &sender, cancel);
            let _ = sender.send(Message::Event(result.map(PassEvent::Finished)));
        })?;
        match task.receive(check_interrupt)? {
            Message::Opened(schemas) => Ok(Pass { task, schemas }),
            Message::Event(event) => Err(event.err().expect("only an error precedes the schemas")),
        }
    }

    /// Waits for the next batch, or for the report that ends the pass.
    pub(super) fn next_event(
        &mut self,
        check_interrupt: InterruptCheck,
    ) -> Result<PassEvent, RecordsError> {
        match self.task.receive(check_interrupt)? {
            Message::Event(event) => event,
            Message::Opened(_) => unreachable!("the schemas are sent once"),
        }
    }

    pub(super) fn is_in_this_process(&self) -> bool {
        self.task.is_in_this_process()
    }
}

fn run_pipeline(
    request: Request,
    inputs: Vec<Input>,
    sender: &SyncSender<Message>,
    cancel: Arc<AtomicBool>,
) -> Result<Report, RecordsError> {
    let table_names = inputs.iter().filter_map(|input| match input {
        Input::Arrow { name, .. } => Some(name.clone()),
        _ => None,
    });
    let table_names: HashSet<String> = table_names.collect();
    let send = |message| sender.send(message).map_err(|_| Error::Cancelled);

    let measure_error = MeasureError::default();
    let extraction =
        request.open_extraction(inputs, Arc::clone(&cancel), Arc::clone(&measure_error))?;
    let schemas = extraction.schemas();
    let mut row_counts = vec![0; schemas.len()];
    send(Message::Opened(schemas))?;

    let (mut notices, mut table_error) = (Vec::new(), None);
    let send_batch = |table_index: usize, batch: RecordBatch| {
        row_counts[table_index] += batch.num_rows();
        send(Message::Event(Ok(PassEvent::Batch { table_index, batch })))
    };
    let collect_notices = |progress: Progress| {
        for diagnostic in progress.diagnostics {
            if let DocumentError::Unread(error) = &diagnostic.error
                && !error.is_skip()
                && !matches!(error, ReadError::TooLarge(_))
                && table_names.contains(&*diagnostic.location.path)
            {
                table_error.get_or_insert_with(|| format!("{}: {error}", diagnostic.location));
                cancel.store(true, Ordering::Relaxed);
            }
            notices.push(Notice::from(diagnostic));
        }
    };
    let summary = extraction.stream_arrow(send_batch, collect_notices);
    if let Some(error) = measure_error.lock().unwrap_or_else(PoisonError::into_inner).take() {
        return Err(RecordsError::Interrupted(error));
    }
    match table_error {
        Some(message) => Err(RecordsError::UnreadableTable(message)),
        None => Ok(Report { summary: summary?, notices, row_counts }),
    }
}
