//! A walk over a subtree without recursion.

use std::mem::MaybeUninit;

use pyrowan::{WalkEvent, toolkit::Preorder};

use crate::{
    arguments::{require_non_null, write_output},
    node::PyrowanNode,
    status::{CallError, PyrowanStatus, catch_call_error},
    tree::PyrowanTree,
};

/// A walk that enters and leaves each node and token of a subtree, in source order.
pub struct PyrowanCursor {
    tree: &'static PyrowanTree,
    preorder: Preorder<'static>,
}

/// One step of a cursor.
#[repr(C)]
pub struct PyrowanCursorEvent {
    /// The node or token.
    pub node: PyrowanNode,
    /// The distance from the node that the cursor was created at.
    pub depth: usize,
    /// Whether the cursor enters `node`, or leaves it after its children.
    pub is_entering: bool,
}

/// Creates a cursor whose first event enters `node`, and whose last event leaves it.
///
/// Ownership: free `*cursor` with `pyrowan_cursor_free`, before the tree is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_cursor_new(
    node: PyrowanNode,
    cursor: Option<&mut MaybeUninit<Box<PyrowanCursor>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        // SAFETY: The header requires the tree to outlive the cursor.
        let (tree, node) = unsafe { node.resolve() }?;
        write_output(cursor, || Ok(Box::new(PyrowanCursor { tree, preorder: node.preorder() })))
    })
}

/// Advances `cursor` by one event. The status is PYROWAN_STATUS_NONE after the last.
///
/// Ownership: the node of `*event` is valid until the tree is freed.
/// Threads: no other call may be using `cursor`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_cursor_advance(
    cursor: Option<&mut PyrowanCursor>,
    event: Option<&mut MaybeUninit<PyrowanCursorEvent>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(event, || {
            let PyrowanCursor { tree, preorder } = require_non_null(cursor, "cursor")?;
            let (node, is_entering) = match preorder.next().ok_or(CallError::NONE)? {
                WalkEvent::Enter(node) => (node, true),
                WalkEvent::Leave(node) => (node, false),
            };
            let depth = preorder.depth() - usize::from(is_entering);
            Ok(PyrowanCursorEvent { node: PyrowanNode::new(tree, node), depth, is_entering })
        })
    })
}

/// Skips the remaining children of the innermost node that `cursor` has entered and not left.
///
/// Ownership: nothing to free.
/// Threads: no other call may be using `cursor`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_cursor_skip_subtree(cursor: Option<&mut PyrowanCursor>) -> PyrowanStatus {
    catch_call_error(|| {
        require_non_null(cursor, "cursor").map(|cursor| cursor.preorder.skip_subtree())
    })
}

/// Frees `cursor`, which may be NULL.
///
/// Ownership: takes `cursor`.
/// Threads: no other call may be using `cursor`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_cursor_free(cursor: Option<Box<PyrowanCursor>>) {
    drop(cursor);
}
