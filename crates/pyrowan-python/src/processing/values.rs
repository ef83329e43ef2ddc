//! `Branch`, `Leaf` and `Discard`, which `pyrowan._values` defines.

use pyo3::{intern, prelude::*, sync::PyOnceLock, types::PyString};

pub(super) struct ValueClasses {
    pub(super) branch: Py<PyAny>,
    pub(super) leaf: Py<PyAny>,
    pub(super) discard: Py<PyAny>,
    str_new: Py<PyAny>,
}

impl ValueClasses {
    pub(super) fn get(py: Python<'_>) -> PyResult<&'static ValueClasses> {
        static CLASSES: PyOnceLock<ValueClasses> = PyOnceLock::new();
        CLASSES.get_or_try_init(py, || {
            let module = py.import("pyrowan._values")?;
            Ok(ValueClasses {
                branch: module.getattr("Branch")?.unbind(),
                leaf: module.getattr("Leaf")?.unbind(),
                discard: module.getattr("Discard")?.unbind(),
                str_new: py.get_type::<PyString>().getattr("__new__")?.unbind(),
            })
        })
    }

    /// Returns `Leaf(text, meta=meta)`, without running the bytecode of `Leaf.__new__`.
    pub(super) fn create_leaf<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        meta: impl IntoPyObject<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let leaf = self.str_new.bind(py).call1((&self.leaf, text))?;
        leaf.setattr(intern!(py, "meta"), meta)?;
        Ok(leaf)
    }
}
