//! The time unit of INT96 timestamps, which Spark writes by default.
//!
//! An INT96 holds a day and its nanoseconds. The `parquet` crate converts it to 64 bits without a
//! check, so nanoseconds wrap outside the years 1677 to 2262, and microseconds truncate. The values
//! are therefore scanned first, for a unit that holds them all.

use std::{fs::File, sync::Arc};

use arrow_schema::{DataType, Field, Schema, TimeUnit};
use parquet::{
    arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions},
    basic::Type as PhysicalType,
    column::reader::ColumnReaderImpl,
    data_type::{Int96, Int96Type},
    errors::ParquetError,
    file::{metadata::RowGroupMetaData, serialized_reader::SerializedPageReader},
};

use crate::{input::dataset::kept::map_leaf_types, read_error::ReadError};

const JULIAN_DAY_OF_EPOCH: i128 = 2_440_588;
const NANOSECONDS_PER_DAY: i128 = 86_400_000_000_000;
const ROWS_PER_READ: usize = 4096;

/// Returns `metadata` with an exact unit for each INT96 column.
pub(super) fn choose_int96_units(
    file: &Arc<File>,
    metadata: ArrowReaderMetadata,
) -> Result<ArrowReaderMetadata, ReadError> {
    let schema = metadata.parquet_schema();
    let choose_unit = |leaf_index| {
        if schema.column(leaf_index).physical_type() != PhysicalType::INT96 {
            return Ok(None);
        }
        let mut exact_units = vec![(TimeUnit::Microsecond, 1000), (TimeUnit::Nanosecond, 1)];
        for group in metadata.metadata().row_groups() {
            // A damaged row group is reported when its rows are read.
            visit_nanoseconds(file, group, leaf_index, |value| {
                exact_units.retain(|(_, scale)| {
                    value % scale == 0 && i64::try_from(value / scale).is_ok()
                });
            })
            .ok();
        }
        let name = schema.get_column_root(leaf_index).name();
        let cause = "its INT96 timestamps fit neither 64-bit microseconds nor nanoseconds";
        exact_units
            .first()
            .map(|&(unit, _)| Some(unit))
            .ok_or_else(|| ReadError::from_unreadable_column(name, cause))
    };
    let units: Vec<Option<TimeUnit>> =
        (0..schema.num_columns()).map(choose_unit).collect::<Result<_, _>>()?;
    if units.iter().all(Option::is_none) {
        return Ok(metadata);
    }

    let mut units = units.into_iter();
    let mut set_unit = |leaf_type: &DataType| match (leaf_type, units.next().flatten()) {
        (DataType::Timestamp(_, zone), Some(unit)) => DataType::Timestamp(unit, zone.clone()),
        (_, Some(unit)) => DataType::Timestamp(unit, None),
        (other, None) => other.clone(),
    };
    let fields = metadata.schema().fields().iter();
    let fields = fields.map(|field| {
        Field::clone(field).with_data_type(map_leaf_types(field.data_type(), &mut set_unit))
    });
    let options =
        ArrowReaderOptions::new().with_schema(Arc::new(Schema::new(fields.collect::<Vec<_>>())));
    ArrowReaderMetadata::try_new(Arc::clone(metadata.metadata()), options)
        .map_err(|error| ReadError::from_malformed("dataset", error))
}

/// Calls `visit` with each timestamp of one column of `group`, in nanoseconds since 1970.
fn visit_nanoseconds(
    file: &Arc<File>,
    group: &RowGroupMetaData,
    leaf_index: usize,
    mut visit: impl FnMut(i128),
) -> Result<(), ParquetError> {
    let column = group.column(leaf_index);
    let pages =
        SerializedPageReader::new(Arc::clone(file), column, group.num_rows().try_into()?, None)?;
    let mut reader = ColumnReaderImpl::<Int96Type>::new(column.column_descr_ptr(), Box::new(pages));
    loop {
        let (mut definition_levels, mut repetition_levels, mut values) =
            (Vec::new(), Vec::new(), Vec::<Int96>::new());
        let (row_count, ..) = reader.read_records(
            ROWS_PER_READ,
            Some(&mut definition_levels),
            Some(&mut repetition_levels),
            &mut values,
        )?;
        if row_count == 0 {
            return Ok(());
        }
        for words in values.iter().map(Int96::data) {
            let nanoseconds = (u64::from(words[1]) << 32 | u64::from(words[0])).cast_signed();
            let days = i128::from(words[2].cast_signed()) - JULIAN_DAY_OF_EPOCH;
            visit(days * NANOSECONDS_PER_DAY + i128::from(nanoseconds));
        }
    }
}
