//! Decodes backslash escapes and line ends.

use pyrowan_syntax::ValidationErrorKind;
use pyrowan_tokenizer::{Encoding, StringPrefix};

use super::character_names::{find_character, is_known_to_python2};
use crate::nodes::ConstantValue;

/// Which escapes a literal has, and what they stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EscapeMode {
    /// No escapes.
    Raw,
    /// Characters, written as UTF-8 that may hold surrogates.
    Text,
    /// Python 2's `u""`, which has fewer character names.
    Unicode,
    /// Python 2's `ur""`, which has only `\u` and `\U`.
    RawUnicode,
    /// Bytes. In Python 2, other characters stand for their bytes in the file's encoding.
    Bytes { encoding: Encoding, is_raw: bool },
}

impl EscapeMode {
    /// Returns the mode of a Python 3 literal with `prefix`.
    pub(crate) fn from_prefix(prefix: StringPrefix) -> EscapeMode {
        match prefix {
            StringPrefix { raw: true, .. } => EscapeMode::Raw,
            StringPrefix { bytes: true, .. } => {
                EscapeMode::Bytes { encoding: Encoding::UTF_8, is_raw: false }
            }
            _ => EscapeMode::Text,
        }
    }
}

/// Returns the `str` constant for `value`, which is UTF-8 that may hold surrogates.
pub(crate) fn to_string_constant(value: &[u8]) -> ConstantValue<'_> {
    str::from_utf8(value).map_or(ConstantValue::SurrogateStr(value), ConstantValue::Str)
}

/// Appends the value of a literal's `body` to `value`. Returns whether an escape produced a
/// non-ASCII byte.
pub(crate) fn unescape(
    mut body: &str,
    mode: EscapeMode,
    value: &mut Vec<u8>,
) -> Result<bool, ValidationErrorKind> {
    let mut has_high_byte = false;
    loop {
        let escape_offset = memchr::memchr2(b'\\', b'\r', body.as_bytes());
        let (unescaped_text, rest) = body.split_at(escape_offset.unwrap_or(body.len()));
        match mode {
            EscapeMode::Bytes { encoding, .. } => value.extend(
                &*encoding.encode(unescaped_text).unwrap_or(unescaped_text.as_bytes().into()),
            ),
            _ => value.extend(unescaped_text.as_bytes()),
        }
        let (code, len) = match (rest.as_bytes(), mode) {
            ([], _) => return Ok(has_high_byte),
            ([b'\r', after @ ..], _) => {
                (Some(u32::from(b'\n')), 1 + usize::from(after.starts_with(b"\n")))
            }
            (_, EscapeMode::Raw | EscapeMode::Bytes { is_raw: true, .. }) => {
                (Some(u32::from(b'\\')), 1)
            }
            ([_, b'u' | b'U', ..], EscapeMode::RawUnicode) => {
                decode_escape(rest, EscapeMode::Unicode)?
            }
            ([_, b'\\', ..], EscapeMode::RawUnicode) => {
                value.push(b'\\');
                (Some(u32::from(b'\\')), 2)
            }
            (_, EscapeMode::RawUnicode) => (Some(u32::from(b'\\')), 1),
            _ => decode_escape(rest, mode)?,
        };
        match (code, mode) {
            (None, _) => {}
            (Some(code @ ..0x80), _) => value.push(code as u8),
            (Some(code), EscapeMode::Bytes { .. }) => {
                has_high_byte |= code as u8 >= 0x80;
                value.push(code as u8);
            }
            (Some(code), _) => push_code_point(code, value),
        }
        body = &rest[len..];
    }
}

/// Returns the code point of the escape that starts `text`, if it has one, and the escape's length.
fn decode_escape(
    text: &str,
    mode: EscapeMode,
) -> Result<(Option<u32>, usize), ValidationErrorKind> {
    let has_unicode = matches!(mode, EscapeMode::Text | EscapeMode::Unicode);
    let decode_hex = |digit_count: usize, escape_syntax| {
        let digits = text
            .get(2..2 + digit_count)
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(code @ ..=0x10_ffff) => Ok((Some(code), 2 + digit_count)),
            Some(_) => Err(ValidationErrorKind::EscapeOutOfRange),
            None => Err(ValidationErrorKind::TruncatedEscape(escape_syntax)),
        }
    };
    let byte = match &text.as_bytes()[1..] {
        [b'\r', b'\n', ..] => return Ok((None, 3)),
        [b'\n' | b'\r', ..] => return Ok((None, 2)),
        [b'x', ..] => return decode_hex(2, r"\xXX"),
        [b'u', ..] if has_unicode => return decode_hex(4, r"\uXXXX"),
        [b'U', ..] if has_unicode => return decode_hex(8, r"\UXXXXXXXX"),
        [b'N', ..] if has_unicode => {
            let name = text[2..].strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (name, _) = name
                .filter(|(name, _)| !name.is_empty())
                .ok_or(ValidationErrorKind::MalformedNamedEscape)?;
            let character =
                find_character(name).ok_or(ValidationErrorKind::UnknownCharacterName)?;
            if mode == EscapeMode::Unicode && !is_known_to_python2(name) {
                return Err(ValidationErrorKind::NewCharacterName);
            }
            return Ok((Some(character.into()), name.len() + 4));
        }
        digits @ [b'0'..=b'7', ..] => {
            let digits = digits.iter().take(3).take_while(|digit| matches!(digit, b'0'..=b'7'));
            let (code, len) = digits
                .fold((0, 1), |(code, len), digit| (code * 8 + u32::from(digit - b'0'), len + 1));
            return Ok((Some(code), len));
        }
        [quoted @ (b'\\' | b'\'' | b'"'), ..] => *quoted,
        [b'a', ..] => 0x07,
        [b'b', ..] => 0x08,
        [b'f', ..] => 0x0c,
        [b'n', ..] => b'\n',
        [b'r', ..] => b'\r',
        [b't', ..] => b'\t',
        [b'v', ..] => 0x0b,
        _ => return Ok((Some(b'\\'.into()), 1)),
    };
    Ok((Some(byte.into()), 2))
}

fn push_code_point(code: u32, value: &mut Vec<u8>) {
    match char::from_u32(code) {
        Some(character) => value.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        None => value.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
    }
}
