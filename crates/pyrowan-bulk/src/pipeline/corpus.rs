//! A run from inputs to results.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use super::ordered_map::{Emit, IdleWork, group_by_size, map_ordered};
use crate::{
    document::Document,
    error::Error,
    input::{
        Entry, Input, InputSource, ReadAhead, Selector,
        dataset::{KeptColumns, infer_kept_columns},
        list_tasks,
        task::{LoadTask, LoadedBatch},
    },
    lock::lock,
    options::{Options, Passthrough},
    read_error::ReadError,
};

/// Inputs that are ready to run.
pub struct Corpus {
    sources: Vec<Arc<dyn InputSource>>,
    selector: Arc<Selector>,
    columns: KeptColumns,
}

/// Consecutive documents, about 256 KiB of them. Where batches end does not depend on threads.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch {
    /// At least one document.
    pub documents: Vec<Document>,
    /// The kept values, in [`Corpus::passthrough_schema`]. The first row has only nulls.
    pub passthrough: RecordBatch,
    /// For each document, the index of its row in `passthrough`. The cells of a notebook in a
    /// dataset share a row.
    pub passthrough_rows: Vec<u32>,
}

impl Corpus {
    /// Checks `options`, and determines the schema of the kept columns.
    ///
    /// If columns are kept, this reads the schema of each dataset, and all of each JSON dataset. A
    /// dataset on a stream is then copied to a temporary file.
    ///
    /// # Errors
    /// If a glob is malformed, a path is not in the revision, a dataset option has no dataset, or a column cannot be kept.
    pub fn open(inputs: impl IntoIterator<Item = Input>, options: Options) -> Result<Self, Error> {
        let selector = Arc::new(Selector::new(options.keep_project_columns())?);
        let sources: Vec<_> = inputs
            .into_iter()
            .map(|input| input.into_source(&selector))
            .collect::<Result<_, _>>()?;
        let entries = sources.iter().flat_map(|source| source.list_entries());
        let columns = infer_kept_columns(entries, &selector.options)?;
        let options = &selector.options;
        let project_columns = [options.project_column.as_deref(), options.get_path_column()];
        // With every column kept, the inference has no names to check.
        if options.passthrough == Passthrough::All
            && let Some(name) = project_columns
                .into_iter()
                .flatten()
                .find(|name| columns.schema.index_of(name).is_err())
        {
            return Err(Error::UnknownColumn(name.to_owned()));
        }
        Ok(Corpus { sources, selector, columns })
    }

    /// Returns the kept columns of all the datasets, each of them nullable.
    ///
    /// A Parquet or Arrow column keeps its type, except that at any depth dictionaries are decoded,
    /// strings are `Utf8`, bytes `Binary` and lists of any length `List`. Types that differ between
    /// datasets are widened. A CSV or partition column is `Utf8`. A JSON column is `Boolean`,
    /// `Int64`, `Float64` or `Utf8` where that holds every one of its values, and otherwise
    /// [keeps their JSON](crate::holds_json).
    pub fn passthrough_schema(&self) -> SchemaRef {
        Arc::clone(&self.columns.schema)
    }

    /// Returns a function that counts the files among the inputs, for a progress bar. An archive or
    /// a dataset is one file. The function walks the directories, so call it on another thread.
    pub fn file_counter(&self) -> impl FnOnce() -> u64 + Send + use<> {
        let sources = self.sources.clone();
        move || sources.iter().map(|source| source.count_entries()).sum()
    }

    /// Checks that the run does not read the file at `output_path`.
    ///
    /// # Errors
    /// [`Error::OutputIsInput`], if it does.
    pub fn check_is_not_input(&self, output_path: &Path) -> Result<(), Error> {
        let file_path = fs::canonicalize(output_path).ok().filter(|path| path.is_file());
        let is_input = file_path
            .is_some_and(|path| self.sources.iter().any(|source| source.reads_file(&path)));
        if is_input { Err(Error::OutputIsInput(output_path.into())) } else { Ok(()) }
    }

    /// Maps each batch with `work` on any thread, and gives the results in order to `sink` on
    /// this one.
    ///
    /// Reading pauses while 8 MiB of source (1 MiB a thread, if that is more) awaits the sink.
    /// No thread is started for a single batch, unless there are subdirectories to list.
    ///
    /// # Errors
    /// The first error of `sink`, or if a kept value cannot be copied or the run is cancelled.
    ///
    /// # Panics
    /// If `work` or `sink` does, once the other threads have stopped.
    pub fn run<T: Send, E: From<Error>>(
        &self,
        work: impl Fn(Batch) -> T + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_streaming(|batch, _emit| Ok(work(batch)), sink)
    }

    /// As [`Corpus::run`], where `work` may fail, and may emit partial results before it returns.
    pub(crate) fn run_streaming<T: Send, E: From<Error>>(
        &self,
        work: impl Fn(Batch, &mut Emit<Result<T, Error>>) -> Result<T, Error> + Sync,
        sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_entries(Some, work, sink)
    }

    /// As [`Corpus::run`], but leaves each input readable for another run, and omits the datasets
    /// whose rows form no project. Unless it `reads_files`, a source file has only its location.
    pub(crate) fn run_first_pass<T: Send>(
        &self,
        reads_files: bool,
        work: impl Fn(Batch) -> Result<T, Error> + Sync,
        mut sink: impl FnMut(T),
    ) -> Result<(), Error> {
        let has_project_column = self.get_options().project_column.is_some();
        let prepare_entry = |entry| match entry {
            Entry::Table(table) => {
                has_project_column.then(|| Entry::Table(Arc::new(table.duplicate())))
            }
            Entry::File(file) if file.format.is_dataset() && !has_project_column => None,
            Entry::File(file) if file.format.is_source() && !reads_files => {
                Some(Entry::Unread(Document::from_error(file.location, ReadError::Empty)))
            }
            // Opening a stream as a file copies it to a temporary one.
            Entry::File(file) if file.size.is_none() => Some(match file.contents.open_file() {
                Ok(_) => Entry::File(file),
                Err(error) => Entry::Unread(Document::from_error(file.location, error.into())),
            }),
            entry => Some(entry),
        };
        self.run_entries(
            prepare_entry,
            |batch, _emit| work(batch),
            |result| {
                sink(result);
                Ok(())
            },
        )
    }

    pub(crate) fn get_options(&self) -> &Options {
        &self.selector.options
    }

    fn run_entries<T: Send, E: From<Error>>(
        &self,
        prepare_entry: impl Fn(Entry) -> Option<Entry> + Send,
        work: impl Fn(Batch, &mut Emit<Result<T, Error>>) -> Result<T, Error> + Sync,
        mut sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let Corpus { sources, selector, columns } = self;
        let options = &selector.options;
        options.check_cancelled()?;
        let current_read_ahead: Mutex<Option<Arc<dyn ReadAhead>>> = Mutex::default();
        let get_read_ahead = || lock(&current_read_ahead).clone();
        let entries = sources.iter().flat_map(|source| {
            let (entries, read_ahead) = source.list_entries_with_read_ahead();
            *lock(&current_read_ahead) = read_ahead;
            entries
        });
        let mut tasks = entries
            .filter_map(prepare_entry)
            .flat_map(|entry| list_tasks(entry, selector, columns))
            .peekable();
        // This enters the first directory, so that the other threads find its subdirectories.
        tasks.peek();
        map_ordered(
            group_by_size(tasks.take_while(|_| !options.is_cancelled()), |task| {
                task.estimated_bytes
            }),
            || options.get_thread_count(),
            IdleWork {
                is_available: get_read_ahead().is_some_and(|work| work.has_pending_work()),
                run_step: &|| get_read_ahead().is_some_and(|work| work.run_step()),
            },
            |tasks, emit| work(self.load_batch(tasks)?, emit),
            |result| sink(options.check_cancelled().and(result)?),
        )?;
        Ok(options.check_cancelled()?)
    }

    fn load_batch(&self, tasks: Vec<LoadTask>) -> Result<Batch, Error> {
        let mut loaded = LoadedBatch::default();
        tasks.into_iter().try_for_each(|task| (task.load)(&mut loaded))?;
        let LoadedBatch { documents, kept_values, kept_row_numbers: mut passthrough_rows } = loaded;
        passthrough_rows.resize(documents.len(), 0);
        Ok(Batch {
            documents,
            passthrough: self.columns.concatenate(&kept_values)?,
            passthrough_rows,
        })
    }
}
