//! Nodes as values, and their names, ranges and text.

use std::{ffi::c_char, mem::MaybeUninit};

use pyrowan::{Kind, Node, NodeId, TextRange};
use pyrowan_bindings::{format_labelled_tree, get_visible_range};

use crate::{
    arguments::{require_non_null, write_output},
    buffer::{PyrowanBuffer, PyrowanString},
    parser::{ParserState, PyrowanKind},
    status::{CallError, PyrowanStatus, catch_call_error},
    tree::PyrowanTree,
};

/// A node or token. It is a value that needs no freeing, and is valid until its tree is freed.
/// Two nodes are the same if they have the same `tree` and `id`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PyrowanNode {
    /// The tree that it belongs to.
    pub tree: *const PyrowanTree,
    /// Its opaque identifier within `tree`.
    pub id: u64,
    /// Its kind.
    pub kind: PyrowanKind,
}

/// The name, range and text of a node or token. A statement ends with its code, before any comment
/// and line end. The root covers the whole text.
#[repr(C)]
pub struct PyrowanSpan {
    /// The name of `kind`, such as "funcdef", "NAME" or "+".
    pub name: *const c_char,
    /// The text from `start` to `end`.
    pub text: PyrowanString,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
    /// The kind.
    pub kind: PyrowanKind,
    /// Whether `kind` is a token's.
    pub is_token: bool,
}

impl PyrowanSpan {
    pub(crate) fn new(parser: &ParserState, text: &str, kind: Kind, range: TextRange) -> Self {
        PyrowanSpan {
            name: parser.get_kind_name(kind),
            text: text[range].into(),
            start: range.start().into(),
            end: range.end().into(),
            kind: kind.0,
            is_token: kind.is_token(),
        }
    }
}

impl PyrowanNode {
    pub(crate) fn new(tree: &PyrowanTree, node: Node) -> PyrowanNode {
        PyrowanNode { tree, id: node.id().to_bits(), kind: node.kind().0 }
    }

    /// Returns the tree and the element that this value refers to.
    ///
    /// # Safety
    /// `self.tree` is NULL, or valid during `'t`.
    #[inline]
    pub(crate) unsafe fn resolve<'t>(self) -> Result<(&'t PyrowanTree, Node<'t>), CallError> {
        // SAFETY: The caller guarantees it.
        let tree = require_non_null(unsafe { self.tree.as_ref() }, "node.tree")?;
        let node = tree.document.parsed().tree().get_node(NodeId::from_bits(self.id));
        let node = node.filter(|node| node.kind().0 == self.kind).ok_or_else(|| {
            let message = format!("node.tree has no node of id {} and kind {}", self.id, self.kind);
            CallError::new(PyrowanStatus::OutOfRange, message)
        })?;
        Ok((tree, node))
    }

    /// Runs the body of an exported function that computes `output` from this node.
    ///
    /// # Safety
    /// `self.tree` is NULL or valid.
    #[inline]
    pub(crate) unsafe fn compute_output<T>(
        self,
        output: Option<&mut MaybeUninit<T>>,
        compute: impl for<'t> FnOnce(&'t PyrowanTree, Node<'t>) -> Result<T, CallError>,
    ) -> PyrowanStatus {
        catch_call_error(|| {
            // SAFETY: The caller guarantees it.
            let (tree, node) = unsafe { self.resolve() }?;
            write_output(output, || compute(tree, node))
        })
    }
}

/// An array of the caller, which receives at most `capacity` nodes.
pub(crate) struct NodeArray {
    pub(crate) nodes: *mut PyrowanNode,
    pub(crate) capacity: usize,
}

impl NodeArray {
    /// Writes the first of `elements`, and returns the number of all of them.
    ///
    /// # Safety
    /// `self.nodes` is NULL, or valid for `self.capacity` writes.
    pub(crate) unsafe fn fill<'t>(
        self,
        tree: &PyrowanTree,
        elements: impl Iterator<Item = Node<'t>>,
    ) -> Result<usize, CallError> {
        require_non_null((self.capacity == 0 || !self.nodes.is_null()).then_some(()), "nodes")?;
        let mut count = 0;
        for element in elements {
            if count < self.capacity {
                // SAFETY: `count` is within the array.
                unsafe { self.nodes.add(count).write(PyrowanNode::new(tree, element)) };
            }
            count += 1;
        }
        Ok(count)
    }
}

/// Gets the node that covers the whole text of `tree`.
///
/// Ownership: `*root` is valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_get_root(
    tree: Option<&PyrowanTree>,
    root: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let tree = require_non_null(tree, "tree")?;
        write_output(root, || Ok(PyrowanNode::new(tree, tree.document.parsed().root())))
    })
}

/// Gets the name, range and text of `node`.
///
/// Ownership: the strings of `*span` are valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_span(
    node: PyrowanNode,
    span: Option<&mut MaybeUninit<PyrowanSpan>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(span, |tree, node| {
            let text = node.tree().text();
            Ok(PyrowanSpan::new(&tree.parser, text, node.kind(), get_visible_range(node)))
        })
    }
}

/// Prints the subtree of `node` with one element on each line, comments and whitespace included.
///
/// Ownership: free `*dump` with `pyrowan_buffer_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_dump(
    node: PyrowanNode,
    dump: Option<&mut MaybeUninit<PyrowanBuffer>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(dump, |_, node| Ok(format_labelled_tree(node).into_bytes().into()))
    }
}
