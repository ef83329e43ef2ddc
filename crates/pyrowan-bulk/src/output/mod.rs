//! Rows as Arrow, JSON lines and Parquet. Each form derives from the columns of a table.

mod arrow_rows;
mod control_characters;
mod file;
mod json_rows;
mod kept_json;
mod parquet_writer;
mod rows;

pub(crate) use self::{
    arrow_rows::{ArrowRows, build_schema},
    json_rows::{JsonLayout, JsonRows},
    parquet_writer::{EncodingQueue, ParquetWriter, adapt_schema_to_parquet},
    rows::RowBuffer,
};
pub use self::{
    control_characters::{escape_controls_in_json, is_control_character},
    file::OutputFile,
    kept_json::format_kept_values,
};
