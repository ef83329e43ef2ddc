//! One Arrow type for a column that different writers gave different types.

use std::sync::Arc;

use arrow_schema::{
    DECIMAL128_MAX_PRECISION, DECIMAL256_MAX_PRECISION, DataType, Field, FieldRef, Fields,
};

use super::json_type::holds_json;

/// Returns `data_type` without the layout that one writer happened to choose for it.
pub(crate) fn normalize_type(data_type: &DataType) -> DataType {
    use DataType::*;
    match map_child_types(data_type, &mut normalize_type) {
        Dictionary(_, values) => normalize_type(&values),
        RunEndEncoded(_, values) => normalize_type(values.data_type()),
        LargeUtf8 | Utf8View => Utf8,
        LargeBinary | BinaryView => Binary,
        LargeList(item) | ListView(item) | LargeListView(item) => List(item),
        other => other,
    }
}

/// Returns `data_type` with `map` applied to each type in it that is no list, struct or map, in
/// depth-first order.
pub(crate) fn map_leaf_types(
    data_type: &DataType,
    map: &mut dyn FnMut(&DataType) -> DataType,
) -> DataType {
    match data_type {
        DataType::Union(..) => map(data_type),
        _ if data_type.is_nested() => {
            map_child_types(data_type, &mut |child| map_leaf_types(child, map))
        }
        _ => map(data_type),
    }
}

/// Returns a list, struct or map with `map` applied to the types of its children, or any other
/// type unchanged.
fn map_child_types(data_type: &DataType, map: &mut dyn FnMut(&DataType) -> DataType) -> DataType {
    use DataType::*;
    let mut map_field =
        |field: &FieldRef| Arc::new(Field::clone(field).with_data_type(map(field.data_type())));
    match data_type {
        List(item) => List(map_field(item)),
        LargeList(item) => LargeList(map_field(item)),
        ListView(item) => ListView(map_field(item)),
        LargeListView(item) => LargeListView(map_field(item)),
        FixedSizeList(item, length) => FixedSizeList(map_field(item), *length),
        Struct(fields) => Struct(fields.iter().map(map_field).collect()),
        Map(entries, is_sorted) => Map(map_field(entries), *is_sorted),
        other => other.clone(),
    }
}

/// Returns the name of the type of `field`, for a message.
pub(crate) fn describe_type(field: &Field) -> String {
    match field.extension_type_name() {
        _ if holds_json(field) => "JSON".to_owned(),
        Some(name) => name.to_owned(),
        None => field.data_type().to_string(),
    }
}

/// Returns the field that holds the values of two normalized fields. It has the name of `left`,
/// since writers differ in what they call the children of lists and maps.
pub(crate) fn join_fields(left: &Field, right: &Field) -> Option<Field> {
    let field = match (left.data_type(), right.data_type()) {
        (DataType::Null, _) => right.clone().with_name(left.name()).with_nullable(true),
        (_, DataType::Null) => left.clone().with_nullable(true),
        _ if left.extension_type_name() != right.extension_type_name() => return None,
        (left_type, right_type) => {
            (left.clone().with_data_type(join_types(left_type, right_type)?))
                .with_nullable(left.is_nullable() || right.is_nullable())
        }
    };
    Some(field)
}

fn join_types(left: &DataType, right: &DataType) -> Option<DataType> {
    use DataType::*;
    Some(match (left, right) {
        _ if left == right => left.clone(),
        (FixedSizeList(left, length), FixedSizeList(right, other)) if length == other => {
            FixedSizeList(join_fields(left, right)?.into(), *length)
        }
        (List(left) | FixedSizeList(left, _), List(right) | FixedSizeList(right, _)) => {
            List(join_fields(left, right)?.into())
        }
        (Struct(left), Struct(right)) => Struct(join_members(left, right)?),
        (Map(entries, _), Map(others, _)) => {
            let (Struct(left), Struct(right)) = (entries.data_type(), others.data_type()) else {
                return None;
            };
            let children = left
                .iter()
                .zip(right)
                .map(|(left, right)| join_fields(left, right))
                .collect::<Option<_>>()?;
            Map(Field::clone(entries).with_data_type(Struct(children)).into(), false)
        }
        (Binary | FixedSizeBinary(_), Binary | FixedSizeBinary(_)) => Binary,

        // A time without a zone is no instant, so it does not join one that has a zone.
        (Timestamp(left, zone), Timestamp(right, other)) if zone.is_some() == other.is_some() => {
            Timestamp(
                *left.max(right),
                if zone == other { zone.clone() } else { Some("UTC".into()) },
            )
        }
        (Duration(left), Duration(right)) => Duration(*left.max(right)),
        (Time32(unit) | Time64(unit), Time32(other) | Time64(other)) => {
            if unit > other { left } else { right }.clone()
        }
        (Date32 | Date64, Date32 | Date64) => Date64,

        _ => join_numbers(left, right)?,
    })
}

/// Returns the members of both structs. A member that one of them lacks is null there.
fn join_members(left: &Fields, right: &Fields) -> Option<Fields> {
    let only_in_right = right.iter().filter(|field| left.find(field.name()).is_none());
    let joined = left.iter().chain(only_in_right).map(|field| {
        match (left.find(field.name()), right.find(field.name())) {
            (Some((_, left)), Some((_, right))) => join_fields(left, right),
            _ => Some(Field::clone(field).with_nullable(true)),
        }
    });
    joined.collect()
}

fn join_numbers(left: &DataType, right: &DataType) -> Option<DataType> {
    let both = |predicate: fn(&DataType) -> bool| predicate(left) && predicate(right);
    if both(|number| number.is_integer() && *number != DataType::UInt64) {
        return Some(DataType::Int64);
    }
    if both(DataType::is_unsigned_integer) {
        return Some(DataType::UInt64);
    }
    // pandas writes integers as floats in a shard where one of them is missing.
    if both(|number| number.is_integer() || number.is_floating()) && !both(DataType::is_integer) {
        return Some(DataType::Float64);
    }
    let ((integer_digits, scale), (other_integer_digits, other_scale)) =
        (count_digits(left)?, count_digits(right)?);
    let scale = scale.max(other_scale);
    match u8::try_from(integer_digits.max(other_integer_digits) + i16::from(scale)).ok()? {
        precision @ ..=DECIMAL128_MAX_PRECISION => Some(DataType::Decimal128(precision, scale)),
        precision @ ..=DECIMAL256_MAX_PRECISION => Some(DataType::Decimal256(precision, scale)),
        _ => None,
    }
}

/// Returns the number of digits that an exact numeric type has before and after its point.
fn count_digits(data_type: &DataType) -> Option<(i16, i8)> {
    use DataType::*;
    match *data_type {
        Decimal32(precision, scale)
        | Decimal64(precision, scale)
        | Decimal128(precision, scale)
        | Decimal256(precision, scale) => Some((i16::from(precision) - i16::from(scale), scale)),
        _ => data_type.is_integer().then_some((u64::MAX.ilog10() as i16 + 1, 0)),
    }
}
