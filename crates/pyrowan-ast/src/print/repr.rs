//! Python's `repr` of constants.

use pyrowan_tokenizer::is_assigned_character;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::output::Output;
use crate::nodes::{ConstantValue, convert_to_decimal, split_surrogates};

/// Changing base takes more than linear time, so a longer integer keeps its own. CPython prints
/// none that long: its limit is 4,300 decimal digits.
const MAX_CONVERTED_LEN: usize = 20_000;

pub(super) fn write_constant(output: &mut Output<'_>, value: ConstantValue<'_>) {
    match value {
        ConstantValue::None => output.push_str("None"),
        ConstantValue::Ellipsis => output.push_str("Ellipsis"),
        ConstantValue::Bool(true) => output.push_str("True"),
        ConstantValue::Bool(false) => output.push_str("False"),
        ConstantValue::Int(number) => output.push_integer(number),
        ConstantValue::BigInt(literal) if literal.len() > MAX_CONVERTED_LEN => {
            output.push_str(literal)
        }
        ConstantValue::BigInt(literal) => output.push_str(&convert_to_decimal(literal)),
        ConstantValue::Float(number) => write_float(output, number, ".0"),
        ConstantValue::Imaginary(number) => {
            write_float(output, number, "");
            output.push_byte(b'j');
        }
        ConstantValue::Str(text) => write_string(output, text),
        ConstantValue::SurrogateStr(encoded) => write_surrogate_string(output, encoded),
        ConstantValue::Bytes(content) => write_bytes(output, content),
    }
}

pub(super) fn write_string(output: &mut Output<'_>, text: &str) {
    let quote = choose_quote(text.as_bytes());
    output.push_byte(quote);
    write_string_body(output, text, quote);
    output.push_byte(quote);
}

fn write_surrogate_string(output: &mut Output<'_>, encoded: &[u8]) {
    let quote = choose_quote(encoded);
    output.push_byte(quote);
    for (text, surrogate) in split_surrogates(encoded) {
        write_string_body(output, &text, quote);
        if let Some(surrogate) = surrogate {
            write_escape(output, surrogate.into());
        }
    }
    output.push_byte(quote);
}

fn write_string_body(output: &mut Output<'_>, text: &str, quote: u8) {
    let mut rest = text;
    while let Some(start) = rest.bytes().position(|byte| !is_literal_ascii(byte, quote)) {
        let character = rest[start..].chars().next().expect("a byte was found here");
        let end = start + character.len_utf8();
        if !character.is_ascii() && is_printable(character) {
            output.push_str(&rest[..end]);
        } else {
            output.push_str(&rest[..start]);
            write_escape(output, character.into());
        }
        rest = &rest[end..];
    }
    output.push_str(rest);
}

fn write_bytes(output: &mut Output<'_>, content: &[u8]) {
    let quote = choose_quote(content);
    output.push_bytes(&[b'b', quote]);
    for &byte in content {
        if is_literal_ascii(byte, quote) {
            output.push_byte(byte);
        } else {
            write_escape(output, byte.into());
        }
    }
    output.push_byte(quote);
}

/// Python prefers single quotes, unless double ones save it from escaping any.
fn choose_quote(content: &[u8]) -> u8 {
    if content.contains(&b'\'') && !content.contains(&b'"') { b'"' } else { b'\'' }
}

/// Whether the byte is ASCII that stands for itself between these quotes.
fn is_literal_ascii(byte: u8, quote: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != quote && byte != b'\\'
}

/// `str.isprintable`, for a character outside ASCII.
fn is_printable(character: char) -> bool {
    // The library can have a newer Unicode version than CPython.
    is_assigned_character(character)
        && !matches!(
            character.general_category(),
            GeneralCategory::Control
                | GeneralCategory::Format
                | GeneralCategory::PrivateUse
                | GeneralCategory::Unassigned
                | GeneralCategory::LineSeparator
                | GeneralCategory::ParagraphSeparator
                | GeneralCategory::SpaceSeparator
        )
}

fn write_escape(output: &mut Output<'_>, code: u32) {
    let (prefix, digits) = match u8::try_from(code) {
        Ok(b'\t') => (b't', 0),
        Ok(b'\n') => (b'n', 0),
        Ok(b'\r') => (b'r', 0),
        Ok(byte @ (b'\\' | b'\'')) => (byte, 0),
        Ok(_) => (b'x', 2),
        Err(_) if code <= 0xFFFF => (b'u', 4),
        Err(_) => (b'U', 8),
    };
    output.push_bytes(&[b'\\', prefix]);
    output.push_hex(code, digits);
}

/// Writes the shortest digits that read back as `number`, with `integer_suffix` after an integer.
fn write_float(output: &mut Output<'_>, number: f64, integer_suffix: &str) {
    if number.is_nan() {
        return output.push_str("nan");
    }
    if number.is_sign_negative() {
        output.push_byte(b'-');
    }
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format(number.abs());
    if let Some((mantissa, exponent)) = text.split_once('e') {
        let (sign, digits) =
            exponent.strip_prefix('-').map_or((b'+', exponent), |digits| (b'-', digits));
        output.push_str(mantissa);
        output.push_bytes(&[b'e', sign]);
        output.push_str(if digits.len() < 2 { "0" } else { "" });
        output.push_str(digits);
    } else if let Some(digits) = text.strip_prefix("0.0000") {
        // Python turns to exponents below 1e-4, and ryu only below 1e-5.
        let (first, fraction) = digits.split_at(1);
        output.push_str(first);
        output.push_str(if fraction.is_empty() { "" } else { "." });
        output.push_str(fraction);
        output.push_str("e-05");
    } else if let Some(integer) = text.strip_suffix(".0") {
        output.push_str(integer);
        output.push_str(integer_suffix);
    } else {
        output.push_str(text);
    }
}
