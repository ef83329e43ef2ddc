//! Splits the gap between two significant tokens.

use text_size::TextRange;

use crate::{
    Kind,
    scan::{
        BOM, FORM_FEED, NON_BREAKING_SPACES, find_line_end, get_line_break_len, skip_whitespace,
        to_range,
    },
};

/// The whitespace, comments, line breaks and continuations in the range `gap` of `text`, in order.
pub fn trivia(text: &str, gap: TextRange) -> impl Iterator<Item = (Kind, TextRange)> {
    let bytes = &text.as_bytes()[..gap.end().into()];
    let mut offset = usize::from(gap.start());
    std::iter::from_fn(move || {
        let start = offset;
        let (kind, end) = match *bytes.get(start)? {
            b' ' | b'\t' | FORM_FEED => (Kind::WHITESPACE, skip_whitespace(bytes, start)),
            b'\n' | b'\r' => (Kind::NL, start + get_line_break_len(bytes, start)),
            b'#' => (Kind::COMMENT, find_line_end(bytes, start)),
            b'\\' => (Kind::CONTINUATION, start + 1 + get_line_break_len(bytes, start + 1)),
            _ if start == 0 && bytes.starts_with(BOM) => (Kind::BOM, BOM.len()),
            _ if text[start..].starts_with(NON_BREAKING_SPACES) => {
                let is_space = |character| {
                    matches!(character, ' ' | '\t') || NON_BREAKING_SPACES.contains(&character)
                };
                (
                    Kind::FOREIGN_LINE,
                    bytes.len() - text[start..bytes.len()].trim_start_matches(is_space).len(),
                )
            }
            _ => (Kind::FOREIGN_LINE, find_line_end(bytes, start)),
        };
        offset = end;
        Some((kind, to_range(start, end)))
    })
}
