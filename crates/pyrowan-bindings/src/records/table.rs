//! One table of an extraction, and its readers.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use pyrowan_extract::RecordKind;

use super::{
    error::{InterruptCheck, RecordsError},
    replay::{PassReader, Replay},
    report::Report,
    store::{Batches, Store},
};

/// A table that any number of threads can read, any number of times.
pub struct Records {
    pub(super) kind: RecordKind,
    pub(super) schema: SchemaRef,
    pub(super) storage: Storage,
}

pub(super) enum Storage {
    Stored { store: Store, report: Arc<Report>, table_index: usize },
    Replayed(Arc<Replay>),
}

/// One read of [`Records`], from the first row. It does no work until a batch is requested.
pub struct RecordsReader(ReaderState);

enum ReaderState {
    Stored(Batches),
    Replaying(Arc<Replay>, Option<PassReader>),
    Exhausted,
}

impl Records {
    /// The kind of record in each row.
    pub fn kind(&self) -> RecordKind {
        self.kind
    }

    /// The schema of every batch.
    pub fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    /// Returns a new reader.
    pub fn read(&self) -> RecordsReader {
        RecordsReader(match &self.storage {
            Storage::Stored { store, .. } => ReaderState::Stored(store.clone().read()),
            Storage::Replayed(replay) => ReaderState::Replaying(Arc::clone(replay), None),
        })
    }

    /// Returns the report, if a pass has run to its end.
    pub fn get_report(&self) -> Option<&Report> {
        match &self.storage {
            Storage::Stored { report, .. } => Some(report),
            Storage::Replayed(replay) => replay.report.get().map(Arc::as_ref),
        }
    }

    /// Returns the report. If no pass has run to its end, it runs one and drops the rows.
    ///
    /// # Errors
    /// As [`RecordsReader::next_batch`].
    pub fn compute_report(&self, check_interrupt: InterruptCheck) -> Result<&Report, RecordsError> {
        if self.get_report().is_none() {
            let mut reader = self.read();
            while reader.next_batch(check_interrupt)?.is_some() {}
        }
        Ok(self.get_report().expect("a finished pass records its report"))
    }

    /// Returns the number of rows.
    ///
    /// # Errors
    /// As [`Records::compute_report`].
    pub fn count_rows(&self, check_interrupt: InterruptCheck) -> Result<usize, RecordsError> {
        let table_index = match self.storage {
            Storage::Stored { table_index, .. } => table_index,
            Storage::Replayed(_) => 0,
        };
        Ok(self.compute_report(check_interrupt)?.row_counts[table_index])
    }
}

impl RecordsReader {
    /// Returns the next batch, which is not empty. After an error, it returns `None`.
    ///
    /// # Errors
    /// If the temporary file cannot be read, the inputs have changed, or `check_interrupt` fails.
    pub fn next_batch(
        &mut self,
        check_interrupt: InterruptCheck,
    ) -> Result<Option<RecordBatch>, RecordsError> {
        let batch = self.0.advance(check_interrupt);
        if !matches!(batch, Ok(Some(_))) {
            self.0 = ReaderState::Exhausted;
        }
        batch
    }
}

impl ReaderState {
    fn advance(
        &mut self,
        check_interrupt: InterruptCheck,
    ) -> Result<Option<RecordBatch>, RecordsError> {
        match self {
            ReaderState::Stored(batches) => {
                batches.next().transpose().map_err(RecordsError::TemporaryFile)
            }
            ReaderState::Replaying(replay, Some(reader)) => {
                replay.read_batch(reader, check_interrupt)
            }
            ReaderState::Replaying(replay, slot) => {
                replay.read_batch(slot.insert(replay.open_pass(check_interrupt)?), check_interrupt)
            }
            ReaderState::Exhausted => Ok(None),
        }
    }
}
