//! A dataset's values, in the type that its column has over all datasets.

use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, FixedSizeListArray, ListArray, MapArray, StructArray, cast::AsArray,
    new_null_array,
};
use arrow_buffer::OffsetBuffer;
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, FieldRef};

use super::types::normalize_type;

/// Returns the values of `array` in the normalized type `target`, or an error if one would change.
pub(crate) fn convert_exactly(array: &ArrayRef, target: &DataType) -> Result<ArrayRef, ArrowError> {
    if array.data_type() == target {
        return Ok(Arc::clone(array));
    }
    convert_normalized(&cast(array, &normalize_type(array.data_type()))?, target)
}

/// Arrow's cast alone would pair the members of unlike structs by position, and round integers.
fn convert_normalized(array: &ArrayRef, target: &DataType) -> Result<ArrayRef, ArrowError> {
    let (row_count, nulls) = (array.len(), array.nulls().cloned());
    Ok(match (array.data_type(), target) {
        (source, _) if source == target => Arc::clone(array),
        (DataType::Struct(_), DataType::Struct(fields)) => {
            let convert_member =
                |field: &FieldRef| match array.as_struct().column_by_name(field.name()) {
                    Some(member) => convert_normalized(member, field.data_type()),
                    None => Ok(new_null_array(field.data_type(), row_count)),
                };
            let members = fields.iter().map(convert_member).collect::<Result<_, _>>()?;
            Arc::new(StructArray::try_new_with_length(fields.clone(), members, nulls, row_count)?)
        }
        (DataType::List(_), DataType::List(item)) => {
            let list = array.as_list();
            let (offsets, items) = trim_items(list.offsets(), list.values());
            let items = convert_normalized(&items, item.data_type())?;
            Arc::new(ListArray::try_new(Arc::clone(item), offsets, items, nulls)?)
        }
        (DataType::FixedSizeList(item, _), DataType::List(_)) => {
            convert_normalized(&cast(array, &DataType::List(Arc::clone(item)))?, target)?
        }
        (DataType::FixedSizeList(..), DataType::FixedSizeList(item, length)) => {
            let items = convert_normalized(array.as_fixed_size_list().values(), item.data_type())?;
            let item = Arc::clone(item);
            Arc::new(FixedSizeListArray::try_new_with_length(
                item, *length, items, nulls, row_count,
            )?)
        }
        (DataType::Map(..), DataType::Map(entry, is_sorted))
            if let DataType::Struct(fields) = entry.data_type() =>
        {
            let (offsets, entries) = trim_items(array.as_map().offsets(), array.as_map().entries());
            let children = entries.as_struct().columns().iter().zip(fields);
            let children =
                children.map(|(child, field)| convert_normalized(child, field.data_type()));
            let children = children.collect::<Result<_, _>>()?;
            let entries = StructArray::try_new(fields.clone(), children, None)?;
            Arc::new(MapArray::try_new(Arc::clone(entry), offsets, entries, nulls, *is_sorted)?)
        }
        (source, DataType::Float64 | DataType::Date32)
            if !source.is_floating() && !source.is_null() =>
        {
            let converted = cast(array, target)?;
            if cast(&converted, source)? != Arc::clone(array) {
                return Err(ArrowError::CastError(format!(
                    "a value of {source} has no equal in {target}"
                )));
            }
            converted
        }
        _ => cast(array, target)?,
    })
}

/// Returns only the items of a list's own rows: a slice still has those of the whole table.
fn trim_items(offsets: &OffsetBuffer<i32>, items: &dyn Array) -> (OffsetBuffer<i32>, ArrayRef) {
    let (start, end) = (offsets.first(), offsets.last());
    (offsets.clone().subtract(start), items.slice(start as usize, (end - start) as usize))
}

fn cast(array: &dyn Array, target: &DataType) -> Result<ArrayRef, ArrowError> {
    cast_with_options(array, target, &CastOptions { safe: false, ..CastOptions::default() })
}
