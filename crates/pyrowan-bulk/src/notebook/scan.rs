//! Finds where a logical line of a cell ends, and whether IPython would rewrite it.
//!
//! The tokenizer cannot tell: the quotes and brackets of a shell line need not balance, so each
//! line has to be classified before the next is read.

use pyrowan_tokenizer::scan::{find_line_end, skip_whitespace};

/// Why a scan stopped, with the offset in the cell.
pub(super) enum ScanResult {
    /// At the line break after a logical line, or at the end of the cell.
    End(usize),
    /// At the `!` or `%` of `x = !command`.
    Command(usize),
    /// At the line break after `object?`.
    Help(usize),
}

/// A construct that is open at the current offset.
#[derive(Clone, Copy)]
enum OpenConstruct {
    Bracket,
    String { quote: &'static [u8], has_fields: bool },
    Field,
    FormatSpec,
}

const QUOTES: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];

/// Scans the logical line that starts at `offset` in `cell`.
pub(super) fn scan_logical_line(cell: &[u8], mut offset: usize) -> ScanResult {
    let mut stack = Vec::new();
    while offset < cell.len() {
        let rest = &cell[offset..];
        let mut length = 1;
        match (stack.last().copied(), rest) {
            (_, [b'\\', b'\r', b'\n', ..]) => length = 3,
            (_, [b'\\', b'{', ..]) => {}
            (_, [b'\\', ..]) => length = 2,

            (Some(OpenConstruct::String { quote, .. }), _) if rest.starts_with(quote) => {
                stack.pop();
                length = quote.len();
            }
            (Some(OpenConstruct::String { quote: [_], .. }), [b'\r' | b'\n', ..]) => {
                stack.pop();
                length = 0;
            }
            (Some(OpenConstruct::String { .. }), [b'{', b'{', ..]) => length = 2,
            (
                Some(OpenConstruct::String { has_fields: true, .. } | OpenConstruct::FormatSpec),
                [b'{', ..],
            ) => {
                stack.push(OpenConstruct::Field);
            }
            (Some(OpenConstruct::FormatSpec), [b'}', ..]) => _ = stack.pop(),
            (Some(OpenConstruct::String { .. } | OpenConstruct::FormatSpec), _) => {}

            (Some(OpenConstruct::Field), [b':', ..]) => {
                stack.pop();
                stack.push(OpenConstruct::FormatSpec);
            }
            (_, [b'#', ..]) => length = find_line_end(cell, offset) - offset,
            (_, [b'(' | b'[' | b'{', ..]) => stack.push(OpenConstruct::Bracket),
            (_, [b')' | b']' | b'}', ..]) => _ = stack.pop(),
            (None, [b'\r' | b'\n', ..]) => return ScanResult::End(offset),
            (None, [b'=', ..]) => {
                let value_start = skip_whitespace(cell, offset + 1);
                if matches!(cell.get(value_start), Some(b'!' | b'%')) {
                    return ScanResult::Command(value_start);
                }
            }
            (None, [b'?', ..]) => {
                let end = skip_whitespace(cell, offset + 1);
                if matches!(cell.get(end), None | Some(b'\r' | b'\n')) {
                    return ScanResult::Help(end);
                }
            }
            _ => {
                if let Some(quote) = QUOTES.into_iter().find(|quote| rest.starts_with(quote)) {
                    stack.push(OpenConstruct::String {
                        quote,
                        has_fields: ends_in_format_prefix(&cell[..offset]),
                    });
                    length = quote.len();
                }
            }
        }
        offset += length;
    }
    ScanResult::End(cell.len())
}

fn ends_in_format_prefix(preceding: &[u8]) -> bool {
    let word = preceding.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
    ["f", "fr", "rf", "t", "tr", "rt"]
        .iter()
        .any(|prefix| word.eq_ignore_ascii_case(prefix.as_bytes()))
}
