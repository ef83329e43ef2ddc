//! The errors that end a run. A bad input does not: it becomes a document with a `ReadError`.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// Why a corpus could not be opened or run, or its tables written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An include or exclude glob is malformed.
    #[error(transparent)]
    Glob(#[from] ignore::Error),
    /// A name is not that of a [`TextFormat`](crate::TextFormat).
    #[error("unknown text format {0:?}; use python or markdown")]
    UnknownTextFormat(String),
    /// A repository, a revision, or a path within a revision could not be found.
    #[error("cannot read {path:?} from git: {cause}")]
    Git {
        /// The path as given.
        path: PathBuf,
        /// What was not found.
        cause: String,
    },
    /// A text column or a kept column was requested, and no input is a dataset.
    #[error(
        "a text column, a text format or kept columns were given, but no input is a dataset; name the format of \
         a stream or a file with --input-format, or select a directory's files with --include"
    )]
    NoDataset,
    /// The inputs yielded nothing to extract from, so no table was saved.
    #[error("no input found: the paths hold no Python source that is selected")]
    NoInput,
    /// The input of a release has this many projects.
    #[error("the input holds {0} archives or projects; name one of them")]
    SeveralProjects(usize),
    /// No dataset has a column that is to be kept.
    #[error("no dataset has a column {0:?}")]
    UnknownColumn(String),
    /// The datasets have more columns to keep than the limit.
    #[error("the datasets have over {0} columns; name the columns to keep with --keep")]
    TooManyColumns(usize),
    /// No type holds the values that different datasets have in one column.
    #[error("the column {column:?} is {found} in {path:?}, but {expected} in other datasets")]
    ColumnTypes {
        /// The column's name.
        column: String,
        /// The dataset that disagrees.
        path: String,
        /// The column's type in that dataset.
        found: String,
        /// The column's type in the datasets before it.
        expected: String,
    },
    /// A value of a kept column would change on its way to the output.
    #[error("cannot copy the column {column:?} exactly: {cause}")]
    InexactColumn {
        /// The column's name.
        column: String,
        /// The type or value that cannot be represented.
        cause: String,
    },
    /// Arrow rejected a batch of rows.
    #[error("cannot build a batch of rows: {0}")]
    Arrow(#[from] arrow_schema::ArrowError),
    /// The system could not start the worker threads.
    #[error("cannot start threads: {0}")]
    Threads(#[source] io::Error),
    /// The output could not be created or written.
    #[error("cannot write the output: {0}")]
    Write(#[from] io::Error),
    /// The output's extension names no format.
    #[error(
        "{0:?} names no format; end it in .jsonl, .jsonl.gz or .parquet, or in / for a directory"
    )]
    UnknownFormat(PathBuf),
    /// The output's extension names another format than the requested one.
    #[error("the extension of {path:?} names another format than the requested {requested}")]
    FormatConflict {
        /// The output path.
        path: PathBuf,
        /// The name of the requested format.
        requested: &'static str,
    },
    /// Several tables were to be written to one Parquet file.
    #[error("a Parquet file holds one kind of record; write several kinds to a directory")]
    SeveralKinds,
    /// The output would replace an input.
    #[error("{0:?} is both an input and the output")]
    OutputIsInput(PathBuf),
    /// The output would replace a file that is not a table.
    #[error("{0:?} is or links to an existing file that is not a table, so it is not replaced")]
    OutputIsNotTable(PathBuf),
    /// [`Options::cancel`](crate::Options::cancel) was set.
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    pub(crate) fn from_git(path: &Path, cause: impl Display) -> Error {
        Error::Git { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn from_inexact_column(column: &str, cause: impl Display) -> Error {
        Error::InexactColumn { column: column.to_owned(), cause: cause.to_string() }
    }
}
