//! The selection of tables and columns, and the extraction of their rows from a parsed file.

use std::{num::NonZeroUsize, sync::Arc};

use bumpalo::Bump;

use crate::{
    analysis::text::SourceText,
    chunking::ChunkOptions,
    file::File,
    kind::RecordKind,
    records::{files, rows::Rows},
    schema::Value,
    search::Search,
    source::{ReadStatus, SourceFile, SourceLocation},
    table::{Table, find_column},
};

/// Produces the rows of some tables. One extractor serves any number of files and threads.
#[derive(Clone, Debug)]
pub struct Extractor {
    tables: Vec<Table>,
    chunk_options: ChunkOptions,
    search: Option<Arc<Search>>,
}

/// A column name that none of the selected kinds has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no column {name:?}; {known_columns}")]
pub struct UnknownColumnError {
    name: String,
    known_columns: String,
}

/// A chunk overlap that leaves no room for new text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the chunk overlap, {overlap}, must be less than the chunk size, {size}")]
pub struct ChunkOverlapError {
    overlap: usize,
    size: NonZeroUsize,
}

/// What the selected columns need to know about the other files of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectRequirement {
    /// Nothing.
    None,
    /// Their paths, for the targets of imports.
    Paths,
    /// A [`ModuleSummary`](pyrowan_project::ModuleSummary) of each, for the targets of names.
    Summaries,
}

impl Extractor {
    /// The maximum number of characters in a chunk, unless [`Extractor::chunk_size`] is called.
    pub const DEFAULT_CHUNK_SIZE: NonZeroUsize = NonZeroUsize::new(2000).unwrap();

    /// Creates an extractor with one table for each distinct kind in `kinds`, with the default columns.
    pub fn new(kinds: impl IntoIterator<Item = RecordKind>) -> Extractor {
        let mut tables: Vec<Table> = Vec::new();
        for kind in kinds {
            if tables.iter().all(|table| table.kind() != kind) {
                tables.push(Table::new(kind, &[]));
            }
        }
        let chunk_options =
            ChunkOptions { size: Extractor::DEFAULT_CHUNK_SIZE, overlap: 0, measure: None };
        Extractor { tables, chunk_options, search: None }
    }

    /// Creates an extractor with one table, which has a row for each match of `search`.
    pub fn from_search(search: Arc<Search>) -> Extractor {
        Extractor { search: Some(search), ..Extractor::new([RecordKind::Matches]) }
    }

    /// Returns the search of [`Extractor::from_search`].
    pub fn get_search(&self) -> Option<&Search> {
        self.search.as_deref()
    }

    /// Selects the columns in `names`, in that order. No other column is computed.
    ///
    /// `name` applies to every table that has it, and `calls.name` to one. `+name` appends to the
    /// default set. A table that no name applies to has its default set.
    ///
    /// # Errors
    /// If a name applies to no table.
    pub fn columns(
        mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Extractor, UnknownColumnError> {
        let names: Vec<_> = names.into_iter().collect();
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let kinds = || self.tables.iter().map(Table::kind);
        let is_unknown = |name: &&&str| kinds().all(|kind| find_column(kind, name).is_none());
        if let Some(name) = names.iter().find(is_unknown) {
            let known_columns = kinds().map(list_columns).collect::<Vec<_>>().join("; ");
            return Err(UnknownColumnError { name: name.to_string(), known_columns });
        }
        self.tables = kinds().map(|kind| Table::new(kind, &names)).collect();
        Ok(self)
    }

    /// Sets the maximum size of a chunk, overlap included.
    pub fn chunk_size(mut self, chunk_size: NonZeroUsize) -> Extractor {
        self.chunk_options.size = chunk_size;
        self
    }

    /// Makes each chunk start with at most `overlap` of the end of the chunk before it.
    ///
    /// # Errors
    /// Unless `overlap` is less than the chunk size, which must be set first.
    pub fn chunk_overlap(mut self, overlap: usize) -> Result<Extractor, ChunkOverlapError> {
        let size = self.chunk_options.size;
        if overlap >= size.get() {
            return Err(ChunkOverlapError { overlap, size });
        }
        self.chunk_options.overlap = overlap;
        Ok(self)
    }

    /// Makes `measure` give the size of a text, such as its number of a model's tokens. The default
    /// is its number of characters.
    pub fn chunk_measure(
        mut self,
        measure: impl Fn(&str) -> usize + Send + Sync + 'static,
    ) -> Extractor {
        self.chunk_options.measure = Some(Arc::new(measure));
        self
    }

    /// The tables, in the order in which their kinds were given.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// Returns what the index given to [`SourceFile::with_project`] must contain.
    pub fn get_project_requirement(&self) -> ProjectRequirement {
        if self.has_column("target") {
            ProjectRequirement::Summaries
        } else if self.has_column("target_module") || self.has_column("origin") {
            ProjectRequirement::Paths
        } else {
            ProjectRequirement::None
        }
    }

    /// Returns a Markdown table of each table's columns: those that [`Extractor::columns`]
    /// selected, or else all of them, each marked as in the default set or not.
    pub fn describe_schema(&self) -> String {
        let mut description = String::new();
        self.tables.iter().for_each(|table| table.describe_schema(&mut description));
        description
    }

    /// Calls `emit` with each row of `source` and the index of the row's table. A table's rows come
    /// in order of position, and have a value for each of its columns.
    ///
    /// The values of a row are freed when `emit` returns. The file is validated only for a column
    /// that needs it, such as `has_errors` or `status`.
    pub fn extract(&self, source: SourceFile, mut emit: impl FnMut(usize, &[Value])) {
        let (file_arena, mut row_arena) = (Bump::new(), Bump::new());
        let text = SourceText::new(source.parsed, source.original_text, &file_arena);
        let needs_shape_hashes = self.has_column("shape_hash");
        let file = File::new(source, &text, needs_shape_hashes);
        if needs_shape_hashes || self.has_column("ast_hash") {
            // This lowering validates the file too, so doing it first saves another.
            file.tree_hashes();
        }
        if text.tree().has_error_nodes()
            && (self.has_column("status") || self.has_column("has_errors"))
        {
            // Validating a broken file takes much memory for a moment. That is reused for the
            // file's indexes if they come after it.
            source.parsed.check();
        }
        let path = source.location.to_string();
        for (index, table) in self.tables.iter().enumerate() {
            let emit = &mut |row: &[Value]| emit(index, row);
            let rows = &mut Rows::new(&path, &table.row_layout, &mut row_arena, emit);
            table.kind().extract(&file, &self.chunk_options, self.get_search(), rows);
        }
    }

    fn has_column(&self, name: &str) -> bool {
        self.tables.iter().flat_map(Table::columns).any(|column| column.name == name)
    }

    /// Calls `emit` with the `files` row of the unread input at `location`, if that table is selected.
    pub fn extract_unread(
        &self,
        location: &SourceLocation,
        status: ReadStatus,
        mut emit: impl FnMut(usize, &[Value]),
    ) {
        if let Some(index) = self.tables.iter().position(|table| table.kind() == RecordKind::Files)
        {
            let emit = &mut |row: &[Value]| emit(index, row);
            let (path, mut arena) = (location.to_string(), Bump::new());
            let rows = &mut Rows::new(&path, &self.tables[index].row_layout, &mut arena, emit);
            files::extract_unread(location, status, rows);
        }
    }
}

fn list_columns(kind: RecordKind) -> String {
    let names: Vec<&str> = kind.columns().iter().map(|column| column.name).collect();
    format!("{kind} has {}", names.join(", "))
}
