//! A node's labelled children, and searches among its descendants.

use pyo3::{IntoPyObjectExt, exceptions::PyAttributeError, prelude::*, types::PyTuple};
use pyrowan_bindings::{find_label, get_label_names};

use crate::{
    exceptions::to_value_error,
    tree_classes::{
        Elements, Node, OptionalElement, Tree, wrap_element, wrap_elements, wrap_optional_element,
    },
};

#[pymethods]
impl Node {
    /// The labels that nodes of this kind have.
    #[getter]
    fn labels<'a>(slf: &'a Bound<'_, Self>) -> Vec<&'a str> {
        get_label_names(slf.as_super().get().node()).collect()
    }

    /// The first child that has `label`, or `None`.
    ///
    /// Raises `ValueError` if nodes of this kind have no such label.
    fn field<'py>(slf: &Bound<'py, Self>, label: &str) -> OptionalElement<'py> {
        let (tree, node) = get_tree_and_node(slf);
        wrap_optional_element(
            tree,
            find_label(node, label).map_err(to_value_error)?.select_first(&node),
        )
    }

    /// Every child that has `label`.
    ///
    /// Raises `ValueError` if nodes of this kind have no such label.
    fn fields<'py>(slf: &Bound<'py, Self>, label: &str) -> Elements<'py> {
        let (tree, node) = get_tree_and_node(slf);
        wrap_elements(tree, find_label(node, label).map_err(to_value_error)?.select_all(&node))
    }

    /// The elements of the subtree that have any of `names`, in source order.
    ///
    /// A name may be a category such as `stmt`. With classes of `pyrowan.view`, the result is a
    /// list of views. Raises `ValueError` for a name that the grammar lacks.
    #[pyo3(signature = (*names))]
    fn find_all<'py>(
        slf: &Bound<'py, Self>,
        names: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (tree, node) = get_tree_and_node(slf);
        find_descendants(tree, node, names)
    }

    /// This node and every node and token under it, in source order.
    fn descendants<'py>(slf: &Bound<'py, Self>) -> Elements<'py> {
        let (tree, node) = get_tree_and_node(slf);
        wrap_elements(tree, node.descendants())
    }

    /// Build the AST of this statement, expression, pattern or `parameters`, or a block's list.
    ///
    /// Inside a method of a lowering, that lowering is the default. `ctx`, such as `ast.Store()`,
    /// is the context of an expression, and defaults to the one that it has in Python's syntax.
    #[pyo3(signature = (*, lowering = None, ctx = None))]
    fn ast<'py>(
        slf: &Bound<'py, Self>,
        lowering: Option<Bound<'py, PyAny>>,
        ctx: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("pyrowan._lowering")?.call_method1("lower_node_with", (slf, lowering, ctx))
    }

    /// The `__qualname__` of the function or class that the node defines.
    fn _find_qualname(slf: &Bound<'_, Self>) -> Option<String> {
        let (tree, node) = get_tree_and_node(slf);
        let scope = tree.get().parsed().scopes().find_scope(node.field("body")?);
        Some(scope.qualname())
    }

    fn __getattr__<'py>(slf: &Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        Node::_get_field(slf, name)
    }

    /// The child that has the label `name`, or the list of children if the label repeats.
    fn _get_field<'py>(slf: &Bound<'py, Self>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let (tree, node) = get_tree_and_node(slf);
        let selector =
            find_label(node, name).map_err(|error| PyAttributeError::new_err(error.to_string()))?;
        if selector.is_repeated {
            wrap_elements(tree, selector.select_all(&node))?.into_bound_py_any(slf.py())
        } else {
            wrap_optional_element(tree, selector.select_first(&node))?.into_bound_py_any(slf.py())
        }
    }

    fn __dir__(slf: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        let mut names: Vec<String> = slf.get_type().dir()?.extract()?;
        names.extend(Node::labels(slf).into_iter().map(String::from));
        names.sort();
        names.dedup();
        Ok(names)
    }
}

/// Returns the elements at or below `root` whose kind has one of `names`.
pub(super) fn find_descendants<'py>(
    tree: &Bound<'py, Tree>,
    root: pyrowan::Node,
    names: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    let Ok(names) = names.extract::<Vec<String>>() else {
        let views = tree.py().import("pyrowan._views")?;
        return views.call_method1("find_views", (wrap_element(tree, root)?, names));
    };
    if names.is_empty() {
        return Err(to_value_error("find_all() needs the name of a node or token"));
    }
    let context = &tree.get().parser.get().context;
    let kinds = context.find_kinds(names.iter().map(String::as_str)).map_err(to_value_error)?;
    wrap_elements(tree, root.descendants().filter(|element| kinds.contains(element.kind())))?
        .into_bound_py_any(tree.py())
}

fn get_tree_and_node<'a, 'py>(
    node: &'a Bound<'py, Node>,
) -> (&'a Bound<'py, Tree>, pyrowan::Node<'a>) {
    let element = node.as_super().get();
    (element.tree.bind(node.py()), element.node())
}
