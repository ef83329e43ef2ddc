//! The kinds of record.

use std::{fmt, str::FromStr};

use crate::{
    chunking::ChunkOptions,
    file::File,
    record::HasColumns,
    records::{
        calls, changes, chunks, comments, definitions, files, imports, matches, names,
        rows::{Rows, get_columns},
        variables,
    },
    schema::Column,
    search::Search,
};

/// What a table has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// Each function, method and class, at any depth.
    Definitions,
    /// Each name that an `import` statement lists, and each dynamic import of a literal.
    Imports,
    /// Each call.
    Calls,
    /// Each use of a name.
    Names,
    /// Each variable of a module or class, and each attribute that is set on `self`.
    Variables,
    /// Each comment.
    Comments,
    /// Each chunk of a file that is split to a maximum size.
    Chunks,
    /// Each input, whether or not it was read.
    Files,
    /// Each definition that a commit changed. Its rows come from
    /// [`Extractor::extract_changes`](crate::Extractor::extract_changes), so it is not in `ALL`.
    Changes,
    /// Each match of a pattern. Its rows need
    /// [`Extractor::from_search`](crate::Extractor::from_search), so it is not in `ALL`.
    Matches,
}

/// A name that is not that of a [`RecordKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown record kind {0:?}; use {names}",
    names = RecordKind::ALL.map(RecordKind::name).join(", ")
)]
pub struct UnknownKindError(String);

impl RecordKind {
    /// Every kind that needs only the source.
    pub const ALL: [RecordKind; 8] = [
        Self::Definitions,
        Self::Imports,
        Self::Calls,
        Self::Names,
        Self::Variables,
        Self::Comments,
        Self::Chunks,
        Self::Files,
    ];

    /// The name of the table, such as `definitions`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Definitions => "definitions",
            Self::Imports => "imports",
            Self::Calls => "calls",
            Self::Names => "names",
            Self::Variables => "variables",
            Self::Comments => "comments",
            Self::Chunks => "chunks",
            Self::Files => "files",
            Self::Changes => "changes",
            Self::Matches => "matches",
        }
    }

    /// All columns of this kind, in the default set or not.
    pub fn columns(self) -> Vec<Column> {
        match self {
            Self::Definitions => get_columns::<definitions::DefinitionRecord>(),
            Self::Imports => get_columns::<imports::ImportRecord>(),
            Self::Calls => get_columns::<calls::CallRecord>(),
            Self::Names => get_columns::<names::NameRecord>(),
            Self::Variables => get_columns::<variables::VariableRecord>(),
            Self::Comments => get_columns::<comments::CommentRecord>(),
            Self::Chunks => get_columns::<chunks::ChunkRecord>(),
            Self::Matches => get_columns::<matches::MatchRecord>(),
            Self::Files => files::FileRecord::COLUMNS.to_vec(),
            Self::Changes => changes::ChangeRecord::COLUMNS.to_vec(),
        }
    }

    /// Pushes each record of this kind in `file` to `rows`.
    pub(crate) fn extract<'a>(
        self,
        file: &'a File<'a>,
        chunk_options: &'a ChunkOptions,
        search: Option<&Search>,
        rows: &mut Rows,
    ) {
        match self {
            Self::Definitions => definitions::extract(file, rows),
            Self::Imports => imports::extract(file, rows),
            Self::Calls => calls::extract(file, rows),
            Self::Names => names::extract(file, rows),
            Self::Variables => variables::extract(file, rows),
            Self::Comments => comments::extract(file, rows),
            Self::Chunks => chunks::extract(file, chunk_options, rows),
            Self::Files => files::extract(file, rows),
            Self::Changes => {}
            Self::Matches => {
                search.into_iter().for_each(|search| matches::extract(file, search, rows))
            }
        }
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for RecordKind {
    type Err = UnknownKindError;

    fn from_str(name: &str) -> Result<RecordKind, UnknownKindError> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == name);
        kind.ok_or_else(|| UnknownKindError(name.into()))
    }
}
