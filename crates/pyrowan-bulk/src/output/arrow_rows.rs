//! Rows as Arrow record batches.

use std::{collections::HashSet, mem, sync::Arc};

use arrow_array::{
    Array, ArrayRef, ListArray, RecordBatch, StructArray, UInt32Array,
    builder::{BooleanBuilder, Int64Builder, MapBuilder, MapFieldNames, StringBuilder},
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field, FieldRef, Fields, Schema, SchemaRef};
use arrow_select::take::take_arrays;
use pyrowan_extract::{Column, ColumnType, Table, Value};

use super::rows::{FULL_BUFFER_BYTES, RowBuffer};
use crate::{error::Error, input::dataset::kept::convert_exactly};

/// Returns the columns of `table`, and then those of `kept_schema` under names that are still
/// free. Spark and DuckDB disregard case, so `Name` is not free beside `name`.
pub(crate) fn build_schema(table: &Table, kept_schema: &Schema) -> SchemaRef {
    let mut fields: Vec<Field> = table.columns().iter().map(create_field).collect();
    let is_reserved = |name: &str| name == "record" || table.reserves_name(name);
    let kept_names: HashSet<String> =
        kept_schema.fields().iter().map(|field| field.name().to_lowercase()).collect();
    let mut used_names = HashSet::new();
    for field in kept_schema.fields() {
        let (mut prefix, name) = (String::new(), field.name().to_lowercase());
        loop {
            let candidate = format!("{prefix}{name}");
            let is_taken =
                is_reserved(&candidate) || !prefix.is_empty() && kept_names.contains(&candidate);
            if !is_taken && used_names.insert(candidate) {
                break;
            }
            prefix.push_str("source_");
        }
        fields.push(Field::clone(field).with_name(prefix + field.name()));
    }
    Arc::new(Schema::new(fields))
}

fn create_field(column: &Column) -> Field {
    let data_type = match column.value_type {
        ColumnType::Bool => DataType::Boolean,
        ColumnType::Int => DataType::Int64,
        ColumnType::Text => DataType::Utf8,
        ColumnType::Ints => DataType::List(create_item_field(DataType::Int64)),
        ColumnType::Texts => DataType::List(create_item_field(DataType::Utf8)),
        ColumnType::TextMap => create_map_builder().finish().data_type().clone(),
        ColumnType::Structs(columns) => {
            DataType::List(create_item_field(DataType::Struct(create_fields(columns))))
        }
    };
    Field::new(column.name, data_type, column.is_nullable)
}

fn create_fields(columns: &[Column]) -> Fields {
    columns.iter().map(create_field).collect()
}

/// Parquet calls a list's items `element`, so a table has one schema in memory and on disk.
fn create_item_field(data_type: DataType) -> FieldRef {
    Arc::new(Field::new("element", data_type, false))
}

/// The names are those that Parquet gives to the parts of a map.
fn create_map_builder() -> MapBuilder<StringBuilder, StringBuilder> {
    let names =
        MapFieldNames { entry: "key_value".into(), key: "key".into(), value: "value".into() };
    MapBuilder::new(Some(names), StringBuilder::new(), StringBuilder::new())
}

pub(crate) struct ArrowRows {
    schema: SchemaRef,
    builders: Vec<ColumnBuilder>,
    /// The batch's kept values, in the types of `schema`.
    kept_arrays: Vec<ArrayRef>,
    /// For each buffered row, its index in `kept_arrays`.
    kept_rows: Vec<u32>,
    /// The latest index in `kept_arrays`, and the bytes of the values there.
    latest_kept_size: Option<(u32, usize)>,
    buffered_bytes: usize,
}

impl ArrowRows {
    /// Returns the buffer for a batch with `kept_values` and `source_size` bytes of source.
    pub(crate) fn new(
        table: &Table,
        schema: &SchemaRef,
        kept_values: &RecordBatch,
        source_size: usize,
    ) -> Result<ArrowRows, Error> {
        let convert = |(index, field): (usize, &FieldRef)| {
            convert_exactly(kept_values.column(index), field.data_type()).map_err(|error| {
                Error::from_inexact_column(kept_values.schema_ref().field(index).name(), error)
            })
        };
        let kept_fields = schema.fields()[table.columns().len()..].iter();
        // Growing a buffer copies it, and code is most of a table. A method is in its class's too.
        let code_capacity = (2 * source_size).min(FULL_BUFFER_BYTES);
        let create_builder = |column: &Column| match column.name {
            "code" | "code_without_docstring" => {
                ColumnBuilder::Text(StringBuilder::with_capacity(0, code_capacity))
            }
            _ => ColumnBuilder::new(column),
        };
        Ok(ArrowRows {
            schema: Arc::clone(schema),
            builders: table.columns().iter().map(create_builder).collect(),
            kept_arrays: kept_fields.enumerate().map(convert).collect::<Result<_, _>>()?,
            kept_rows: Vec::new(),
            latest_kept_size: None,
            buffered_bytes: 0,
        })
    }
}

/// Returns the bytes of the rows of `arrays`, without the rest of the buffers that they slice.
pub(super) fn measure_arrays(arrays: &[ArrayRef]) -> usize {
    arrays.iter().flat_map(|array| array.to_data().get_slice_memory_size()).sum()
}

impl RowBuffer for ArrowRows {
    type Rows = RecordBatch;

    fn push_row(&mut self, row: &[Value], kept_row: u32) -> bool {
        self.latest_kept_size.take_if(|(index, _)| *index != kept_row);
        let (_, kept_size) = self.latest_kept_size.get_or_insert_with(|| {
            let arrays = take_arrays(&self.kept_arrays, &UInt32Array::from(vec![kept_row]), None);
            (kept_row, arrays.map_or(0, |arrays| measure_arrays(&arrays)))
        });
        self.buffered_bytes += *kept_size + append_values(&mut self.builders, row);
        self.kept_rows.push(kept_row);
        self.buffered_bytes >= FULL_BUFFER_BYTES
    }

    fn take_rows(&mut self) -> Result<Option<RecordBatch>, Error> {
        if self.kept_rows.is_empty() {
            return Ok(None);
        }
        self.buffered_bytes = 0;
        let kept_rows = UInt32Array::from(mem::take(&mut self.kept_rows));
        let kept_arrays = take_arrays(&self.kept_arrays, &kept_rows, None)?;
        let arrays = self.builders.iter_mut().map(ColumnBuilder::finish).chain(kept_arrays);
        Ok(Some(RecordBatch::try_new(Arc::clone(&self.schema), arrays.collect())?))
    }
}

/// The buffered values of one column. A list has its lengths and its items.
enum ColumnBuilder {
    Bool(BooleanBuilder),
    Int(Int64Builder),
    Text(StringBuilder),
    Ints(Vec<usize>, Int64Builder),
    Texts(Vec<usize>, StringBuilder),
    TextMap(Box<MapBuilder<StringBuilder, StringBuilder>>),
    Structs(Vec<usize>, Vec<ColumnBuilder>, Fields),
}

fn append_values(builders: &mut [ColumnBuilder], values: &[Value]) -> usize {
    builders.iter_mut().zip(values).map(|(builder, value)| builder.append_value(value)).sum()
}

impl ColumnBuilder {
    fn new(column: &Column) -> ColumnBuilder {
        let create_strings = || StringBuilder::with_capacity(0, 0);
        match column.value_type {
            ColumnType::Bool => ColumnBuilder::Bool(BooleanBuilder::with_capacity(0)),
            ColumnType::Int => ColumnBuilder::Int(Int64Builder::with_capacity(0)),
            ColumnType::Text => ColumnBuilder::Text(create_strings()),
            ColumnType::Ints => ColumnBuilder::Ints(Vec::new(), Int64Builder::with_capacity(0)),
            ColumnType::Texts => ColumnBuilder::Texts(Vec::new(), create_strings()),
            ColumnType::TextMap => ColumnBuilder::TextMap(Box::new(create_map_builder())),
            ColumnType::Structs(columns) => {
                let fields = columns.iter().map(ColumnBuilder::new).collect();
                ColumnBuilder::Structs(Vec::new(), fields, create_fields(columns))
            }
        }
    }

    /// Appends `value`, and returns its estimated size in bytes.
    fn append_value(&mut self, value: &Value) -> usize {
        let mut size = size_of::<i64>();
        match (self, *value) {
            (ColumnBuilder::Bool(builder), Value::Bool(value)) => builder.append_value(value),
            (ColumnBuilder::Int(builder), Value::Int(value)) => builder.append_value(value),
            (ColumnBuilder::Text(builder), Value::Text(text)) => {
                builder.append_value(text);
                size += text.len();
            }
            (ColumnBuilder::Bool(builder), Value::Null) => builder.append_null(),
            (ColumnBuilder::Int(builder), Value::Null) => builder.append_null(),
            (ColumnBuilder::Text(builder), Value::Null) => builder.append_null(),
            (ColumnBuilder::Ints(lengths, items), Value::Ints(integers)) => {
                lengths.push(integers.len());
                items.append_slice(integers);
                size += size_of_val(integers);
            }
            (ColumnBuilder::Texts(lengths, items), Value::Texts(texts)) => {
                lengths.push(texts.len());
                texts.iter().for_each(|text| items.append_value(text));
                size += texts.iter().map(|text| text.len()).sum::<usize>();
            }
            (ColumnBuilder::TextMap(builder), Value::TextMap(entries)) => {
                for (key, text) in entries {
                    builder.keys().append_value(key);
                    builder.values().append_value(text);
                    size += key.len() + text.len();
                }
                builder.append(true).expect("each key has a value");
            }
            (ColumnBuilder::Structs(lengths, fields, _), Value::Structs(structs)) => {
                lengths.push(structs.len());
                size += structs.iter().map(|values| append_values(fields, values)).sum::<usize>();
            }
            _ => unreachable!("a value has its column's type"),
        }
        size
    }

    fn finish(&mut self) -> ArrayRef {
        let build_list = |lengths: &mut Vec<usize>, items: ArrayRef| {
            let offsets = OffsetBuffer::from_lengths(lengths.drain(..));
            Arc::new(ListArray::new(
                create_item_field(items.data_type().clone()),
                offsets,
                items,
                None,
            ))
        };
        match self {
            ColumnBuilder::Bool(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Int(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Text(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Ints(lengths, items) => build_list(lengths, Arc::new(items.finish())),
            ColumnBuilder::Texts(lengths, items) => build_list(lengths, Arc::new(items.finish())),
            ColumnBuilder::TextMap(builder) => Arc::new(builder.finish()),
            ColumnBuilder::Structs(lengths, builders, fields) => {
                let arrays = builders.iter_mut().map(ColumnBuilder::finish).collect();
                build_list(lengths, Arc::new(StructArray::new(fields.clone(), arrays, None)))
            }
        }
    }
}
