//! The interface between the engine and the consumer of a parse.

use pyrowan_tokenizer::{Kind, Tokens};

/// Receives a tree's tokens and nodes in postorder.
pub(crate) trait Sink {
    /// Consumes `batch`. `tokens` are the source's tokens.
    fn consume_batch(&mut self, batch: &Batch, tokens: &Tokens);

    /// Whether the engine should abort the parse. It is called after each batch.
    fn has_stopped(&self) -> bool {
        false
    }
}

/// One more than the maximum number of steps in a batch, so that every count in it fits in a byte.
pub(crate) const BATCH_LEN: usize = 256;

/// The tokens and nodes that consecutive steps of the engine produced.
pub(crate) struct Batch {
    /// The index of the batch's first token, counting the tokens that recovery has inserted.
    pub(crate) first_token: usize,
    pub(crate) element_kinds: [Kind; BATCH_LEN],
    pub(crate) token_count: u8,
    pub(crate) finished_nodes: [FinishedNode; BATCH_LEN],
    pub(crate) node_count: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct FinishedNode {
    /// The index of the node's first token.
    pub(crate) start: u32,
    pub(crate) kind: Kind,
    /// The number of the batch's tokens before the node's end.
    pub(crate) end: u8,
}

impl Batch {
    pub(crate) fn new() -> Batch {
        Batch {
            first_token: 0,
            element_kinds: [Kind::EOF; _],
            token_count: 0,
            finished_nodes: [FinishedNode { start: 0, kind: Kind::EOF, end: 0 }; _],
            node_count: 0,
        }
    }

    /// For each token, the kind of the node that consists of just that token, or else its own kind.
    #[inline]
    pub(crate) fn elements(&self) -> &[Kind] {
        &self.element_kinds[..self.token_count.into()]
    }

    /// Each node's kind, the index of its first token, and the index after its last token.
    #[inline]
    pub(crate) fn nodes(&self) -> impl ExactSizeIterator<Item = (Kind, usize, usize)> {
        let nodes = self.finished_nodes[..self.node_count.into()].iter();
        nodes.map(|node| (node.kind, node.start as usize, self.first_token + usize::from(node.end)))
    }
}
