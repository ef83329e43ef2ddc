//! Runs a `Transformer` on the result of an earlier one.

use pyo3::{
    intern,
    prelude::*,
    types::{PyIterator, PySet, PyString},
};

use super::{
    callbacks::{Callbacks, StyledMethod},
    values::ValueClasses,
};

type Object<'py> = Bound<'py, PyAny>;

/// A `Branch` whose children are being transformed.
struct Frame<'py> {
    branch: Object<'py>,
    remaining_children: Bound<'py, PyIterator>,
    /// The index in the value stack of the first child's value.
    first_value_index: usize,
}

/// Transform each `Branch` and `Leaf` in `root` with `callbacks`, and keep any other value.
///
/// A leaf never gets the method of one of `node_names`.
#[pyfunction]
pub(crate) fn fold_branch<'py>(
    root: Object<'py>,
    callbacks: Callbacks<'py>,
    node_names: &Bound<'py, PySet>,
) -> PyResult<Option<Object<'py>>> {
    let (py, classes) = (root.py(), ValueClasses::get(root.py())?);
    let find_method = |name: &Object<'py>| -> PyResult<Option<StyledMethod<'py>>> {
        callbacks.methods.get_item(name)?.map(|method| method.extract()).transpose()
    };
    let (mut frames, mut values, mut next_value) = (Vec::new(), Vec::new(), Some(root));
    loop {
        match next_value {
            Some(branch) if branch.is_instance(classes.branch.bind(py))? => {
                let remaining_children = branch.getattr(intern!(py, "children"))?.try_iter()?;
                frames.push(Frame { branch, remaining_children, first_value_index: values.len() });
            }
            Some(leaf) if leaf.is_instance(classes.leaf.bind(py))? => {
                let name = leaf.getattr(intern!(py, "name"))?;
                let method = if node_names.contains(&name)? { None } else { find_method(&name)? };
                values.extend(callbacks.call_for_token(method.as_ref(), leaf)?);
            }
            Some(value) => values.extend((!value.is(&classes.discard)).then_some(value)),
            None => {
                let Frame { branch, first_value_index, .. } = frames.pop().expect("a branch ended");
                let name = branch.getattr(intern!(py, "name"))?.cast_into::<PyString>()?;
                let (method, children) = (find_method(&name)?, &values[first_value_index..]);
                let get_meta = || branch.getattr(intern!(py, "meta"));
                let value = callbacks.call_for_node(method.as_ref(), &name, children, get_meta)?;
                values.truncate(first_value_index);
                values.extend(value);
            }
        }
        py.check_signals()?;
        let Some(frame) = frames.last_mut() else { return Ok(values.pop()) };
        next_value = frame.remaining_children.next().transpose()?;
    }
}
