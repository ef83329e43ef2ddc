//! The kept columns, in one schema for all datasets.

mod convert;
mod json_type;
mod partition;
mod types;

use std::{collections::HashMap, sync::Arc};

use arrow_array::{Array, ArrayRef, RecordBatch, RecordBatchOptions, StringArray, new_null_array};
use arrow_schema::{Field, FieldRef, Schema, SchemaRef};
use arrow_select::concat::concat_batches;

pub use self::json_type::holds_json;
pub(crate) use self::{
    convert::convert_exactly,
    json_type::JsonType,
    partition::{PartitionColumn, parse_partition},
    types::{describe_type, join_fields, map_leaf_types, normalize_type},
};
use crate::{error::Error, json::JsonObject};

pub(crate) struct KeptColumns {
    pub(crate) schema: SchemaRef,
    /// The type of each column in the JSON datasets.
    json_types: Vec<JsonType>,
    indices: HashMap<String, usize>,
}

impl KeptColumns {
    pub(crate) fn new(fields: Vec<Field>, json_types: Vec<JsonType>) -> KeptColumns {
        let indices = fields.iter().map(|field| field.name().clone()).zip(0..).collect();
        KeptColumns { schema: Arc::new(Schema::new(fields)), json_types, indices }
    }

    /// Returns `row_count` rows in the common schema. `arrays` has an item for each column, which
    /// is `None` if the dataset lacks that column or has it in `partition`.
    pub(crate) fn build_batch(
        &self,
        row_count: usize,
        arrays: Vec<Option<ArrayRef>>,
        partition: &[PartitionColumn],
    ) -> Result<RecordBatch, Error> {
        let conform = |(field, array): (&FieldRef, Option<ArrayRef>)| {
            let repeat_partition_value = || {
                let value = partition
                    .iter()
                    .rfind(|column| column.name == *field.name())?
                    .value
                    .as_ref()?;
                Some(Arc::new(StringArray::new_repeated(value, row_count)) as ArrayRef)
            };
            match array.or_else(repeat_partition_value) {
                Some(array) if array.logical_null_count() < row_count => {
                    convert_exactly(&array, field.data_type())
                        // A table from another library has not been checked, and may not be UTF-8.
                        .and_then(|array| array.to_data().validate_full().map(|()| array))
                        .map_err(|error| Error::from_inexact_column(field.name(), error))
                }
                _ => Ok(new_null_array(field.data_type(), row_count)),
            }
        };
        let arrays =
            self.schema.fields().iter().zip(arrays).map(conform).collect::<Result<_, _>>()?;
        let options = RecordBatchOptions::new().with_row_count(Some(row_count));
        Ok(RecordBatch::try_new_with_options(Arc::clone(&self.schema), arrays, &options)?)
    }

    /// Returns a row for each of `objects`, where `None` is a malformed row.
    pub(crate) fn build_batch_from_json(
        &self,
        objects: &[Option<JsonObject>],
        partition: &[PartitionColumn],
    ) -> Result<RecordBatch, Error> {
        let mut default_values = vec![None; self.json_types.len()];
        for PartitionColumn { name, value } in partition {
            if let Some(&index) = self.indices.get(name) {
                default_values[index] = value.as_deref().map(json_escape_simd::escape);
            }
        }
        let mut columns: Vec<_> =
            default_values.iter().map(|value| vec![value.as_deref(); objects.len()]).collect();
        for (row_index, object) in objects.iter().enumerate() {
            for (name, value) in object.iter().flat_map(|object| &object.0) {
                if let Some(&index) = self.indices.get(&name.0) {
                    columns[index][row_index] = Some(value);
                }
            }
        }
        let build_array = |(index, values): (usize, &Vec<_>)| {
            (self.json_types[index].build_array(values).map(Some))
                .map_err(|cause| Error::from_inexact_column(self.schema.field(index).name(), cause))
        };
        let arrays = columns.iter().enumerate().map(build_array).collect::<Result<_, _>>()?;
        self.build_batch(objects.len(), arrays, &[])
    }

    /// Returns a row of nulls, for the documents that are from no dataset, and then `batches`.
    pub(crate) fn concatenate(&self, batches: &[RecordBatch]) -> Result<RecordBatch, Error> {
        let null_row = self.build_batch(1, vec![None; self.json_types.len()], &[])?;
        if batches.is_empty() {
            return Ok(null_row);
        }
        Ok(concat_batches(&self.schema, [&null_row].into_iter().chain(batches))?)
    }
}
