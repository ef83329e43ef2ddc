//! Parquet datasets, read a page at a time from the columns that are needed.

mod footer;
mod int96;

use std::{iter, ops::Range, sync::Arc};

use arrow_schema::ArrowError;
use parquet::{
    arrow::arrow_reader::{ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder},
    column::page::PageReader,
    errors::ParquetError,
    file::{metadata::RowGroupMetaData, serialized_reader::SerializedPageReader},
};

pub(super) use self::footer::ParquetFile;
use super::{arrow::ArrowDataset, rows::Dataset};
use crate::{
    input::{
        panic_guard::catch_panic,
        source::InputFile,
        task::{BATCH_BYTES, LoadTasks},
    },
    read_error::ReadError,
};

/// The maximum number of rows that are decoded at once. Averages hide large rows, so it is small.
const MAX_DECODED_ROWS: u64 = 32;
/// The average page size from which each page gets a reader of its own.
const LARGE_PAGE_BYTES: u64 = 8 << 20;

/// Each row group has a reader of its own, so that damage to one loses no other.
pub(super) fn list_tasks<'c>(
    file: &InputFile,
    dataset: Dataset<'c>,
) -> Result<LoadTasks<'c>, ReadError> {
    let text_column = dataset.options.get_text_column();
    let file = Arc::new(ParquetFile::open(file, dataset.options)?);
    let mut dataset = ArrowDataset::new(dataset, file.metadata.schema())?;
    dataset.is_string |= file.reads_string_as_binary;
    let mut next_group_row = 0_u64;
    Ok(Box::new((0..file.metadata.metadata().num_row_groups()).flat_map(move |group_index| {
        let (file, dataset, group_row) = (Arc::clone(&file), dataset.clone(), next_group_row);
        let group = file.metadata.metadata().row_group(group_index);
        let row_count = group.num_rows().unsigned_abs();
        next_group_row = next_group_row.saturating_add(row_count);
        let (row_ranges, lost_subject) =
            match catch_panic(|| file.find_large_pages(group, text_column)) {
                Ok(Some(pages)) => (pages, "rest of the page"),
                _ => (iter::once(0..row_count).collect(), "rest of the row group"),
            };
        row_ranges.into_iter().flat_map(move |rows| {
            let (first_row, row_count) =
                (group_row.saturating_add(rows.start), Some(rows.end - rows.start));
            match catch_panic(|| file.create_reader(group_index, rows))
                .map_err(ParquetError::from)
                .flatten()
            {
                Ok(batches) => {
                    dataset.clone().list_tasks(batches, first_row, row_count, lost_subject)
                }
                Err(error) => {
                    let failure = iter::once(Err(ArrowError::from(error)));
                    dataset.clone().list_tasks(failure, first_row, row_count, lost_subject)
                }
            }
        })
    })))
}

impl ParquetFile {
    /// Returns a reader for `rows` of one row group.
    fn create_reader(
        &self,
        group_index: usize,
        rows: Range<u64>,
    ) -> Result<ParquetRecordBatchReader, ParquetError> {
        ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.file.try_clone()?,
            self.metadata.clone(),
        )
        .with_row_groups(vec![group_index])
        .with_batch_size(estimate_batch_rows(self.metadata.metadata().row_group(group_index)))
        .with_offset(rows.start as usize)
        .with_limit((rows.end - rows.start) as usize)
        .build()
    }

    /// Returns the rows of each page of `text_column`, if the pages are large.
    ///
    /// A reader keeps a page until it has decompressed the next, and DuckDB writes pages of 100 MB.
    /// A dictionary would be read again for every page, so a column that has one is not split.
    fn find_large_pages(
        &self,
        group: &RowGroupMetaData,
        text_column: &str,
    ) -> Option<Vec<Range<u64>>> {
        let column =
            group.columns().iter().find(|column| column.column_path().parts() == [text_column])?;
        let max_page_count = column.uncompressed_size().unsigned_abs() / LARGE_PAGE_BYTES;
        let row_count = u64::try_from(group.num_rows()).ok()?;
        let mut reader =
            SerializedPageReader::new(Arc::clone(&self.file), column, row_count as usize, None)
                .ok()?;
        let (mut pages, mut end) = (Vec::new(), 0_u64);
        while (pages.len() as u64) < max_page_count && end < row_count {
            let page = reader.peek_next_page().ok()?.filter(|page| !page.is_dict)?;
            let start = end;
            end = end.checked_add(page.num_levels? as u64)?;
            pages.push(start..end);
            reader.skip_next_page().ok()?;
        }
        (end == row_count).then_some(pages)
    }
}

fn estimate_batch_rows(group: &RowGroupMetaData) -> usize {
    let sizes = group.columns().iter().map(|column| {
        column.unencoded_byte_array_data_bytes().unwrap_or(column.uncompressed_size())
    });
    let row_size =
        sizes.fold(0, i64::saturating_add).unsigned_abs() / group.num_rows().unsigned_abs().max(1);
    (BATCH_BYTES as u64 / row_size.max(1)).clamp(1, MAX_DECODED_ROWS) as usize
}
