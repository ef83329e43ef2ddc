//! Splits a JSON dataset into its rows, without parsing them.

use std::io::{self, BufRead, Read};

use super::text_stream::{TextStream, open_text_stream};
use crate::{
    input::source::InputFile,
    json::{JsonObject, strip_bom},
    options::Options,
    read_error::ReadError,
};

/// The text of one row.
pub(super) struct JsonRow {
    /// It is from 1, and is `None` unless each row is one line.
    line_number: Option<u64>,
    pub(super) json: Vec<u8>,
}

impl JsonRow {
    pub(super) fn parse(&self) -> Result<JsonObject<'_>, ReadError> {
        // Files that were joined with `cat` have a byte order mark at the start of each.
        JsonObject::parse(strip_bom(&self.json).trim_ascii_end()).map_err(|error| {
            let cause = match self.line_number {
                Some(number) => {
                    format!("line {number}: {}", error.to_string().replace(" at line 1 ", " at "))
                }
                None => format!("{error} of the row"),
            };
            ReadError::from_malformed("row", cause)
        })
    }
}

enum RowLayout {
    /// JSONL, where damage to a row affects no other.
    Lines { line_number: u64 },
    /// An array of rows, or rows of several lines each, as `jq` prints them.
    Values { is_in_array: bool },
}

/// The rows of a dataset. A failure of the stream is the last item.
pub(super) struct JsonRows {
    stream: TextStream,
    layout: RowLayout,
    max_row_size: usize,
}

impl JsonRows {
    pub(super) fn open(file: &InputFile, options: &Options) -> Result<JsonRows, ReadError> {
        let (head, stream) = open_text_stream(file, options)?;
        let layout = match head.trim_ascii_start() {
            [b'[', ..] | [b'{', b'\r' | b'\n', ..] => RowLayout::Values { is_in_array: false },
            _ if head.contains(&b'\r') && !head.contains(&b'\n') => {
                RowLayout::Values { is_in_array: false }
            }
            _ => RowLayout::Lines { line_number: 0 },
        };
        Ok(JsonRows { stream, layout, max_row_size: options.get_max_container_size() })
    }

    /// Reads the next row, of which no more than one byte past `max_row_size` is kept.
    fn read_row(&mut self) -> io::Result<Option<JsonRow>> {
        let capacity = self.max_row_size.saturating_add(1);
        match &mut self.layout {
            RowLayout::Lines { line_number } => loop {
                *line_number += 1;
                let mut json = Vec::new();
                if self.stream.by_ref().take(capacity as u64).read_until(b'\n', &mut json)? == 0 {
                    return Ok(None);
                }
                if json.pop_if(|byte| *byte == b'\n').is_none() && json.len() == capacity {
                    self.stream.skip_until(b'\n')?;
                }
                if !strip_bom(&json).trim_ascii().is_empty() {
                    return Ok(Some(JsonRow { line_number: Some(*line_number), json }));
                }
            },
            RowLayout::Values { is_in_array } => {
                if !skip_to_value(&mut self.stream, is_in_array)? {
                    return Ok(None);
                }
                Ok(Some(JsonRow {
                    line_number: None,
                    json: read_value(&mut self.stream, capacity)?,
                }))
            }
        }
    }
}

impl Iterator for JsonRows {
    type Item = Result<JsonRow, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_row() {
            Ok(Some(row)) if row.json.len() > self.max_row_size => {
                Some(Err(ReadError::TooLarge(self.max_row_size)))
            }
            Ok(row) => row.map(Ok),
            Err(error) => {
                (self.stream, self.layout) =
                    (Box::new(io::empty()), RowLayout::Values { is_in_array: false });
                Some(Err(ReadError::from_malformed("rest of the dataset", error)))
            }
        }
    }
}

/// Consumes the whitespace and the punctuation of the outer array before the next row, and returns
/// whether there is one.
fn skip_to_value(stream: &mut impl BufRead, is_in_array: &mut bool) -> io::Result<bool> {
    loop {
        match (stream.fill_buf()?.first(), *is_in_array) {
            (None, true) => return Err(io::Error::other("the array is not closed")),
            (None, false) => return Ok(false),
            (Some(b'['), false) | (Some(b']'), true) => *is_in_array ^= true,
            (Some(b',' | b' ' | b'\t' | b'\r' | b'\n'), _) => {}
            _ => return Ok(true),
        }
        stream.consume(1);
    }
}

/// Consumes one value by matching its brackets, and returns its first `capacity` bytes. A parser
/// could not do this, since it must accept `NaN` and go on after a malformed row.
fn read_value(stream: &mut impl BufRead, capacity: usize) -> io::Result<Vec<u8>> {
    let mut json = Vec::new();
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    loop {
        let buffer = stream.fill_buf()?;
        let (mut length, mut is_complete) = (0, false);
        if buffer.is_empty() {
            return if depth == 0 {
                Ok(json)
            } else {
                Err(io::Error::other("it ends within a row"))
            };
        }
        while !is_complete && let Some(&byte) = buffer.get(length) {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if is_in_string => is_escaped = true,
                b'"' => is_in_string ^= true,
                _ if is_in_string => {
                    length += memchr::memchr2(b'"', b'\\', &buffer[length..])
                        .unwrap_or(buffer.len() - length)
                        - 1;
                }
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth > 0 => (depth, is_complete) = (depth - 1, depth == 1),
                // This ends a value without brackets, such as `null`.
                b',' | b']' | b'\n' if depth == 0 && (length > 0 || !json.is_empty()) => {
                    is_complete = true;
                    break;
                }
                _ => {}
            }
            length += 1;
        }
        json.extend_from_slice(&buffer[..length.min(capacity - json.len())]);
        stream.consume(length);
        if is_complete {
            return Ok(json);
        }
    }
}
