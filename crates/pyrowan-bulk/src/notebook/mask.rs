//! Overwrites IPython's syntax with Python that keeps every offset.
//!
//! A command becomes one long name. That is a statement, so a block that contains nothing else
//! stays valid, and it yields no call, comment or docstring. A magic that wraps a statement becomes
//! whitespace, so the statement is parsed.

use std::ops::Range;

use pyrowan_tokenizer::scan::{find_line_end, get_line_break_len, skip_whitespace};

use super::{
    magics::{check_cell_magics, is_bare_magic},
    prompts::PromptStyle,
    scan::{ScanResult, scan_logical_line},
    wrappers::find_wrapped_statement,
};
use crate::read_error::ReadError;

/// An identifier character of each length in UTF-8.
const NAME_CHARACTERS: [char; 4] = ['_', 'é', 'あ', '𠀀'];
/// Resets the indentation of its line to 0.
const FORM_FEED: char = '\x0c';

/// Returns the text to parse in place of `cell`, or `None` if that is `cell` itself.
pub(super) fn mask_cell(cell: &str) -> Result<Option<String>, ReadError> {
    mask_lines(cell, false)
}

fn mask_lines(cell: &str, had_prompts: bool) -> Result<Option<String>, ReadError> {
    check_cell_magics(cell)?;
    let bytes = cell.as_bytes();
    let mut masker = Masker { cell, had_prompts, output: String::new() };
    // IPython removes the first line's indentation from every line.
    let mut cell_indentation = None;
    let mut line_start = cell.len() - cell.trim_prefix('\u{feff}').len();
    while line_start < cell.len() {
        let code_start = skip_whitespace(bytes, line_start);
        let (indentation, code) = (&cell[line_start..code_start], &cell[code_start..]);
        if code.is_empty() || code.starts_with(['\r', '\n', '#']) {
            let end = find_line_end(bytes, code_start);
            line_start = end + get_line_break_len(bytes, end);
            continue;
        }
        if !had_prompts && let Some(style) = PromptStyle::detect(code) {
            let without_prompts = style.mask_prompts(cell, line_start);
            return Ok(mask_lines(&without_prompts, true)?.or(Some(without_prompts)));
        }
        let is_first_line = cell_indentation.is_none();
        let is_command = starts_with_escape(code) || is_first_line && is_bare_magic(code);
        // The body of a cell magic is a cell of its own.
        let is_cell_magic = is_first_line && code.starts_with("%%");
        let prefix =
            if is_cell_magic { indentation } else { *cell_indentation.get_or_insert(indentation) };
        let indentation_start =
            line_start + if indentation.starts_with(prefix) { prefix.len() } else { 0 };

        let line = &cell[code_start..find_line_end(bytes, code_start)];
        let end = if is_command && let Some(wrapper_length) = find_wrapped_statement(line) {
            let statement_start = code_start + wrapper_length;
            masker.indent(line_start..statement_start, &cell[indentation_start..code_start]);
            masker.mask_statement(statement_start, starts_with_escape(&cell[statement_start..]))
        } else {
            if indentation_start > line_start {
                masker.overwrite(indentation_start - 1..indentation_start, |_| FORM_FEED);
            }
            masker.mask_statement(code_start, is_command)
        };
        line_start = end + get_line_break_len(bytes, end);
    }
    Ok(masker.finish())
}

/// Whether `code` starts with one of IPython's escape characters.
fn starts_with_escape(code: &str) -> bool {
    code.starts_with(['!', '%', '?', '/', ',', ';'])
}

struct Masker<'c> {
    cell: &'c str,
    had_prompts: bool,
    /// The masked cell, up to the end of the last change.
    output: String,
}

impl Masker<'_> {
    /// Masks any IPython syntax in the logical line at the offset `start`, and returns its end.
    fn mask_statement(&mut self, start: usize, is_command: bool) -> usize {
        let bytes = self.cell.as_bytes();
        if is_command {
            return self.mask_command(start);
        }
        match scan_logical_line(bytes, start) {
            ScanResult::Command(value_start) => self.mask_assigned_command(value_start),
            ScanResult::Help(end) if end == find_line_end(bytes, start) => self.mask_command(start),
            // Within a string, a prompt has to become plain indentation.
            ScanResult::End(end) if self.had_prompts => {
                self.overwrite(
                    start..end,
                    |character| if character == FORM_FEED { ' ' } else { character },
                );
                end
            }
            ScanResult::Help(end) | ScanResult::End(end) => end,
        }
    }

    /// Masks the value of `files = !ls` or `result = %timeit -o f(x)`, and returns its end.
    fn mask_assigned_command(&mut self, start: usize) -> usize {
        let line = &self.cell[start..find_line_end(self.cell.as_bytes(), start)];
        let is_value =
            |&length: &usize| pyrowan::parse(&format!("_ = {}", &line[length..])).check().is_ok();
        match find_wrapped_statement(line).filter(is_value) {
            Some(wrapper_length) => {
                self.overwrite(start..start + wrapper_length, |_| ' ');
                start + line.len()
            }
            None => self.mask_command(start),
        }
    }

    /// Masks the command at the offset `start` with the lines that continue it, and returns its end.
    fn mask_command(&mut self, start: usize) -> usize {
        let bytes = self.cell.as_bytes();
        let mut end = find_line_end(bytes, start);
        self.overwrite_with_name(start..end);
        while bytes[end - 1] == b'\\' && end < bytes.len() {
            let start = end + get_line_break_len(bytes, end);
            end = find_line_end(bytes, start);
            // `#` is one byte, so a line that starts with a longer character has to become a name.
            match bytes[start..end].first() {
                Some(first) if first.is_ascii() => self.overwrite(start..start + 1, |_| '#'),
                _ => self.overwrite_with_name(start..end),
            }
        }
        end
    }

    /// Overwrites `range`, which is ASCII and longer than `indentation`, with whitespace that has
    /// the effect of `indentation`.
    fn indent(&mut self, range: Range<usize>, indentation: &str) {
        let form_feed_offset = range.end - indentation.len() - 1;
        self.overwrite(range.start..form_feed_offset, |_| ' ');
        self.output.push(FORM_FEED);
        self.output.push_str(indentation);
    }

    fn overwrite_with_name(&mut self, range: Range<usize>) {
        self.overwrite(range, |original| NAME_CHARACTERS[original.len_utf8() - 1]);
    }

    /// Maps each character in `range` through `replace`, which must keep its length in UTF-8.
    fn overwrite(&mut self, range: Range<usize>, replace: impl Fn(char) -> char) {
        self.output.push_str(&self.cell[self.output.len()..range.start]);
        self.output.extend(self.cell[range].chars().map(replace));
    }

    fn finish(self) -> Option<String> {
        let rest = &self.cell[self.output.len()..];
        (!self.output.is_empty()).then(|| self.output + rest)
    }
}
