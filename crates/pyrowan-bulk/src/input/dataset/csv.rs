//! CSV and TSV datasets, quoted as in RFC 4180. Every column is text.

use std::{
    io::{self, Read},
    iter,
    sync::Arc,
};

use arrow_array::{ArrayRef, StringArray};
use csv::{ByteRecord, Reader, ReaderBuilder};

use super::{
    rows::{Dataset, RowText, decode_declared_text},
    text_stream::{TextStream, open_text_stream},
};
use crate::{
    error::Error,
    format::InputFormat,
    input::{
        source::InputFile,
        task::{LoadTasks, LoadedBatch},
    },
    options::Options,
    read_error::ReadError,
};

/// Spreadsheets save a `.csv` with semicolons where the decimal separator is a comma.
const DELIMITERS: [u8; 4] = *b",\t;|";
/// A last line that is added to the input. The `csv` crate closes an open quote at the end of its
/// input without an error, and this line is then part of a field.
const END_SENTINEL: &[u8] = b"\n\0end of input\0";

type RowResult = Result<ByteRecord, ReadError>;

pub(super) struct CsvRows {
    pub(super) header: Vec<String>,
    reader: Reader<io::Take<io::Chain<TextStream, &'static [u8]>>>,
    max_row_size: usize,
    is_finished: bool,
}

impl CsvRows {
    /// Opens `file` with the first delimiter under which the header has the text column.
    pub(super) fn open(file: &InputFile, options: &Options) -> Result<CsvRows, ReadError> {
        let (head, stream) = open_text_stream(file, options)?;
        let has_text_column = |&delimiter: &u8| {
            let mut reader = ReaderBuilder::new().delimiter(delimiter).from_reader(&head[..]);
            let column = options.get_text_column().as_bytes();
            reader
                .byte_headers()
                .is_ok_and(|names| names.iter().any(|name| name.trim_ascii() == column))
        };
        let default = if file.format == InputFormat::Tsv { b'\t' } else { b',' };
        let delimiter =
            iter::once(default).chain(DELIMITERS).find(has_text_column).unwrap_or(default);
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let reader = builder.from_reader(stream.chain(END_SENTINEL).take(0));
        let max_row_size = options.get_max_container_size();
        let mut rows = CsvRows { header: Vec::new(), reader, max_row_size, is_finished: false };

        let header = rows.read_record().ok_or(ReadError::Empty)??;
        rows.header =
            header.iter().map(|name| String::from_utf8_lossy(name.trim_ascii()).into()).collect();
        Ok(rows)
    }

    fn read_record(&mut self) -> Option<RowResult> {
        if self.is_finished {
            return None;
        }
        self.reader.get_mut().set_limit(self.max_row_size as u64);
        let mut record = ByteRecord::new();
        let cause = match self.reader.read_byte_record(&mut record) {
            Err(error) => error.to_string(),
            Ok(_) if self.reader.get_ref().limit() == 0 => {
                format!("a row is larger than the limit of {} bytes", self.max_row_size)
            }
            Ok(_) if record.as_slice().ends_with(END_SENTINEL) => {
                "a quoted field is not closed".into()
            }
            Ok(has_record) if !has_record || record.as_slice() == &END_SENTINEL[1..] => {
                return None;
            }
            Ok(_) => return Some(Ok(record)),
        };
        self.is_finished = true;
        Some(Err(ReadError::from_malformed("rest of the dataset", cause)))
    }

    /// Returns the index of the column `name`, which must be unambiguous.
    fn find_column(&self, name: &str) -> Result<Option<usize>, ReadError> {
        let mut indices = (0..self.header.len()).filter(|&index| self.header[index] == name);
        match (indices.next(), indices.next()) {
            (index, None) => Ok(index),
            _ => Err(ReadError::from_unreadable_column(name, "the header has this name twice")),
        }
    }
}

impl Iterator for CsvRows {
    type Item = RowResult;

    fn next(&mut self) -> Option<RowResult> {
        let expected_count = self.header.len();
        Some(self.read_record()?.and_then(|record| match record.len() {
            count if count == expected_count => Ok(record),
            count => {
                let line = record.position().map_or(0, csv::Position::line);
                let cause = format!(
                    "line {line}: it has {count} fields, and the header has {expected_count}"
                );
                Err(ReadError::from_malformed("row", cause))
            }
        }))
    }
}

pub(super) fn list_tasks<'c>(
    file: &InputFile,
    dataset: Dataset<'c>,
) -> Result<LoadTasks<'c>, ReadError> {
    let rows = CsvRows::open(file, dataset.options)?;
    let column = dataset.options.get_text_column();
    let missing =
        || ReadError::NoTextColumn { column: column.to_owned(), found: rows.header.clone() };
    let text_index = rows.find_column(column)?.ok_or_else(missing)?;
    let kept_indices =
        dataset.columns.schema.fields().iter().map(|field| rows.find_column(field.name()));
    let kept_indices: Arc<[Option<usize>]> = kept_indices.collect::<Result<_, _>>()?;

    let load =
        move |dataset: &Dataset, first_row, rows: Vec<RowResult>, batch: &mut LoadedBatch| {
            let fields = dataset.columns.schema.fields().iter().zip(&*kept_indices);
            let arrays = fields.map(|(field, index)| {
                index.map(|index| build_array(&rows, index, field.name())).transpose()
            });
            let kept_values = dataset.columns.build_batch(
                rows.len(),
                arrays.collect::<Result<_, _>>()?,
                &dataset.partition,
            )?;
            let texts = rows
                .into_iter()
                .map(|row| RowText::Single(row.map(|row| decode_declared_text(&row[text_index]))));
            dataset.push_rows(first_row, texts, kept_values, batch);
            Ok(())
        };
    Ok(dataset.group_rows(rows, |row| row.as_ref().map_or(0, |row| row.as_slice().len()), load))
}

/// Returns field `index` of each of `rows`, which is the column `name`.
fn build_array(rows: &[RowResult], index: usize, name: &str) -> Result<ArrayRef, Error> {
    let values =
        rows.iter().map(|row| row.as_ref().ok().map(|row| str::from_utf8(&row[index])).transpose());
    let array = values.collect::<Result<StringArray, _>>();
    Ok(Arc::new(array.map_err(|_| {
        Error::from_inexact_column(name, "a value is not UTF-8; save the file as UTF-8")
    })?))
}
