//! Checks a node's children against a grammar.

use pyrowan_tokenizer::Kind;

use crate::{element::get_effective_kind, kind_set::KindSet, tree::Node};

/// A position automaton that accepts the lists of children that one kind of node can have.
#[derive(Debug)]
pub struct ChildAutomaton {
    /// The indices in `positions` that the first child can match.
    pub first: &'static [u32],
    /// One entry for each symbol in the rules that produce the node.
    pub positions: &'static [ChildPosition],
}

/// One state of a [`ChildAutomaton`].
#[derive(Debug)]
pub struct ChildPosition {
    /// The kinds that a child at this position can have.
    pub kinds: &'static KindSet,
    /// The positions that the next child can match.
    pub follow: &'static [u32],
    /// Whether the node can end after this position.
    pub is_last: bool,
}

impl ChildAutomaton {
    /// Returns whether the automaton accepts the children of `node`.
    ///
    /// `is_match(expected_kinds, kind)` decides whether a child fits a position. An error node has
    /// the kind that it replaces, or [`Kind::ERROR`] if it holds whole lines. Skipped tokens are
    /// ignored.
    pub fn accepts(&self, node: Node<'_>, is_match: impl Fn(&KindSet, Kind) -> bool) -> bool {
        let (mut candidates, mut successors) = (self.first.to_vec(), Vec::new());
        let mut is_accepting = false;
        for kind in node.children().filter_map(|child| get_effective_kind(&child)) {
            is_accepting = false;
            for position in candidates.drain(..).map(|index| &self.positions[index as usize]) {
                if is_match(position.kinds, kind) {
                    successors.extend(position.follow);
                    is_accepting |= position.is_last;
                }
            }
            successors.sort_unstable();
            successors.dedup();
            std::mem::swap(&mut candidates, &mut successors);
        }
        is_accepting
    }
}
