//! A reference to a node that stays valid when its source is parsed again.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use pyrowan::{Node, NodeId, Tree};

/// Up to this depth, a linear search is faster than an index.
const MAX_UNINDEXED_DEPTH: usize = 32;

/// The stored form of a node or token. Unlike a [`NodeId`], it is stable across releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeReference<'a> {
    /// The index of the element's first token.
    pub token_index: usize,
    /// The number of ancestors that start at the same token.
    pub depth: usize,
    /// The name of the element's kind.
    pub name: &'a str,
}

/// Converts between nodes and references in amortized constant time. In `a + b + ...` every
/// operation starts at `a`, so a search for each would take quadratic time.
#[derive(Default)]
pub(crate) struct ReferenceIndex(Mutex<HashMap<usize, Chain>>);

/// The elements that start at one token.
struct Chain {
    ids_by_depth: Vec<NodeId>,
    depths_by_id: HashMap<NodeId, usize>,
}

impl ReferenceIndex {
    pub(crate) fn create_reference<'t>(&self, node: Node<'t>) -> NodeReference<'t> {
        let (tree, token_index) = (node.tree(), node.token_indices().start);
        let mut outermost = tree.elements_at(token_index).take(MAX_UNINDEXED_DEPTH);
        let depth = outermost.position(|element| element == node).unwrap_or_else(|| {
            self.with_chain(tree, token_index, |chain| chain.depths_by_id[&node.id()])
        });
        NodeReference { token_index, depth, name: node.name() }
    }

    pub(crate) fn resolve<'t>(&self, tree: &'t Tree, reference: NodeReference) -> Option<Node<'t>> {
        let NodeReference { token_index, depth, name } = reference;
        let node = if depth < MAX_UNINDEXED_DEPTH {
            tree.elements_at(token_index).nth(depth)
        } else {
            self.with_chain(tree, token_index, |chain| {
                tree.get_node(*chain.ids_by_depth.get(depth)?)
            })
        };
        node.filter(|node| node.name() == name)
    }

    fn with_chain<T>(
        &self,
        tree: &Tree,
        token_index: usize,
        function: impl FnOnce(&Chain) -> T,
    ) -> T {
        let mut chains = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        function(chains.entry(token_index).or_insert_with(|| {
            let ids_by_depth: Vec<_> = tree.elements_at(token_index).map(Node::id).collect();
            let depths_by_id = ids_by_depth.iter().copied().zip(0..).collect();
            Chain { ids_by_depth, depths_by_id }
        }))
    }
}
