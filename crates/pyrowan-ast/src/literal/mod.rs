//! The values of string and number literals.
//!
//! ```
//! use pyrowan_ast::{Arena, ConstantValue, literal};
//!
//! let arena = Arena::new();
//! assert_eq!(literal::number(&arena, "0x_ff"), Ok(ConstantValue::Int(255)));
//! assert_eq!(literal::string(&arena, r"'\N{BULLET}\t'"), Ok(ConstantValue::Str("•\t")));
//! ```

mod character_names;
mod escapes;
mod number;

use bumpalo::Bump as Arena;
use pyrowan_syntax::ValidationErrorKind;
use pyrowan_tokenizer::StringPrefix;

pub(crate) use self::escapes::{EscapeMode, to_string_constant, unescape};
pub use self::number::number;
use crate::nodes::ConstantValue;

/// Returns the value of `literal`, one Python 3 string or bytes literal given with its prefix and quotes.
///
/// # Errors
/// If `literal` has an invalid escape, or is not such a literal.
pub fn string<'a>(
    arena: &'a Arena,
    literal: &str,
) -> Result<ConstantValue<'a>, ValidationErrorKind> {
    let (prefix, body) = split_string_literal(literal)
        .filter(|(prefix, _)| !prefix.formatted && !prefix.template)
        .ok_or(ValidationErrorKind::NotALiteral)?;
    let mut value = Vec::new();
    unescape(body, EscapeMode::from_prefix(prefix), &mut value)?;
    let value = arena.alloc_slice_copy(&value);
    Ok(if prefix.bytes { ConstantValue::Bytes(value) } else { to_string_constant(value) })
}

/// Returns the prefix of `literal` and the text between its quotes.
#[inline(always)]
pub(crate) fn split_string_literal(literal: &str) -> Option<(StringPrefix, &str)> {
    let prefix_len = literal.bytes().position(|byte| matches!(byte, b'"' | b'\''))?;
    let quoted = &literal.as_bytes()[prefix_len..];
    let quote_len =
        if quoted.len() >= 6 && quoted[1] == quoted[0] && quoted[2] == quoted[0] { 3 } else { 1 };
    let body = literal
        .get(prefix_len + quote_len..literal.len() - quote_len)
        .filter(|_| quoted.last() == quoted.first())?;
    Some((StringPrefix::parse(&literal.as_bytes()[..prefix_len])?, body))
}
