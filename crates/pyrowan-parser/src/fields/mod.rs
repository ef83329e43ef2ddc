//! Reads all the labelled children of a node in one pass.
//!
//! pgen compiles each node's child automaton to a sequence of [`FieldCursor`] calls, which fill a
//! struct with a field for each label. The accessors of a view scan the children once each.

mod automaton;
mod cursor;

use pyrowan_tokenizer::Kind;

pub use self::{
    automaton::{ChildAutomaton, ChildPosition},
    cursor::{ChildTest, FieldCursor, RepeatedField},
};
use crate::{kind_set::KindSet, tree::Node, view::View};

/// A generated struct with the labelled children of one kind of node.
pub trait Fields<'t>: Sized {
    /// The kind of node that has these fields.
    const KIND: Kind;

    /// Reads the fields of `node`. See [`FieldCursor::new`] for `is_error_tolerant`.
    fn read(node: Node<'t>, is_error_tolerant: bool) -> Self;
}

/// Destructures a typed view of the compact tree.
pub trait Destructure<'t>: View<Element = Node<'t>> {
    /// The generated struct, such as `IfStmtFields` for `IfStmt`.
    type Fields: Fields<'t>;

    /// Returns the automaton that accepts the children which the grammar gives this kind of node.
    fn get_child_automaton() -> &'static ChildAutomaton;

    /// Returns the labelled children, and assumes that they are those of the grammar's rule.
    ///
    /// If a syntax error or a dialect changed the children, the fields may hold the wrong ones.
    fn fields(&self) -> Self::Fields {
        Self::Fields::read(*self.element(), true)
    }

    /// Returns the labelled children, or `None` if the grammar's rule does not allow them.
    ///
    /// A required field holds an `error` node if that replaces a missing child.
    fn checked_fields(&self) -> Option<Self::Fields> {
        let is_match = |expected: &KindSet, kind| {
            let is_error = matches!(kind, Kind::ERRORTOKEN | Kind::ERROR);
            expected.contains(kind) || is_error && !expected.iter().all(Kind::is_literal)
        };
        Self::get_child_automaton().accepts(*self.element(), is_match).then(|| self.fields())
    }
}
