//! A first pass over every dataset, which fixes the schema of the kept columns before any row is
//! written. A dataset that cannot be read is disregarded here, and reported by the run.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use arrow_schema::{DataType, Field, Schema};

use super::{
    csv::CsvRows,
    ipc,
    json_rows::JsonRows,
    kept::{JsonType, KeptColumns, describe_type, join_fields, normalize_type, parse_partition},
    parquet::ParquetFile,
};
use crate::{
    error::Error,
    format::InputFormat,
    input::source::{Entry, InputFile},
    options::{Options, Passthrough},
    read_error::ReadError,
};

/// Every row has a value for every kept column, so rows with distinct keys would otherwise make a
/// table of quadratic size.
const MAX_KEPT_COLUMNS: usize = 1000;

/// Returns the columns that `options` keeps from the datasets among `entries`.
pub(crate) fn infer_kept_columns(
    entries: impl Iterator<Item = Entry>,
    options: &Options,
) -> Result<KeptColumns, Error> {
    let mut inference = SchemaInference { options, columns: Vec::new(), indices: HashMap::new() };
    if !options.has_dataset_option() {
        return inference.finish();
    }
    let (mut has_dataset, mut has_failure) = (false, false);
    for entry in entries {
        match entry {
            Entry::Unread(document) => {
                has_failure |= document.content.is_err_and(|error| !error.is_skip())
            }
            Entry::File(file) if !file.format.is_dataset() => {}
            _ if !options.keeps_any_column() => return inference.finish(),
            Entry::Table(table) => {
                has_dataset = true;
                inference.add_schema(&table.location.path, &table.schema)?;
            }
            Entry::File(file) => {
                has_dataset = true;
                has_failure |= !inference.add_file(&file)?;
            }
        }
        options.check_cancelled()?;
    }
    // The input that cannot be read may be the one with the column, and its error says more.
    match &options.passthrough {
        _ if has_failure && inference.columns.is_empty() => {}
        _ if !has_dataset => return Err(Error::NoDataset),
        Passthrough::Columns(names)
            if let Some(name) =
                names.iter().find(|name| !inference.indices.contains_key(*name)) =>
        {
            return Err(Error::UnknownColumn(name.clone()));
        }
        _ => {}
    }
    inference.finish()
}

struct SchemaInference<'o> {
    options: &'o Options,
    columns: Vec<InferredColumn>,
    indices: HashMap<String, usize>,
}

struct InferredColumn {
    /// The column's name, and its type in the datasets that have a schema.
    field: Field,
    /// Its type in the JSON datasets.
    json_type: JsonType,
    /// The last dataset that widened `json_type`.
    json_path: Arc<str>,
}

impl SchemaInference<'_> {
    /// Adds the columns of `file`, and returns whether it could be opened.
    fn add_file(&mut self, file: &InputFile) -> Result<bool, Error> {
        let (options, path) = (self.options, &file.location.path);
        // This copies a stream to a temporary file, since the run reads it again.
        let schema =
            file.contents.open_file().map_err(ReadError::from).and_then(|_| match file.format {
                InputFormat::Parquet => {
                    Ok(Some(Arc::clone(ParquetFile::open(file, options)?.metadata.schema())))
                }
                InputFormat::Arrow => Ok(Some(ipc::open_reader(file, options)?.schema())),
                InputFormat::Csv | InputFormat::Tsv => {
                    let fields = CsvRows::open(file, options)?
                        .header
                        .into_iter()
                        .map(|name| Field::new(name, DataType::Utf8, true));
                    Ok(Some(Arc::new(Schema::new(fields.collect::<Vec<_>>()))))
                }
                _ => Ok(None),
            });
        let partition =
            parse_partition(&file.location, options).into_iter().map(|column| column.name);
        match schema {
            Ok(Some(schema)) => {
                self.add_schema(path, &schema)?;
                for name in partition.filter(|name| schema.fields().find(name).is_none()) {
                    self.add_field(path, &Field::new(name, DataType::Utf8, true))?;
                }
            }
            Ok(None) => {
                self.add_json_rows(file)?;
                for name in partition {
                    self.add_json_type(path, &name, JsonType::String)?;
                }
            }
            Err(ReadError::UnreadableColumn { column, cause }) if options.keeps_column(&column) => {
                return Err(Error::InexactColumn { column, cause });
            }
            Err(_) => return Ok(false),
        }
        Ok(true)
    }

    fn add_schema(&mut self, path: &str, schema: &Schema) -> Result<(), Error> {
        let mut names = HashSet::new();
        for field in schema.fields().iter().filter(|field| self.options.keeps_column(field.name()))
        {
            if !names.insert(field.name()) {
                return Err(Error::from_inexact_column(
                    field.name(),
                    format_args!("{path:?} has two columns of this name"),
                ));
            }
            self.add_field(path, field)?;
        }
        Ok(())
    }

    fn add_field(&mut self, path: &str, field: &Field) -> Result<(), Error> {
        let field = field.clone().with_data_type(normalize_type(field.data_type()));
        let known = &mut self.get_or_add_column(field.name())?.field;
        *known = join_fields(known, &field).ok_or_else(|| report_conflict(known, &field, path))?;
        Ok(())
    }

    fn add_json_rows(&mut self, file: &InputFile) -> Result<(), Error> {
        let options = self.options;
        for row in JsonRows::open(file, options).into_iter().flatten().flatten() {
            let Ok(object) = row.parse() else { continue };
            for (name, value) in object.0.iter().filter(|(name, _)| options.keeps_column(&name.0)) {
                self.add_json_type(&file.location.path, &name.0, JsonType::from_value(value))?;
            }
        }
        Ok(())
    }

    fn add_json_type(
        &mut self,
        path: &Arc<str>,
        name: &str,
        json_type: JsonType,
    ) -> Result<(), Error> {
        let column = self.get_or_add_column(name)?;
        let joined = column.json_type.join(json_type);
        if joined != column.json_type {
            (column.json_type, column.json_path) = (joined, Arc::clone(path));
        }
        Ok(())
    }

    fn get_or_add_column(&mut self, name: &str) -> Result<&mut InferredColumn, Error> {
        let index = match self.indices.get(name) {
            Some(&index) => index,
            None if self.columns.len() == MAX_KEPT_COLUMNS => {
                return Err(Error::TooManyColumns(MAX_KEPT_COLUMNS));
            }
            None => {
                let (field, json_type) = (JsonType::Null.create_field(name), JsonType::Null);
                self.indices.insert(name.to_owned(), self.columns.len());
                self.columns.push(InferredColumn { field, json_type, json_path: Arc::default() });
                self.columns.len() - 1
            }
        };
        Ok(&mut self.columns[index])
    }

    fn finish(mut self) -> Result<KeptColumns, Error> {
        if let Passthrough::Columns(names) = &self.options.passthrough {
            self.columns.sort_by_cached_key(|column| {
                names.iter().position(|name| name == column.field.name())
            });
        }
        let join_column = |InferredColumn { field, json_type, json_path }: InferredColumn| {
            let json_field = json_type.create_field(field.name());
            let would_round = json_type == JsonType::Integer && field.data_type().is_floating();
            let joined = join_fields(&field, &json_field).filter(|_| !would_round);
            Ok((joined.ok_or_else(|| report_conflict(&field, &json_field, &json_path))?, json_type))
        };
        let (fields, json_types) =
            self.columns.into_iter().map(join_column).collect::<Result<_, Error>>()?;
        Ok(KeptColumns::new(fields, json_types))
    }
}

/// `found` is from the dataset at `path`.
fn report_conflict(known: &Field, found: &Field, path: &str) -> Error {
    Error::ColumnTypes {
        column: known.name().clone(),
        path: path.to_owned(),
        found: describe_type(found),
        expected: describe_type(known),
    }
}
