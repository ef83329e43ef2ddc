//! The public API of a package, and its changes between two releases.

use std::{num::NonZeroUsize, path::PathBuf};

use pyo3::prelude::*;
use pyrowan::{Parser, Target};
use pyrowan_bindings::records::{Notice, read_release};
use pyrowan_bulk::{Options, Release};

use super::errors::{check_signals, convert_records_error};
use crate::exceptions::{ExtractWarning, to_value_error};

/// The arguments `python`, `exclude`, `no_ignore` and `threads` of `pyrowan.api`.
#[derive(FromPyObject)]
pub(crate) struct ApiOptions(String, Vec<String>, bool, Option<NonZeroUsize>);

/// The fields of `pyrowan.ApiEntry`.
type EntryFields = (String, &'static str, Option<String>, Option<String>);
/// The fields of `pyrowan.ApiChange`.
type ChangeFields = (String, &'static str, bool, String);

/// Return the fields of each `ApiEntry` of the package at `path`.
#[pyfunction]
pub(crate) fn list_api(
    py: Python<'_>,
    path: PathBuf,
    options: ApiOptions,
) -> PyResult<Vec<EntryFields>> {
    let release = read_package(py, path, &options)?;
    let entries = py.detach(|| release.list_api()).into_iter();
    Ok(entries
        .map(|entry| (entry.name, entry.kind.as_str(), entry.signature, entry.target))
        .collect())
}

/// Return the fields of each `ApiChange` between the packages at two paths.
#[pyfunction]
pub(crate) fn compare_api(
    py: Python<'_>,
    old_path: PathBuf,
    new_path: PathBuf,
    options: ApiOptions,
) -> PyResult<Vec<ChangeFields>> {
    let (old, new) = (read_package(py, old_path, &options)?, read_package(py, new_path, &options)?);
    let changes = py.detach(|| old.compare_api(new)).into_iter();
    Ok(changes
        .map(|change| (change.name, change.change.as_str(), change.is_breaking, change.message))
        .collect())
}

fn read_package(py: Python<'_>, path: PathBuf, options: &ApiOptions) -> PyResult<Release> {
    let &ApiOptions(ref python, ref exclude, no_ignore, threads) = options;
    let parser = Parser::new().python(python.parse::<Target>().map_err(to_value_error)?);
    let options = Options { exclude: exclude.clone(), no_ignore, threads, ..Options::default() };
    let release = py.detach(|| read_release(path, options, parser, &check_signals));
    let release = release.map_err(convert_records_error)?;
    let broken_notice =
        release.diagnostics.iter().map(Notice::from).find(|notice| notice.status == "broken");
    if let Some(Notice { path, message, .. }) = broken_notice {
        let message = format!("{path:?} has a syntax error, so names may be missing: {message}");
        py.import("warnings")?
            .call_method1("warn", (message, py.get_type::<ExtractWarning>(), 2))?;
    }
    Ok(release)
}
