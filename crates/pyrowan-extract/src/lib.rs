//! Definitions, imports, calls, names, variables, comments and chunks from a Python file, as table rows.
//!
//! An [`Extractor`] turns one parsed file into rows of [`Value`]s, and does no I/O. Each
//! [`RecordKind`] lists its [`Column`]s, from which a writer derives its own form of the schema.
//!
//! ```
//! use pyrowan_extract::{Extractor, RecordKind, SourceFile, SourceLocation, Value};
//!
//! let parsed = pyrowan::parse("class A:\n    async def run(self):\n        'Runs.'\n");
//! let extractor = Extractor::new([RecordKind::Definitions]).columns(["qualname", "docstring"])?;
//! let mut documented = Vec::new();
//! let location = SourceLocation::new("a.py");
//! extractor.extract(SourceFile::new(&location, &parsed), |_table, row| {
//!     if let [Value::Text(name), Value::Text(docstring)] = row {
//!         documented.push(format!("{name}: {docstring}"));
//!     }
//! });
//! assert_eq!(documented, ["A.run: Runs."]);
//! # Ok::<(), pyrowan_extract::UnknownColumnError>(())
//! ```

mod analysis;
mod changes;
mod chunking;
mod extractor;
mod file;
mod history;
mod kind;
mod metrics;
mod record;
mod records;
mod schema;
mod search;
mod source;
mod source_map;
mod table;

pub use crate::{
    changes::snapshot::{Commit, FileChange, FileSnapshot},
    extractor::{ChunkOverlapError, Extractor, ProjectRequirement, UnknownColumnError},
    kind::{RecordKind, UnknownKindError},
    schema::{Column, ColumnType, Value},
    search::{CellImports, Search},
    source::{ReadStatus, SourceFile, SourceLocation},
    source_map::SourceMap,
    table::Table,
};
