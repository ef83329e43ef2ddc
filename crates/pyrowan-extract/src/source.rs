//! The input of an extractor: a parsed file and its location.

use std::{fmt, sync::Arc};

use pyrowan::{Parsed, Position};
use pyrowan_project::ProjectFile;

use crate::source_map::SourceMap;

/// The location of a file, archive member, dataset row or notebook cell.
///
/// It displays as the `path` column: `a.whl!pkg/demo.ipynb#cell=3`, `a.parquet#row=7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The path as given, joined with the relative path for a file found in a directory.
    /// Bytes that are not UTF-8 are written `\xff`.
    pub path: Arc<str>,
    /// The name within an archive.
    pub member: Option<Arc<str>>,
    /// The index, from 0, among all the cells of a notebook or the code blocks of Markdown.
    pub cell: Option<u32>,
    /// The index, from 0, among the rows of a dataset. A blank line of JSONL is not a row.
    pub row: Option<u64>,
    /// The index, from 0, among the values of a row whose text column is nested in a list.
    pub item: Option<u32>,
    /// Where the source is in its file, if it is a code block of Markdown.
    pub source_map: Option<Arc<SourceMap>>,
    /// The dotted name of its module, if it is a file that can be imported.
    pub module: Option<Arc<str>>,
    /// The dotted name of the directory that its relative path starts in, if that is a package.
    pub root_package: Option<Arc<str>>,
    /// The length of the end of `path` that is below the directory that was named.
    relative_length: usize,
}

impl SourceLocation {
    /// Returns the location of the whole file at `path`.
    pub fn new(path: &str) -> SourceLocation {
        let relative_length = path.rsplit(std::path::is_separator).next().map_or(0, str::len);
        let (member, cell, row, item, source_map, module, root_package) = Default::default();
        SourceLocation {
            path: path.into(),
            member,
            cell,
            row,
            item,
            source_map,
            module,
            root_package,
            relative_length,
        }
    }

    /// Sets the length of the end of `path` that is relative to its project. By default that is the
    /// file name.
    pub fn with_relative_length(self, relative_length: usize) -> SourceLocation {
        SourceLocation { relative_length, ..self }
    }

    /// Makes positions refer to the document that the source was copied out of.
    pub fn with_source_map(self, source_map: SourceMap) -> SourceLocation {
        SourceLocation { source_map: Some(Arc::new(source_map)), ..self }
    }

    /// Returns the path within the archive or the directory that was named.
    pub fn get_relative_path(&self) -> &str {
        let start =
            self.path.floor_char_boundary(self.path.len().saturating_sub(self.relative_length));
        self.member.as_deref().unwrap_or(&self.path[start..])
    }

    /// Returns the position in the file for `position` in the source.
    pub fn map_position(&self, position: Position) -> Position {
        self.source_map.as_ref().map_or(position, |source_map| source_map.map_position(position))
    }

    /// Returns the location of the member `name` of this archive.
    pub fn with_member(&self, name: &str) -> SourceLocation {
        SourceLocation {
            member: Some(name.into()),
            module: None,
            root_package: None,
            ..self.clone()
        }
    }

    /// Returns the location of the cell at `index` in this notebook.
    pub fn with_cell(&self, index: u32) -> SourceLocation {
        SourceLocation { cell: Some(index), ..self.clone() }
    }

    /// Whether this is a later cell of the notebook that has the cell at `earlier`.
    pub fn is_later_cell_of(&self, earlier: &SourceLocation) -> bool {
        earlier.cell.is_some()
            && earlier.cell < self.cell
            && (&self.path, &self.member, self.row, self.item)
                == (&earlier.path, &earlier.member, earlier.row, earlier.item)
    }

    /// Returns the location of the row at `index` in this dataset.
    pub fn with_row(&self, index: u64) -> SourceLocation {
        SourceLocation { row: Some(index), module: None, root_package: None, ..self.clone() }
    }

    /// Returns the location of the list item at `index` in this row.
    pub fn with_item(&self, index: u32) -> SourceLocation {
        SourceLocation { item: Some(index), ..self.clone() }
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)?;
        self.member.iter().try_for_each(|member| write!(formatter, "!{member}"))?;
        self.row.iter().try_for_each(|row| write!(formatter, "#row={row}"))?;
        self.item.iter().try_for_each(|item| write!(formatter, "#item={item}"))?;
        self.cell.iter().try_for_each(|cell| write!(formatter, "#cell={cell}"))
    }
}

/// A parsed file, and the facts about it that its tree does not hold.
#[derive(Clone, Copy)]
pub struct SourceFile<'a> {
    pub(crate) location: &'a SourceLocation,
    pub(crate) parsed: &'a Parsed<'a>,
    pub(crate) original_text: &'a str,
    pub(crate) relative_path: &'a str,
    pub(crate) module: Option<&'a str>,
    pub(crate) project_file: Option<ProjectFile<'a>>,
    pub(crate) preceding_imports: &'a str,
}

impl<'a> SourceFile<'a> {
    /// Describes `parsed`, which was read from `location`.
    pub fn new(location: &'a SourceLocation, parsed: &'a Parsed<'a>) -> SourceFile<'a> {
        let relative_path = location.get_relative_path();
        SourceFile {
            location,
            parsed,
            original_text: parsed.text(),
            relative_path,
            module: location.module.as_deref(),
            project_file: None,
            preceding_imports: "",
        }
    }

    /// Makes the rows quote `original_text`, in which non-Python text was masked for the parse.
    ///
    /// Each character must have the same offset in both texts, or extraction may panic.
    pub fn with_original_text(self, original_text: &'a str) -> SourceFile<'a> {
        SourceFile { original_text, ..self }
    }

    /// Sets the path within the project, with `/` between its parts. The default is the location's
    /// [relative path](SourceLocation::get_relative_path).
    pub fn with_relative_path(self, relative_path: &'a str) -> SourceFile<'a> {
        SourceFile { relative_path, ..self }
    }

    /// Sets the import statements of a notebook's earlier cells, through which a pattern matches.
    pub fn with_preceding_imports(self, preceding_imports: &'a str) -> SourceFile<'a> {
        SourceFile { preceding_imports, ..self }
    }

    /// Sets the dotted name of the module. The default is that of the location.
    pub fn with_module(self, module: &'a str) -> SourceFile<'a> {
        SourceFile { module: Some(module), ..self }
    }

    /// Whether the file is the `__init__` of a package.
    pub(crate) fn is_package(&self) -> bool {
        self.relative_path.rsplit('/').next().is_some_and(|name| name.starts_with("__init__."))
    }

    /// Resolves targets in the project of `project_file`, which also names the module. By default
    /// the file is a project of its own.
    pub fn with_project(self, project_file: ProjectFile<'a>) -> SourceFile<'a> {
        SourceFile { project_file: Some(project_file), module: project_file.module_name(), ..self }
    }
}

/// The status of an input that has no source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadStatus<'a> {
    /// The input was skipped by design, for this reason.
    Skipped(&'a str),
    /// Reading the input failed, for this reason.
    Failed(&'a str),
}
