//! The types of `lexer.rs` without the feature `regex-tokens`. They have no values.

use text_size::TextRange;

use crate::{Kind, TokenError, Tokens};

#[derive(Debug)]
pub(crate) enum PatternLexer {}

impl PatternLexer {
    pub(crate) fn new(_patterns: &[(Kind, &str)]) -> Result<PatternLexer, String> {
        Err("@token and @ignore need the Cargo feature `regex-tokens` of pyrowan".into())
    }

    pub(crate) fn tokenize(&self, _text: &str) -> (Tokens, Vec<TokenError>) {
        match *self {}
    }

    pub(crate) fn split_trivia<'a>(&'a self, _text: &'a str, _gap: TextRange) -> PatternTrivia<'a> {
        match *self {}
    }
}

pub(crate) type PatternTrivia<'a> = std::iter::Empty<(Kind, TextRange)>;
