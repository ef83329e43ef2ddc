//! Builds the rowan tree, with the trivia as tokens.
//!
//! Sharing a leaf takes an atomic increment, which is slow but lets other work run beside it. So
//! everything is done in one pass.

use pyrowan_tokenizer::{Kind, Lexicon, TextRange, TextSize};
use rowan::{GreenNode, SyntaxKind};

use super::leaf_cache::{GreenElement, LeafCache, MAX_SPACES, new_leaf};
use crate::tree::{Node, Tree};

/// The maximum depth of a rowan tree.
///
/// rowan drops, prints and compares by recursion, and `a + b + ...` is as deep as it is long. So
/// the children of a deeper node are hoisted into its parent, between two empty tokens: one
/// of the node's own kind, and a `NODE_END`. [`Tree::from_green`]
/// restores them.
pub const MAX_GREEN_DEPTH: usize = 1024;

/// The root and a one-token node take one level each.
const MAX_NESTING: usize = MAX_GREEN_DEPTH - 2;

impl Tree<'_> {
    /// Builds the rowan tree, which holds every byte of the text.
    ///
    /// Trivia belongs to the innermost node that has a token on each side of it, or else to the
    /// root. So no other node starts or ends with trivia.
    pub fn green(&self) -> GreenNode {
        LeafCache::with_thread_local(|leaf_cache| {
            let (children, stack) = (Vec::with_capacity(64), Vec::with_capacity(16));
            GreenBuilder {
                text: self.text(),
                lexicon: self.tables().lexicon(),
                leaf_cache,
                children,
                stack,
            }
            .build(self)
        })
    }
}

struct GreenBuilder<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
    leaf_cache: &'a mut LeafCache,
    /// The children so far of the root and of each open node.
    children: Vec<GreenElement>,
    stack: Vec<OpenNode>,
}

struct OpenNode {
    kind: Kind,
    /// The index after the node's last token.
    end_token_index: u32,
    /// The index in `children` of the node's first child.
    first_child_index: u32,
}

impl GreenBuilder<'_> {
    fn build(mut self, tree: &Tree) -> GreenNode {
        let mut gap_start = TextSize::new(0);
        for (index, (token, range)) in tree.tokens().iter().enumerate() {
            self.push_gap(TextRange::new(gap_start, range.start()));
            gap_start = range.end();
            let mut element = tree.get_outermost_below_root(index);
            while let Some(child) = element.get_first_child_unless_leaf() {
                self.start_node(element);
                element = child;
            }
            self.children.push(self.leaf_cache.get_leaf(element.kind(), token, self.text, range));
            while let Some(node) =
                self.stack.pop_if(|node| node.end_token_index as usize == index + 1)
            {
                self.finish_node(node);
            }
        }
        self.push_trivia(TextRange::new(gap_start, TextSize::of(self.text)));
        GreenNode::new(SyntaxKind(tree.root().kind().0), self.children)
    }

    #[inline(always)]
    fn start_node(&mut self, node: Node) {
        if self.stack.len() >= MAX_NESTING {
            self.push_marker(node.kind());
        }
        let (end_token_index, first_child_index) =
            (node.token_indices().end as u32, self.children.len() as u32);
        self.stack.push(OpenNode { kind: node.kind(), end_token_index, first_child_index });
    }

    #[inline(always)]
    fn finish_node(&mut self, node: OpenNode) {
        if self.stack.len() >= MAX_NESTING {
            return self.push_marker(Kind::NODE_END);
        }
        let children = self.children.drain(node.first_child_index as usize..);
        let green = GreenNode::new(SyntaxKind(node.kind.0), children);
        self.children.push(green.into());
    }

    /// Marks the start or end of a node that is too deep, whose children go to its parent.
    #[cold]
    fn push_marker(&mut self, kind: Kind) {
        self.children.push(new_leaf(kind, kind, ""));
    }

    #[inline(always)]
    fn push_gap(&mut self, gap: TextRange) {
        if gap.is_empty() {
        } else if u32::from(gap.len()) <= count_spaces(self.text, gap.start()) {
            self.children.push(self.leaf_cache.get_spaces(gap.len().into()));
        } else {
            self.push_trivia(gap);
        }
    }

    #[inline(never)]
    fn push_trivia(&mut self, gap: TextRange) {
        for (kind, range) in self.lexicon.split_trivia(self.text, gap) {
            self.children.push(self.leaf_cache.get_leaf(kind, kind, self.text, range));
        }
    }
}

/// Counts the spaces at `offset`, up to [`MAX_SPACES`]. Returns 0 near the end of `text`.
#[inline(always)]
fn count_spaces(text: &str, offset: TextSize) -> u32 {
    const SPACES: u128 = u128::from_le_bytes([b' '; MAX_SPACES]);
    text.as_bytes()[offset.into()..]
        .first_chunk()
        .map_or(0, |&bytes| (u128::from_le_bytes(bytes) ^ SPACES).trailing_zeros() / 8)
}
