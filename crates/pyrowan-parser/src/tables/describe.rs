//! Describes tokens for error messages, without the names that the grammar uses.

use pyrowan_tokenizer::Kind;

use super::Tables;
use crate::KindSet;

impl Tables {
    /// Describes an expected `token`: `':'`, `a name`.
    pub fn describe(&self, token: Kind) -> String {
        let description = match token {
            Kind::EOF | Kind::ENDMARKER => "the end of the input",
            Kind::NAME => "a name",
            Kind::NUMBER => "a number",
            Kind::STRING => "a string",
            Kind::NEWLINE => "the end of the line",
            Kind::INDENT => "an indented block",
            Kind::DEDENT => "the end of the block",
            Kind::FSTRING_START => "an f-string",
            Kind::TSTRING_START => "a t-string",
            Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE => "the text of a string",
            Kind::FSTRING_END | Kind::TSTRING_END => "the end of the string",
            Kind::ERRORTOKEN => "invalid text",
            _ if self.declared_tokens.contains(token) => self.name(token).unwrap_or_default(),
            _ => return format!("'{}'", self.name(token).unwrap_or_default()),
        };
        description.into()
    }

    /// Describes `tokens`, of which one was expected: `',', ':' or a name`.
    pub fn describe_any(&self, tokens: &KindSet) -> String {
        let (classes, literals): (Vec<Kind>, Vec<Kind>) =
            tokens.iter().partition(|&token| !self.is_literal(token));
        join_alternatives(
            literals.into_iter().chain(classes).map(|token| self.describe(token)).collect(),
        )
    }

    /// Describes an unexpected `token`, with its `text` where that is short and safe to print.
    pub fn describe_found(&self, token: Kind, text: &str) -> String {
        match token {
            Kind::NAME | Kind::NUMBER if text.len() <= 40 && !text.contains(char::is_control) => {
                format!("'{text}'")
            }
            Kind::ERRORTOKEN if matches!(text.as_bytes(), [b'!'..=b'~']) => format!("'{text}'"),
            Kind::INDENT => "an indent".into(),
            _ => self.describe(token),
        }
    }
}

/// Joins `alternatives` as in `a, b or c`.
pub fn join_alternatives(mut alternatives: Vec<String>) -> String {
    let last = alternatives.pop().unwrap_or_default();
    if alternatives.is_empty() { last } else { format!("{} or {last}", alternatives.join(", ")) }
}
