//! A grammar's keywords and operators.

use std::{collections::HashMap, sync::Arc};

use text_size::TextRange;

use crate::{
    Kind,
    fast_path_table::FastPathTable,
    patterns::{PatternLexer, PatternTrivia},
    trivia::trivia,
    unicode::{is_identifier_continue, is_identifier_start},
};

/// The keywords and operators of one language, indexed for the tokenizer.
#[derive(Clone, Debug)]
pub struct Lexicon {
    /// The fast path's tables, for code and for a replacement field.
    pub(crate) fast_path_tables: [FastPathTable; 2],
    /// The same, for lines whose breaks are overridden.
    pub(crate) tables_without_line_breaks: [FastPathTable; 2],
    /// The keywords that those tables cannot hold.
    pub(crate) slow_path_keywords: HashMap<Box<str>, Kind>,
    /// Sorted by first byte, and then longest first.
    operators: Vec<Operator>,
    /// For each first byte, the index in `operators` of the first operator that starts with it.
    operator_starts: [u8; 256],
    /// Whether f-strings and t-strings are split into fields, or are one `STRING` each.
    pub(crate) splits_fstrings: bool,
    /// If present, it replaces all of Python's lexical rules.
    pub(crate) pattern_lexer: Option<Arc<PatternLexer>>,
}

type Operator = (Box<str>, Kind);

impl Lexicon {
    /// Indexes `literals`, the spelling and kind of each keyword and operator. Brackets and the
    /// colon are always included. With `splits_fstrings`, an f-string is several tokens.
    pub fn new<'text>(
        literals: impl IntoIterator<Item = (&'text str, Kind)>,
        splits_fstrings: bool,
    ) -> Lexicon {
        let fixed_literals = (Kind::LEFT_PAREN.0..=Kind::COLON.0)
            .map(|kind| (Kind::FIXED_TOKENS[usize::from(kind)].1, Kind(kind)));
        let (mut keywords, mut operators): (Vec<_>, Vec<_>) =
            fixed_literals.chain(literals).partition(|(text, _)| Lexicon::is_keyword(text));
        operators.retain(|(text, _)| Lexicon::is_operator(text));
        operators.sort_by_key(|(text, _)| (text.as_bytes()[0], usize::MAX - text.len()));

        let mut operator_starts = [u8::MAX; 256];
        for (index, (text, _)) in operators.iter().enumerate().rev() {
            operator_starts[usize::from(text.as_bytes()[0])] = index as u8;
        }
        let code_table = FastPathTable::new(&operators, &mut keywords);
        let fast_path_tables = [code_table.clone(), code_table.with_stop_bytes(b":)]}")];
        Lexicon {
            tables_without_line_breaks: fast_path_tables
                .clone()
                .map(|table| table.with_stop_bytes(b"\r\n")),
            fast_path_tables,
            slow_path_keywords: keywords
                .into_iter()
                .map(|(text, kind)| (text.into(), kind))
                .collect(),
            operators: operators.into_iter().map(|(text, kind)| (text.into(), kind)).collect(),
            operator_starts,
            splits_fstrings,
            pattern_lexer: None,
        }
    }

    /// A lexicon that tokenizes by `patterns` alone: the kind and regular expression of each token.
    ///
    /// The longest match wins, and then the earlier pattern. Matches of a trivia kind are ignored.
    ///
    /// # Errors
    /// The cause, if a pattern is invalid or can match the empty string, or if the feature
    /// `regex-tokens` is off.
    pub fn from_patterns(patterns: &[(Kind, &str)]) -> Result<Lexicon, String> {
        let pattern_lexer = Some(Arc::new(PatternLexer::new(patterns)?));
        Ok(Lexicon { pattern_lexer, ..Lexicon::new([], false) })
    }

    /// Splits the range `gap` of `text`, which is between two significant tokens, into trivia.
    pub fn split_trivia<'a>(
        &'a self,
        text: &'a str,
        gap: TextRange,
    ) -> impl Iterator<Item = (Kind, TextRange)> + 'a {
        let lexer = self.pattern_lexer.as_ref().filter(|_| !gap.is_empty());
        let mut pattern_trivia: Option<Box<PatternTrivia>> =
            lexer.map(|lexer| lexer.split_trivia(text, gap).into());
        let mut python_trivia = trivia(text, gap);
        std::iter::from_fn(move || match &mut pattern_trivia {
            Some(pattern_trivia) => pattern_trivia.next(),
            None => python_trivia.next(),
        })
    }

    /// Whether `text` can be a keyword: it is an identifier.
    pub fn is_keyword(text: &str) -> bool {
        text.starts_with(is_identifier_start) && text.chars().all(is_identifier_continue)
    }

    /// Whether `text` can be an operator: it is one bracket, or other ASCII punctuation that
    /// starts no comment, string or continuation.
    pub fn is_operator(text: &str) -> bool {
        let is_allowed = |character: char| {
            character.is_ascii_punctuation() && !"#'\"\\_()[]{}".contains(character)
        };
        matches!(text, "(" | ")" | "[" | "]" | "{" | "}")
            || (!text.is_empty() && text.chars().all(is_allowed))
    }

    /// The longest operator that `rest` starts with, and its length.
    pub(crate) fn match_operator(&self, rest: &[u8]) -> Option<(Kind, usize)> {
        let first_byte = *rest.first()?;
        let candidates =
            self.operators.get(self.operator_starts[usize::from(first_byte)].into()..)?;
        candidates
            .iter()
            .take_while(|(text, _)| text.as_bytes()[0] == first_byte)
            .find(|(text, _)| {
                text.len() <= rest.len()
                    && text.bytes().zip(rest).all(|(expected, &actual)| expected == actual)
            })
            .map(|(text, kind)| (*kind, text.len()))
    }
}
