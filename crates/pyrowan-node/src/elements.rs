//! The queries about one element that need more than its row.

use napi::{
    Env, Result,
    bindgen_prelude::{External, Uint32ArraySlice},
};
use napi_derive::napi;
use pyrowan::{Kind, Node, toolkit::ChildSelector};
use pyrowan_bindings::{ChildLister, find_label, format_labelled_tree, unwrap_fragment};

use crate::{
    errors::{SyntaxErrorData, to_js_error},
    tree::NativeTree,
};

fn get_selector(node: Node<'_>, label_index: u32) -> Result<&ChildSelector> {
    let label = node.tree().tables().get_labels(node.kind()).nth(label_index as usize);
    let format_message = || format!("a '{}' node has no label at index {label_index}", node.name());
    Ok(label.ok_or_else(|| to_js_error(format_message()))?.1)
}

/// Throws the error for a `label` that the element at `index` lacks.
#[napi(catch_unwind)]
pub fn check_label(tree: &External<NativeTree>, index: u32, label: String) -> Result<()> {
    find_label(tree.get_element(index)?, &label).map(drop).map_err(to_js_error)
}

#[napi(catch_unwind)]
pub fn select_field(
    tree: &External<NativeTree>,
    index: u32,
    label_index: u32,
) -> Result<Option<u32>> {
    let node = tree.get_element(index)?;
    Ok(get_selector(node, label_index)?.select_first(&node).map(|child| tree.find_index(child)))
}

#[napi(catch_unwind)]
pub fn select_fields(
    tree: &External<NativeTree>,
    index: u32,
    label_index: u32,
) -> Result<Vec<u32>> {
    let node = tree.get_element(index)?;
    let children = get_selector(node, label_index)?.select_all(&node);
    Ok(children.map(|child| tree.find_index(child)).collect())
}

/// Returns the children that a transformer would receive, if it has methods for `method_kinds`.
#[napi(catch_unwind)]
pub fn list_children(
    tree: &External<NativeTree>,
    index: u32,
    keeps_all_tokens: bool,
    method_kinds: &[u16],
) -> Result<Vec<Option<u32>>> {
    let has_method = |kind: Kind| Result::Ok(method_kinds.contains(&kind.0));
    let mut children = Vec::new();
    let mut lister = ChildLister::new(&tree.context, keeps_all_tokens);
    lister.list_children(tree.get_element(index)?, has_method, &mut children)?;
    Ok(children.into_iter().map(|child| child.map(|child| tree.find_index(child))).collect())
}

#[napi(catch_unwind)]
pub fn skip_collapsed(tree: &External<NativeTree>, index: u32) -> Result<u32> {
    Ok(tree.find_index(tree.get_element(index)?.skip_collapsed()))
}

#[napi(catch_unwind)]
pub fn find_fragment_child(tree: &External<NativeTree>, index: u32) -> Result<Option<u32>> {
    Ok(unwrap_fragment(tree.get_element(index)?).map(|child| tree.find_index(child)))
}

#[napi(catch_unwind)]
pub fn find_node_at(tree: &External<NativeTree>, offset: u32) -> Option<u32> {
    let offset = tree.offsets().to_byte_offset(offset)?;
    Some(tree.find_index(pyrowan_bindings::find_node_at(tree.parsed().tree(), offset)?))
}

#[napi(catch_unwind)]
pub fn find_token_at(tree: &External<NativeTree>, offset: u32) -> Option<u32> {
    Some(tree.find_index(tree.parsed().tree().token_at(tree.offsets().to_byte_offset(offset)?)?))
}

#[napi(catch_unwind)]
pub fn find_comments<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    index: u32,
    is_leading: bool,
) -> Result<Uint32ArraySlice<'env>> {
    let element = tree.get_element(index)?;
    let ranges = if is_leading {
        element.leading_comments()
    } else {
        Vec::from_iter(element.trailing_comment())
    };
    tree.encode_spans(env, ranges.into_iter().map(|range| (Kind::COMMENT, range)))
}

#[napi(catch_unwind)]
pub fn find_first_error(
    tree: &External<NativeTree>,
    index: u32,
) -> Result<Option<SyntaxErrorData>> {
    let error = tree.document.find_first_error(tree.get_element(index)?);
    Ok(error.map(|error| tree.convert_error(error)))
}

#[napi(catch_unwind)]
pub fn dump_element(tree: &External<NativeTree>, index: u32) -> Result<String> {
    Ok(format_labelled_tree(tree.get_element(index)?))
}
