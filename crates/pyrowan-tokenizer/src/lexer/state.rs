//! The lexer's state, and the operations on it that every kind of token uses.

use super::{buffer::TokenBuffer, indentation::IndentStack, simd::PaddedText};
use crate::{
    Kind, LexerOverrides, LexicalFeature, LexicalFeatureKind, Lexicon, StringPrefix, TokenError,
    TokenErrorKind,
    fast_path_table::FastPathTable,
    limits::{MAX_SOURCE_LEN, MAX_TOKEN_ERRORS},
    scan::to_range,
};

/// The only difference between versions in how a source is split into tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Up to Python 3.9, a backslash before a line's first token ends the line's indentation.
    /// From 3.10, after a backslash at column 0, the next line has the indentation.
    pub backslash_ends_indent: bool,
}

pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    /// The prefix of `text` that the current pass tokenizes.
    pub(super) bytes: &'a [u8],
    /// The same bytes, for vector loads.
    pub(super) padded_text: &'a PaddedText<'a>,
    pub(super) lexicon: &'a Lexicon,
    pub(super) fast_path_tables: &'a [FastPathTable; 2],
    pub(super) options: Options,
    pub(super) overrides: &'a LexerOverrides,
    /// Where the last search in the overrides' `logical_line_ends` stopped.
    pub(super) line_end_index: usize,
    /// The offset of the next byte to tokenize.
    pub(super) offset: usize,
    /// The number of open brackets, including those of replacement fields.
    pub(super) bracket_depth: u32,
    pub(super) max_bracket_depth: u32,
    pub(super) indent_stack: IndentStack,
    /// The f-strings that have an open field, outermost first.
    pub(super) fstrings: Vec<FString>,
    /// The number of bytes that were scanned for the end of a string that has none.
    pub(super) rescanned_len: usize,
    /// The end of the last string literal if that was a bytes literal, or else 0.
    pub(super) bytes_literal_end: usize,
    pub(super) tokens: TokenBuffer,
    pub(super) errors: Vec<TokenError>,
    pub(super) features: Vec<LexicalFeature>,
}

/// The quote character that delimits a string, and whether there are one or three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Quotes {
    pub(super) byte: u8,
    pub(super) count: usize,
}

/// An f-string or t-string whose end has not been reached.
pub(super) struct FString {
    pub(super) quotes: Quotes,
    pub(super) prefix: StringPrefix,
    /// The number of open fields. Each is in the format specifier of the previous one.
    pub(super) field_depth: u32,
    /// The offset of the outermost open field's brace.
    pub(super) field_start: usize,
    pub(super) checkpoint: Checkpoint,
}

/// The lexer's state before an f-string, which is restored if the string is invalid.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub(super) offset: usize,
    /// The offset after the opening quotes.
    pub(super) body_start: usize,
    pub(super) bracket_depth: u32,
    pub(super) token_count: usize,
    pub(super) error_count: usize,
    pub(super) feature_count: usize,
}

impl Lexer<'_> {
    /// The byte at `offset`, or 0 past the end.
    #[inline(always)]
    pub(super) fn get_byte(&self, offset: usize) -> u8 {
        self.bytes.get(offset).copied().unwrap_or(0)
    }

    /// The start of the last token, if that is a name or keyword that ends at `self.offset`.
    pub(super) fn find_adjacent_word_start(&self) -> Option<usize> {
        let previous_byte = self.get_byte(self.offset.wrapping_sub(1));
        if !(previous_byte.is_ascii_alphanumeric() || previous_byte == b'_') {
            return None;
        }
        let (kind, range) = self.tokens.last()?;
        let is_word = kind == Kind::NAME || kind >= Kind::FIRST_LITERAL;
        (is_word && usize::from(range.end()) == self.offset).then(|| range.start().into())
    }

    /// Emits the text from `self.offset` to `end` as a token of `kind`.
    #[inline(always)]
    pub(super) fn emit_token(&mut self, kind: Kind, end: usize) {
        self.tokens.push(kind, self.offset, end);
        self.offset = end;
    }

    /// Emits the next `len` bytes as an operator or bracket of `kind`.
    pub(super) fn emit_operator(&mut self, kind: Kind, len: usize) {
        self.bracket_depth = self.bracket_depth.saturating_add_signed(kind.bracket_depth_delta());
        if self.bracket_depth > self.max_bracket_depth {
            self.add_error(TokenErrorKind::TooManyBrackets, self.offset, self.offset + 1);
            self.max_bracket_depth = MAX_SOURCE_LEN as u32;
        }
        self.emit_token(kind, self.offset + len);
    }

    /// Emits the text from `self.offset` to `end` as an `ERRORTOKEN`, with an error of `kind`.
    #[cold]
    pub(super) fn emit_error_token(&mut self, kind: TokenErrorKind, end: usize) {
        self.add_error(kind, self.offset, end);
        self.emit_token(Kind::ERRORTOKEN, end);
    }

    #[cold]
    pub(super) fn add_error(&mut self, kind: TokenErrorKind, start: usize, end: usize) {
        if self.errors.len() < MAX_TOKEN_ERRORS {
            self.errors.push(TokenError { kind, range: to_range(start, end) });
        }
    }

    #[cold]
    pub(super) fn add_feature(&mut self, kind: LexicalFeatureKind, start: usize, end: usize) {
        self.features.push(LexicalFeature { kind, range: to_range(start, end) });
    }
}
