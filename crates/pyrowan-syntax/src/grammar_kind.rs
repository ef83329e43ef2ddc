//! How a grammar relates to Python's.

use pyrowan_parser::tables::Tables;

use crate::TABLES;

/// How a grammar relates to Python's, which decides whether Python's version detection,
/// validation, error hints and recovery apply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GrammarKind {
    /// Python's own grammar, built in or loaded from an unchanged `Grammar.txt`.
    Python,
    /// A grammar that has Python's token and node kinds under the same numbers, as every grammar
    /// with `@base python` does. Its nodes may have other children.
    Dialect,
    /// Any other grammar.
    Custom,
}

impl GrammarKind {
    /// Classifies the grammar that `tables` were built from. For tables other than the built-in
    /// ones this compares their contents, so callers keep the result.
    pub fn from_tables(tables: &Tables) -> GrammarKind {
        let has_python_kinds =
            || tables.tokens.starts_with(&TABLES.tokens) && tables.nodes.starts_with(&TABLES.nodes);
        if std::ptr::eq(tables, &TABLES) {
            GrammarKind::Python
        } else if !has_python_kinds() {
            GrammarKind::Custom
        } else if tables.cells == TABLES.cells {
            GrammarKind::Python
        } else {
            GrammarKind::Dialect
        }
    }

    /// Whether the constants in [`node`](crate::node) and [`token`](crate::token) apply to the
    /// grammar's trees: true for Python and its dialects.
    pub fn has_python_kinds(self) -> bool {
        self != GrammarKind::Custom
    }
}
