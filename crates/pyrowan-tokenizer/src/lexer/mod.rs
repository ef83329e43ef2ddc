//! Text to tokens. This module has the main loop, and the tokens that need no state of their own.

mod buffer;
mod fast_path;
mod fstring;
mod indentation;
mod layout;
mod number;
mod simd;
mod state;
mod string;
#[cfg(test)]
mod tests;

use std::mem;

pub use self::state::Options;
use self::{buffer::TokenBuffer, indentation::IndentStack, simd::PaddedText, state::Lexer};
use crate::{
    Kind, LexerOverrides, LexicalFeature, LexicalFeatureKind, Lexicon, TokenError, TokenErrorKind,
    Tokens,
    fast_path_table::FastPathTable,
    limits::{MAX_BRACKETS, MAX_SOURCE_LEN},
    scan::{BOM, FORM_FEED, skip_whitespace, to_range},
    unicode::{is_identifier_continue, is_identifier_start},
};

/// The result of [`tokenize`].
#[derive(Clone, Debug, Default)]
pub struct Tokenized {
    /// The significant tokens. The last is `ENDMARKER`, and every `INDENT` has a `DEDENT`.
    pub tokens: Tokens,
    /// The text that no version allows: the first 65,536 errors.
    pub errors: Vec<TokenError>,
    /// The text that only some versions allow.
    pub features: Vec<LexicalFeature>,
}

impl Tokenized {
    /// Removes the tokens after `last_index`, and the errors and features from that token on.
    pub fn truncate_after(&mut self, last_index: usize) {
        let offset = self.tokens.range(last_index).start();
        self.tokens.truncate(last_index + 1);
        self.errors.retain(|error| error.range.start() < offset);
        self.features.retain(|feature| feature.range.start() < offset);
    }
}

/// Splits `text` into tokens, with the keywords and operators of `lexicon`. It accepts any input.
///
/// Brackets are counted but not matched, because a parser matches them anyway.
pub fn tokenize(text: &str, lexicon: &Lexicon, options: Options) -> Tokenized {
    if text.len() > MAX_SOURCE_LEN || lexicon.pattern_lexer.is_some() {
        return tokenize_without_lexer(text, lexicon);
    }
    let padded_text = PaddedText::new(text.as_bytes());
    let mut lexer = Lexer::new(text, &padded_text, lexicon, options, TokenBuffer::new(text.len()));
    lexer.lex_tokens();
    lexer.finish()
}

/// As [`tokenize`], except that `overrides` take precedence over the lexer's own rules.
///
/// `prefix` is the result for the start of `text`, which is then not tokenized again. Its last token
/// has to start a line at column 0, and the lexer resumes there.
///
/// # Panics
/// If an offset in `overrides` is past the end of `text`, or inside a character.
pub fn tokenize_with_overrides(
    text: &str,
    lexicon: &Lexicon,
    options: Options,
    overrides: &LexerOverrides,
    prefix: Option<Tokenized>,
) -> Tokenized {
    if text.len() > MAX_SOURCE_LEN || lexicon.pattern_lexer.is_some() {
        return tokenize_without_lexer(text, lexicon);
    }
    let bytes = text.as_bytes();
    let range = overrides.lines.as_ref().map_or(0..bytes.len(), |lines| lines.range.clone());
    let [before_range, through_range, whole_text] =
        [range.start, range.end, bytes.len()].map(|end| PaddedText::new(&bytes[..end]));
    let Tokenized { mut tokens, errors, features } = prefix.unwrap_or_default();
    let resume_offset = tokens.pop().map(|range| range.start().into());
    let buffer = TokenBuffer::from_tokens(tokens, text.len());
    let mut lexer =
        Lexer { errors, features, ..Lexer::new(text, &whole_text, lexicon, options, buffer) };
    lexer.offset = resume_offset.unwrap_or(lexer.offset);

    let code_tables = &lexicon.fast_path_tables;
    if range.start > lexer.offset {
        lexer.lex_prefix(&before_range, &NO_OVERRIDES, code_tables);
    }
    let tables =
        if overrides.lines.is_some() { &lexicon.tables_without_line_breaks } else { code_tables };
    lexer.lex_prefix(&through_range, overrides, tables);
    if range.end < bytes.len() {
        lexer.lex_prefix(&whole_text, &NO_OVERRIDES, code_tables);
    }
    lexer.finish()
}

static NO_OVERRIDES: LexerOverrides = LexerOverrides { unterminated_string: None, lines: None };

/// Tokenizes a `text` that is too large, or whose `lexicon` has patterns of its own.
#[inline(never)]
fn tokenize_without_lexer(text: &str, lexicon: &Lexicon) -> Tokenized {
    let (tokens, errors) = match &lexicon.pattern_lexer {
        Some(pattern_lexer) if text.len() <= MAX_SOURCE_LEN => pattern_lexer.tokenize(text),
        _ => {
            let error = TokenError { kind: TokenErrorKind::TooLarge, range: to_range(0, 0) };
            (Tokens::from_oversized_source(text), vec![error])
        }
    };
    Tokenized { tokens, errors, features: Vec::new() }
}

/// Gives each keyword that the fast path lexed as a `NAME` its own kind.
#[cold]
fn remap_slow_path_keywords(text: &str, lexicon: &Lexicon, tokens: &mut Tokens) {
    for index in 0..tokens.len() {
        if tokens.kind(index) == Kind::NAME
            && let Some(&keyword) = lexicon.slow_path_keywords.get(&text[tokens.range(index)])
        {
            tokens.set_kind(index, keyword);
        }
    }
}

impl<'a> Lexer<'a> {
    /// A lexer at the start of `text`, which writes to `tokens`.
    #[inline(always)]
    fn new(
        text: &'a str,
        padded_text: &'a PaddedText<'a>,
        lexicon: &'a Lexicon,
        options: Options,
        tokens: TokenBuffer,
    ) -> Lexer<'a> {
        Lexer {
            text,
            bytes: padded_text.bytes,
            padded_text,
            lexicon,
            fast_path_tables: &lexicon.fast_path_tables,
            options,
            overrides: &NO_OVERRIDES,
            line_end_index: 0,
            offset: if padded_text.bytes.starts_with(BOM) { BOM.len() } else { 0 },
            bracket_depth: 0,
            max_bracket_depth: MAX_BRACKETS,
            indent_stack: IndentStack::default(),
            fstrings: Vec::new(),
            rescanned_len: 0,
            bytes_literal_end: 0,
            tokens,
            errors: Vec::new(),
            features: Vec::new(),
        }
    }

    #[inline(always)]
    fn finish(&mut self) -> Tokenized {
        self.emit_final_tokens();
        let mut tokens = self.tokens.take_tokens();
        if !self.lexicon.slow_path_keywords.is_empty() {
            remap_slow_path_keywords(self.text, self.lexicon, &mut tokens);
        }
        Tokenized {
            tokens,
            errors: mem::take(&mut self.errors),
            features: mem::take(&mut self.features),
        }
    }

    /// Continues to the end of `prefix`, which has to end with a logical line.
    fn lex_prefix(
        &mut self,
        prefix: &'a PaddedText<'a>,
        overrides: &'a LexerOverrides,
        tables: &'a [FastPathTable; 2],
    ) {
        (self.bytes, self.padded_text) = (prefix.bytes, prefix);
        (self.overrides, self.fast_path_tables) = (overrides, tables);
        self.lex_tokens();
    }

    #[inline(never)]
    fn lex_tokens(&mut self) {
        self.start_line();
        loop {
            self.lex_fast_path();
            let Some(&byte) = self.bytes.get(self.offset) else {
                if self.fstrings.is_empty() {
                    return;
                }
                self.reject_unclosed_field();
                continue;
            };
            if matches!(byte, b'"' | b'\'') {
                self.lex_string(byte);
                continue;
            }
            match byte {
                b'0'..=b'9' => self.lex_number(),
                b'.' if self.get_byte(self.offset + 1).is_ascii_digit() => self.lex_number(),
                b'\n' | b'\r' => self.lex_line_break(),
                b'#' => self.offset = self.find_comment_end(self.offset),
                b'\t' | FORM_FEED => self.offset = skip_whitespace(self.bytes, self.offset),
                b'\\' => self.lex_continuation(),
                b':' | b')' | b']' | b'}' if self.is_directly_in_field() => {
                    self.end_field_expression(byte);
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.lex_name_slow_path(),
                _ => self.lex_operator(),
            }
        }
    }

    fn lex_operator(&mut self) {
        let Some((kind, len)) = self.lexicon.match_operator(&self.bytes[self.offset..]) else {
            return self.lex_invalid_character();
        };
        self.emit_operator(kind, len);
    }

    /// Lexes a name that is very long or not ASCII. In `café`, the fast path has emitted `caf`.
    #[cold]
    fn lex_name_slow_path(&mut self) {
        let rest = &self.text[self.offset..];
        let len = rest.find(|character| !is_identifier_continue(character)).unwrap_or(rest.len());
        let end = self.offset + len;
        if let Some(start) = self.find_adjacent_word_start().filter(|_| len > 0) {
            self.tokens.len -= 1;
            self.offset = start;
        } else if !rest.starts_with(is_identifier_start) {
            return self.lex_invalid_character();
        }
        if !self.bytes[self.offset..end].is_ascii() {
            self.add_feature(LexicalFeatureKind::NonAsciiName, self.offset, end);
        }
        self.emit_token(Kind::NAME, end);
    }

    #[cold]
    fn lex_invalid_character(&mut self) {
        let character = self.text[self.offset..].chars().next().unwrap_or_default();
        let end = self.offset + character.len_utf8();
        self.emit_error_token(TokenErrorKind::InvalidCharacter(character), end);
    }
}
