//! Replaces the source of cells in a notebook's JSON, and keeps every other byte.

use std::{collections::HashMap, fmt::Write};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::report::{RewriteFileError, TextChange};
use crate::json::{JsonString, mask_non_finite, strip_bom};

/// A notebook, or a worksheet of nbformat 3.
#[derive(Deserialize)]
struct CellList<'j> {
    #[serde(borrow, default)]
    cells: Vec<Cell<'j>>,
    #[serde(borrow, default)]
    worksheets: Vec<CellList<'j>>,
}

#[derive(Deserialize)]
struct Cell<'j> {
    #[serde(borrow, alias = "input")]
    source: Option<&'j RawValue>,
}

/// Returns `json` with the new source of each of `changes`, which are in the order of their cells.
pub(super) fn replace_cell_sources(
    json: &[u8],
    changes: &[TextChange],
) -> Result<Vec<u8>, RewriteFileError> {
    let masked = mask_non_finite(json);
    let notebook: CellList =
        serde_json::from_slice(strip_bom(&masked)).map_err(|_| RewriteFileError::NotAFile)?;
    let cells: Vec<_> = notebook
        .cells
        .iter()
        .chain(notebook.worksheets.iter().flat_map(|sheet| &sheet.cells))
        .collect();
    let escapes_unicode = json.is_ascii()
        && memchr::memmem::find_iter(json, br"\u").any(|offset| {
            !json[offset..].starts_with(br"\u00") || json.get(offset + 4) >= Some(&b'8')
        });

    let (mut output, mut copied_end) = (Vec::with_capacity(json.len()), 0);
    for change in changes {
        let index = change.location.cell.unwrap_or_default();
        let source = cells
            .get(index as usize)
            .and_then(|cell| cell.source)
            .ok_or(RewriteFileError::ChangedOnDisk)?
            .get();
        let range =
            masked.subslice_range(source.as_bytes()).ok_or(RewriteFileError::ChangedOnDisk)?;
        let new_source = encode_source(source, change, escapes_unicode)?;
        output.extend([&json[copied_end..range.start], new_source.as_bytes()].concat());
        copied_end = range.end;
    }
    output.extend_from_slice(&json[copied_end..]);
    Ok(output)
}

/// Encodes the new source as `old_json` is: one string, or a list of lines with the same layout.
fn encode_source(
    old_json: &str,
    change: &TextChange,
    escapes_unicode: bool,
) -> Result<String, RewriteFileError> {
    let is_list = old_json.starts_with('[');
    let items: Vec<&RawValue> =
        if is_list { serde_json::from_str(old_json).unwrap_or_default() } else { Vec::new() };
    let items: Vec<&str> =
        if is_list { items.into_iter().map(RawValue::get).collect() } else { vec![old_json] };
    let lines: Vec<String> = items.iter().filter_map(|item| JsonString::parse(item)).collect();
    if lines.concat().as_bytes() != change.old {
        return Err(RewriteFileError::ChangedOnDisk);
    }
    let old_encodings: HashMap<&str, &str> =
        lines.iter().map(String::as_str).zip(items.iter().copied()).collect();
    let encode = |line: &str| match old_encodings.get(line) {
        Some(&encoded) => Ok(encoded.to_owned()),
        // A lone surrogate was read as U+FFFD.
        None if line.contains(char::REPLACEMENT_CHARACTER) => {
            Err(RewriteFileError::UnstorableCell(change.location.cell.unwrap_or_default()))
        }
        None => Ok(encode_string(line, escapes_unicode)),
    };
    let new = String::from_utf8_lossy(&change.new);
    if !is_list {
        return encode(&new);
    }

    let new_items: Vec<_> = new.split_inclusive('\n').map(encode).collect::<Result<_, _>>()?;
    let inner = &old_json[1..old_json.len() - 1];
    let (before, after) =
        (&inner[..inner.len() - inner.trim_start().len()], &inner[inner.trim_end().len()..]);
    let separator = match items[..] {
        [first, second, ..]
            if let (Some(first), Some(second)) =
                (old_json.substr_range(first), old_json.substr_range(second)) =>
        {
            old_json[first.end..second.start].into()
        }
        _ => format!(",{before}"),
    };
    Ok(if new_items.is_empty() {
        "[]".into()
    } else {
        format!("[{before}{}{after}]", new_items.join(&separator))
    })
}

fn encode_string(text: &str, escapes_unicode: bool) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.chars().fold(String::with_capacity(json.len()), |mut escaped, character| {
        if escapes_unicode && !character.is_ascii() {
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(escaped, "\\u{unit:04x}").expect("a string accepts any text");
            }
        } else {
            escaped.push(character);
        }
        escaped
    })
}
