//! The reasons for which an input has no source.

use std::{fmt::Display, io};

/// Why a document has no source. Names from the input are quoted and escaped in the message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not read the input.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is a FIFO, socket or device in a directory or archive.
    #[error("not a regular file")]
    NotRegular,
    /// The path cannot be written in a table.
    #[error("the path is not UTF-8")]
    PathNotUtf8,
    /// The input is a link to a directory that contains it.
    #[error("symbolic link loop")]
    LinkLoop,
    /// The input is larger than this limit, in bytes.
    #[error("larger than the limit of {0} bytes")]
    TooLarge(usize),
    /// The suffix names an archive, compression or table format that has no reader.
    #[error("unsupported format; unpack it, or convert it to Parquet or JSONL")]
    UnsupportedFormat,
    /// The name implies no format, and the contents could be Python or a dataset.
    #[error("it looks like JSON rather than Python; name its format with --input-format")]
    AmbiguousFormat,
    /// The input violates its format.
    #[error("cannot read the {subject}: {cause}")]
    Malformed {
        /// What was lost, such as `archive`, `notebook` or `row`.
        subject: &'static str,
        /// The message of the format's decoder.
        cause: String,
    },
    /// A dataset or row lacks the text column.
    #[error("no column {column:?}: the columns are {found:?}")]
    NoTextColumn {
        /// The text column.
        column: String,
        /// The columns that exist.
        found: Vec<String>,
    },
    /// The text column holds another type.
    #[error("the column {0:?} does not hold text")]
    NotText(String),
    /// The text column or a kept column cannot be decoded without loss.
    #[error("cannot read the column {column:?}: {cause}")]
    UnreadableColumn {
        /// The column's name.
        column: String,
        /// What is unsupported in it.
        cause: String,
    },
    /// Skipped: the row's text is null.
    #[error("the text is null")]
    Null,
    /// Skipped: a notebook, cell or code block in another language.
    #[error("the language is {0:?}, not Python")]
    Language(String),
    /// Skipped: a code block of Markdown with neither a language nor a `>>>` prompt.
    #[error("the code block names no language")]
    NoLanguage,
    /// Skipped: a cell whose magic, such as `%%bash`, does not run it as Python.
    #[error("the cell magic {0:?} does not hold Python")]
    CellMagic(String),
    /// Skipped: a file, directory or member that the options do not select.
    #[error(transparent)]
    Unselected(#[from] SkipReason),
    /// Skipped: a directory, archive, notebook or dataset that yields no other document.
    #[error("holds no Python source, or only what is excluded")]
    Empty,
}

/// Why a path in a directory or archive is not read. Each message says how to have it read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    /// A rule of git or of an `.ignore` file matches it.
    #[error("ignored by .gitignore or another ignore file; --no-ignore reads it")]
    Ignored,
    /// It is a virtual environment, or a cache that holds copies of code.
    #[error("a virtual environment or cache; --no-ignore reads it")]
    Environment,
    /// It is a link to a directory.
    #[error("a link to a directory; --follow-links reads it")]
    LinkToDirectory,
    /// It is a link to a file outside the input directory.
    #[error("a link to a file outside the input; --follow-links reads it")]
    LinkOutside,
    /// It is a directory that an earlier link also leads to.
    #[error("the directory was already read through another link")]
    AlreadyRead,
    /// It is a link in an archive or a revision, to this path.
    #[error("a link to {0:?}, which holds no source of its own")]
    StoredLink(String),
    /// It is a submodule in a revision.
    #[error("a submodule, whose files are in another repository; name its path to read them")]
    Submodule,
    /// It is one of the oldest commits of a shallow clone.
    #[error("the clone is shallow and lacks this commit's parent; git fetch --unshallow gets it")]
    ShallowBoundary,
    /// It is an archive or dataset within an archive.
    #[error("an archive or dataset inside an archive; unpack the outer one to read it")]
    Nested,
    /// It is not Python source. The include glob in this variant selects it.
    #[error("not Python source; --include '{}' reads it", .0.escape_debug())]
    OtherFormat(String),
}

impl ReadError {
    /// Whether the document was skipped by design, and nothing failed.
    pub fn is_skip(&self) -> bool {
        use ReadError::{CellMagic, Empty, Language, NoLanguage, Null, Unselected};
        matches!(self, Null | Language(_) | NoLanguage | CellMagic(_) | Unselected(_) | Empty)
    }

    pub(crate) fn from_malformed(subject: &'static str, cause: impl Display) -> ReadError {
        ReadError::Malformed { subject, cause: cause.to_string() }
    }

    pub(crate) fn from_unreadable_column(column: &str, cause: impl Display) -> ReadError {
        ReadError::UnreadableColumn { column: column.to_owned(), cause: cause.to_string() }
    }
}
