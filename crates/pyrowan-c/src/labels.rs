//! The children that a grammar labels.

use std::{ffi::c_char, mem::MaybeUninit};

use pyrowan_bindings::find_label;

use crate::{
    arguments::{get_item, read_string},
    node::{NodeArray, PyrowanNode},
    status::{CallError, PyrowanStatus},
};

/// Gets the first child of `node` that has `label`, such as the "function" of a call. The status
/// is PYROWAN_STATUS_NONE if that child is absent, and PYROWAN_STATUS_INVALID_ARGUMENT if the kind
/// of `node` has no such label.
///
/// Ownership: `*child` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_field(
    node: PyrowanNode,
    label: *const c_char,
    child: Option<&mut MaybeUninit<PyrowanNode>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree and a string.
    unsafe {
        node.compute_output(child, |tree, node| {
            let selector = find_label(node, read_string(label, "label")?)
                .map_err(CallError::from_invalid_argument)?;
            Ok(PyrowanNode::new(tree, selector.select_first(&node).ok_or(CallError::NONE)?))
        })
    }
}

/// Gets every child of `node` that has `label`. The other parameters are as in
/// `pyrowan_node_get_children`.
///
/// Ownership: the nodes are valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_fields(
    node: PyrowanNode,
    label: *const c_char,
    nodes: *mut PyrowanNode,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree, a string and an array of this capacity.
    unsafe {
        node.compute_output(count, |tree, node| {
            let selector = find_label(node, read_string(label, "label")?)
                .map_err(CallError::from_invalid_argument)?;
            NodeArray { nodes, capacity }.fill(tree, selector.select_all(&node))
        })
    }
}

/// Gets the number of labels that the kind of `node` has.
///
/// Ownership: nothing to free.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_label_count(
    node: PyrowanNode,
    count: Option<&mut MaybeUninit<usize>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(count, |tree, node| Ok(tree.parser.get_labels(node.kind()).len()))
    }
}

/// Gets the label at `index` among those that the kind of `node` has.
///
/// Ownership: `*label` is valid until the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_get_label(
    node: PyrowanNode,
    index: usize,
    label: Option<&mut MaybeUninit<*const c_char>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(label, |tree, node| {
            Ok(get_item(tree.parser.get_labels(node.kind()).iter(), index)?.as_ptr())
        })
    }
}
