//! What the second pass tells the extractor about each document's project.

use pyrowan_extract::{SourceFile, SourceLocation};
use pyrowan_project::{ProjectFile, find_module_name};

use super::{indices::ProjectIndices, membership::ProjectColumns};
use crate::{
    error::Error,
    pipeline::corpus::{Batch, Corpus},
};

/// The projects of the documents of one batch.
pub(crate) struct BatchProjects<'a> {
    indices: &'a ProjectIndices,
    columns: ProjectColumns,
}

/// One document's position in its project.
#[derive(Default)]
pub(crate) struct DocumentProject<'a> {
    file: Option<ProjectFile<'a>>,
    /// The path and the module of a dataset's row. Other documents have them in their location.
    row_path: Option<String>,
    row_module: Option<String>,
}

impl ProjectIndices {
    pub(crate) fn select_batch(
        &self,
        batch: &Batch,
        corpus: &Corpus,
    ) -> Result<BatchProjects<'_>, Error> {
        Ok(BatchProjects {
            indices: self,
            columns: ProjectColumns::new(&batch.passthrough, corpus.get_options())?,
        })
    }
}

impl<'a> BatchProjects<'a> {
    pub(crate) fn find_project(
        &self,
        location: &SourceLocation,
        kept_row: u32,
    ) -> DocumentProject<'a> {
        let Some(membership) = self.columns.find_membership(location, kept_row) else {
            return DocumentProject::default();
        };
        let file = self.indices.get_file(&membership);
        let row_path = location.row.map(|_| membership.relative_path);
        let row_module = row_path.as_deref().and_then(|path| find_module_name("", path, |_| false));
        DocumentProject { file, row_path, row_module }
    }
}

impl DocumentProject<'_> {
    pub(crate) fn apply<'s>(&'s self, mut source: SourceFile<'s>) -> SourceFile<'s> {
        if let Some(path) = &self.row_path {
            source = source.with_relative_path(path);
        }
        match (self.file, &self.row_module) {
            (Some(file), _) => source.with_project(file),
            (None, Some(module)) => source.with_module(module),
            (None, None) => source,
        }
    }
}
