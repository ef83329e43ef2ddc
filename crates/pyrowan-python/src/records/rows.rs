//! Converts Arrow values to Python objects exactly, or raises an error that names the column.

use arrow_array::{
    Array, ArrayRef, MapArray, RecordBatch, StructArray,
    cast::AsArray,
    types::{Float64Type, Int64Type, UInt64Type},
};
use arrow_cast::{
    cast,
    display::{ArrayFormatter, FormatOptions},
};
use arrow_schema::{DataType, Field, Fields};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyException,
    prelude::*,
    types::{PyDict, PyList, PyString},
};
use pyrowan_bulk::{Error, format_kept_values, holds_json};

use crate::exceptions::to_value_error;

type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// Returns a `dict` for each row of `batch`.
pub(super) fn convert_rows<'py>(py: Python<'py>, batch: &RecordBatch) -> Objects<'py> {
    convert_structs(py, &StructArray::from(batch.clone()), |field, array| {
        convert_field(py, field, array).map_err(|error| {
            if !error.is_instance_of::<PyException>(py) {
                return error;
            }
            to_value_error(format_args!(
                "cannot convert the column {:?} to Python values exactly: {}; \
                 read the records as Arrow data, or do not keep the column",
                field.name(),
                error.value(py),
            ))
        })
    })
}

/// As [`convert_array`], but JSON is decoded, as the command embeds it.
fn convert_field<'py>(py: Python<'py>, field: &Field, array: &ArrayRef) -> Objects<'py> {
    let values = convert_array(py, array)?;
    if !holds_json(field) {
        return Ok(values);
    }
    let decode_json = py.import("pyrowan._json")?.getattr("decode_json")?;
    map_valid_rows(py, array, |row| decode_json.call1((&values[row],)))
}

/// Returns an object for each row. A time is ISO 8601 text, since `datetime` has no nanoseconds.
fn convert_array<'py>(py: Python<'py>, array: &dyn Array) -> Objects<'py> {
    let cast_to = |data_type| cast(array, &data_type).map_err(to_value_error);
    match array.data_type() {
        DataType::Null => Ok(vec![py.None().into_bound(py); array.len()]),
        DataType::Boolean => convert_each(py, array.as_boolean()),
        DataType::Utf8 => convert_each(py, array.as_string::<i32>()),
        DataType::Binary => convert_each(py, array.as_binary::<i32>()),
        DataType::FixedSizeBinary(_) => convert_each(py, array.as_fixed_size_binary()),
        DataType::UInt64 => convert_each(py, array.as_primitive::<UInt64Type>()),
        data_type if data_type.is_integer() => {
            convert_each(py, cast_to(DataType::Int64)?.as_primitive::<Int64Type>())
        }
        data_type if data_type.is_floating() => {
            convert_each(py, cast_to(DataType::Float64)?.as_primitive::<Float64Type>())
        }
        data_type if data_type.is_decimal() => {
            let (decimal, texts) =
                (py.import("decimal")?.getattr("Decimal")?, format_values(array)?);
            map_valid_rows(py, array, |row| decimal.call1((&texts[row],)))
        }
        DataType::Timestamp(_, Some(_)) => convert_each(py, format_zoned_timestamps(array)?),
        data_type if data_type.is_temporal() => convert_each(py, format_values(array)?),
        DataType::Struct(_) => {
            convert_structs(py, array.as_struct(), |field, array| convert_field(py, field, array))
        }
        DataType::FixedSizeList(item, _) => {
            convert_array(py, &cast_to(DataType::List(item.clone()))?)
        }
        DataType::List(item) => {
            let list = array.as_list::<i32>();
            let (items, offsets) = (convert_field(py, item, list.values())?, list.value_offsets());
            map_valid_rows(py, array, |row| {
                PyList::new(py, &items[offsets[row] as usize..offsets[row + 1] as usize])
            })
        }
        DataType::Map(..) => convert_maps(py, array.as_map()),
        data_type => Err(to_value_error(format_args!("Python has no type for {data_type}"))),
    }
}

fn convert_structs<'py>(
    py: Python<'py>,
    structs: &StructArray,
    convert_member: impl Fn(&Field, &ArrayRef) -> Objects<'py>,
) -> Objects<'py> {
    // The members of a null struct may hold any values, so its null is copied into them.
    let (fields, arrays): (Fields, _) = structs.flatten();
    let mut members = Vec::new();
    for (field, array) in fields.iter().zip(&arrays) {
        members.push((PyString::intern(py, field.name()), convert_member(field, array)?));
    }
    map_valid_rows(py, structs, |row| {
        build_dict(py, members.iter().map(|(name, values)| (name.as_any(), &values[row])))
    })
}

fn convert_maps<'py>(py: Python<'py>, maps: &MapArray) -> Objects<'py> {
    let (key_field, value_field) = maps.entries_fields();
    let keys = convert_field(py, key_field, maps.keys())?;
    let (values, offsets) = (convert_field(py, value_field, maps.values())?, maps.value_offsets());
    map_valid_rows(py, maps, |row| {
        let entries = offsets[row] as usize..offsets[row + 1] as usize;
        build_dict(py, entries.map(|entry| (&keys[entry], &values[entry])))
    })
}

fn build_dict<'a, 'py: 'a>(
    py: Python<'py>,
    mut entries: impl ExactSizeIterator<Item = (&'a Bound<'py, PyAny>, &'a Bound<'py, PyAny>)>,
) -> PyResult<Bound<'py, PyDict>> {
    let (dict, entry_count) = (PyDict::new(py), entries.len());
    entries.try_for_each(|(key, value)| dict.set_item(key, value))?;
    if dict.len() < entry_count {
        return Err(to_value_error("a map or struct has a duplicate key"));
    }
    Ok(dict)
}

/// Returns each timestamp of `array` with the UTC offset of its zone.
fn format_zoned_timestamps(array: &dyn Array) -> PyResult<Vec<Option<String>>> {
    let formatter =
        ArrayFormatter::try_new(array, &FormatOptions::new()).map_err(to_value_error)?;
    let format_row = |row| array.is_valid(row).then(|| formatter.value(row).try_to_string());
    (0..array.len()).map(|row| format_row(row).transpose().map_err(to_value_error)).collect()
}

fn format_values(array: &dyn Array) -> PyResult<Vec<Option<String>>> {
    format_kept_values("", array).map_err(|error| match error {
        Error::InexactColumn { cause, .. } => to_value_error(cause),
        error => to_value_error(error),
    })
}

fn convert_each<'py>(
    py: Python<'py>,
    values: impl IntoIterator<Item: IntoPyObject<'py>>,
) -> Objects<'py> {
    values.into_iter().map(|value| value.into_bound_py_any(py)).collect()
}

/// Returns the result of `convert_row` for each row of `array`, or `None` for a null row.
fn map_valid_rows<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    array: &dyn Array,
    convert_row: impl Fn(usize) -> PyResult<T>,
) -> Objects<'py> {
    let convert_valid_row = |row| array.is_valid(row).then(|| convert_row(row)).transpose();
    (0..array.len()).map(|row| convert_valid_row(row)?.into_bound_py_any(py)).collect()
}
