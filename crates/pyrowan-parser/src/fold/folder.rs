//! The trait that a fold calls, and the types in its methods.

use std::{fmt, ops::Range};

use pyrowan_tokenizer::{Kind, TextRange};

use crate::tables::Tables;

/// The values of a node's children, in order, without those that were discarded.
pub type Values<'a, V> = std::vec::Drain<'a, V>;

/// What a fold makes of each token and node. `Ok(None)` discards it, and `Err` ends the fold.
///
/// `'t` is the lifetime of the text, which values may borrow.
pub trait Folder<'t> {
    /// What a token or a node folds to.
    type Value;
    /// Why a fold can fail.
    type Error;

    /// Runs for each significant token. Tokens are discarded unless this is overridden.
    fn token(&mut self, _token: Part<'t>) -> Result<Option<Self::Value>, Self::Error> {
        Ok(None)
    }

    /// Runs for each node, after its children.
    fn node(
        &mut self,
        node: Part<'t>,
        children: Values<'_, Self::Value>,
    ) -> Result<Option<Self::Value>, Self::Error>;

    /// Whether a node of a `~rule` that has one argument, such as `'(' sum ')'`, has the value of
    /// that argument without a call of [`Folder::node`]. That needs a value for the argument and
    /// none for the punctuation.
    fn collapses_rules(&self) -> bool {
        true
    }

    /// Returns the function that makes a value for each argument of an absent `[optional]`, so that
    /// the other values keep their indices. By default there are no such values.
    fn get_placeholder_factory(&self) -> Option<fn() -> Self::Value> {
        None
    }
}

impl<'t, F: Folder<'t> + ?Sized> Folder<'t> for &mut F {
    type Value = F::Value;
    type Error = F::Error;

    #[inline]
    fn token(&mut self, token: Part<'t>) -> Result<Option<F::Value>, F::Error> {
        (**self).token(token)
    }

    #[inline]
    fn node(
        &mut self,
        node: Part<'t>,
        children: Values<'_, F::Value>,
    ) -> Result<Option<F::Value>, F::Error> {
        (**self).node(node, children)
    }

    fn collapses_rules(&self) -> bool {
        (**self).collapses_rules()
    }

    fn get_placeholder_factory(&self) -> Option<fn() -> F::Value> {
        (**self).get_placeholder_factory()
    }
}

/// A folder that calls `fold` for each node, and for each token as if it had no children.
pub fn folder<'t, V, E>(
    fold: impl FnMut(Part<'t>, Values<'_, V>) -> Result<Option<V>, E>,
) -> impl Folder<'t, Value = V, Error = E> {
    FromFn { fold, no_children: Vec::new() }
}

struct FromFn<F, V> {
    fold: F,
    /// The children of a token.
    no_children: Vec<V>,
}

impl<'t, V, E, F> Folder<'t> for FromFn<F, V>
where
    F: FnMut(Part<'t>, Values<'_, V>) -> Result<Option<V>, E>,
{
    type Value = V;
    type Error = E;

    #[inline]
    fn token(&mut self, token: Part<'t>) -> Result<Option<V>, E> {
        (self.fold)(token, self.no_children.drain(..))
    }

    #[inline]
    fn node(&mut self, node: Part<'t>, children: Values<'_, V>) -> Result<Option<V>, E> {
        (self.fold)(node, children)
    }
}

/// The token or node that a [`Folder`] is called for. Its methods are those of a
/// [`Node`](crate::Node).
#[derive(Clone, Copy)]
pub struct Part<'t> {
    pub(super) kind: Kind,
    pub(super) range: TextRange,
    pub(super) tokens: (u32, u32),
    pub(super) source: &'t str,
    pub(super) tables: &'t Tables,
}

impl<'t> Part<'t> {
    /// Its kind.
    #[inline]
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// A node's name in the grammar, such as `funcdef`, or a token's, such as `NAME` or `+`.
    #[inline]
    pub fn name(self) -> &'t str {
        self.tables.name(self.kind).unwrap_or_default()
    }

    /// Whether it is a token.
    #[inline]
    pub fn is_token(self) -> bool {
        self.kind.is_token()
    }

    /// The bytes from its first token to its last. The root covers the whole text.
    #[inline]
    pub fn range(self) -> TextRange {
        self.range
    }

    /// The indices of its tokens among the significant tokens of the text.
    #[inline]
    pub fn token_indices(self) -> Range<usize> {
        self.tokens.0 as usize..self.tokens.1 as usize
    }

    /// Its exact text, with the trivia between its tokens.
    #[inline]
    pub fn text(self) -> &'t str {
        &self.source[self.range]
    }
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{:?}", self.name(), self.range)
    }
}

/// A folder's error, with the token or node that it was called for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error} (in '{name}' at bytes {range:?})")]
pub struct FoldError<E> {
    /// What the folder returned.
    pub error: E,
    /// The kind of the token or node.
    pub kind: Kind,
    /// Its name in the grammar.
    pub name: Box<str>,
    /// The bytes that it covers.
    pub range: TextRange,
}

/// The value of the outermost node, unless that was discarded.
pub type Folded<V, E> = Result<Option<V>, FoldError<E>>;
