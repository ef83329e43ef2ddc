//! The traversal of a `Visitor`.

use pyo3::{prelude::*, types::PyDict};

use super::method_table::MethodTable;
use crate::tree_classes::{Element, wrap_element};

/// Call `methods[name]` or, for other nodes, `default` with each element under `start`.
#[pyfunction]
pub(crate) fn walk_element<'py>(
    start: &Element,
    methods: &Bound<'py, PyDict>,
    default: Option<Bound<'py, PyAny>>,
    top_down: bool,
) -> PyResult<()> {
    let tree = start.tree.bind(methods.py());
    let methods = MethodTable::<Bound<PyAny>>::new(tree.get().parser.get(), methods)?;
    let visit = |element: pyrowan::Node| {
        let default = default.as_ref().filter(|_| !element.is_token());
        match methods.get(element.kind()).or(default) {
            Some(method) => method.call1((wrap_element(tree, element)?,)).map(drop),
            None => Ok(()),
        }
    };
    if top_down {
        start.node().descendants().try_for_each(visit)
    } else {
        start.node().postorder().try_for_each(visit)
    }
}
