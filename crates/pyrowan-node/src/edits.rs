//! Applies the edits that `lib/edits.ts` has collected.

use napi::{
    Env, Result,
    bindgen_prelude::{Either, External, Uint8ArraySlice},
};
use napi_derive::napi;
use pyrowan::{Edits, Fragment};
use pyrowan_bindings::SpanTarget;

use crate::{errors::to_js_error, tree::NativeTree};

/// The index of an element, or the start and end of a range.
type TargetData = Either<u32, (u32, u32)>;

/// Text, or a part of the source.
pub(crate) type FragmentData = Either<String, TargetData>;

#[napi(string_enum = "camelCase")]
#[derive(Clone, Copy)]
pub enum EditAction {
    Replace,
    Remove,
    InsertBefore,
    InsertAfter,
    ReplaceStatement,
    InsertStatementBefore,
    InsertStatementAfter,
    RemoveStatement,
}

#[napi(object, object_to_js = false)]
pub struct EditData {
    pub action: EditAction,
    pub target: TargetData,
    pub fragments: Vec<FragmentData>,
}

fn resolve_target(tree: &NativeTree, target: TargetData, is_statement: bool) -> Result<SpanTarget> {
    match target {
        Either::A(index) if is_statement => {
            Ok(SpanTarget::from_statement(tree.get_element(index)?))
        }
        Either::A(index) => Ok(SpanTarget::from_node(tree.get_element(index)?)),
        Either::B((start, end)) => {
            let range = tree.offsets().to_byte_range(start, end).map(SpanTarget::from_range);
            range.ok_or_else(|| to_js_error(format!("[{start}, {end}] is not a range of the text")))
        }
    }
}

pub(crate) fn resolve_fragments(
    tree: &NativeTree,
    fragments: Vec<FragmentData>,
) -> Result<Vec<Fragment>> {
    let resolve = |fragment: FragmentData| match fragment {
        Either::A(text) => Ok(text.into()),
        Either::B(source) => Ok(Fragment::from_source(&resolve_target(tree, source, false)?)),
    };
    fragments.into_iter().map(resolve).collect()
}

fn add_edit(edits: &mut Edits, tree: &NativeTree, edit: EditData) -> Result<()> {
    use EditAction::*;
    let is_statement = !matches!(edit.action, Replace | Remove | InsertBefore | InsertAfter);
    let target = resolve_target(tree, edit.target, is_statement)?;
    let code = resolve_fragments(tree, edit.fragments)?;
    match edit.action {
        Replace => edits.replace(&target, code),
        Remove => edits.remove(&target),
        InsertBefore => edits.insert_before(&target, code),
        InsertAfter => edits.insert_after(&target, code),
        ReplaceStatement => edits.replace_statement(&target, code),
        InsertStatementBefore => edits.insert_statement_before(&target, code),
        InsertStatementAfter => edits.insert_statement_after(&target, code),
        RemoveStatement => edits.remove_statement(&target),
    };
    Ok(())
}

/// Returns the new source, as the type that the tree was parsed from. A string is an import.
#[napi(catch_unwind)]
pub fn apply_edits<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    entries: Vec<Either<String, EditData>>,
) -> Result<Either<String, Uint8ArraySlice<'env>>> {
    let mut edits = Edits::new();
    for entry in entries {
        match entry {
            Either::A(import_statement) => _ = edits.add_import(import_statement),
            Either::B(edit) => add_edit(&mut edits, tree, edit)?,
        }
    }
    if tree.is_from_bytes {
        let bytes = tree.parsed().rewrite_bytes(&edits).map_err(to_js_error)?;
        Uint8ArraySlice::copy_from(env, bytes).map(Either::B)
    } else {
        tree.parsed().rewrite(&edits).map(Either::A).map_err(to_js_error)
    }
}
