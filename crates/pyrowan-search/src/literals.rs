//! The values of literals, which do not depend on their spelling.

use std::borrow::Cow;

use pyrowan_ast::{Arena, ConstantValue, literal};
use pyrowan_parser::{Kind, Node};
use pyrowan_syntax::node;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal<'t> {
    Integer(u64),
    /// The decimal digits of an integer of over 64 bits.
    BigInteger(String),
    Float(f64),
    Imaginary(f64),
    /// UTF-8, which may have lone surrogates.
    Text(Cow<'t, [u8]>),
    Bytes(Cow<'t, [u8]>),
}

impl<'t> Literal<'t> {
    pub(crate) fn from_number(text: &str) -> Option<Literal<'t>> {
        let arena = Arena::new();
        Some(match literal::number(&arena, text).ok()? {
            ConstantValue::Int(value) => Literal::Integer(value),
            ConstantValue::Float(value) => Literal::Float(value),
            ConstantValue::Imaginary(value) => Literal::Imaginary(value),
            big_integer => Literal::BigInteger(big_integer.to_decimal()?.into_owned()),
        })
    }

    /// Joins the values of the `STRING` tokens and f-string text from `first` to `last`.
    pub(crate) fn from_strings(first: Node<'t>, last: Node<'t>) -> Literal<'t> {
        let (tree, indices) = (first.tree(), first.token_indices().start..last.token_indices().end);
        let (mut value, mut is_bytes) = (Cow::Borrowed(&[][..]), false);
        for index in indices {
            let text = &tree.text()[tree.tokens().range(index)];
            let part = match tree.tokens().kind(index) {
                Kind::STRING => {
                    is_bytes |= text
                        .split(['"', '\''])
                        .next()
                        .is_some_and(|prefix| prefix.contains(['b', 'B']));
                    decode_string(text)
                }
                Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE => {
                    let token = tree.elements_at(index).last().unwrap_or(first);
                    decode_fstring_text(token).into()
                }
                _ => continue,
            };
            if value.is_empty() {
                value = part;
            } else {
                value.to_mut().extend_from_slice(&part);
            }
        }
        if is_bytes { Literal::Bytes(value) } else { Literal::Text(value) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Literal::Text(value) if value.is_empty())
    }

    pub(crate) fn into_owned(self) -> Literal<'static> {
        match self {
            Literal::Integer(value) => Literal::Integer(value),
            Literal::BigInteger(digits) => Literal::BigInteger(digits),
            Literal::Float(value) => Literal::Float(value),
            Literal::Imaginary(value) => Literal::Imaginary(value),
            Literal::Text(value) => Literal::Text(value.into_owned().into()),
            Literal::Bytes(value) => Literal::Bytes(value.into_owned().into()),
        }
    }
}

/// Returns the value of one string literal. One with an invalid escape is its own value.
fn decode_string(text: &str) -> Cow<'_, [u8]> {
    let quoted = text.trim_start_matches(char::is_alphabetic);
    let quote_length =
        if quoted.len() >= 6 && (quoted.starts_with("'''") || quoted.starts_with("\"\"\"")) {
            3
        } else {
            1
        };
    if memchr::memchr2(b'\\', b'\r', quoted.as_bytes()).is_none()
        && let Some(body) =
            quoted.as_bytes().get(quote_length..quoted.len().saturating_sub(quote_length))
    {
        return body.into();
    }
    match literal::string(&Arena::new(), text) {
        Ok(ConstantValue::Str(value)) => value.as_bytes().to_vec().into(),
        Ok(ConstantValue::SurrogateStr(value) | ConstantValue::Bytes(value)) => {
            value.to_vec().into()
        }
        _ => text.as_bytes().into(),
    }
}

fn decode_fstring_text(token: Node) -> Vec<u8> {
    let text = token.text().replace("{{", "{").replace("}}", "}");
    let is_fstring = |ancestor: &Node| matches!(ancestor.kind(), node::FSTRING | node::TSTRING);
    let is_raw = || {
        let opening = token.ancestors().find(is_fstring).map(Node::first_token_range);
        opening.is_some_and(|range| token.tree().text()[range].contains(['r', 'R']))
    };
    if !text.contains(['\\', '\r']) || is_raw() {
        return text.into_bytes();
    }
    // The space keeps a final backslash or quote apart from the closing quotes.
    let mut value = decode_string(&format!("'''{text} '''")).into_owned();
    value.pop();
    value
}
