//! The options of an extraction as plain data, for a binding to fill or to deserialize.

use std::{fmt::Display, num::NonZeroUsize, str::FromStr};

use pyrowan::MAX_SOURCE_LEN;
use pyrowan_bulk::{Options, Passthrough};

use super::{error::RecordsError, request::Request};

/// The options of `pyrowan extract`. One that is `None`, empty or `false` has its default.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ExtractOptions {
    /// The kinds of record. The default is `definitions`.
    pub records: Option<Vec<String>>,
    /// `--columns`.
    pub columns: Vec<String>,
    /// `--python`.
    pub python: Option<String>,
    /// `--chunk-size`.
    pub chunk_size: Option<NonZeroUsize>,
    /// `--chunk-overlap`.
    pub chunk_overlap: usize,
    /// `--include`.
    pub include: Vec<String>,
    /// `--exclude`.
    pub exclude: Vec<String>,
    /// `--no-ignore`.
    pub no_ignore: bool,
    /// `--follow-links`.
    pub follow_links: bool,
    /// `--max-size`, in bytes.
    pub max_size: Option<usize>,
    /// `--text-column`.
    pub text_column: Option<String>,
    /// `--text-format`.
    pub text_format: Option<String>,
    /// `--project-column`.
    pub project_column: Option<String>,
    /// `--path-column`.
    pub path_column: Option<String>,
    /// `--input-format`.
    pub input_format: Option<String>,
    /// `--rev`.
    pub rev: Option<String>,
    /// `--keep`.
    pub keep: Vec<String>,
    /// Whether to keep every column of a dataset, in place of those in `keep`.
    pub keep_all: bool,
    /// `--threads`.
    pub threads: Option<NonZeroUsize>,
}

impl ExtractOptions {
    /// Checks the options, and converts them.
    ///
    /// # Errors
    /// [`RecordsError::InvalidOption`] for an unknown name or an invalid value.
    pub fn into_request(self) -> Result<Request, RecordsError> {
        let input_options = Options {
            include: self.include,
            exclude: self.exclude,
            no_ignore: self.no_ignore,
            follow_links: self.follow_links,
            max_size: self.max_size.map_or(MAX_SOURCE_LEN, |size| size.min(MAX_SOURCE_LEN)),
            text_column: self.text_column,
            text_format: parse_name(self.text_format)?.unwrap_or_default(),
            input_format: parse_name(self.input_format)?,
            project_column: self.project_column,
            path_column: self.path_column,
            revision: self.rev,
            passthrough: if self.keep_all {
                Passthrough::All
            } else {
                Passthrough::Columns(self.keep)
            },
            threads: self.threads,
            ..Options::default()
        };
        let kinds = self.records.unwrap_or_else(|| vec!["definitions".to_owned()]);
        let python = self.python.as_deref().unwrap_or("auto");
        Request::new(&kinds, &self.columns, self.chunk_size, python, input_options)?
            .with_chunk_overlap(self.chunk_overlap)
    }
}

fn parse_name<T: FromStr<Err: Display>>(name: Option<String>) -> Result<Option<T>, RecordsError> {
    let value = name.as_deref().map(T::from_str).transpose();
    value.map_err(|error| RecordsError::InvalidOption(error.to_string()))
}
