//! The interface that the compact tree and the rowan tree share.

use std::iter::successors;

use pyrowan_tokenizer::{Kind, TextRange};

/// A node or a significant token of either tree: a `Node` or a [`rowan::SyntaxElement`].
pub trait Element: Clone {
    /// The iterator that [`Element::children`] returns.
    type Children: Iterator<Item = Self> + Clone;

    /// Returns the element's kind.
    fn kind(&self) -> Kind;
    /// Returns the byte range that the element covers.
    fn range(&self) -> TextRange;
    /// Returns the range without the trailing newlines, dedents and comments.
    fn code_range(&self) -> TextRange;
    /// Returns the element's children, without trivia.
    fn children(&self) -> Self::Children;

    /// Returns what an `error` node represents in its parent, or `None` for any other element.
    fn error_role(&self) -> Option<ErrorRole> {
        if self.kind() != Kind::ERROR {
            return None;
        }
        let last = successors(Some(self.clone()), |element| element.children().last()).last()?;
        Some(ErrorRole::from_last_token(last.kind(), last.range()))
    }
}

/// What an `error` node represents among its parent's children. Its last token decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorRole {
    /// A placeholder for one child that the source lacks: the `)` of `f(a`. The node ends with an
    /// empty token of this kind. [`Kind::ERRORTOKEN`] replaces a name or a choice of nodes, such
    /// as the right operand of `a +`.
    Missing(Kind),
    /// Extra tokens that the parent's rule does not allow: the second `+` of `a + + = 1`.
    Skipped,
    /// Whole lines, which replace a statement or a block.
    Lines,
}

impl ErrorRole {
    /// Returns the role of an error node whose last token has this `kind` and `range`.
    pub(crate) fn from_last_token(kind: Kind, range: TextRange) -> ErrorRole {
        if kind.is_layout() || !kind.is_token() {
            ErrorRole::Lines
        } else if range.is_empty() {
            ErrorRole::Missing(kind)
        } else {
            ErrorRole::Skipped
        }
    }
}

/// Returns the kind that `child` counts as in its parent's rule, or `None` if it was skipped.
#[inline(always)]
pub(crate) fn get_effective_kind(child: &impl Element) -> Option<Kind> {
    if child.kind() != Kind::ERROR {
        return Some(child.kind());
    }
    std::hint::cold_path();
    match child.error_role()? {
        ErrorRole::Missing(kind) => Some(kind),
        ErrorRole::Skipped => None,
        ErrorRole::Lines => Some(Kind::ERROR),
    }
}
