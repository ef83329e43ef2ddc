//! The relatives of a node, and searches by kind and by offset.

use std::mem::MaybeUninit;

use pyrowan::Node;
use pyrowan_bindings::find_node_at;

use crate::{
    arguments::{get_item, require_non_null, write_output},
    node::{NodeArray, PyrowanNode},
    parser::PyrowanKind,
    status::{CallError, PyrowanStatus, catch_call_error},
    tree::PyrowanTree,
};

fn wrap_optional_node(tree: &PyrowanTree, node: Option<Node>) -> Result<PyrowanNode, CallError> {
    node.map(|node| PyrowanNode::new(tree, node)).ok_or(CallError::NONE)
}

/// Gets the parent of `node`. The status is PYROWAN_STATUS_NONE for the root.
///
/// Ownership: `*parent` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_parent(
    node: PyrowanNode,
    parent: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe { node.compute_output(parent, |tree, node| wrap_optional_node(tree, node.parent())) }
}

/// Gets the child after `node` in its parent. The status is PYROWAN_STATUS_NONE for the last.
///
/// Ownership: `*sibling` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_next_sibling(
    node: PyrowanNode,
    sibling: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(sibling, |tree, node| wrap_optional_node(tree, node.next_sibling()))
    }
}

/// Gets the child before `node` in its parent. The status is PYROWAN_STATUS_NONE for the first.
///
/// Ownership: `*sibling` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_previous_sibling(
    node: PyrowanNode,
    sibling: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(sibling, |tree, node| wrap_optional_node(tree, node.previous_sibling()))
    }
}

/// Gets the child of `node` at `index`, in time proportional to `index`. Tokens are children, and
/// comments and whitespace are not.
///
/// Ownership: `*child` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_child(
    node: PyrowanNode,
    index: usize,
    child: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(child, |tree, node| {
            Ok(PyrowanNode::new(tree, get_item(node.children(), index)?))
        })
    }
}

/// Writes the first `capacity` children of `node` to `nodes`, and the number of all its children
/// to `*count`. `nodes` may be NULL if `capacity` is 0.
///
/// Ownership: the nodes are valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_children(
    node: PyrowanNode,
    nodes: *mut PyrowanNode,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    let array = NodeArray { nodes, capacity };
    // SAFETY: The header requires a live tree and an array of this capacity.
    unsafe { node.compute_output(count, |tree, node| array.fill(tree, node.children())) }
}

/// Finds the elements of `kind` at or under `node`, in source order. The other parameters are as
/// in `pyrowan_node_get_children`.
///
/// Ownership: the nodes are valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_find_all(
    node: PyrowanNode,
    kind: PyrowanKind,
    nodes: *mut PyrowanNode,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree and an array of this capacity.
    unsafe {
        node.compute_output(count, |tree, node| {
            NodeArray { nodes, capacity }.fill(tree, node.find_all(tree.parser.check_kind(kind)?))
        })
    }
}

/// Finds the innermost node, never a token, that covers the byte at `offset`. The status is
/// PYROWAN_STATUS_NONE at the end of the text.
///
/// Ownership: `*node` is valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_find_node_at(
    tree: Option<&PyrowanTree>,
    offset: u32,
    node: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let tree = require_non_null(tree, "tree")?;
        let element = find_node_at(tree.document.parsed().tree(), tree.check_offset(offset)?);
        write_output(node, || wrap_optional_node(tree, element))
    })
}

/// Finds the token that covers the byte at `offset`. The status is PYROWAN_STATUS_NONE in a
/// comment, in whitespace and at the end of the text.
///
/// Ownership: `*token` is valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_find_token_at(
    tree: Option<&PyrowanTree>,
    offset: u32,
    token: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let tree = require_non_null(tree, "tree")?;
        let element = tree.document.parsed().tree().token_at(tree.check_offset(offset)?);
        write_output(token, || wrap_optional_node(tree, element))
    })
}
