//! Number literals.

use super::state::Lexer;
use crate::{Kind, LexicalFeatureKind, TokenErrorKind};

/// CPython's default for `sys.set_int_max_str_digits`.
const MAX_DECIMAL_DIGITS: usize = 4300;

/// The end offset of a literal, or the reason why it is invalid.
type ScanResult = Result<usize, TokenErrorKind>;

impl Lexer<'_> {
    pub(super) fn lex_number(&mut self) {
        let start = self.offset;
        let (base_name, scan_result) = match (self.get_byte(start), self.get_byte(start + 1) | 0x20)
        {
            (b'0', b'x') => ("hexadecimal", self.scan_prefixed_integer("hexadecimal", 16)),
            (b'0', b'o') => ("octal", self.scan_prefixed_integer("octal", 8)),
            (b'0', b'b') => ("binary", self.scan_prefixed_integer("binary", 2)),
            _ => ("decimal", self.scan_decimal()),
        };
        match scan_result.and_then(|end| self.check_adjacent_word(end, base_name)) {
            Ok(end) => self.emit_token(Kind::NUMBER, end),
            Err(error) => self.emit_error_token(error, self.find_word_end(start, b"_.")),
        }
    }

    fn scan_prefixed_integer(&mut self, base_name: &'static str, radix: u32) -> ScanResult {
        let digits_start = self.offset + 2;
        let end = self.scan_digits(digits_start, radix);
        let next_byte = self.get_byte(end + usize::from(self.get_byte(end) == b'_'));
        if next_byte.is_ascii_digit() {
            Err(TokenErrorKind::InvalidDigit { digit: next_byte.into(), base: base_name })
        } else if end == digits_start {
            Err(TokenErrorKind::InvalidNumber(base_name))
        } else {
            Ok(self.scan_long_suffix(end))
        }
    }

    fn scan_decimal(&mut self) -> ScanResult {
        let integer_end = self.scan_digits(self.offset, 10);
        let mut end = integer_end;
        if self.get_byte(end) == b'.' {
            end += 1;
            if self.get_byte(end).is_ascii_digit() {
                end = self.scan_digits(end, 10);
            }
        }
        if self.get_byte(end) | 0x20 == b'e' {
            let digits_start = end + 1 + usize::from(matches!(self.get_byte(end + 1), b'+' | b'-'));
            if self.get_byte(digits_start).is_ascii_digit() {
                end = self.scan_digits(digits_start, 10);
            }
        }
        if self.get_byte(end) | 0x20 == b'j' {
            return Ok(end + 1);
        }
        if end > integer_end {
            return Ok(end);
        }
        let digits = &self.bytes[self.offset..end];
        if digits[0] != b'0' {
            if digits.len() > MAX_DECIMAL_DIGITS
                && digits.iter().filter(|digit| digit.is_ascii_digit()).count() > MAX_DECIMAL_DIGITS
            {
                self.add_feature(LexicalFeatureKind::HugeDecimal, self.offset, end);
            }
        } else if !digits.iter().all(|digit| matches!(digit, b'0' | b'_')) {
            if !digits.iter().all(|digit| matches!(digit, b'0'..=b'7')) {
                return Err(TokenErrorKind::LeadingZeros);
            }
            self.add_feature(LexicalFeatureKind::OldOctal, self.offset, end);
        }
        Ok(self.scan_long_suffix(end))
    }

    /// The end of the digits from `start`, each of which may follow one underscore.
    #[inline(always)]
    fn scan_digits(&mut self, start: usize, radix: u32) -> usize {
        let is_digit = |byte: u8| char::from(byte).is_digit(radix);
        let mut end = start;
        let mut has_separator = false;
        loop {
            if is_digit(self.get_byte(end)) {
                end += 1;
            } else if self.get_byte(end) == b'_' && is_digit(self.get_byte(end + 1)) {
                (end, has_separator) = (end + 2, true);
            } else {
                break;
            }
        }
        if has_separator {
            self.add_feature(LexicalFeatureKind::DigitSeparator, self.offset, end);
        }
        end
    }

    fn scan_long_suffix(&mut self, end: usize) -> usize {
        if self.get_byte(end) | 0x20 != b'l' {
            return end;
        }
        self.add_feature(LexicalFeatureKind::LongInteger, self.offset, end + 1);
        end + 1
    }

    /// Returns `end`, unless a word other than a keyword starts there: `1if a else 2` is valid.
    fn check_adjacent_word(&mut self, end: usize, base_name: &'static str) -> ScanResult {
        match &self.bytes[end..self.find_word_end(end, b"_")] {
            b"" | b"and" | b"else" | b"for" | b"if" | b"in" | b"is" | b"not" | b"or" => {}
            b"as" | b"from" => {
                self.add_feature(LexicalFeatureKind::NumberTouchesKeyword, self.offset, end)
            }
            _ => return Err(TokenErrorKind::InvalidNumber(base_name)),
        }
        Ok(end)
    }

    fn find_word_end(&self, start: usize, extra_bytes: &[u8]) -> usize {
        let is_word_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || extra_bytes.contains(byte);
        start + self.bytes[start..].iter().take_while(is_word_byte).count()
    }
}
