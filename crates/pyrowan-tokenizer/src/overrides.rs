//! Exceptions to the lexer's rules, with which error recovery tokenizes a source again.

use std::ops::Range;

use text_size::TextRange;

use crate::IndentWidth;

/// The input of [`tokenize_with_overrides`](crate::tokenize_with_overrides). Offsets are in bytes.
#[derive(Clone, Debug, Default)]
pub struct LexerOverrides {
    /// A string without closing quotes. It becomes one `ERRORTOKEN` with this range.
    pub unterminated_string: Option<TextRange>,
    /// The line structure of a part of the source.
    pub lines: Option<LineOverrides>,
}

/// Replaces what brackets and indentation say about some lines. Every list is sorted by offset.
#[derive(Clone, Debug, Default)]
pub struct LineOverrides {
    /// The whole lines that the other fields apply to.
    pub range: Range<usize>,
    /// The end of the last token of each logical line. No other line break is a `NEWLINE`.
    pub logical_line_ends: Vec<usize>,
    /// Text at the start of a line that becomes trivia.
    pub skipped_text: Vec<SkippedText>,
    /// The start of a line's first token, and the indentation to use for that line.
    pub indent_widths: Vec<(usize, IndentWidth)>,
}

/// Text that the lexer skips, such as `{% if a %}`.
#[derive(Clone, Debug)]
pub struct SkippedText {
    /// It ends at the end of a line, or at the first token after the text.
    pub range: Range<usize>,
    /// The indentation to use for a token at the end of `range`.
    pub indent_width: IndentWidth,
}

impl LexerOverrides {
    /// The end of `unterminated_string`, if that starts at `offset`.
    pub(crate) fn find_unterminated_string_end(&self, offset: usize) -> Option<usize> {
        let string = self.unterminated_string?;
        (usize::from(string.start()) == offset).then(|| string.end().into())
    }

    /// The end of the skipped text that starts at `offset`, if there is one.
    pub(crate) fn find_skipped_text_end(&self, offset: usize) -> Option<usize> {
        let skipped_text = &self.lines.as_ref()?.skipped_text;
        let index = skipped_text.binary_search_by_key(&offset, |text| text.range.start).ok()?;
        Some(skipped_text[index].range.end)
    }

    /// The overridden indentation of the line whose first token starts at `offset`.
    pub fn find_indent_width(&self, offset: usize) -> Option<IndentWidth> {
        let LineOverrides { indent_widths, skipped_text, .. } = self.lines.as_ref()?;
        let index = indent_widths.binary_search_by_key(&offset, |&(start, _)| start);
        index.map(|index| indent_widths[index].1).ok().or_else(|| {
            let index = skipped_text.binary_search_by_key(&offset, |text| text.range.end).ok()?;
            Some(skipped_text[index].indent_width)
        })
    }
}
