//! The values of literals, and the flags of strings and replacement fields.

use std::borrow::Cow;

use num_bigint::BigUint;

/// The value of a literal. Numbers are never negative: a sign is a [`UnaryOp`](super::UnaryOp).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstantValue<'a> {
    /// `None`
    None,
    /// `...`
    Ellipsis,
    /// `True` or `False`
    Bool(bool),
    /// An integer that fits in 64 bits.
    Int(u64),
    /// The digits of a larger integer, without underscores or `L`, after `0x`, `0o` or `0b`
    /// unless they are decimal. `==` compares this spelling.
    BigInt(&'a str),
    /// A float. A literal that is too large is infinite.
    Float(f64),
    /// A number with the `j` suffix.
    Imaginary(f64),
    /// A string.
    Str(&'a str),
    /// A string that holds lone surrogates: UTF-8, with each surrogate in three bytes as Python's
    /// `surrogatepass` writes it.
    SurrogateStr(&'a [u8]),
    /// A bytes literal.
    Bytes(&'a [u8]),
}

impl<'a> ConstantValue<'a> {
    /// The text of a string, with U+FFFD for each lone surrogate. `None` for other types.
    pub fn to_str_lossy(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Str(text) => Some(Cow::Borrowed(text)),
            Self::SurrogateStr(bytes) => {
                let mut text = String::with_capacity(bytes.len());
                for (run, surrogate) in split_surrogates(bytes) {
                    text.push_str(&run);
                    text.extend(surrogate.map(|_| char::REPLACEMENT_CHARACTER));
                }
                Some(Cow::Owned(text))
            }
            _ => None,
        }
    }

    /// The UTF-16 code units of a string, lone surrogates included. `None` for other types.
    pub fn to_utf16(self) -> Option<Vec<u16>> {
        let bytes = match self {
            Self::Str(text) => text.as_bytes(),
            Self::SurrogateStr(bytes) => bytes,
            _ => return None,
        };
        let mut units = Vec::with_capacity(bytes.len());
        for (run, surrogate) in split_surrogates(bytes) {
            units.extend(run.encode_utf16().chain(surrogate));
        }
        Some(units)
    }

    /// The decimal digits of an integer of any size. `None` for other types.
    pub fn to_decimal(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Int(value) => Some(Cow::Owned(value.to_string())),
            Self::BigInt(literal) => Some(convert_to_decimal(literal)),
            _ => None,
        }
    }

    /// Whether Python's type for the value is `str`.
    pub fn is_str(self) -> bool {
        matches!(self, Self::Str(_) | Self::SurrogateStr(_))
    }
}

/// Converts `literal`, a [`ConstantValue::BigInt`], to decimal. Malformed digits are unchanged.
pub(crate) fn convert_to_decimal(literal: &str) -> Cow<'_, str> {
    let value = match literal.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => BigUint::parse_bytes(digits, 16),
        [b'0', b'o' | b'O', digits @ ..] => BigUint::parse_bytes(digits, 8),
        [b'0', b'b' | b'B', digits @ ..] => BigUint::parse_bytes(digits, 2),
        _ => None,
    };
    value.map_or(Cow::Borrowed(literal), |value| Cow::Owned(value.to_str_radix(10)))
}

/// Splits `rest`, a [`ConstantValue::SurrogateStr`], into runs of text and the surrogate after each.
pub(crate) fn split_surrogates(
    mut rest: &[u8],
) -> impl Iterator<Item = (Cow<'_, str>, Option<u16>)> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let start = rest.windows(3).position(|bytes| matches!(bytes, [0xED, 0xA0..=0xBF, _]));
        let (run, tail) = rest.split_at(start.unwrap_or(rest.len()));
        let surrogate = tail.first_chunk().map(|[_, middle, last]| {
            0xD000 | u16::from(middle & 0x3F) << 6 | u16::from(last & 0x3F)
        });
        rest = tail.get(3..).unwrap_or_default();
        Some((String::from_utf8_lossy(run), surrogate))
    })
}

/// The `kind` of a [`Constant`](super::Constant).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StringKind {
    /// Any literal without the `u` prefix. CPython has `None` here.
    #[default]
    Plain,
    /// A string whose first piece has a lower-case `u` prefix. CPython has `'u'` here.
    Unicode,
}

/// The conversion in a replacement field. The discriminants are CPython's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(i8)]
pub enum Conversion {
    /// No conversion.
    #[default]
    None = -1,
    /// `!s`
    Str = b's' as i8,
    /// `!r`
    Repr = b'r' as i8,
    /// `!a`
    Ascii = b'a' as i8,
}
