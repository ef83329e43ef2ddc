//! Groups tokens into physical lines, regardless of where the lexer ended logical lines.

use std::ops::Range;

use pyrowan_parser::{Kind, TextRange, TextSize};
use pyrowan_tokenizer::{
    IndentWidth, Tokens,
    scan::{find_line_end, find_line_start, get_line_break_len, skip_whitespace},
    trivia,
};

use super::classifier::{LineClass, LineClassifier};

/// A line of the source, together with the lines that a backslash or a string joins to it.
pub(super) struct PhysicalLine<'a> {
    pub(super) token_indices: Range<usize>,
    /// From the first token to the last.
    pub(super) range: TextRange,
    /// The source in `range`.
    pub(super) code: &'a str,
    pub(super) indent_width: IndentWidth,
    pub(super) class: LineClass,
}

impl PhysicalLine<'_> {
    pub(super) fn start(&self) -> usize {
        self.range.start().into()
    }

    pub(super) fn column(&self) -> u32 {
        self.indent_width.columns
    }

    pub(super) fn ends_with_colon(&self) -> bool {
        self.code.ends_with(':')
    }

    pub(super) fn starts_with_closing_bracket(&self) -> bool {
        self.class.first_kind.bracket_depth_delta() < 0
    }
}

/// The physical lines of the `indices` in `tokens`.
pub(super) fn split_physical_lines<'a>(
    classifier: &LineClassifier<'a>,
    tokens: &Tokens,
    indices: Range<usize>,
) -> impl Iterator<Item = PhysicalLine<'a>> {
    let (text, mut end) = (classifier.text, indices.start);
    std::iter::from_fn(move || {
        let start = (end..indices.end).find(|&index| !tokens.kind(index).is_layout())?;
        end = find_line_token_end(text, tokens, start..indices.end);
        let range = tokens.range(start).cover(tokens.range(end - 1));
        Some(PhysicalLine {
            token_indices: start..end,
            range,
            code: &text[range],
            indent_width: measure_indent(text, range.start()),
            class: classifier.classify(tokens, start..end),
        })
    })
}

/// The indentation of the line of `text` that contains `offset`.
pub(super) fn measure_indent(text: &str, offset: TextSize) -> IndentWidth {
    let (bytes, offset) = (text.as_bytes(), usize::from(offset));
    let space_count = bytes[..offset].iter().rev().take_while(|&&byte| byte == b' ').count();
    if let [.., previous_byte, b'\n'] = bytes[..offset - space_count]
        && !matches!(previous_byte, b'\\' | b'\r')
    {
        return IndentWidth::from_spaces(space_count as u32);
    }
    let measure_from =
        |start| IndentWidth::default().advance(&bytes[start..skip_whitespace(bytes, start)]);
    let mut line_start = find_line_start(bytes, offset);
    let mut width = measure_from(line_start);
    // A line that has only an indented backslash gives the next line its indentation.
    while let Some(prefix) = bytes[..line_start].trim_ascii_end().strip_suffix(b"\\")
        && let backslash = prefix.len()
        && backslash + 1 + get_line_break_len(bytes, backslash + 1) == line_start
        && skip_whitespace(bytes, find_line_start(bytes, backslash)) == backslash
    {
        line_start = find_line_start(bytes, backslash);
        if measure_from(line_start).columns > 0 {
            width = IndentWidth::from_spaces(measure_from(line_start).columns);
        }
    }
    width
}

/// The index after the last token of the physical line that starts at `indices.start`.
fn find_line_token_end(text: &str, tokens: &Tokens, indices: Range<usize>) -> usize {
    let (ranges, mut end, mut fstring_depth) = (&tokens.ranges()[..indices.end], indices.start, 0);
    loop {
        let line_break = find_line_end(text.as_bytes(), ranges[end].end().into());
        let remaining = ranges[end..].iter().zip(&tokens.kind_bytes()[end..]);
        for (_, &kind) in remaining.take_while(|(range, _)| usize::from(range.start()) < line_break)
        {
            let kind = Kind(kind.into());
            fstring_depth += i32::from(matches!(kind, Kind::FSTRING_START | Kind::TSTRING_START))
                - i32::from(matches!(kind, Kind::FSTRING_END | Kind::TSTRING_END));
            end += 1;
        }
        if end == indices.end || tokens.kind(end).is_layout() {
            return end;
        }
        let mut gap = trivia(text, TextRange::new(ranges[end - 1].end(), ranges[end].start()));
        if fstring_depth == 0 && gap.any(|(kind, _)| kind == Kind::NL) {
            return end;
        }
    }
}
