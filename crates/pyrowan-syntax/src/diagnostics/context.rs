//! The context of a rejected token, which messages and hints are computed from.

use pyrowan_parser::{KindSet, Tree, UnexpectedToken, tables::Tables};

use crate::source_tokens::SourceTokens;

/// A token that the engine rejected, with the source around it.
pub(super) struct ErrorContext<'a> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) tables: &'a Tables,
    /// The tokens that the indices of `unexpected` refer to.
    pub(super) source: SourceTokens<'a>,
    pub(super) unexpected: &'a UnexpectedToken,
    /// The index of the rejected token, or of the last token if the input ended.
    pub(super) index: usize,
    /// The tokens that the engine would have accepted.
    pub(super) expected: KindSet,
    /// The tokens that can start an expression. It is empty for a custom grammar.
    pub(super) expression_starts: &'a KindSet,
    /// Whether an earlier line imports `print_function`. It is computed on demand.
    pub(super) imports_print_function: &'a dyn Fn() -> bool,
}

impl ErrorContext<'_> {
    /// Whether the token at `index` can start an expression.
    pub(super) fn starts_expression(&self, index: usize) -> bool {
        let kind = self.source.get_kind(index);
        self.expression_starts.contains(kind) || self.tables.soft_keywords.contains(kind)
    }

    /// Whether the engine would have accepted the keyword or operator `spelling`.
    pub(super) fn expects(&self, spelling: &str) -> bool {
        self.expected.iter().any(|kind| self.tables.name(kind) == Some(spelling))
    }

    /// Describes the token at `index` for a message.
    pub(super) fn describe_token(&self, index: usize) -> Box<str> {
        self.tables.describe_found(self.source.get_kind(index), self.source.get_text(index)).into()
    }
}
