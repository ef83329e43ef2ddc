//! Rows as lines of JSON.

use std::{borrow::Cow, fmt::NumBuffer, iter, mem, ops::Range, ptr};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use json_escape_simd::escape_into;
use pyrowan_extract::{Column, ColumnType, Table, Value};

use super::{
    control_characters::escape_controls_in_json,
    kept_json::write_kept_column,
    rows::{FULL_BUFFER_BYTES, RowBuffer},
};
use crate::error::Error;

/// The bytes to reserve for each byte of source where rows quote code, since growing a buffer
/// copies it. Other tables are small, and reserve nothing.
const CODE_EXPANSION_FACTOR: usize = 6;
/// A key is copied with this fixed size, which needs no call to `memcpy`.
const KEY_BLOCK_LENGTH: usize = 32;
/// Two texts are compared in blocks of this many bytes.
const SUFFIX_BLOCK_LENGTH: usize = 32;

/// What is the same in every line of a table.
pub(crate) struct JsonLayout {
    /// The text before the first key.
    opening: String,
    keys: Vec<Key>,
    schema: SchemaRef,
    expansion_factor: usize,
}

/// The text before the value of a column or of a struct's field, such as `,"name":`.
struct Key {
    padded_text: [u8; KEY_BLOCK_LENGTH],
    length: usize,
    /// The keys of its structs, if it is a list of them.
    field_keys: Vec<Key>,
}

impl Key {
    /// Returns the keys of an object with `columns`, the first of which starts with `opening`.
    fn from_columns(columns: &[Column], opening: &str) -> Vec<Key> {
        let create_key = |(column, separator): (&Column, &str)| {
            let text = format!(r#"{separator}"{}":"#, column.name);
            let field_keys = match column.value_type {
                ColumnType::Structs(fields) => Key::from_columns(fields, "{"),
                _ => Vec::new(),
            };
            let mut padded_text = [0; KEY_BLOCK_LENGTH];
            padded_text[..text.len()].copy_from_slice(text.as_bytes());
            Key { padded_text, length: text.len(), field_keys }
        };
        columns.iter().zip(iter::once(opening).chain(iter::repeat(","))).map(create_key).collect()
    }

    #[inline(always)]
    fn write(&self, output: &mut Vec<u8>) {
        let end = output.len() + self.length;
        output.extend_from_slice(&self.padded_text);
        output.truncate(end);
    }
}

impl JsonLayout {
    /// If `is_tagged`, each line starts with the key `record`, which has the kind of `table`.
    pub(crate) fn new(table: &Table, schema: SchemaRef, is_tagged: bool) -> JsonLayout {
        let opening =
            if is_tagged { format!(r#"{{"record":"{}","#, table.kind()) } else { "{".into() };
        let keys = Key::from_columns(table.columns(), "");
        let has_code = table.columns().iter().any(|column| column.name == "code");
        JsonLayout {
            opening,
            keys,
            schema,
            expansion_factor: if has_code { CODE_EXPANSION_FACTOR } else { 0 },
        }
    }
}

pub(crate) struct JsonRows<'l> {
    layout: &'l JsonLayout,
    /// The keys and values of each row of the batch's kept values.
    kept_members: Vec<Vec<u8>>,
    lines: Vec<u8>,
}

impl<'l> JsonRows<'l> {
    /// Returns the buffer for a batch with `kept_values` and `source_size` bytes of source.
    pub(crate) fn new(
        layout: &'l JsonLayout,
        kept_values: &RecordBatch,
        source_size: usize,
    ) -> Result<JsonRows<'l>, Error> {
        let mut kept_members = vec![Vec::new(); kept_values.num_rows()];
        for (index, field) in layout.schema.fields()[layout.keys.len()..].iter().enumerate() {
            write_kept_column(field, kept_values.column(index), &mut kept_members).map_err(
                |error| {
                    Error::from_inexact_column(kept_values.schema_ref().field(index).name(), error)
                },
            )?;
        }
        let capacity = (source_size * layout.expansion_factor).min(2 * FULL_BUFFER_BYTES);
        Ok(JsonRows { layout, kept_members, lines: Vec::with_capacity(capacity) })
    }
}

impl RowBuffer for JsonRows<'_> {
    type Rows = Vec<u8>;

    fn push_row(&mut self, row: &[Value], kept_row: u32) -> bool {
        let output = &mut self.lines;
        let row_start = output.len();
        output.extend_from_slice(self.layout.opening.as_bytes());
        let mut members = self.layout.keys.iter().zip(row).peekable();
        while let Some((key, value)) = members.next() {
            key.write(output);
            // `code_without_docstring` is `code` with another start, and copying is faster than
            // escaping.
            if let (Value::Text(text), Some((next_key, Value::Text(next_text)))) =
                (value, members.peek())
                && let suffix_length @ 1.. = measure_common_suffix(text, next_text)
            {
                let suffix_range = write_prefix_and_suffix(text, suffix_length, output);
                next_key.write(output);
                escape_into(&next_text[..next_text.len() - suffix_length], output);
                output.pop();
                output.extend_from_within(suffix_range);
                members.next();
            } else {
                write_value(key, value, output);
            }
        }
        output.extend_from_slice(&self.kept_members[kept_row as usize]);
        output.extend_from_slice(b"}\n");
        // The row is still in the processor's cache, which the whole buffer would not be.
        if let Cow::Owned(escaped) = escape_controls_in_json(&output[row_start..]) {
            output.truncate(row_start);
            output.extend_from_slice(&escaped);
        }
        output.len() >= FULL_BUFFER_BYTES
    }

    fn take_rows(&mut self) -> Result<Option<Vec<u8>>, Error> {
        Ok(Some(mem::take(&mut self.lines)).filter(|lines| !lines.is_empty()))
    }
}

/// Returns the length of a common suffix of `left` and `right`, within a block of the longest one.
fn measure_common_suffix(left: &str, right: &str) -> usize {
    if ptr::eq(left, right) {
        return left.len();
    }
    let [left_blocks, right_blocks] = [left, right]
        .map(|text| text.as_bytes().as_rchunks::<SUFFIX_BLOCK_LENGTH>().1.iter().rev());
    let block_count =
        left_blocks.zip(right_blocks).take_while(|(left, right)| left == right).count();
    left.len() - left.ceil_char_boundary(left.len() - block_count * SUFFIX_BLOCK_LENGTH)
}

/// Appends `text` as a string, and returns the range in `output` of its last `suffix_length` bytes
/// and the closing quote.
fn write_prefix_and_suffix(text: &str, suffix_length: usize, output: &mut Vec<u8>) -> Range<usize> {
    let (prefix, suffix) = text.split_at(text.len() - suffix_length);
    escape_into(prefix, output);
    let start = output.len() - 1;
    // The opening quote of `suffix` takes the position of the byte before it, which is then restored.
    let preceding_byte = output[start - 1];
    output.truncate(start - 1);
    escape_into(suffix, output);
    output[start - 1] = preceding_byte;
    start..output.len()
}

#[inline(always)]
fn write_value(key: &Key, value: &Value, output: &mut Vec<u8>) {
    match *value {
        Value::Null => output.extend_from_slice(b"null"),
        Value::Bool(true) => output.extend_from_slice(b"true"),
        Value::Bool(false) => output.extend_from_slice(b"false"),
        Value::Int(integer) => write_integer(&integer, output),
        Value::Text(text) => escape_into(text, output),
        Value::Texts([]) | Value::Structs([]) => output.extend_from_slice(b"[]"),
        _ => write_collection(key, value, output),
    }
}

#[inline(never)]
fn write_collection(key: &Key, value: &Value, output: &mut Vec<u8>) {
    match *value {
        Value::Ints(integers) => write_list(*b"[]", integers, output, write_integer),
        Value::Texts(texts) => write_list(*b"[]", texts, output, escape_into),
        Value::TextMap(entries) => write_list(*b"{}", entries, output, |(key, text), output| {
            escape_into(key, output);
            output.push(b':');
            escape_into(text, output);
        }),
        Value::Structs(structs) => write_list(*b"[]", structs, output, |values, output| {
            for (key, value) in key.field_keys.iter().zip(*values) {
                key.write(output);
                write_value(key, value, output);
            }
            output.push(b'}');
        }),
        _ => unreachable!("`write_value` writes scalars"),
    }
}

fn write_integer(integer: &i64, output: &mut Vec<u8>) {
    output.extend_from_slice(integer.format_into(&mut NumBuffer::new()).as_bytes());
}

fn write_list<T>(
    [opening, closing]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    output: &mut Vec<u8>,
    write_item: impl Fn(T, &mut Vec<u8>),
) {
    output.push(opening);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            output.push(b',');
        }
        write_item(item, output);
    }
    output.push(closing);
}
