//! A user's methods, indexed by kind.

use pyo3::{prelude::*, types::PyDict};
use pyrowan::Kind;

use crate::{
    exceptions::to_value_error,
    parser::{METHOD_PREFIX, Parser},
};

pub(super) struct MethodTable<M>(Vec<Option<M>>);

impl<M> MethodTable<M> {
    /// Indexes `methods_by_name`, whose keys are names of kinds in the grammar of `parser`.
    pub(super) fn new<'py>(parser: &Parser, methods_by_name: &Bound<'py, PyDict>) -> PyResult<Self>
    where
        M: FromPyObjectOwned<'py>,
    {
        let mut methods: Vec<_> = (0..parser.kind_count()).map(|_| None).collect();
        for (name, method) in methods_by_name {
            let kind = parser.context.find_kind(name.extract()?, METHOD_PREFIX);
            methods[usize::from(kind.map_err(to_value_error)?.0)] =
                Some(method.extract().map_err(Into::into)?);
        }
        Ok(MethodTable(methods))
    }

    pub(super) fn get(&self, kind: Kind) -> Option<&M> {
        self.0[usize::from(kind.0)].as_ref()
    }
}
