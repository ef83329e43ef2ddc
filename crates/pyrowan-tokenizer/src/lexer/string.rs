//! String and bytes literals.

use super::state::{Lexer, Quotes};
use crate::{Kind, LexicalFeatureKind, StringPrefix, TokenErrorKind, scan::get_line_break_len};

impl Quotes {
    pub(super) fn are_triple(self) -> bool {
        self.count == 3
    }

    pub(super) fn unterminated_error_kind(self) -> TokenErrorKind {
        if self.are_triple() {
            TokenErrorKind::UnterminatedTripleQuotedString
        } else {
            TokenErrorKind::UnterminatedString
        }
    }
}

impl Lexer<'_> {
    /// Lexes the string that opens with `quote` at `self.offset`. Any prefix has already been
    /// emitted as a name.
    #[inline(always)]
    pub(super) fn lex_string(&mut self, quote: u8) {
        let count = if self.is_triple_quote(self.offset, quote) { 3 } else { 1 };
        let quotes = Quotes { byte: quote, count };
        let body_start = self.offset + count;
        let mut prefix = StringPrefix::default();
        if let Some(start) = self.find_adjacent_word_start()
            && let Some(parsed_prefix) = StringPrefix::parse(&self.bytes[start..self.offset])
        {
            self.tokens.len -= 1;
            (self.offset, prefix) = (start, parsed_prefix);
        }
        if let Some(end) = self.overrides.find_unterminated_string_end(self.offset) {
            return self.emit_unterminated_string(quotes, body_start, end);
        }
        if (prefix.formatted || prefix.template) && self.lexicon.splits_fstrings {
            return self.start_fstring(prefix, quotes, body_start);
        }
        match self.find_string_end(quotes, body_start) {
            Some(end) => {
                if prefix != StringPrefix::default() || self.bytes_literal_end > 0 {
                    self.add_prefix_features(prefix, end);
                }
                self.emit_token(Kind::STRING, end);
            }
            // In a field, the quotes most likely close the f-string: `f"{a"`.
            None if !self.fstrings.is_empty() => self.reject_unclosed_field(),
            None => {
                self.emit_unterminated_string(quotes, body_start, self.find_comment_end(body_start))
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_triple_quote(&self, offset: usize, quote: u8) -> bool {
        self.get_byte(offset + 1) == quote && self.get_byte(offset + 2) == quote
    }

    /// The offset after the closing quotes of a string whose body starts at `body_start`.
    #[inline(always)]
    pub(super) fn find_string_end(&mut self, quotes: Quotes, body_start: usize) -> Option<usize> {
        let quote = quotes.byte;
        let mut offset = body_start;
        if self.exceeds_rescan_limit() && quotes.are_triple() {
            return None;
        }
        loop {
            offset = if quotes.are_triple() {
                let distance =
                    memchr::memchr2(quote, b'\\', self.bytes.get(offset..).unwrap_or_default());
                distance.map_or(self.bytes.len(), |distance| offset + distance)
            } else {
                self.padded_text.find_first_of(offset, [quote, b'\\', b'\n', b'\r'])
            };
            match self.get_byte(offset) {
                byte if byte == quote => {
                    if !quotes.are_triple() || self.is_triple_quote(offset, quote) {
                        return Some(offset + quotes.count);
                    }
                    offset += 1;
                }
                b'\\' if !self.exceeds_rescan_limit() => {
                    if matches!(self.get_byte(offset + 1), b'u' | b'U' | b'N') {
                        self.add_escape_feature(offset);
                    }
                    offset = self.find_escape_end(offset);
                }
                b'\\' if get_line_break_len(self.bytes, offset + 1) == 0 => offset += 2,
                _ => break,
            }
        }
        self.rescanned_len += offset - body_start;
        None
    }

    /// The offset after the backslash at `offset` and the byte or line break that it escapes.
    pub(super) fn find_escape_end(&self, offset: usize) -> usize {
        offset + 1 + get_line_break_len(self.bytes, offset + 1).max(1)
    }

    /// Lexing resumes on the line after an unterminated string starts. To keep the time linear,
    /// strings stop spanning lines once the rescans total eight passes over the source.
    #[inline(always)]
    pub(super) fn exceeds_rescan_limit(&self) -> bool {
        self.rescanned_len > 8 * self.bytes.len()
    }

    #[cold]
    fn emit_unterminated_string(&mut self, quotes: Quotes, body_start: usize, end: usize) {
        self.add_error(quotes.unterminated_error_kind(), self.offset, body_start);
        self.emit_token(Kind::ERRORTOKEN, end);
    }

    #[cold]
    fn add_escape_feature(&mut self, backslash_offset: usize) {
        let is_hex = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
        let is_valid = match &self.bytes[backslash_offset + 1..] {
            [b'u', digits @ ..] => digits.get(..4).is_some_and(is_hex),
            [b'U', b'0', b'0', b'0', digits @ ..] => digits.get(..5).is_some_and(is_hex),
            _ => false,
        };
        if !is_valid && matches!(self.get_byte(self.offset), b'"' | b'\'') {
            self.add_feature(
                LexicalFeatureKind::Python2OnlyEscape,
                backslash_offset,
                backslash_offset + 2,
            );
        }
    }

    fn add_prefix_features(&mut self, prefix: StringPrefix, end: usize) {
        let start = self.offset;
        if prefix.raw && prefix.unicode {
            self.add_feature(LexicalFeatureKind::UnicodeRawPrefix, start, start + 2);
        }
        if prefix.bytes && self.bytes[start].eq_ignore_ascii_case(&b'r') {
            self.add_feature(LexicalFeatureKind::RawBytesPrefix, start, start + 2);
        }
        if prefix.bytes && !self.bytes[start..end].is_ascii() {
            self.add_feature(LexicalFeatureKind::NonAsciiBytes, start, end);
        }
        if let Some((Kind::STRING, previous)) = self.tokens.last()
            && prefix.bytes != (usize::from(previous.end()) == self.bytes_literal_end)
        {
            self.add_feature(LexicalFeatureKind::BytesBesideText, start, end);
        }
        self.bytes_literal_end = if prefix.bytes { end } else { 0 };
    }
}
