//! f-strings and t-strings, split into text and replacement fields as in PEP 701.
//!
//! The expression in a field is tokenized by the main loop, which returns to this module at the field's
//! `:` or `}`.

use super::state::{Checkpoint, FString, Lexer, Quotes};
use crate::{Kind, StringPrefix, TokenErrorKind, limits::MAX_FSTRINGS};

/// The maximum nesting depth of fields in format specifiers: `f"{a:{b:{c}}}"`.
const MAX_FIELD_DEPTH: u32 = 3;

impl FString {
    /// The kinds of the start, middle and end tokens.
    fn token_kinds(&self) -> [Kind; 3] {
        if self.prefix.template {
            [Kind::TSTRING_START, Kind::TSTRING_MIDDLE, Kind::TSTRING_END]
        } else {
            [Kind::FSTRING_START, Kind::FSTRING_MIDDLE, Kind::FSTRING_END]
        }
    }
}

impl Lexer<'_> {
    pub(super) fn start_fstring(
        &mut self,
        prefix: StringPrefix,
        quotes: Quotes,
        body_start: usize,
    ) {
        let checkpoint = Checkpoint {
            offset: self.offset,
            body_start,
            bracket_depth: self.bracket_depth,
            token_count: self.tokens.len,
            error_count: self.errors.len(),
            feature_count: self.features.len(),
        };
        let fstring =
            FString { quotes, prefix, field_depth: 0, field_start: body_start, checkpoint };
        let [start_kind, ..] = fstring.token_kinds();
        self.fstrings.push(fstring);
        if self.fstrings.len() > MAX_FSTRINGS {
            return self.reject_fstring(TokenErrorKind::TooManyFStrings, self.offset, body_start);
        }
        if self.exceeds_rescan_limit() {
            return self.reject_fstring(quotes.unterminated_error_kind(), self.offset, body_start);
        }
        self.emit_token(start_kind, body_start);
        self.lex_literal_text(false);
    }

    /// Whether the innermost open bracket is a field's brace.
    pub(super) fn is_directly_in_field(&self) -> bool {
        self.fstrings.last().is_some_and(|fstring| {
            self.bracket_depth == fstring.checkpoint.bracket_depth + fstring.field_depth
        })
    }

    /// Lexes `byte`, the `:` or closing bracket after a field's expression.
    pub(super) fn end_field_expression(&mut self, byte: u8) {
        match byte {
            b':' => self.emit_token(Kind::COLON, self.offset + 1),
            b'}' => self.close_field(),
            _ => {
                let error_kind = TokenErrorKind::UnmatchedBracket(byte.into());
                return self.reject_fstring(error_kind, self.offset, self.offset + 1);
            }
        }
        self.lex_literal_text(byte == b':');
    }

    /// Lexes text up to the next field's expression, or to the end of the string.
    ///
    /// `{{` is a literal brace everywhere but between a specifier's `:` and its first field.
    fn lex_literal_text(&mut self, mut is_at_spec_start: bool) {
        let Some(fstring) = self.fstrings.last() else { return };
        let (quotes, is_raw, checkpoint) = (fstring.quotes, fstring.prefix.raw, fstring.checkpoint);
        let [_, middle_kind, end_kind] = fstring.token_kinds();
        let mut is_in_named_escape = false;
        let mut offset = self.offset;
        loop {
            offset = self
                .padded_text
                .find_first_of(offset, [quotes.byte, b'\\', b'{', b'}', b'\n', b'\r']);
            let is_in_spec = self.bracket_depth > checkpoint.bracket_depth;
            let (byte, next_byte) = (self.get_byte(offset), self.get_byte(offset + 1));
            match byte {
                b'\\' if matches!(next_byte, b'{' | b'}') => offset += 1,
                b'\\' if !is_raw && next_byte == b'N' && self.get_byte(offset + 2) == b'{' => {
                    (offset, is_in_named_escape) = (offset + 3, true);
                }
                b'\\' => offset = self.find_escape_end(offset),
                b'{' if next_byte == b'{' && !is_at_spec_start => offset += 2,
                b'{' => {
                    self.emit_literal_text(middle_kind, offset);
                    return self.open_field();
                }
                b'}' if is_in_named_escape => (offset, is_in_named_escape) = (offset + 1, false),
                b'}' if is_in_spec => {
                    self.emit_literal_text(middle_kind, offset);
                    self.close_field();
                    (offset, is_at_spec_start) = (self.offset, false);
                }
                b'}' if next_byte == b'}' => offset += 2,
                b'}' => {
                    return self.reject_fstring(TokenErrorKind::SingleBrace, offset, offset + 1);
                }
                b'\n' | b'\r' if quotes.are_triple() => offset += 1,
                b'\n' | b'\r' if is_at_spec_start => {
                    return self.reject_fstring(
                        TokenErrorKind::LineBreakInFormatSpec,
                        offset,
                        offset,
                    );
                }
                _ if byte != quotes.byte => {
                    self.offset = offset;
                    return self.reject_fstring(
                        quotes.unterminated_error_kind(),
                        checkpoint.offset,
                        checkpoint.body_start,
                    );
                }
                _ if quotes.are_triple() && !self.is_triple_quote(offset, byte) => offset += 1,
                _ if is_in_spec => return self.reject_unclosed_field(),
                _ => {
                    self.emit_literal_text(middle_kind, offset);
                    self.emit_token(end_kind, offset + quotes.count);
                    self.fstrings.pop();
                    return;
                }
            }
        }
    }

    fn emit_literal_text(&mut self, middle_kind: Kind, end: usize) {
        if end > self.offset {
            self.emit_token(middle_kind, end);
        }
    }

    fn open_field(&mut self) {
        let Some(fstring) = self.fstrings.last_mut() else { return };
        if fstring.field_depth == MAX_FIELD_DEPTH {
            return self.reject_fstring(
                TokenErrorKind::FieldsTooDeep,
                self.offset,
                self.offset + 1,
            );
        }
        if fstring.field_depth == 0 {
            fstring.field_start = self.offset;
        }
        fstring.field_depth += 1;
        self.emit_operator(Kind::LEFT_BRACE, 1);
    }

    fn close_field(&mut self) {
        if let Some(fstring) = self.fstrings.last_mut() {
            fstring.field_depth -= 1;
        }
        self.emit_operator(Kind::RIGHT_BRACE, 1);
    }

    #[cold]
    pub(super) fn reject_unclosed_field(&mut self) {
        let brace_offset = self.fstrings.first().map_or(self.offset, |fstring| fstring.field_start);
        self.reject_fstring(TokenErrorKind::UnclosedField, brace_offset, brace_offset + 1);
    }

    /// Replaces the outermost open f-string by one `ERRORTOKEN`, and reports `error_kind` from
    /// `start` to `end`. The token ends where a plain string would, so that in `f"{a" + b` the
    /// unclosed field does not consume `+ b`.
    #[cold]
    fn reject_fstring(&mut self, error_kind: TokenErrorKind, start: usize, end: usize) {
        let Some(FString { quotes, checkpoint, field_start, .. }) = self.fstrings.drain(..).next()
        else {
            return;
        };
        self.rescanned_len += self.offset.max(end) - checkpoint.offset;
        (self.offset, self.bracket_depth, self.tokens.len) =
            (checkpoint.offset, checkpoint.bracket_depth, checkpoint.token_count);
        self.errors.truncate(checkpoint.error_count);
        self.features.truncate(checkpoint.feature_count);
        let token_end = self.find_string_end(quotes, checkpoint.body_start);
        let token_end = token_end.unwrap_or_else(|| self.find_comment_end(checkpoint.body_start));
        if start <= token_end
            || field_start == checkpoint.body_start && self.get_byte(field_start) != b'{'
        {
            self.add_error(error_kind, start, end);
        } else if error_kind == TokenErrorKind::TooManyFStrings {
            self.add_error(error_kind, checkpoint.offset, checkpoint.body_start);
        } else {
            // The error is after the string, so its cause is that the field was not closed.
            self.add_error(TokenErrorKind::UnclosedField, field_start, field_start + 1);
        }
        self.emit_token(Kind::ERRORTOKEN, token_end);
    }
}
