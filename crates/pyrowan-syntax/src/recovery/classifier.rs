//! Classifies a line by its first tokens.

use std::ops::Range;

use pyrowan_parser::{Kind, KindSet, RecoveryMode, tables::Tables};
use pyrowan_tokenizer::Tokens;

use crate::{GrammarKind, token};

/// Classifies the lines of one source by its grammar's sets of tokens.
pub(super) struct LineClassifier<'a> {
    pub(super) text: &'a str,
    pub(super) tables: &'a Tables,
    pub(super) has_python_kinds: bool,
    /// False for [`RecoveryMode::WholeStatement`], whose tokens stay those that stored indices refer
    /// to. It omits the repairs of stray tokens, truncated strings, mixed tabs and inline text.
    pub(super) has_all_repairs: bool,
    /// The keywords that start a header and can also be names: `match`, `case` and `async`.
    contextual_headers: KindSet,
}

/// What a physical line's first tokens imply.
#[derive(Clone, Copy)]
pub(super) struct LineClass {
    /// The kind of the first token, or of the second after a stray one. A contextual keyword has its
    /// own kind, even if it is a name.
    pub(super) first_kind: Kind,
    /// Whether the first token can start a header: `if a`, `else`, `match(a)`.
    pub(super) starts_header: bool,
    /// Whether the line cannot be inside brackets: `return a`, `async def f(`.
    pub(super) starts_statement: bool,
    /// Whether the line is a complete header, and not part of an expression: `if a:`, but not
    /// `else lambda:`.
    pub(super) is_header: bool,
}

impl<'a> LineClassifier<'a> {
    pub(super) fn new(
        text: &'a str,
        tables: &'a Tables,
        grammar_kind: GrammarKind,
        mode: RecoveryMode,
    ) -> Self {
        let is_contextual = |kind: &Kind| {
            tables.soft_keywords.contains(*kind)
                || tables.conditional_keywords.iter().any(|(keyword, _)| keyword == kind)
        };
        LineClassifier {
            text,
            tables,
            has_python_kinds: grammar_kind.has_python_kinds(),
            has_all_repairs: mode == RecoveryMode::WithinStatement,
            contextual_headers: tables
                .recovery
                .header_starts
                .iter()
                .filter(is_contextual)
                .collect(),
        }
    }

    /// Classifies the physical line that consists of the `indices` in `tokens`.
    pub(super) fn classify(&self, tokens: &Tokens, mut indices: Range<usize>) -> LineClass {
        indices.start += usize::from(
            self.has_all_repairs && self.starts_with_stray_token(tokens, indices.clone()),
        );
        let recovery_tables = &self.tables.recovery;
        let mut first_kind = tokens.kind(indices.start);
        if first_kind == Kind::NAME {
            // An earlier parse may have remapped the keyword to a name.
            let word = &self.text[tokens.range(indices.start)];
            let mut keywords = self.contextual_headers.iter();
            first_kind =
                keywords.find(|&kind| self.tables.name(kind) == Some(word)).unwrap_or(Kind::NAME);
        }
        let starts_header = recovery_tables.header_starts.contains(first_kind);
        let is_contextual = self.contextual_headers.contains(first_kind);
        let second_kind =
            if indices.len() > 1 { tokens.kind(indices.start + 1) } else { Kind::EOF };
        let starts_statement = self.starts_statement(first_kind, second_kind);
        // Inside brackets, `else` is followed by an expression.
        let may_be_operator =
            recovery_tables.clause_starts.contains(first_kind) && !starts_statement;
        let is_header = starts_header
            && !is_contextual
            && tokens.kind(indices.end - 1) == Kind::COLON
            && !(may_be_operator && indices.len() > 2)
            && !(self.has_python_kinds
                && indices.clone().any(|index| tokens.kind(index) == token::LAMBDA_KW));
        LineClass { first_kind, starts_header, starts_statement, is_header }
    }

    /// Whether a statement starts at the second of `indices`, as in `: try`, `( for a in b:` and
    /// `) a = 1`.
    fn starts_with_stray_token(&self, tokens: &Tokens, indices: Range<usize>) -> bool {
        let recovery_tables = &self.tables.recovery;
        let (first_kind, second_kind) =
            (tokens.kind(indices.start), tokens.kind(indices.start + 1));
        if indices.len() < 2
            || recovery_tables.header_starts.contains(first_kind)
            || recovery_tables.statement_keywords.contains(first_kind)
        {
            return false;
        }
        let starts_header = recovery_tables.header_starts.contains(second_kind)
            && !self.contextual_headers.contains(second_kind);
        // `) if a else b):` continues a header.
        let is_balanced_header = || {
            let rest = indices.start + 1..indices.end;
            tokens.kind(indices.end - 1) == Kind::COLON
                && rest.map(|index| tokens.kind(index).bracket_depth_delta()).sum::<i32>() == 0
        };
        recovery_tables.statement_keywords.contains(second_kind)
            || match first_kind.bracket_depth_delta() {
                1.. => starts_header,
                ..0 => second_kind == Kind::NAME || starts_header && is_balanced_header(),
                0 => false,
            }
    }

    /// As [`LineClass::starts_statement`], for `line`, which was not tokenized as code.
    pub(super) fn text_starts_statement(&self, line: &str) -> bool {
        let mut kinds = line
            .split(|character: char| !character.is_alphanumeric() && character != '_')
            .map(|word| self.tables.token_kind(word).unwrap_or(Kind::NAME));
        self.starts_statement(kinds.next().unwrap_or(Kind::EOF), kinds.next().unwrap_or(Kind::EOF))
    }

    fn starts_statement(&self, first_kind: Kind, second_kind: Kind) -> bool {
        let recovery_tables = &self.tables.recovery;
        recovery_tables.statement_keywords.contains(first_kind)
            || self.contextual_headers.contains(first_kind)
                && recovery_tables.statement_keywords.contains(second_kind)
                && recovery_tables.header_starts.contains(second_kind)
    }
}
