//! Line ends and indentation of new code. Lines that start inside a string are never changed.

use std::borrow::Cow;

use pyrowan_parser::{Kind, TextSize};
use pyrowan_tokenizer::Tokens;

pub(crate) const INLINE_WHITESPACE: [char; 3] = [' ', '\t', '\x0c'];
pub(crate) const LINE_END_CHARACTERS: [char; 2] = ['\n', '\r'];

pub(crate) fn is_multiline(text: &str) -> bool {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some()
}

/// Returns the line end that `text` starts with, or an empty string.
pub(crate) fn get_leading_line_end(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|&line_end| text.starts_with(line_end)).unwrap_or("")
}

pub(crate) fn convert_line_ends<'a>(text: &'a str, line_end: &str) -> Cow<'a, str> {
    if !is_multiline(text) {
        return text.into();
    }
    text.replace("\r\n", "\n").replace(LINE_END_CHARACTERS, line_end).into()
}

pub(crate) fn get_leading_whitespace(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Removes the blank lines at the start of `text`, and keeps the next line's indentation.
pub(crate) fn trim_leading_blank_lines(text: &str) -> &str {
    let whitespace = &text[..text.len() - text.trim_ascii_start().len()];
    &text[whitespace.rfind(LINE_END_CHARACTERS).map_or(0, |offset| offset + 1)..]
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// The first line of a logical line.
    Logical,
    /// A comment, or a continuation line.
    Other,
    /// A blank line, or one that starts inside a string.
    Verbatim,
}

/// Splits `text` into lines, each with its line end. `tokens` are those of `text`.
fn classify_lines<'a>(text: &'a str, tokens: &Tokens) -> Vec<(&'a str, LineKind)> {
    let (mut lines, mut start, mut token_index, mut fstring_depth) = (Vec::new(), 0, 0, 0_usize);
    while start < text.len() {
        let rest = &text[start..];
        let length = rest.find(LINE_END_CHARACTERS).unwrap_or(rest.len());
        let line = &rest[..length + get_leading_line_end(&rest[length..]).len()];
        let code_start = TextSize::new((start + get_leading_whitespace(line).len()) as u32);
        let line_start = TextSize::new(start as u32);
        let is_before_code = |index: usize| {
            tokens.range(index).end() <= line_start
                || tokens.kind(index).is_layout() && tokens.range(index).start() <= code_start
        };
        while token_index < tokens.len() && is_before_code(token_index) {
            match tokens.kind(token_index) {
                Kind::FSTRING_START | Kind::TSTRING_START => fstring_depth += 1,
                Kind::FSTRING_END | Kind::TSTRING_END => {
                    fstring_depth = fstring_depth.saturating_sub(1);
                }
                _ => {}
            }
            token_index += 1;
        }
        let token_start = tokens.ranges().get(token_index).map(|range| range.start());
        // The fields of an f-string count as its text, because `{a\n=}` prints its whitespace.
        let is_in_string = fstring_depth > 0 || token_start.is_some_and(|start| start < line_start);
        let kind = if is_in_string || line.trim_ascii().is_empty() {
            LineKind::Verbatim
        } else if token_start == Some(code_start) && tokens.kind_before(token_index).is_layout() {
            LineKind::Logical
        } else {
            LineKind::Other
        };
        lines.push((line, kind));
        start += line.len();
    }
    lines
}

/// Replaces the prefix `old_prefix` with `new_prefix` on each line of `text` after the first.
pub(crate) fn shift_lines(
    text: &str,
    tokens: &Tokens,
    old_prefix: &str,
    new_prefix: &str,
) -> String {
    let mut shifted = String::with_capacity(text.len());
    for (line_index, (line, kind)) in classify_lines(text, tokens).into_iter().enumerate() {
        match line.strip_prefix(old_prefix).filter(|_| line_index > 0 && kind != LineKind::Verbatim)
        {
            Some(rest) => shifted.extend([new_prefix, rest]),
            None => shifted.push_str(line),
        }
    }
    shifted
}

/// Where new code goes.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub(crate) indentation: &'a str,
    /// The indentation that each block of the file adds.
    pub(crate) indent_unit: &'a str,
    /// The code that is replaced.
    pub(crate) old_text: &'a str,
    /// Whether the code is one expression, so that each further line is a continuation line.
    pub(crate) is_expression: bool,
}

/// Indents every line of `text` for `destination`, in place of the indentation that it has.
pub(crate) fn indent_code(text: &str, tokens: &Tokens, destination: Destination) -> String {
    let mut lines = classify_lines(text, tokens);
    for (_, kind) in lines.iter_mut().skip(1).filter(|_| destination.is_expression) {
        *kind = if *kind == LineKind::Logical { LineKind::Other } else { *kind };
    }
    let base = infer_base_indentation(&lines, tokens, destination.indentation);
    let is_nested = |&&(line, kind): &&(&str, LineKind)| {
        kind == LineKind::Logical && get_leading_whitespace(line).len() > base.len()
    };
    // Code that was derived from the old text keeps that text's indent size.
    let keeps_indent_size = lines.iter().find(is_nested).is_none_or(|(line, _)| {
        let old_lines = destination.old_text.split(LINE_END_CHARACTERS).skip(1);
        base == destination.indentation
            && old_lines.map(get_leading_whitespace).any(|old| old == get_leading_whitespace(line))
    });

    // The old and new indentation of each open block.
    let mut blocks = vec![(base, destination.indentation.to_owned())];
    let mut indented = String::with_capacity(text.len() * 2);
    for (line_index, &(line, kind)) in lines.iter().enumerate() {
        if kind == LineKind::Verbatim {
            indented.push_str(line);
            continue;
        }
        // A comment above a statement is indented with that statement.
        let is_logical = |&&(_, kind): &&(&str, LineKind)| kind == LineKind::Logical;
        let old = get_leading_whitespace(line);
        let starts_statement = kind == LineKind::Logical
            || line[old.len()..].starts_with('#')
                && lines[line_index..]
                    .iter()
                    .find(is_logical)
                    .is_some_and(|(next, _)| get_leading_whitespace(next) == old);
        if starts_statement && !keeps_indent_size {
            while blocks.len() > 1 && blocks[blocks.len() - 1].0.len() > old.len() {
                blocks.pop();
            }
            let (outer_old, outer_new) = &blocks[blocks.len() - 1];
            if old.len() > outer_old.len() {
                blocks.push((old, format!("{outer_new}{}", destination.indent_unit)));
            }
        }
        let mut candidates = blocks.iter().rev();
        match candidates.find_map(|(old, new)| Some([new.as_str(), line.strip_prefix(old)?])) {
            Some(parts) => indented.extend(parts),
            None if line_index == 0 => indented.extend([destination.indentation, line]),
            None => indented.push_str(line),
        }
    }
    indented
}

/// Infers the indentation that code has from its former position. A node's text has it on every
/// line but the first, as in `"if a:\n        b"` from a method of a class.
fn infer_base_indentation<'a>(
    lines: &[(&'a str, LineKind)],
    tokens: &Tokens,
    destination: &'a str,
) -> &'a str {
    let get_indentations = |expected: LineKind| {
        let matching = lines.iter().filter(move |&&(_, kind)| kind == expected);
        matching.map(|&(line, _)| get_leading_whitespace(line))
    };
    let mut logical_indentations = get_indentations(LineKind::Logical);
    let Some(first) = logical_indentations.next() else { return "" };
    if !first.is_empty() {
        return first;
    }
    let is_deeper = |indentation: &str| {
        indentation.strip_prefix(destination).is_some_and(|rest| !rest.is_empty())
    };
    let Some(second) = logical_indentations.clone().next() else {
        // Only continuation lines: `f(\n        a,\n    )`.
        let mut continuations = lines.iter().skip(1).filter(|(_, kind)| *kind == LineKind::Other);
        let is_from_destination = continuations.all(|(line, _)| {
            is_deeper(get_leading_whitespace(line))
                || line
                    .strip_prefix(destination)
                    .is_some_and(|rest| rest.starts_with([')', ']', '}']))
        });
        return if is_from_destination { destination } else { "" };
    };
    let smallest =
        logical_indentations.min_by_key(|indentation| indentation.len()).unwrap_or(second);
    let first_newline = tokens.indices_of(Kind::NEWLINE).next().unwrap_or(0);
    let is_header = tokens.kind_before(first_newline) == Kind::COLON;
    match is_header && smallest == second {
        true if is_deeper(second) => destination,
        true => "",
        false => smallest,
    }
}
