//! The rowan types for Python's trees.

use std::{fmt, ops::Deref};

use pyrowan_parser::Kind;

use crate::TABLES;

/// A node of the lossless rowan tree.
pub type SyntaxNode = rowan::SyntaxNode<Python>;
/// A token of the lossless rowan tree, trivia included.
pub type SyntaxToken = rowan::SyntaxToken<Python>;
/// A node or a token of the lossless rowan tree.
pub type SyntaxElement = rowan::SyntaxElement<Python>;

/// Python, as a [`rowan::Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Python {}

impl rowan::Language for Python {
    type Kind = SyntaxKind;

    #[inline]
    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        SyntaxKind(Kind(raw.0))
    }

    #[inline]
    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        rowan::SyntaxKind(kind.0.0)
    }
}

/// A [`Kind`] that prints as its name in Python's grammar.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SyntaxKind(pub Kind);

impl Deref for SyntaxKind {
    type Target = Kind;

    #[inline]
    fn deref(&self) -> &Kind {
        &self.0
    }
}

impl PartialEq<Kind> for SyntaxKind {
    #[inline]
    fn eq(&self, kind: &Kind) -> bool {
        self.0 == *kind
    }
}

impl fmt::Debug for SyntaxKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match TABLES.name(self.0) {
            Some(literal) if self.0.is_literal() => {
                write!(f, "'{literal}'")
            }
            Some(name) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}
