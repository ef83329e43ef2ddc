//! Collects the paths and Arrow tables of an extraction.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering},
};

use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator, RecordBatchReader, cast::AsArray};
use arrow_schema::{ArrowError, DataType};
use pyrowan_bulk::Input;

use super::{
    error::{InterruptCheck, RecordsError},
    request::Request,
    store::{MemoryBudget, StoreWriter},
    task::Task,
};

type TableReader = Box<dyn RecordBatchReader + Send>;

/// The inputs of an extraction, in order.
///
/// Adjacent tables with the same schema are one input, as the batches of one table are.
pub struct InputList {
    entries: Vec<Entry>,
    table_count: usize,
    budget: MemoryBudget,
}

enum Entry {
    Path(PathBuf),
    InMemory(Input),
    Table { buffered: Box<StoreWriter>, unread: Option<TableReader> },
}

impl InputList {
    /// An empty list, which buffers tables within the memory limit of `request`.
    pub fn new(request: &Request) -> InputList {
        InputList {
            entries: Vec::new(),
            table_count: 0,
            budget: MemoryBudget(request.memory_limit),
        }
    }

    /// Appends a file or directory, or standard input if `path` is `-`.
    pub fn push_path(&mut self, path: PathBuf) {
        self.entries.push(Entry::Path(path));
    }

    /// Appends source `text` that is already decoded, whose records have the path `name`.
    pub fn push_text(&mut self, name: String, text: String) {
        self.entries.push(Entry::InMemory(Input::Text { name, text }));
    }

    /// Appends the `bytes` of a file, whose records have the path `name`.
    pub fn push_bytes(&mut self, name: String, bytes: Vec<u8>) {
        let reader = Box::new(Cursor::new(bytes));
        self.entries.push(Entry::InMemory(Input::Stream { name, reader }));
    }

    /// Appends a table, which is not read until the pass or [`InputList::buffer_last_table`].
    pub fn push_table(&mut self, reader: TableReader) {
        match self.entries.last_mut() {
            Some(Entry::Table { buffered, unread: unread @ None })
                if buffered.schema == reader.schema() =>
            {
                *unread = Some(reader);
            }
            _ => {
                self.table_count += 1;
                let buffered = Box::new(StoreWriter::new(reader.schema()));
                self.entries.push(Entry::Table { buffered, unread: Some(reader) });
            }
        }
    }

    /// Reads the last input to its end, if it is a table.
    ///
    /// Call this before the next table is opened: a database connection has one open result, and
    /// the pass needs every schema before it starts.
    ///
    /// # Errors
    /// If the table cannot be read or buffered, or `check_interrupt` fails.
    pub fn buffer_last_table(
        &mut self,
        check_interrupt: InterruptCheck,
    ) -> Result<(), RecordsError> {
        let Some(Entry::Table { buffered, unread }) = self.entries.last_mut() else {
            return Ok(());
        };
        let Some(reader) = unread.take() else { return Ok(()) };
        let name = format_table_name(self.table_count);
        let mut task = Task::spawn(move |sender, cancel| {
            let mut batches = reader.take_while(|_| !cancel.load(Ordering::Relaxed));
            let _ = batches.try_for_each(|batch| sender.send(Some(batch.and_then(compact_views))));
            drop(batches);
            let _ = sender.send(None);
        })?;
        while let Some(batch) = task.receive(check_interrupt)? {
            let batch =
                batch.map_err(|error| RecordsError::UnreadableTable(format!("{name}: {error}")))?;
            buffered.push(batch, &mut self.budget)?;
        }
        Ok(())
    }

    /// Returns the paths, if every input is a file or directory that can be read again.
    pub(super) fn get_repeatable_paths(&self) -> Option<Vec<PathBuf>> {
        let is_repeatable = |path: &Path| path != "-" && (path.is_file() || path.is_dir());
        let paths = self.entries.iter().map(|entry| match entry {
            Entry::Path(path) if is_repeatable(path) => Some(path.clone()),
            _ => None,
        });
        paths.collect()
    }

    pub(super) fn into_inputs(self) -> Result<Vec<Input>, RecordsError> {
        let mut table_count = 0;
        let to_input = |entry| match entry {
            Entry::InMemory(input) => Ok(input),
            Entry::Path(path) => Ok(Input::from_argument(path)),
            Entry::Table { buffered, unread } => {
                table_count += 1;
                let schema = Arc::clone(&buffered.schema);
                let batches = buffered.finish()?.read().chain(unread.into_iter().flatten());
                let reader = Box::new(RecordBatchIterator::new(batches, schema));
                Ok(Input::Arrow { name: format_table_name(table_count), reader })
            }
        };
        self.entries.into_iter().map(to_input).collect()
    }
}

/// Returns the `path` of the table at `ordinal`, counted from 1.
fn format_table_name(ordinal: usize) -> String {
    if ordinal == 1 { "<table>".to_owned() } else { format!("<table {ordinal}>") }
}

/// A slice of a view array refers to the data of the whole array, all of which would be stored.
fn compact_views(batch: RecordBatch) -> Result<RecordBatch, ArrowError> {
    let columns = batch.columns().iter().map(|array| -> ArrayRef {
        match array.data_type() {
            DataType::Utf8View => Arc::new(array.as_string_view().gc()),
            DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
            _ => Arc::clone(array),
        }
    });
    RecordBatch::try_new(batch.schema(), columns.collect())
}
