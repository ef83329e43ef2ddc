//! Datasets of Arrow record batches: from memory, from Arrow's IPC format, or from Parquet.

use std::{iter, ops::Range, sync::Arc};

use arrow_array::{Array, ArrayRef, RecordBatch, RecordBatchReader, UInt32Array, cast::AsArray};
use arrow_schema::{ArrowError, DataType, Fields, Schema};
use arrow_select::take::take;

use super::{
    kept::{convert_exactly, normalize_type},
    rows::{Dataset, RowText, decode_declared_text, split_column_path},
};
use crate::{
    document::Content,
    input::{
        panic_guard::catch_panic,
        task::{BATCH_BYTES, DOCUMENT_OVERHEAD_BYTES, LoadTask, LoadTasks},
    },
    read_error::ReadError,
};

/// The maximum number of rows in a task.
const MAX_TASK_ROWS: usize = 64;

/// A dataset that has the text column.
#[derive(Clone)]
pub(super) struct ArrowDataset<'c> {
    dataset: Dataset<'c>,
    /// The index of the field that leads to the text, in the schema and then in each struct.
    field_indices: Arc<[usize]>,
    is_in_list: bool,
    /// Whether the text is declared to be a string rather than bytes.
    pub(super) is_string: bool,
}

impl<'c> ArrowDataset<'c> {
    pub(super) fn new(dataset: Dataset<'c>, schema: &Schema) -> Result<Self, ReadError> {
        let column = dataset.options.get_text_column();
        let (mut fields, mut path): (Fields, _) = (schema.fields().clone(), column);
        let (mut field_indices, mut is_in_list) = (Vec::new(), false);
        loop {
            let split = split_column_path(path, |name| fields.find(name).is_some());
            let Some((Some((index, field)), rest)) =
                split.map(|(name, rest)| (fields.find(name), rest))
            else {
                let prefix = column.trim_suffix(path);
                let found =
                    fields.iter().map(|field| format!("{prefix}{}", field.name())).collect();
                return Err(ReadError::NoTextColumn { column: column.to_owned(), found });
            };
            field_indices.push(index);
            let field_type = normalize_type(field.data_type());
            (fields, path) = match (&field_type, rest) {
                (DataType::Struct(members), Some(rest)) => (members.clone(), rest),
                (DataType::List(item) | DataType::FixedSizeList(item, _), Some(rest))
                    if let DataType::Struct(members) = item.data_type() =>
                {
                    is_in_list = true;
                    (members.clone(), rest)
                }
                (text_type @ (DataType::Utf8 | DataType::Binary | DataType::Null), None) => {
                    let (field_indices, is_string) =
                        (field_indices.into(), *text_type == DataType::Utf8);
                    return Ok(ArrowDataset { dataset, field_indices, is_in_list, is_string });
                }
                _ => return Err(ReadError::NotText(column.to_owned())),
            };
        }
    }

    pub(super) fn list_stream_tasks(
        self,
        reader: Box<dyn RecordBatchReader + Send>,
    ) -> LoadTasks<'c> {
        self.list_tasks(reader, 0, None, "rest of the dataset")
    }

    /// Returns the tasks for `batches`, which start at `first_row` and have `row_count` rows, if
    /// that is known. An error ends the tasks, and says that `lost_subject` cannot be read.
    pub(super) fn list_tasks(
        self,
        batches: impl Iterator<Item = Result<RecordBatch, ArrowError>> + Send + 'c,
        first_row: u64,
        row_count: Option<u64>,
        lost_subject: &'static str,
    ) -> LoadTasks<'c> {
        let (mut batches, mut next_row) = (Some(batches), first_row);
        let mut remainder = RecordBatch::new_empty(Arc::new(Schema::empty()));
        Box::new(iter::from_fn(move || {
            let remaining_batches = batches.as_mut()?;
            let create_next_task = || {
                while remainder.num_rows() == 0 {
                    remainder = match remaining_batches.next() {
                        Some(batch) => batch?,
                        None if row_count.is_none_or(|count| next_row - first_row >= count) => {
                            return Ok(None);
                        }
                        None => {
                            return Err(ArrowError::ParseError(
                                "it has fewer rows than stated".into(),
                            ));
                        }
                    };
                }
                let (task, length) = self.create_task(&remainder, next_row)?;
                remainder = remainder.slice(length, remainder.num_rows() - length);
                next_row += length as u64;
                Ok(Some(task))
            };
            let result = catch_panic(create_next_task).map_err(ArrowError::from).flatten();
            result.unwrap_or_else(|error| {
                batches = None;
                let location = self.dataset.location.with_row(next_row);
                Some(LoadTask::from_error(location, ReadError::from_malformed(lost_subject, error)))
            })
        }))
    }

    /// Returns a task for the first rows of `batch`, and the number of those rows.
    fn create_task(
        &self,
        batch: &RecordBatch,
        first_row: u64,
    ) -> Result<(LoadTask<'c>, usize), ArrowError> {
        let texts =
            compact_rows(batch.column(self.field_indices[0]), batch.num_rows().min(MAX_TASK_ROWS))?;
        let texts = match texts.data_type() {
            DataType::LargeUtf8
            | DataType::Utf8View
            | DataType::LargeBinary
            | DataType::BinaryView => texts,
            other => convert_exactly(&texts, &normalize_type(other))?,
        };
        let (mut row_count, mut size) = (0, 0);
        while size < BATCH_BYTES && row_count < texts.len() {
            size += DOCUMENT_OVERHEAD_BYTES;
            visit_texts(&texts, row_count, &self.field_indices[1..], &mut |bytes| {
                size += bytes.map_or(0, <[u8]>::len)
            });
            row_count += 1;
        }
        let Dataset { columns, .. } = self.dataset;
        let get_column = |name: &String| {
            batch.column_by_name(name).map(|array| compact_rows(array, row_count)).transpose()
        };
        let kept_arrays: Vec<_> = columns
            .schema
            .fields()
            .iter()
            .map(|field| get_column(field.name()))
            .collect::<Result<_, _>>()?;
        size += kept_arrays
            .iter()
            .flatten()
            .flat_map(|array| array.to_data().get_slice_memory_size())
            .sum::<usize>();

        let this = self.clone();
        let task = LoadTask::new(size, move |loaded| {
            let kept_values =
                columns.build_batch(row_count, kept_arrays, &this.dataset.partition)?;
            let texts = (0..row_count).map(|index| this.read_row(&texts, index));
            this.dataset.push_rows(first_row, texts, kept_values, loaded);
            Ok(())
        });
        Ok((task, row_count))
    }

    fn read_row(&self, texts: &dyn Array, index: usize) -> RowText {
        let limit = self.dataset.options.get_max_container_size();
        let mut items = Vec::new();
        visit_texts(texts, index, &self.field_indices[1..], &mut |bytes| {
            items.push(match bytes {
                None => Err(ReadError::Null),
                Some(bytes) if bytes.len() > limit => {
                    Err(ReadError::TooLarge(self.dataset.options.max_size))
                }
                Some(bytes) if self.is_string => Ok(decode_declared_text(bytes)),
                Some(bytes) => Ok(Content::Bytes(bytes.to_vec())),
            });
        });
        match items.pop_if(|_| !self.is_in_list) {
            Some(content) => RowText::Single(content),
            None => RowText::List(items),
        }
    }
}

/// Returns the first `row_count` rows of `array`. A slice of a nested array still has the items
/// of the whole table, which each conversion would then visit, so such rows are copied.
fn compact_rows(array: &ArrayRef, row_count: usize) -> Result<ArrayRef, ArrowError> {
    if array.data_type().is_nested() {
        take(array, &UInt32Array::from_iter_values(0..row_count as u32), None)
    } else {
        Ok(array.slice(0, row_count))
    }
}

/// Calls `visit` with each text at `index` of `array`, or `None` for a null. `field_indices` lead
/// through the structs.
fn visit_texts(
    array: &dyn Array,
    index: usize,
    field_indices: &[usize],
    visit: &mut dyn FnMut(Option<&[u8]>),
) {
    let mut visit_items = |items: &ArrayRef, range: Range<usize>| {
        range.for_each(|item_index| visit_texts(items, item_index, field_indices, visit));
    };
    let bytes = match array.data_type() {
        DataType::List(_) | DataType::FixedSizeList(..) if array.is_null(index) => return,
        DataType::List(_) => {
            let (list, offsets) = (array.as_list::<i32>(), array.as_list::<i32>().value_offsets());
            return visit_items(
                list.values(),
                offsets[index] as usize..offsets[index + 1] as usize,
            );
        }
        DataType::FixedSizeList(_, length) => {
            let items = array.as_fixed_size_list().values();
            return visit_items(items, index * *length as usize..(index + 1) * *length as usize);
        }
        // The members of a null struct hold arbitrary values.
        _ if array.is_null(index) => None,
        DataType::Struct(_) => {
            return visit_texts(
                array.as_struct().column(field_indices[0]),
                index,
                &field_indices[1..],
                visit,
            );
        }
        DataType::Utf8 => Some(array.as_string::<i32>().value(index).as_bytes()),
        DataType::LargeUtf8 => Some(array.as_string::<i64>().value(index).as_bytes()),
        DataType::Utf8View => Some(array.as_string_view().value(index).as_bytes()),
        DataType::Binary => Some(array.as_binary::<i32>().value(index)),
        DataType::LargeBinary => Some(array.as_binary::<i64>().value(index)),
        DataType::BinaryView => Some(array.as_binary_view().value(index)),
        _ => None,
    };
    visit(bytes);
}
