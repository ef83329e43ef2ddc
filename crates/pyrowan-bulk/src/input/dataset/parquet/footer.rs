//! A Parquet file's metadata, reduced to the columns that a run reads.
//!
//! The `parquet` crate converts the type of every column before it projects any, so one unread
//! column of an unknown or deeply nested type would lose the whole file.

use std::{fs::File, sync::Arc};

use arrow_schema::{Field, Schema};
use base64::prelude::{BASE64_STANDARD, Engine};
use flatbuffers::VerifierOptions;
use parquet::{
    arrow::{
        ARROW_SCHEMA_META_KEY,
        arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions},
        encode_arrow_schema,
    },
    basic::{ConvertedType, LogicalType, Type as PhysicalType},
    errors::ParquetError,
    file::metadata::{
        FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData,
    },
    schema::types::{SchemaDescriptor, Type, TypePtr},
};

use super::int96::choose_int96_units;
use crate::{
    input::{panic_guard::catch_panic, source::InputFile},
    options::Options,
    read_error::ReadError,
};

/// The crate decodes and drops a schema recursively. Only the pages that it touches are committed.
const FOOTER_STACK_SIZE: usize = 256 << 20;
/// The limit on the nesting of a column that is read, in levels of Parquet's schema.
const MAX_COLUMN_DEPTH: usize = 50;
/// The limit on the nesting of the embedded Arrow schema, in tables of FlatBuffers.
const MAX_HINT_DEPTH: usize = 10_000;

pub(crate) struct ParquetFile {
    pub(super) file: Arc<File>,
    /// It has only the text column and the kept columns.
    pub(crate) metadata: ArrowReaderMetadata,
    /// Whether the text column has strings, and is decoded as binary so that one value that is not
    /// UTF-8 loses no other row.
    pub(super) reads_string_as_binary: bool,
}

impl ParquetFile {
    pub(crate) fn open(file: &InputFile, options: &Options) -> Result<ParquetFile, ReadError> {
        let file = file.get_uncompressed_contents(options)?.open_file()?;
        let read = || stacker::grow(FOOTER_STACK_SIZE, || read_footer(file, options));
        catch_panic(read).map_err(to_dataset_error).flatten()
    }
}

fn read_footer(file: Arc<File>, options: &Options) -> Result<ParquetFile, ReadError> {
    let whole = ParquetMetaDataReader::new().parse_and_finish(&*file).map_err(to_dataset_error)?;
    let schema = whole.file_metadata().schema_descr();
    let all_roots = schema.root_schema().get_fields();
    if !all_roots.iter().any(|root| options.is_text_root(root.name())) {
        let found = all_roots.iter().map(|root| root.name().to_owned()).collect();
        return Err(ReadError::NoTextColumn {
            column: options.get_text_column().to_owned(),
            found,
        });
    }
    let is_read =
        |root: &Type| options.is_text_root(root.name()) || options.keeps_column(root.name());
    let leaf_indices: Vec<usize> =
        (0..schema.num_columns()).filter(|&index| is_read(schema.get_column_root(index))).collect();
    leaf_indices.iter().try_for_each(|&index| check_leaf(schema, index))?;

    let mut roots: Vec<TypePtr> = all_roots.iter().filter(|root| is_read(root)).cloned().collect();
    let mut hints = read_type_hints(whole.file_metadata(), &roots)?;
    let string_index =
        roots.iter().position(|root| !options.keeps_column(root.name()) && is_string(root));
    if let Some(index) = string_index {
        let root = Type::primitive_type_builder(roots[index].name(), PhysicalType::BYTE_ARRAY)
            .with_repetition(roots[index].get_basic_info().repetition());
        roots[index] = Arc::new(root.build().map_err(to_dataset_error)?);
        if let Some(hints) = &mut hints {
            hints[index].set_data_type(arrow_schema::DataType::Binary);
        }
    }
    let projected =
        project_metadata(&whole, roots, &leaf_indices, hints).map_err(to_dataset_error)?;
    let metadata = ArrowReaderMetadata::try_new(Arc::new(projected), ArrowReaderOptions::new());
    let metadata = choose_int96_units(&file, metadata.map_err(to_dataset_error)?)?;
    Ok(ParquetFile { file, metadata, reads_string_as_binary: string_index.is_some() })
}

fn is_string(root: &Type) -> bool {
    let information = root.get_basic_info();
    root.is_primitive()
        && (matches!(information.converted_type(), ConvertedType::UTF8 | ConvertedType::JSON)
            || matches!(information.logical_type_ref(), Some(LogicalType::String)))
}

fn check_leaf(schema: &SchemaDescriptor, leaf_index: usize) -> Result<(), ReadError> {
    let (leaf, name) = (schema.column(leaf_index), schema.get_column_root(leaf_index).name());
    if leaf.path().parts().len() > MAX_COLUMN_DEPTH {
        Err(ReadError::from_unreadable_column(
            name,
            format_args!("it is nested over {MAX_COLUMN_DEPTH} levels deep"),
        ))
    } else if leaf.converted_type() == ConvertedType::INTERVAL {
        Err(ReadError::from_unreadable_column(
            name,
            "Parquet's interval type is not supported; cast it to a string",
        ))
    } else {
        Ok(())
    }
}

/// Returns the fields that the embedded Arrow schema has for `roots`. It holds the types that
/// Parquet lacks, such as durations and time zones.
fn read_type_hints(
    metadata: &FileMetaData,
    roots: &[TypePtr],
) -> Result<Option<Vec<Field>>, ReadError> {
    let entry = metadata
        .key_value_metadata()
        .into_iter()
        .flatten()
        .find(|entry| entry.key == ARROW_SCHEMA_META_KEY);
    let Some(encoded) = entry.and_then(|entry| entry.value.as_ref()) else { return Ok(None) };
    let bytes = BASE64_STANDARD.decode(encoded).map_err(to_dataset_error)?;
    // The message follows a continuation marker and its length.
    let message = bytes.get(8..).filter(|_| bytes.starts_with(&[0xff; 4])).unwrap_or(&bytes);
    let verifier_options =
        VerifierOptions { max_depth: MAX_HINT_DEPTH, ..VerifierOptions::default() };
    let message = arrow_ipc::root_as_message_with_opts(&verifier_options, message)
        .map_err(to_dataset_error)?;
    let Some(fields) = message.header_as_schema().and_then(|schema| schema.fields()) else {
        return Ok(None);
    };
    let convert = |root: &TypePtr| {
        let field = fields.iter().find(|field| field.name() == Some(root.name()))?;
        // The only public conversion of one field panics on a type that it does not know.
        let unsupported =
            |_| ReadError::from_unreadable_column(root.name(), "its Arrow type is not supported");
        Some(catch_panic(|| Field::from(field)).map_err(unsupported))
    };
    roots.iter().map(convert).collect::<Option<Result<_, _>>>().transpose()
}

/// Returns `whole` with only the columns `roots`, whose leaves are at `leaf_indices`.
fn project_metadata(
    whole: &ParquetMetaData,
    roots: Vec<TypePtr>,
    leaf_indices: &[usize],
    hints: Option<Vec<Field>>,
) -> Result<ParquetMetaData, ParquetError> {
    let root = Type::group_type_builder("schema").with_fields(roots).build()?;
    let schema = Arc::new(SchemaDescriptor::new(Arc::new(root)));
    let project_group = |group: &RowGroupMetaData| {
        RowGroupMetaData::builder(Arc::clone(&schema))
            .set_num_rows(group.num_rows())
            .set_column_metadata(
                leaf_indices.iter().map(|&index| group.column(index).clone()).collect(),
            )
            .build()
    };
    let groups = whole.row_groups().iter().map(project_group).collect::<Result<_, _>>()?;
    let key_values = hints.map(|fields| {
        vec![KeyValue::new(
            ARROW_SCHEMA_META_KEY.to_owned(),
            encode_arrow_schema(&Schema::new(fields)),
        )]
    });
    let original = whole.file_metadata();
    let created_by = original.created_by().map(String::from);
    let file = FileMetaData::new(
        original.version(),
        original.num_rows(),
        created_by,
        key_values,
        schema,
        None,
    );
    Ok(ParquetMetaData::new(file, groups))
}

fn to_dataset_error(cause: impl std::fmt::Display) -> ReadError {
    ReadError::from_malformed("dataset", cause)
}
