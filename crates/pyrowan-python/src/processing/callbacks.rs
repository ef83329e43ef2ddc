//! Calls the methods of a `Transformer` in their `v_args` styles, and wraps their exceptions.

use pyo3::{
    exceptions::PyException,
    prelude::*,
    types::{PyDict, PyList, PyString, PyTuple},
};

use super::values::ValueClasses;
use crate::exceptions::VisitError;

type Object<'py> = Bound<'py, PyAny>;

/// `pyrowan._callbacks.Callbacks`.
#[derive(FromPyObject)]
pub(crate) struct Callbacks<'py> {
    /// A [`StyledMethod`] for each name of a kind.
    pub(super) methods: Bound<'py, PyDict>,
    default: Option<Object<'py>>,
    default_token: Option<Object<'py>>,
    pub(super) keep_all_tokens: bool,
}

#[derive(FromPyObject)]
pub(super) struct StyledMethod<'py>(Object<'py>, ArgumentStyle);

/// `pyrowan._styles.ArgumentStyle`.
#[derive(FromPyObject)]
struct ArgumentStyle {
    inline: bool,
    meta: bool,
    tree: bool,
}

impl<'py> Callbacks<'py> {
    /// Returns the value of a node from `method` or the default, or `None` if it is discarded.
    ///
    /// `create_meta` returns the node's span, and is called only if the span is needed.
    pub(super) fn call_for_node(
        &self,
        method: Option<&StyledMethod<'py>>,
        name: &Bound<'py, PyString>,
        children: &[Object<'py>],
        create_meta: impl Fn() -> PyResult<Object<'py>>,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, classes) = (name.py(), ValueClasses::get(name.py())?);
        let create_list = || PyList::new(py, children);
        let create_branch =
            || classes.branch.bind(py).call1((name, create_list()?, create_meta()?));
        let result = match (method, &self.default) {
            (None, None) => return create_branch().map(Some),
            (None, Some(default)) => default.call1((name, create_list()?, create_meta()?)),
            (Some(StyledMethod(function, style)), _) => match style {
                ArgumentStyle { tree: true, .. } => function.call1((create_branch()?,)),
                ArgumentStyle { inline: false, meta: false, .. } => {
                    function.call1((create_list()?,))
                }
                ArgumentStyle { inline: false, .. } => {
                    function.call1((create_meta()?, create_list()?))
                }
                ArgumentStyle { meta: false, .. } => function.call1(PyTuple::new(py, children)?),
                ArgumentStyle { .. } => {
                    function.call1(PyTuple::new(py, [&[create_meta()?], children].concat())?)
                }
            },
        };
        finish_call(py, result, create_branch)
    }

    /// Returns the value of `leaf` from `method` or the default, or `None` if it is discarded.
    pub(super) fn call_for_token(
        &self,
        method: Option<&StyledMethod<'py>>,
        leaf: Object<'py>,
    ) -> PyResult<Option<Object<'py>>> {
        match method.map(|StyledMethod(function, _)| function).or(self.default_token.as_ref()) {
            Some(function) => finish_call(leaf.py(), function.call1((&leaf,)), || Ok(leaf)),
            None => Ok(Some(leaf)),
        }
    }
}

/// Maps `Discard` to `None`, and an exception to a `VisitError` for the result of `create_node`.
fn finish_call<'py>(
    py: Python<'py>,
    result: PyResult<Object<'py>>,
    create_node: impl FnOnce() -> PyResult<Object<'py>>,
) -> PyResult<Option<Object<'py>>> {
    match result {
        Ok(value) => Ok((!value.is(&ValueClasses::get(py)?.discard)).then_some(value)),
        Err(cause) if cause.is_instance_of::<PyException>(py) => {
            let original = cause.clone_ref(py).into_value(py);
            let error = VisitError::new_err((create_node()?.unbind(), original));
            error.set_cause(py, Some(cause));
            Err(error)
        }
        Err(interrupt) => Err(interrupt),
    }
}
