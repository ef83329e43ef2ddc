//! Tokenizes by a grammar's own regular expressions, instead of Python's lexical rules.

#[cfg(not(feature = "regex-tokens"))]
mod disabled;
#[cfg(feature = "regex-tokens")]
mod lexer;
#[cfg(feature = "regex-tokens")]
mod scanner;

#[cfg(not(feature = "regex-tokens"))]
pub(crate) use self::disabled::{PatternLexer, PatternTrivia};
#[cfg(feature = "regex-tokens")]
pub(crate) use self::lexer::{PatternLexer, PatternTrivia};
