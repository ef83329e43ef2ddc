//! Converts the arguments of `pyrowan.extract`, and starts the extraction.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use pyrowan_bindings::records::{self, InputList, Request};
use pyrowan_bulk::Options;

use super::{
    capsules::open_table,
    errors::{check_signals, convert_records_error},
    table::RecordTable,
};
use crate::grammar::Grammar;

/// The keyword arguments of `pyrowan.extract`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ExtractOptions {
    records: Vec<String>,
    columns: Vec<String>,
    chunk_size: Option<NonZeroUsize>,
    chunk_overlap: usize,
    chunk_measure: Option<Py<PyAny>>,
    grammar: Option<Py<Grammar>>,
    python: String,
    include: Vec<String>,
    exclude: Vec<String>,
    no_ignore: bool,
    follow_links: bool,
    max_size: Option<usize>,
    input_format: Option<String>,
    rev: Option<String>,
    text_column: String,
    text_format: String,
    project_column: Option<String>,
    path_column: Option<String>,
    /// `None` keeps every column.
    keep: Option<Vec<String>>,
    threads: Option<NonZeroUsize>,
    memory_limit: Option<usize>,
}

/// An input that is not a table: a `pyrowan.Source` or a path.
#[derive(FromPyObject)]
enum NonTableInput {
    #[pyo3(transparent)]
    Path(PathBuf),
    Text(String, String),
    Bytes(PyBackedBytes, String),
}

/// The arguments of `pyrowan.changes`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct ChangesOptions {
    repository: PathBuf,
    range: String,
    columns: Vec<String>,
    python: String,
    include: Vec<String>,
    exclude: Vec<String>,
    threads: Option<NonZeroUsize>,
}

/// Extract the table of changes that `options` describes.
#[pyfunction]
pub(crate) fn extract_changes(py: Python<'_>, options: ChangesOptions) -> PyResult<RecordTable> {
    let ChangesOptions { repository, range, columns, python, include, exclude, threads } = options;
    let options = Options { include, exclude, threads, ..Options::default() };
    let request = Request::from_history(repository, range, &columns, &python, options)
        .map_err(convert_records_error)?;
    let inputs = InputList::new(&request);
    let tables = py.detach(|| records::extract(request, inputs, &check_signals));
    Ok(RecordTable(tables.map_err(convert_records_error)?.remove(0)))
}

/// Extract the tables of `options` from `inputs`, whose length is `input_count` if known.
#[pyfunction]
pub(crate) fn extract_tables(
    inputs: &Bound<'_, PyAny>,
    input_count: Option<usize>,
    options: ExtractOptions,
) -> PyResult<Vec<RecordTable>> {
    let (py, request) = (inputs.py(), build_request(options)?);
    let mut input_list = InputList::new(&request);
    for (ordinal, input) in (1..).zip(inputs.try_iter()?) {
        let input = input?;
        let Some(reader) = open_table(&input, request.options())? else {
            match input.extract()? {
                NonTableInput::Text(text, name) => input_list.push_text(name, text),
                NonTableInput::Bytes(bytes, name) => input_list.push_bytes(name, bytes.to_vec()),
                NonTableInput::Path(path) => input_list.push_path(path),
            }
            continue;
        };
        input_list.push_table(reader);
        if input_count != Some(ordinal) {
            py.detach(|| input_list.buffer_last_table(&check_signals))
                .map_err(convert_records_error)?;
        }
    }
    let tables = py.detach(|| records::extract(request, input_list, &check_signals));
    Ok(tables.map_err(convert_records_error)?.into_iter().map(RecordTable).collect())
}

/// Wait for the threads of interrupted extractions, which must not outlive the interpreter.
#[pyfunction]
pub(crate) fn wait_for_cancelled_extractions(py: Python<'_>) {
    py.detach(|| records::wait_for_cancelled_extractions(Duration::from_secs(10)));
}

fn build_request(options: ExtractOptions) -> PyResult<Request> {
    let shared_options = records::ExtractOptions {
        records: Some(options.records),
        columns: options.columns,
        python: Some(options.python),
        chunk_size: options.chunk_size,
        chunk_overlap: options.chunk_overlap,
        include: options.include,
        exclude: options.exclude,
        no_ignore: options.no_ignore,
        follow_links: options.follow_links,
        max_size: options.max_size,
        text_column: Some(options.text_column).filter(|name| name != Options::DEFAULT_TEXT_COLUMN),
        text_format: Some(options.text_format),
        project_column: options.project_column,
        path_column: options.path_column,
        input_format: options.input_format,
        rev: options.rev,
        keep_all: options.keep.is_none(),
        keep: options.keep.unwrap_or_default(),
        threads: options.threads,
    };
    let mut request = shared_options.into_request().map_err(convert_records_error)?;
    if let Some(grammar) = options.grammar {
        request = request.with_grammar(&grammar.get().grammar).map_err(convert_records_error)?;
    }
    if let Some(measure) = options.chunk_measure {
        request = request.with_chunk_measure(move |text| {
            let size = Python::try_attach(|py| measure.call1(py, (text,))?.extract(py));
            Ok(size.ok_or("the interpreter is shutting down")??)
        });
    }
    let memory_limit = options.memory_limit.unwrap_or(Request::DEFAULT_MEMORY_LIMIT);
    Ok(request.with_memory_limit(memory_limit))
}
