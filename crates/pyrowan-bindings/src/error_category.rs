//! The exception class that CPython raises for each syntax error.

use pyrowan::{ErrorKind, Feature, TokenErrorKind};

/// CPython's classification of a syntax error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorCategory {
    /// `SyntaxError`.
    Syntax,
    /// `IndentationError`.
    Indentation,
    /// `TabError`.
    Tab,
}

impl From<&ErrorKind> for ErrorCategory {
    fn from(kind: &ErrorKind) -> ErrorCategory {
        use TokenErrorKind::*;
        match kind {
            ErrorKind::Unsupported(Feature::InconsistentTabs)
            | ErrorKind::Token(MixedTabs | AfterMisplacedLine { reported_kind: MixedTabs, .. }) => {
                ErrorCategory::Tab
            }
            ErrorKind::MissingBlock(_)
            | ErrorKind::Token(
                InconsistentDedent
                | UnexpectedIndent
                | ExpectedIndent
                | TooManyIndents
                | MisplacedLine
                | AfterMisplacedLine { .. },
            ) => ErrorCategory::Indentation,
            _ => ErrorCategory::Syntax,
        }
    }
}
