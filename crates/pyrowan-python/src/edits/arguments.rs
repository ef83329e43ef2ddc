//! Converts the targets and the new code of edits.

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};
use pyrowan::{Fragment, Node, Replacement};
use pyrowan_bindings::SpanTarget;

use crate::{
    exceptions::to_value_error,
    pattern_match::Match,
    span::{Span, find_underlying_span},
    tree_classes::{Element, Tree},
};

type Object<'py> = Bound<'py, PyAny>;

/// Converts `target`: a span of `tree`, a view or `Leaf` that has one, or a pair of character offsets.
pub(super) fn convert_target(tree: &Tree, target: &Object) -> PyResult<SpanTarget> {
    convert_target_with(tree, target, SpanTarget::from_node)
}

/// As [`convert_target`], for the methods that take statements.
pub(super) fn convert_statement(tree: &Tree, target: &Object) -> PyResult<SpanTarget> {
    convert_target_with(tree, target, SpanTarget::from_statement)
}

/// Converts `code`: a `str`, a target in `tree`, or a sequence of both.
pub(crate) fn convert_replacement(tree: &Tree, code: &Object) -> PyResult<Replacement> {
    let convert_fragment = |fragment: &Object| match fragment.cast::<PyString>() {
        Ok(text) => Ok(Fragment::from(text.to_str()?)),
        Err(_) => convert_target(tree, fragment).map(|target| Fragment::from_source(&target)),
    };
    let is_single = code.is_instance_of::<Span>() || code.extract::<(usize, usize)>().is_ok();
    match code.extract::<Vec<Object>>() {
        Ok(fragments) if !is_single => {
            Ok(fragments.iter().map(convert_fragment).collect::<PyResult<Vec<_>>>()?.into())
        }
        _ => Ok([convert_fragment(code)?].into()),
    }
}

fn convert_target_with(
    tree: &Tree,
    target: &Object,
    convert_node: fn(Node) -> SpanTarget,
) -> PyResult<SpanTarget> {
    if let Ok(span) = target.cast::<Span>() {
        let Span { source, name, range } = span.get();
        if !source.is(&tree.decoded) {
            return Err(to_value_error(format!("this '{name}' belongs to another tree")));
        }
        if let Ok(pattern_match) = span.cast::<Match>() {
            return Ok(pattern_match.get().edit_target);
        }
        let element = span.cast::<Element>();
        Ok(element
            .map_or(SpanTarget::from_range(*range), |element| convert_node(element.get().node())))
    } else if let Ok((start, end)) = target.extract() {
        SpanTarget::from_char_range(tree.document.text(), start, end).map_err(to_value_error)
    } else if let Some(span) = find_underlying_span(target)? {
        convert_target_with(tree, &span, convert_node)
    } else {
        Err(PyTypeError::new_err(format!(
            "expected a node, a token, a comment or a (start, end) range, not {}",
            target.repr()?
        )))
    }
}
