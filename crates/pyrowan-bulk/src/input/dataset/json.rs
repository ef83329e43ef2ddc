//! Datasets of JSON objects. Rows are split in order, and parsed by the workers.

use serde_json::value::RawValue;

use super::{
    json_rows::{JsonRow, JsonRows},
    rows::{Dataset, RowText, split_column_path},
};
use crate::{
    document::Content,
    error::Error,
    input::{
        source::InputFile,
        task::{LoadTasks, LoadedBatch},
    },
    json::{JsonObject, JsonString, replace_non_finite},
    read_error::ReadError,
};

/// If no row within either of these limits has text, the text column is taken to be wrong.
const MAX_LOOKAHEAD_ROWS: usize = 10_000;
const MAX_LOOKAHEAD_BYTES: usize = 64 << 20;

type RowResult = Result<JsonRow, ReadError>;

pub(super) fn list_tasks<'c>(
    file: &InputFile,
    dataset: Dataset<'c>,
) -> Result<LoadTasks<'c>, ReadError> {
    let mut rows = JsonRows::open(file, dataset.options)?;
    let leading_rows = read_until_text(&mut rows, dataset.options.get_text_column())?;
    Ok(dataset.group_rows(leading_rows.into_iter().chain(rows), get_row_size, load_rows))
}

fn get_row_size(row: &RowResult) -> usize {
    row.as_ref().map_or(0, |row| row.json.len())
}

/// Reads `rows` up to the first that has text in `column`. If there is none, the result is one
/// error for the dataset, rather than one for each of its rows.
fn read_until_text(rows: &mut JsonRows, column: &str) -> Result<Vec<RowResult>, ReadError> {
    let (mut leading_rows, mut size, mut column_error) = (Vec::new(), 0, None);
    while leading_rows.len() < MAX_LOOKAHEAD_ROWS
        && size < MAX_LOOKAHEAD_BYTES
        && let Some(row) = rows.next()
    {
        size += get_row_size(&row);
        let text = row.as_ref().ok().and_then(|row| Some(read_text(&row.parse().ok()?, column)));
        leading_rows.push(row);
        for content in text.map(RowText::into_contents).unwrap_or_default() {
            match content {
                // The parent of a nested column can be null whether or not that column exists.
                Err(ReadError::Null) if column.contains('.') => {}
                Ok(_) | Err(ReadError::Null) => return Ok(leading_rows),
                Err(error) => drop(column_error.get_or_insert(error)),
            }
        }
    }
    column_error.map_or(Ok(leading_rows), Err)
}

fn load_rows(
    dataset: &Dataset,
    first_row: u64,
    rows: Vec<RowResult>,
    batch: &mut LoadedBatch,
) -> Result<(), Error> {
    let mut stored_rows: Vec<Option<JsonRow>> = rows.iter().map(|_| None).collect();
    let (mut objects, mut texts) = (Vec::new(), Vec::new());
    for (row, stored_row) in rows.into_iter().zip(&mut stored_rows) {
        let (text, object) = match row.and_then(|row| stored_row.insert(row).parse()) {
            Ok(object) => (read_text(&object, dataset.options.get_text_column()), Some(object)),
            Err(error) => (RowText::Single(Err(error)), None),
        };
        texts.push(text);
        objects.push(object);
    }
    let kept_values = dataset.columns.build_batch_from_json(&objects, &dataset.partition)?;
    dataset.push_rows(first_row, texts, kept_values, batch);
    Ok(())
}

fn read_text(row: &JsonObject, column: &str) -> RowText {
    read_member(row, column, column)
}

/// Reads the text at `path` within `object`. `column` is the whole path, for messages.
fn read_member(object: &JsonObject, path: &str, column: &str) -> RowText {
    let member = split_column_path(path, |name| object.get(name).is_some());
    let Some((Some(value), rest)) = member.map(|(name, rest)| (object.get(name), rest)) else {
        let prefix = column.trim_suffix(path);
        let found = object.0.iter().map(|(name, _)| format!("{prefix}{}", name.0)).collect();
        return RowText::Single(Err(ReadError::NoTextColumn { column: column.to_owned(), found }));
    };
    match rest {
        Some(rest) if value.starts_with('[') => {
            let value = replace_non_finite(value);
            let items: Vec<&RawValue> = serde_json::from_str(&value).unwrap_or_default();
            let contents = items
                .into_iter()
                .flat_map(|item| read_value(item.get(), Some(rest), column).into_contents());
            RowText::List(contents.collect())
        }
        _ => read_value(value, rest, column),
    }
}

fn read_value(value: &str, path: Option<&str>, column: &str) -> RowText {
    let not_text = || ReadError::NotText(column.to_owned());
    RowText::Single(match path {
        _ if value == "null" => Err(ReadError::Null),
        None => JsonString::parse(value).map(Content::Text).ok_or_else(not_text),
        Some(path) => match JsonObject::parse(value.as_bytes()) {
            Ok(object) => return read_member(&object, path, column),
            Err(_) => Err(not_text()),
        },
    })
}
