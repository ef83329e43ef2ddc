//! Line breaks, continuations, indents and dedents.

use super::state::Lexer;
use crate::{
    IndentWidth, Kind, LexicalFeatureKind, TokenErrorKind,
    limits::MAX_INDENTS,
    scan::{FORM_FEED, find_line_start, get_line_break_len, skip_whitespace, to_range},
    trivia,
};

impl Lexer<'_> {
    #[inline(always)]
    pub(super) fn lex_line_break(&mut self) {
        let end = self.offset + get_line_break_len(self.bytes, self.offset);
        if self.overrides.lines.is_some() {
            self.lex_line_break_with_overrides(end);
        } else if self.bracket_depth > 0 {
            self.offset = end;
        } else {
            self.emit_token(Kind::NEWLINE, end);
            self.start_line();
        }
    }

    #[cold]
    fn lex_line_break_with_overrides(&mut self, end: usize) {
        let last_token_end = self.tokens.last().map_or(0, |(_, last)| last.end().into());
        if self.fstrings.is_empty() && self.ends_logical_line(last_token_end) {
            self.bracket_depth = 0;
            self.emit_token(Kind::NEWLINE, end);
            return self.start_line();
        }
        let code_start = skip_whitespace(self.bytes, end);
        self.offset = self.overrides.find_skipped_text_end(code_start).unwrap_or(end);
    }

    /// Whether the overrides end a logical line with the token that ends at `token_end`.
    fn ends_logical_line(&mut self, token_end: usize) -> bool {
        let Some(lines) = &self.overrides.lines else { return false };
        let (line_ends, index) = (&lines.logical_line_ends, &mut self.line_end_index);
        // `token_end` only decreases after the lexer has backtracked over an invalid f-string.
        while *index > 0 && line_ends[*index - 1] >= token_end {
            *index -= 1;
        }
        *index += line_ends[*index..].iter().take_while(|&&end| end < token_end).count();
        line_ends.get(*index) == Some(&token_end)
    }

    #[inline(always)]
    pub(super) fn find_comment_end(&self, start: usize) -> usize {
        self.padded_text.find_first_of(start, *b"\n\r")
    }

    #[cold]
    pub(super) fn lex_continuation(&mut self) {
        match self.find_continued_line(self.offset) {
            Some(next_line_start) => self.offset = next_line_start,
            None => self.emit_error_token(TokenErrorKind::StrayBackslash, self.offset + 1),
        }
    }

    /// The start of the next line, if the backslash at `offset` is the last character of its line.
    fn find_continued_line(&mut self, offset: usize) -> Option<usize> {
        let next_line_start = offset + 1 + get_line_break_len(self.bytes, offset + 1);
        if next_line_start == self.bytes.len() {
            self.add_feature(LexicalFeatureKind::BackslashAtEnd, offset, offset + 1);
        } else if next_line_start == offset + 1 {
            return None;
        }
        Some(next_line_start)
    }

    /// As [`Lexer::start_line`], when only spaces lie between `line_start` and `self.offset`.
    #[inline(always)]
    pub(super) fn start_line_after_spaces(&mut self, line_start: usize) {
        let width = IndentWidth::from_spaces((self.offset - line_start) as u32);
        if !self.ends_simple_indent(self.get_byte(self.offset)) {
            self.offset = line_start;
            self.start_line();
        } else if width != self.indent_stack.current {
            self.emit_indent_or_dedents(width, false);
        }
    }

    /// Whether a line's indentation is just the spaces before `first_byte`, as it is unless that
    /// byte is whitespace, starts a comment or is a backslash.
    #[inline(always)]
    fn ends_simple_indent(&self, first_byte: u8) -> bool {
        first_byte > b' '
            && first_byte != b'#'
            && first_byte != b'\\'
            && self.overrides.lines.is_none()
    }

    /// Skips blank lines and comments, and opens or closes blocks for the next logical line.
    #[inline(always)]
    pub(super) fn start_line(&mut self) {
        let mut has_comments = false;
        let width = loop {
            let space_count = self.padded_text.count_leading_spaces(self.offset);
            self.offset += space_count as usize;
            let mut width = IndentWidth::from_spaces(space_count);
            let mut first_byte = self.get_byte(self.offset);
            if self.ends_simple_indent(first_byte) {
                break width;
            }
            if first_byte != b'\n' {
                width = self.measure_indent_slow_path(width);
                first_byte = self.get_byte(self.offset);
            }
            match first_byte {
                b'\n' | b'\r' => self.offset += 1,
                b'#' => (self.offset, has_comments) = (self.find_comment_end(self.offset), true),
                _ if self.offset == self.bytes.len() => return,
                _ if let Some(end) = self.overrides.find_skipped_text_end(self.offset) => {
                    self.offset = end
                }
                _ => break self.overrides.find_indent_width(self.offset).unwrap_or(width),
            }
        };
        if width != self.indent_stack.current {
            self.emit_indent_or_dedents(width, has_comments);
        }
    }

    /// Advances `width` over the tabs, form feeds and continuations at `self.offset`.
    fn measure_indent_slow_path(&mut self, mut width: IndentWidth) -> IndentWidth {
        let mut width_before_backslash = None;
        while matches!(self.get_byte(self.offset), b' ' | b'\t' | FORM_FEED | b'\\') {
            let end = skip_whitespace(self.bytes, self.offset);
            width = width.advance(&self.bytes[self.offset..end]);
            self.offset = end;
            if self.get_byte(end) == b'\\' {
                self.add_feature(LexicalFeatureKind::BackslashInIndent, end, end + 1);
                if self.options.backslash_ends_indent {
                    break;
                }
                let Some(next_line_start) = self.find_continued_line(end) else { break };
                self.offset = next_line_start;
                if width.columns > 0 {
                    width_before_backslash.get_or_insert(IndentWidth::from_spaces(width.columns));
                }
            }
        }
        width_before_backslash.unwrap_or(width)
    }

    #[inline(always)]
    fn emit_indent_or_dedents(&mut self, width: IndentWidth, has_comments: bool) {
        let current = self.indent_stack.current;
        if width.columns > current.columns {
            if width.characters <= current.characters {
                self.add_inconsistent_tabs();
            }
            if self.indent_stack.depth() == MAX_INDENTS {
                self.add_error(TokenErrorKind::TooManyIndents, self.offset, self.offset);
            }
            self.indent_stack.push(width);
            return self.emit_token(Kind::INDENT, self.offset);
        }
        self.emit_dedents(width.columns, has_comments);
        let block_width = self.indent_stack.current;
        if width.columns != block_width.columns {
            self.add_error(TokenErrorKind::InconsistentDedent, self.offset, self.offset);
        } else if width.characters != block_width.characters {
            self.add_inconsistent_tabs();
        }
    }

    #[cold]
    fn add_inconsistent_tabs(&mut self) {
        self.add_feature(
            LexicalFeatureKind::InconsistentTabs,
            find_line_start(self.bytes, self.offset),
            self.offset,
        );
    }

    #[inline(always)]
    fn emit_dedents(&mut self, column: u32, has_comments: bool) {
        let mut block_end = self.tokens.last().map_or(0, |(_, last)| last.end().into());
        while let Some(block_column) = self.indent_stack.pop_if_dedented(column) {
            if has_comments {
                block_end = self.extend_block_over_comments(block_end, block_column);
            }
            self.tokens.push(Kind::DEDENT, block_end, block_end);
        }
    }

    /// Moves `block_end` past the comments that are indented to `block_column` or further.
    fn extend_block_over_comments(&self, mut block_end: usize, block_column: u32) -> usize {
        let mut column = 0;
        for (kind, range) in trivia(self.text, to_range(block_end, self.offset)) {
            match kind {
                Kind::WHITESPACE => {
                    column = IndentWidth::default().advance(self.text[range].as_bytes()).columns
                }
                Kind::COMMENT if column < block_column => break,
                Kind::COMMENT => {
                    let end = range.end().into();
                    block_end = end + get_line_break_len(self.bytes, end);
                }
                _ => column = 0,
            }
        }
        block_end
    }

    /// Closes the last line and every block.
    pub(super) fn emit_final_tokens(&mut self) {
        if self.tokens.last().is_some_and(|(kind, _)| kind != Kind::NEWLINE) {
            self.emit_token(Kind::NEWLINE, self.offset);
        }
        if self.indent_stack.depth() > 0 {
            self.emit_dedents(0, true);
        }
        self.emit_token(Kind::ENDMARKER, self.offset);
    }
}
