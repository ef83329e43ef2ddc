//! Finds the error nodes of a tree without a walk.

use pyrowan_tokenizer::Kind;

use super::{node::Node, storage::Tree};

impl Tree<'_> {
    /// Returns whether the tree has an `error` node.
    #[inline]
    pub fn has_error_nodes(&self) -> bool {
        !self.error_starts.is_empty()
    }

    /// Returns the `error` nodes, in the order of [`Node::descendants`].
    pub fn error_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.error_starts.iter().flat_map(|&start| self.find_error_nodes_at(start))
    }

    pub(super) fn find_error_nodes_at(&self, token_index: u32) -> impl Iterator<Item = Node<'_>> {
        self.elements_at(token_index as usize).filter(|node| node.kind() == Kind::ERROR)
    }
}

impl Node<'_> {
    /// Returns whether an `error` node starts at one of this element's tokens.
    #[inline]
    pub fn has_error_start(self) -> bool {
        let (starts, token_indices) = (&self.tree().error_starts, self.token_indices());
        let next_index = starts.partition_point(|&start| (start as usize) < token_indices.start);
        starts.get(next_index).is_some_and(|&start| (start as usize) < token_indices.end)
    }
}
