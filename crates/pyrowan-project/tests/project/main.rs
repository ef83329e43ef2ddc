//! Module names, targets and the public API, on small projects in memory.

mod api;
mod imports;
mod properties;
mod targets;

use pyrowan_project::{ModuleSummary, ProjectIndex};

/// Indexes `files`, each of which is a relative path and its text.
fn create_index(files: &[(&str, &str)]) -> ProjectIndex {
    let summarize = |&(path, text): &(&str, &str)| {
        (path.to_owned(), Some(ModuleSummary::new(&pyrowan::parse(text))))
    };
    ProjectIndex::new("", files.iter().map(summarize))
}
