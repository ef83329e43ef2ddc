//! A syntax error, and its message.

use pyrowan_parser::{MAX_ELEMENTS, TextRange};
use pyrowan_tokenizer::{DecodeErrorKind, TokenErrorKind};

use super::{hint::ErrorHint, validation::ValidationErrorKind};
use crate::Feature;

/// One error in a source. `Display` gives the message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct SyntaxError {
    /// The cause.
    pub kind: ErrorKind,
    /// The byte range in the decoded text. It may be empty.
    pub range: TextRange,
}

/// The cause of a [`SyntaxError`], by the stage that found it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes cannot be decoded.
    #[error(transparent)]
    Decode(#[from] DecodeErrorKind),
    /// The text cannot be tokenized.
    #[error(transparent)]
    Token(#[from] TokenErrorKind),
    /// The grammar does not allow a token at its position.
    #[error("expected {expected}, found {found}{}", hint.map_or(String::new(), |hint| format!("; {hint}")))]
    Unexpected {
        /// A description of the allowed tokens.
        expected: Box<str>,
        /// A description of the rejected token.
        found: Box<str>,
        /// The likely cause.
        hint: Option<ErrorHint>,
    },
    /// A header has no block after it.
    #[error("expected an indented block after {0}")]
    MissingBlock(Box<str>),
    /// The source uses a feature that the version lacks.
    #[error("{0}")]
    Unsupported(Feature),
    /// The grammar allows the syntax, and validation rejects it.
    #[error(transparent)]
    Validation(#[from] ValidationErrorKind),
    /// The tree would be too large.
    #[error("the source has too many tokens or nodes: the limit is {MAX_ELEMENTS} of each")]
    TooManyElements,
}
