//! Bulk extraction.

mod api;
mod capsules;
mod errors;
mod extract;
mod rows;
mod table;

pub(crate) use self::{
    api::{compare_api, list_api},
    extract::{extract_changes, extract_tables, wait_for_cancelled_extractions},
    table::{RecordTable, RowBatches},
};
