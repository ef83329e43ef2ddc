//! The project that a document belongs to, and its path within that project.

use std::sync::Arc;

use arrow_array::RecordBatch;
use pyrowan_extract::SourceLocation;

use crate::{
    error::Error, input::module_names::normalize_path, options::Options, output::format_kept_values,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum ProjectKey {
    /// A directory, with the files that were named in it, or an archive.
    Path(Arc<str>),
    /// A value of the project column, in any dataset.
    Value(String),
}

/// Where a document is among the projects of a run.
pub(super) struct ProjectMembership {
    /// A dataset's row has none without a value in the project column.
    pub(super) project: Option<ProjectKey>,
    pub(super) relative_path: String,
}

/// The values of the project column and the path column for the rows of one batch.
#[derive(Default)]
pub(super) struct ProjectColumns {
    projects: Vec<Option<String>>,
    paths: Vec<Option<String>>,
}

impl ProjectColumns {
    /// Reads the columns that `options` names from `kept_values`.
    pub(super) fn new(
        kept_values: &RecordBatch,
        options: &Options,
    ) -> Result<ProjectColumns, Error> {
        let read_column = |name: Option<&str>| match name
            .and_then(|name| Some((name, kept_values.column_by_name(name)?)))
        {
            Some((name, array)) => format_kept_values(name, array),
            None => Ok(Vec::new()),
        };
        Ok(ProjectColumns {
            projects: read_column(options.project_column.as_deref())?,
            paths: read_column(options.get_path_column())?,
        })
    }

    /// Returns the membership of the document at `location`, whose kept values are in `kept_row`.
    /// A dataset's row has none without a path.
    pub(super) fn find_membership(
        &self,
        location: &SourceLocation,
        kept_row: u32,
    ) -> Option<ProjectMembership> {
        if location.row.is_some() {
            let path = self.paths.get(kept_row as usize)?.as_deref()?;
            let project = self.projects.get(kept_row as usize).cloned().flatten();
            return Some(ProjectMembership {
                project: project.map(ProjectKey::Value),
                relative_path: normalize_path(path),
            });
        }
        let relative_path = location.get_relative_path();
        let root = match location.member {
            Some(_) => Arc::clone(&location.path),
            None => location.path.trim_suffix(relative_path).into(),
        };
        Some(ProjectMembership {
            project: Some(ProjectKey::Path(root)),
            relative_path: normalize_path(relative_path),
        })
    }
}
