//! The values of literals as Python objects.

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyBool, PyBytes, PyComplex, PyFloat, PyInt, PyString},
};
use pyrowan::ast::ConstantValue;
use pyrowan_bindings::convert_decimal_to_le_bytes;

pub(crate) fn convert_constant<'py>(
    py: Python<'py>,
    value: ConstantValue,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(match value {
        ConstantValue::None => py.None().into_bound(py),
        ConstantValue::Ellipsis => py.Ellipsis().into_bound(py),
        ConstantValue::Bool(value) => PyBool::new(py, value).into_bound_py_any(py)?,
        ConstantValue::Int(value) => PyInt::new(py, value).into_any(),
        ConstantValue::BigInt(digits) if let Some(bytes) = convert_decimal_to_le_bytes(digits) => {
            py.get_type::<PyInt>()
                .call_method1("from_bytes", (PyBytes::new(py, &bytes), "little"))?
        }
        ConstantValue::BigInt(prefixed_digits) => {
            py.get_type::<PyInt>().call1((prefixed_digits, 0))?
        }
        ConstantValue::Float(value) => PyFloat::new(py, value).into_any(),
        ConstantValue::Imaginary(value) => PyComplex::from_doubles(py, 0.0, value).into_any(),
        ConstantValue::Str(text) => PyString::new(py, text).into_any(),
        ConstantValue::SurrogateStr(bytes) => {
            PyBytes::new(py, bytes).call_method1("decode", ("utf-8", "surrogatepass"))?
        }
        ConstantValue::Bytes(bytes) => PyBytes::new(py, bytes).into_any(),
    })
}
