//! The tasks into which inputs are divided.
//!
//! Tasks are listed by one thread at a time and run by any, so a format's reader leaves as much
//! work as it can to its tasks.

use arrow_array::RecordBatch;
use pyrowan_extract::SourceLocation;

use crate::{
    document::{Content, Document},
    error::Error,
    format::InputFormat,
    input::markdown,
    notebook,
    options::Options,
    read_error::ReadError,
};

/// The estimated size at which a batch is full: about a millisecond of parsing.
pub(crate) const BATCH_BYTES: usize = 256 << 10;
/// The estimated size of a document without its source, so that empty ones fill a batch too.
pub(crate) const DOCUMENT_OVERHEAD_BYTES: usize = 512;

pub(crate) type LoadTasks<'c> = Box<dyn Iterator<Item = LoadTask<'c>> + Send + 'c>;
type LoadFunction<'c> = Box<dyn FnOnce(&mut LoadedBatch) -> Result<(), Error> + Send + 'c>;

/// The work of loading a few documents.
pub(crate) struct LoadTask<'c> {
    pub(crate) estimated_bytes: usize,
    pub(crate) load: LoadFunction<'c>,
}

/// What the tasks of one batch have loaded so far.
#[derive(Default)]
pub(crate) struct LoadedBatch {
    pub(crate) documents: Vec<Document>,
    /// The kept values of the dataset rows, in order.
    pub(crate) kept_values: Vec<RecordBatch>,
    /// For each document up to the last from a dataset, the number of its row in `kept_values`,
    /// from 1. It is 0 for a document that has no kept values.
    pub(crate) kept_row_numbers: Vec<u32>,
}

impl<'c> LoadTask<'c> {
    pub(crate) fn new(
        source_bytes: usize,
        load: impl FnOnce(&mut LoadedBatch) -> Result<(), Error> + Send + 'c,
    ) -> LoadTask<'c> {
        let estimated_bytes = source_bytes.saturating_add(DOCUMENT_OVERHEAD_BYTES);
        LoadTask { estimated_bytes, load: Box::new(load) }
    }

    pub(crate) fn from_document(document: Document) -> LoadTask<'c> {
        LoadTask::new(0, |batch| {
            batch.documents.push(document);
            Ok(())
        })
    }

    pub(crate) fn from_error(location: SourceLocation, error: impl Into<ReadError>) -> Self {
        LoadTask::from_document(Document::from_error(location, error.into()))
    }

    /// Returns the task for a Python file or notebook of `size` bytes, which `read` returns.
    pub(crate) fn from_source_file(
        location: SourceLocation,
        format: InputFormat,
        size: usize,
        options: &'c Options,
        read: impl FnOnce() -> Result<Vec<u8>, ReadError> + Send + 'c,
    ) -> LoadTask<'c> {
        LoadTask::new(size, move |batch| {
            batch.documents.extend(read_documents(location, format, read(), options));
            Ok(())
        })
    }
}

/// Returns the documents in `bytes`, which are a Python file, a notebook or Markdown.
pub(crate) fn read_documents(
    location: SourceLocation,
    format: InputFormat,
    bytes: Result<Vec<u8>, ReadError>,
    options: &Options,
) -> Vec<Document> {
    match (format, bytes) {
        (InputFormat::Notebook, Ok(json)) => {
            notebook::read_cells(location, &json, options.max_size)
        }
        (InputFormat::Markdown, Ok(text)) => {
            markdown::read_code_blocks(location, &text, options.max_size)
        }
        (_, bytes) => vec![Document { location, content: bytes.map(Content::Bytes) }],
    }
}

/// Returns the maximum size in bytes of a Python file or notebook.
pub(crate) fn get_size_limit(format: InputFormat, options: &Options) -> usize {
    match format {
        InputFormat::Notebook | InputFormat::Markdown => options.get_max_container_size(),
        _ => options.max_size,
    }
}

/// Returns `size`, the stated size of a Python file or notebook, if it is within the limit.
pub(crate) fn check_size(
    size: u64,
    format: InputFormat,
    options: &Options,
) -> Result<usize, ReadError> {
    let limit = get_size_limit(format, options);
    usize::try_from(size).ok().filter(|&size| size <= limit).ok_or(ReadError::TooLarge(limit))
}
