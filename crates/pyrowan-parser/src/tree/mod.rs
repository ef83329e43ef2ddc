//! The compact tree.
//!
//! The tree is one array of packed elements. Its first part has a slot per token, for the outermost
//! element that starts at that token. That suffices to find a node's next sibling, which starts at
//! the token after the node's last. The second part holds the first children, each of which its
//! parent displaced. It starts with one slot per kind of token, shared by all one-token nodes, so a
//! name or a literal is a node at no cost.

mod builder;
mod comments;
mod errors;
mod navigation;
mod node;
mod packed;
mod print;
mod storage;
mod walk;

pub(crate) use self::builder::TreeBuilder;
pub use self::{
    node::{Children, Node, NodeId},
    packed::MAX_ELEMENTS,
    storage::Tree,
    walk::{Preorder, WalkEvent},
};
