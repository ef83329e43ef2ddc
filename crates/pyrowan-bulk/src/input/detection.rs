//! The format of a file whose name implies none, from its first bytes.

use std::{
    io::{Cursor, Read},
    sync::Arc,
};

use memchr::memmem;

use super::{compression::decompress, contents::FileContents};
use crate::{format::InputFormat, json::strip_bom, options::Options, read_error::ReadError};

/// Enough for the first block of bzip2, which must be complete before any of it decodes.
const COMPRESSED_HEAD_LENGTH: usize = 1 << 20;
const HEAD_LENGTH: u64 = 1 << 20;
/// Linux reads this much of a shebang line.
pub(crate) const SHEBANG_LENGTH: usize = 256;

/// Returns the format of `contents`, which is Python unless the first bytes are another format's.
///
/// A JSON object is also a valid Python expression, so it is ambiguous unless it has the text
/// column or a dataset option is set. If `is_stream`, a single line of it is taken for Python, as
/// in `echo '{"a": 1}' | pyrowan check -`.
pub(crate) fn detect_format(
    contents: &dyn FileContents,
    is_stream: bool,
    options: &Options,
) -> Result<InputFormat, ReadError> {
    let compressed = Cursor::new(contents.read_head(COMPRESSED_HEAD_LENGTH)?);
    let mut head = Vec::new();
    // The compressed head is truncated, so an error after some output is expected.
    let decompressed = decompress(Box::new(compressed), Arc::clone(&options.cancel))?;
    decompressed.take(HEAD_LENGTH).read_to_end(&mut head).ok();

    if let Some(format) = detect_binary_format(&head) {
        return Ok(format);
    }
    let text = strip_bom(&head).trim_ascii();
    if !starts_json_object(text.strip_prefix(b"[").unwrap_or(text)) {
        let has_header = has_text_column_in_header(text, options);
        return Ok(if has_header { InputFormat::Csv } else { InputFormat::Python });
    }
    if is_notebook(text) {
        Ok(InputFormat::Notebook)
    } else if options.has_dataset_option() || has_json_key(text, options.get_text_column()) {
        Ok(InputFormat::Json)
    } else if is_stream && !text.contains(&b'\n') && (head.len() as u64) < HEAD_LENGTH {
        Ok(InputFormat::Python)
    } else {
        Err(ReadError::AmbiguousFormat)
    }
}

/// Whether `head`, the start of a `.json`, `.csv` or `.tsv` file, names the text column.
pub(crate) fn mentions_text_column(head: &[u8], options: &Options) -> bool {
    let last_name = options.get_text_column().rsplit('.').next().unwrap_or_default();
    has_json_key(head, last_name) || has_text_column_in_header(strip_bom(head), options)
}

fn detect_binary_format(head: &[u8]) -> Option<InputFormat> {
    // A zipapp or PEX has a shebang line before its archive.
    let shebang_length =
        head.iter().position(|&byte| byte == b'\n').filter(|_| head.starts_with(b"#!"));
    match &head[shebang_length.map_or(0, |length| length + 1)..] {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(InputFormat::Zip),
        [b'P', b'A', b'R', b'1', 0x15, ..] => Some(InputFormat::Parquet),
        [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] | [0xff, 0xff, 0xff, 0xff, ..] => {
            Some(InputFormat::Arrow)
        }
        _ => matches!(head.get(257..265), Some(b"ustar\x0000" | b"ustar  \0"))
            .then_some(InputFormat::Tar),
    }
}

fn starts_json_object(text: &[u8]) -> bool {
    let members = text.trim_ascii_start().strip_prefix(b"{");
    members.is_some_and(|members| members.trim_ascii_start().starts_with(b"\""))
}

/// Whether `text` is a notebook's JSON: `{"cells": [{"cell_type": "code", ...`.
pub(crate) fn is_notebook(text: &[u8]) -> bool {
    starts_json_object(strip_bom(text))
        && (has_json_key(text, "cell_type") || has_json_key(text, "nbformat"))
}

/// Whether `text` has `"key":`. Within a JSON string, the quotes would be escaped.
fn has_json_key(text: &[u8], key: &str) -> bool {
    let quoted = format!("\"{key}\"");
    memmem::find_iter(text, &quoted)
        .any(|offset| text[offset + quoted.len()..].trim_ascii_start().starts_with(b":"))
}

/// Whether the first line is a header such as `id,content`, and not code such as `a, content = b`.
fn has_text_column_in_header(text: &[u8], options: &Options) -> bool {
    let line = text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let is_text_column = |name: &[u8]| {
        name.trim_prefix(b"\"").trim_suffix(b"\"") == options.get_text_column().as_bytes()
    };
    !line.iter().any(|byte| b"=(#".contains(byte))
        && line.split(|byte| b",;\t|".contains(byte)).any(is_text_column)
}

/// Whether `head` starts with a shebang that runs Python, such as `#!/usr/bin/env python3.12`,
/// `#!/opt/pypy/bin/pypy -u` or `#!/usr/bin/env -S uv run --script`.
pub(crate) fn has_python_shebang(head: &[u8]) -> bool {
    let Some(rest) = strip_bom(head).strip_prefix(b"#!") else { return false };
    let line = String::from_utf8_lossy(rest.split(|&byte| byte == b'\n').next().unwrap_or(rest));
    let programs: Vec<&str> =
        line.split_ascii_whitespace().filter_map(|word| word.rsplit(['/', '\\']).next()).collect();
    let is_python = |program: &&str| {
        ["python", "pypy", "jython", "ipython", "micropython", "platform-python"]
            .iter()
            .any(|prefix| program.starts_with(prefix))
    };
    programs.iter().any(is_python) || programs.contains(&"uv") && programs.contains(&"run")
}

/// Whether `head` starts with a shebang for another language, such as `#!/bin/sh`.
pub(crate) fn has_other_shebang(head: &[u8]) -> bool {
    head.starts_with(b"#!") && !has_python_shebang(head)
}
