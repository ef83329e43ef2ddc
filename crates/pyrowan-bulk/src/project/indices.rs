//! The first pass, and the indices that it builds.

use std::collections::{BTreeMap, HashMap, btree_map::Entry};

use pyrowan::Parser;
use pyrowan_extract::SourceLocation;
use pyrowan_project::{ModuleSummary, ProjectFile, ProjectIndex};

use super::membership::{ProjectColumns, ProjectKey, ProjectMembership};
use crate::{
    document::Document,
    error::Error,
    pipeline::{
        corpus::{Batch, Corpus},
        summary::{DocumentDiagnostic, DocumentError},
    },
};

/// The input of one project's index.
#[derive(Debug, Default)]
pub(super) struct ProjectFiles {
    pub(super) root_package: String,
    /// The summary for each relative path. Several documents at one path leave it without one.
    pub(super) summaries: BTreeMap<String, Option<ModuleSummary>>,
}

/// What the first pass found.
#[derive(Default)]
pub(super) struct FirstPass {
    pub(super) projects: HashMap<ProjectKey, ProjectFiles>,
    /// The documents that were not read, or not parsed whole.
    pub(super) diagnostics: Vec<DocumentDiagnostic>,
}

/// The index of each project of a corpus.
#[derive(Default)]
pub(crate) struct ProjectIndices(HashMap<ProjectKey, ProjectIndex>);

impl ProjectIndices {
    /// Indexes the projects of `corpus`. Without a `parser`, it indexes only their paths.
    pub(crate) fn build(corpus: &Corpus, parser: Option<&Parser>) -> Result<ProjectIndices, Error> {
        let projects = FirstPass::run(corpus, parser)?.projects.into_iter();
        Ok(ProjectIndices(projects.map(|(key, files)| (key, files.into_index())).collect()))
    }

    pub(super) fn get_file(&self, membership: &ProjectMembership) -> Option<ProjectFile<'_>> {
        self.0.get(membership.project.as_ref()?)?.get_file(&membership.relative_path)
    }
}

impl FirstPass {
    pub(super) fn run(corpus: &Corpus, parser: Option<&Parser>) -> Result<FirstPass, Error> {
        let work = |batch: Batch| {
            let columns = ProjectColumns::new(&batch.passthrough, corpus.get_options())?;
            let documents = batch.documents.into_iter().zip(batch.passthrough_rows);
            let results = documents.map(|(Document { location, content }, kept_row)| {
                let membership = columns.find_membership(&location, kept_row);
                let (summary, error) = match (content, parser) {
                    (Ok(content), Some(parser)) if location.cell.is_none() => {
                        // Validation takes as long as the parse, and only a failed parse loses names.
                        let parsed = content.parse(parser);
                        let has_failed = parsed.tree().has_error_nodes();
                        let error =
                            has_failed.then(|| DocumentError::from_parsed(&parsed, &location));
                        (Some(ModuleSummary::new(&parsed)), error.flatten())
                    }
                    (Err(error), Some(_)) => (None, Some(DocumentError::Unread(error))),
                    _ => (None, None),
                };
                (location, membership, summary, error)
            });
            Ok(results.collect::<Vec<_>>())
        };

        let mut pass = FirstPass::default();
        corpus.run_first_pass(parser.is_some(), work, |results| {
            for (location, membership, summary, error) in results {
                if let Some(ProjectMembership { project: Some(key), relative_path }) = membership {
                    pass.projects.entry(key).or_default().add_file(
                        &location,
                        relative_path,
                        summary,
                    );
                }
                pass.diagnostics.extend(error.map(|error| DocumentDiagnostic { location, error }));
            }
        })?;
        Ok(pass)
    }
}

impl ProjectFiles {
    fn add_file(
        &mut self,
        location: &SourceLocation,
        relative_path: String,
        summary: Option<ModuleSummary>,
    ) {
        match (&location.root_package, &location.module) {
            (Some(root_package), _) => (**root_package).clone_into(&mut self.root_package),
            // The listing saw the files that mark a source root, which are not documents. A marker
            // in the root that it chose makes the index choose the same one.
            (None, Some(module)) => {
                let is_package = relative_path.contains("__init__.");
                let name_depth = module.split('.').count() + usize::from(is_package);
                if let Some((root_length, _)) =
                    relative_path.rmatch_indices('/').nth(name_depth - 1)
                {
                    self.summaries
                        .entry(format!("{}/pyproject.toml", &relative_path[..root_length]))
                        .or_default();
                }
            }
            (None, None) => {}
        }
        match self.summaries.entry(relative_path) {
            Entry::Vacant(entry) => _ = entry.insert(summary),
            Entry::Occupied(mut entry) => _ = entry.insert(None),
        }
    }

    pub(super) fn into_index(self) -> ProjectIndex {
        ProjectIndex::new(&self.root_package, self.summaries)
    }
}
