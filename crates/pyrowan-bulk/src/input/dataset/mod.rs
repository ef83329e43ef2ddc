//! Tables with a column of source.

mod arrow;
mod csv;
mod inference;
mod ipc;
mod json;
mod json_rows;
pub(crate) mod kept;
mod parquet;
mod rows;
mod text_stream;

use self::{arrow::ArrowDataset, rows::Dataset};
pub(crate) use self::{inference::infer_kept_columns, kept::KeptColumns};
use super::{
    source::{InputFile, InputTable},
    task::LoadTasks,
};
use crate::{format::InputFormat, lock::lock, options::Options, read_error::ReadError};

pub(super) fn list_file_tasks<'c>(
    file: &InputFile,
    columns: &'c KeptColumns,
    options: &'c Options,
) -> Result<LoadTasks<'c>, ReadError> {
    let dataset = Dataset::new(file.location.clone(), columns, options);
    match file.format {
        InputFormat::Parquet => parquet::list_tasks(file, dataset),
        InputFormat::Arrow => {
            let reader = ipc::open_reader(file, options)?;
            Ok(ArrowDataset::new(dataset, &reader.schema())?.list_stream_tasks(reader))
        }
        InputFormat::Csv | InputFormat::Tsv => csv::list_tasks(file, dataset),
        _ => json::list_tasks(file, dataset),
    }
}

pub(super) fn list_table_tasks<'c>(
    table: &InputTable,
    columns: &'c KeptColumns,
    options: &'c Options,
) -> Result<LoadTasks<'c>, ReadError> {
    let reader = lock(&table.reader).take();
    let reader = reader.ok_or_else(|| ReadError::from_malformed("table", "it was already read"))?;
    let dataset = Dataset::new(table.location.clone(), columns, options);
    Ok(ArrowDataset::new(dataset, &table.schema)?.list_stream_tasks(reader))
}
