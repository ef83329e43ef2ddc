//! The C API calls that PyO3 has no safe wrapper for.
//!
//! Calling an `ast` class runs its `__init__`, which checks each field against `_fields`. Allocating
//! the instance as `object.__new__` would, and assigning a complete `__dict__`, skips that.
#![expect(unsafe_code, reason = "these calls are the inner loop of `Tree.ast`")]

use pyo3::{
    ffi,
    prelude::*,
    types::{PyDict, PyType},
};

use crate::exceptions::to_value_error;

/// `ast.AST` or a subclass written in Python, so that zeroed memory is a valid instance.
pub(super) struct AstClass(Py<PyType>);

impl AstClass {
    pub(super) fn new(class: Bound<'_, PyType>) -> PyResult<AstClass> {
        if !class.is_subclass(&class.py().import("_ast")?.getattr("AST")?)? {
            return Err(to_value_error(format!("{class} is not a subclass of ast.AST")));
        }
        Ok(AstClass(class.unbind()))
    }

    /// Returns an instance whose `__dict__` is `fields`.
    pub(super) fn create_instance<'py>(
        &self,
        fields: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = fields.py();
        // SAFETY: The thread is attached, and both pointers are live. `AST.__new__` is the same
        // allocation, which returns a new reference or null with an exception set.
        unsafe {
            let object = ffi::PyType_GenericAlloc(self.0.as_ptr().cast(), 0);
            let object = Bound::from_owned_ptr_or_err(py, object)?;
            match ffi::PyObject_GenericSetDict(
                object.as_ptr(),
                fields.as_ptr(),
                std::ptr::null_mut(),
            ) {
                0 => Ok(object),
                _ => Err(PyErr::fetch(py)),
            }
        }
    }
}

/// Disables the garbage collector, which would rescan a tree repeatedly while it is built.
///
/// From 3.12 on, the collector runs only between bytecodes, and needs no pause.
pub(super) struct GarbageCollectorPause<'py>(Option<Python<'py>>);

impl<'py> GarbageCollectorPause<'py> {
    pub(super) fn new(py: Python<'py>) -> GarbageCollectorPause<'py> {
        // SAFETY: The thread is attached.
        let is_paused = py.version_info() < (3, 12) && unsafe { ffi::PyGC_Disable() } != 0;
        GarbageCollectorPause(is_paused.then_some(py))
    }
}

impl Drop for GarbageCollectorPause<'_> {
    fn drop(&mut self) {
        if self.0.is_some() {
            // SAFETY: The token shows that the thread is still attached.
            unsafe { ffi::PyGC_Enable() };
        }
    }
}
