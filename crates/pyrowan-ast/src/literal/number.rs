//! The value of a number literal.

use std::{borrow::Cow, num::IntErrorKind};

use bumpalo::Bump as Arena;
use pyrowan_syntax::ValidationErrorKind;

use crate::nodes::ConstantValue;

/// Returns the value of `literal`, a number literal of any version, `0777` and `10L` included.
///
/// # Errors
/// If `literal` is not a number literal.
#[inline]
pub fn number<'a>(
    arena: &'a Arena,
    literal: &str,
) -> Result<ConstantValue<'a>, ValidationErrorKind> {
    let parse_small_decimal = |digits: &[u8]| {
        digits.iter().try_fold(0, |value, digit| {
            digit.is_ascii_digit().then(|| value * 10 + u64::from(digit - b'0'))
        })
    };
    match literal.as_bytes() {
        digits @ ([_] | [b'1'..=b'9', ..])
            if digits.len() < 20
                && let Some(value) = parse_small_decimal(digits) =>
        {
            Ok(ConstantValue::Int(value))
        }
        [b'0'..=b'9' | b'.', ..] => {
            parse_number_slow_path(arena, literal).ok_or(ValidationErrorKind::NotALiteral)
        }
        _ => Err(ValidationErrorKind::NotALiteral),
    }
}

fn parse_number_slow_path<'a>(arena: &'a Arena, literal: &str) -> Option<ConstantValue<'a>> {
    let literal =
        if literal.contains('_') { Cow::Owned(literal.replace('_', "")) } else { literal.into() };
    let literal = literal.strip_suffix(['l', 'L']).unwrap_or(&literal);
    let (prefix, radix, digits) = match literal.as_bytes() {
        [b'0', b'x' | b'X', ..] => ("0x", 16, &literal[2..]),
        [b'0', b'o' | b'O', ..] => ("0o", 8, &literal[2..]),
        [b'0', b'b' | b'B', ..] => ("0b", 2, &literal[2..]),
        [.., b'j' | b'J'] => {
            return literal[..literal.len() - 1].parse().ok().map(ConstantValue::Imaginary);
        }
        bytes if !bytes.iter().all(u8::is_ascii_digit) => {
            return literal.parse().ok().map(ConstantValue::Float);
        }
        [b'0', ..] => ("0o", 8, literal),
        _ => ("", 10, literal),
    };
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Some(ConstantValue::Int(value)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Some(ConstantValue::BigInt(arena.alloc_str(&[prefix, digits].concat())))
        }
        Err(_) => None,
    }
}
