//! From a dataset's rows to documents, in the same way for each format.

use std::{iter, sync::Arc};

use arrow_array::RecordBatch;
use pyrowan_extract::SourceLocation;

use super::kept::{KeptColumns, PartitionColumn, parse_partition};
use crate::{
    document::{Content, Document},
    error::Error,
    input::markdown,
    input::{
        detection::is_notebook,
        task::{BATCH_BYTES, DOCUMENT_OVERHEAD_BYTES, LoadTask, LoadTasks, LoadedBatch},
    },
    notebook,
    options::{Options, TextFormat},
    read_error::ReadError,
};

/// One dataset of a run.
#[derive(Clone)]
pub(super) struct Dataset<'c> {
    pub(super) location: SourceLocation,
    pub(super) partition: Arc<[PartitionColumn]>,
    pub(super) columns: &'c KeptColumns,
    pub(super) options: &'c Options,
}

/// What a row has in the text column.
pub(super) enum RowText {
    Single(Result<Content, ReadError>),
    /// The text column is within a list, such as `messages.content`.
    List(Vec<Result<Content, ReadError>>),
}

impl RowText {
    pub(super) fn into_contents(self) -> Vec<Result<Content, ReadError>> {
        match self {
            RowText::Single(content) => vec![content],
            RowText::List(contents) => contents,
        }
    }
}

impl<'c> Dataset<'c> {
    pub(super) fn new(
        location: SourceLocation,
        columns: &'c KeptColumns,
        options: &'c Options,
    ) -> Self {
        let partition = parse_partition(&location, options).into();
        Dataset { location, partition, columns, options }
    }

    /// Groups `rows` into tasks. `get_size` returns a row's bytes, and `load` receives each group
    /// with the index of its first row.
    pub(super) fn group_rows<R: Send + 'c>(
        self,
        mut rows: impl Iterator<Item = R> + Send + 'c,
        get_size: fn(&R) -> usize,
        load: impl Fn(&Dataset, u64, Vec<R>, &mut LoadedBatch) -> Result<(), Error> + Clone + Send + 'c,
    ) -> LoadTasks<'c> {
        let mut next_row = 0;
        Box::new(iter::from_fn(move || {
            let (mut group, mut size) = (Vec::new(), 0);
            while size < BATCH_BYTES
                && let Some(row) = rows.next()
            {
                size += get_size(&row) + DOCUMENT_OVERHEAD_BYTES;
                group.push(row);
            }
            let (dataset, load, first_row) = (self.clone(), load.clone(), next_row);
            next_row += group.len() as u64;
            (!group.is_empty())
                .then(|| LoadTask::new(size, move |batch| load(&dataset, first_row, group, batch)))
        }))
    }

    /// Adds the documents of consecutive rows from `first_row` on to `batch`. `kept_values` has a
    /// row for each of `texts`.
    pub(super) fn push_rows(
        &self,
        first_row: u64,
        texts: impl IntoIterator<Item = RowText>,
        kept_values: RecordBatch,
        batch: &mut LoadedBatch,
    ) {
        let mut kept_row_number = batch.kept_row_numbers.last().copied().unwrap_or(0);
        batch.kept_row_numbers.resize(batch.documents.len(), 0);
        batch.kept_values.push(kept_values);
        for (row, text) in (first_row..).zip(texts) {
            let location = self.location.with_row(row);
            match text {
                RowText::Single(content) => {
                    self.push_content(location, content, &mut batch.documents)
                }
                RowText::List(items) if items.is_empty() => {
                    batch.documents.push(Document::from_error(location, ReadError::Null));
                }
                RowText::List(items) => {
                    for (item, content) in (0..).zip(items) {
                        self.push_content(location.with_item(item), content, &mut batch.documents);
                    }
                }
            }
            kept_row_number += 1;
            batch.kept_row_numbers.resize(batch.documents.len(), kept_row_number);
        }
    }

    /// Datasets of notebooks hold each one's JSON as its text.
    fn push_content(
        &self,
        location: SourceLocation,
        content: Result<Content, ReadError>,
        documents: &mut Vec<Document>,
    ) {
        let max_size = self.options.max_size;
        match &content {
            Ok(content) if self.options.text_format == TextFormat::Markdown => {
                documents.extend(markdown::read_code_blocks(
                    location,
                    content.as_bytes(),
                    max_size,
                ));
            }
            Ok(content) if is_notebook(content.as_bytes()) => {
                documents.extend(notebook::read_cells(location, content.as_bytes(), max_size));
            }
            _ => documents.push(Document::new(location, content, max_size)),
        }
    }
}

/// Splits the dotted `path` into the name of a field and the path within that field. `has_field`
/// tells which fields exist, since a field's own name may contain dots.
pub(super) fn split_column_path(
    path: &str,
    has_field: impl Fn(&str) -> bool,
) -> Option<(&str, Option<&str>)> {
    let nested =
        path.rmatch_indices('.').map(|(offset, _)| (&path[..offset], Some(&path[offset + 1..])));
    iter::once((path, None)).chain(nested).find(|(name, _)| has_field(name))
}

/// Returns a value that its dataset declares to be text. Spark does not check that such a value is
/// UTF-8, so one that is not is decoded as a file is.
pub(super) fn decode_declared_text(bytes: &[u8]) -> Content {
    String::from_utf8(bytes.to_vec())
        .map_or_else(|error| Content::Bytes(error.into_bytes()), Content::Text)
}
