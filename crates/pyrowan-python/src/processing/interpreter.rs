//! The method look-up and the default traversal of an `Interpreter`.
//!
//! Python makes the calls, so that a user's recursion does not consume the C stack.

use pyo3::{prelude::*, sync::PyOnceLock, types::PyList};
use pyrowan::Kind;
use pyrowan_bindings::ChildLister;

use super::values::ValueClasses;
use crate::{
    parser::Parser,
    tree_classes::{Element, wrap_element},
};

type Object<'py> = Bound<'py, PyAny>;

/// An element to visit, and the list and index that its value goes to.
type PendingVisit<'py> = (Bound<'py, Element>, Bound<'py, PyList>, usize);

/// Return the `visit_` method of `interpreter` for `element`, or `None`.
#[pyfunction]
pub(crate) fn find_interpreter_method<'py>(
    interpreter: &Object<'py>,
    element: &Element,
) -> PyResult<Option<Object<'py>>> {
    find_method(interpreter, element.tree.get().parser.get(), element.node().kind())
}

fn find_method<'py>(
    interpreter: &Object<'py>,
    parser: &Parser,
    kind: Kind,
) -> PyResult<Option<Object<'py>>> {
    // Unlike the stable ABI, the built-in creates no exception for a missing attribute.
    static GETATTR: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = interpreter.py();
    let arguments = (interpreter, parser.get_method_name(kind), py.None());
    let method = GETATTR.import(py, "builtins", "getattr")?.call1(arguments)?;
    let is_method = method.is_callable() && {
        let name = parser.get_kind_name(kind).to_str(py)?;
        // Where a keyword has the name of a node, the method is the node's.
        name != "children"
            && (!kind.is_token() || parser.context.find_kind(name, "").ok() == Some(kind))
    };
    Ok(is_method.then_some(method))
}

/// Return the list for `interpreter.visit_children(parent)`, and the visits that fill it.
///
/// With `expand_defaults`, a node that has no method becomes the list of its children.
#[pyfunction]
pub(crate) fn prepare_child_values<'py>(
    interpreter: &Object<'py>,
    parent: &Element,
    keep_all_tokens: bool,
    expand_defaults: bool,
) -> PyResult<(Bound<'py, PyList>, Vec<PendingVisit<'py>>)> {
    let py = interpreter.py();
    let (tree, classes) = (parent.tree.bind(py), ValueClasses::get(py)?);
    let parser = tree.get().parser.get();
    let mut lister = ChildLister::new(&parser.context, keep_all_tokens);
    let mut has_method_by_kind = vec![None; parser.kind_count()];
    let mut has_method = |kind: Kind| -> PyResult<bool> {
        Ok(match &mut has_method_by_kind[usize::from(kind.0)] {
            Some(has_method) => *has_method,
            slot => *slot.insert(find_method(interpreter, parser, kind)?.is_some()),
        })
    };

    let (root_values, mut pending_visits) = (PyList::empty(py), Vec::new());
    // Each entry is a child, or `None` if it is absent, and its list. The next in source order is last.
    let (mut stack, mut children) = (Vec::new(), Vec::new());
    let mut node_to_expand = Some((parent.node(), root_values.clone()));
    loop {
        if let Some((node, values)) = node_to_expand.take() {
            lister.list_children(node, &mut has_method, &mut children)?;
            stack.extend(children.drain(..).rev().map(|child| (child, values.clone())));
        }
        let Some((child, values)) = stack.pop() else { return Ok((root_values, pending_visits)) };
        let Some(child) = child else {
            values.append(py.None())?;
            continue;
        };
        let uses_default = child.kind() != Kind::ERROR && !has_method(child.kind())?;
        if uses_default && child.is_token() {
            values.append(classes.create_leaf(py, child.text(), wrap_element(tree, child)?)?)?;
        } else if uses_default && expand_defaults {
            values.append(&node_to_expand.insert((child, PyList::empty(py))).1)?;
        } else {
            let index = values.len();
            values.append(py.None())?;
            pending_visits.push((wrap_element(tree, child)?, values, index));
        }
    }
}
