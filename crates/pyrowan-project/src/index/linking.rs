//! Builds the index, and computes the facts that depend on several modules.

use std::sync::OnceLock;

use super::{
    evaluator::Evaluator,
    object::Object,
    tables::{Exports, LinkedSummary, ProjectIndex},
};
use crate::{
    layout::{FileId, Layout},
    summary::{ExportItem, ModuleSummary},
};

/// `__all__` is followed through at most this many modules.
const MAX_EXPORT_DEPTH: usize = 32;

impl ProjectIndex {
    /// Indexes `files`, each of which is a relative path with `/` as its separator and a summary.
    /// The order of the files does not matter.
    ///
    /// The targets of imports need only the paths, so every summary may be `None`. Other paths
    /// improve the result: those of extension modules, and of the files that
    /// [`find_module_name`](crate::find_module_name) looks for, which also describes `root_package`.
    pub fn new(
        root_package: &str,
        files: impl IntoIterator<Item = (String, Option<ModuleSummary>)>,
    ) -> ProjectIndex {
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_by(|(left, _), (right, _)| left.cmp(right));
        files.dedup_by(|(later, _), (earlier, _)| later == earlier);
        let (paths, summaries): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let layout = Layout::new(root_package, paths);
        let summaries = summaries.into_iter().enumerate();
        let summaries =
            summaries.map(|(file, summary)| Some(link_summary(&layout, file, summary?))).collect();
        let index = ProjectIndex { layout, summaries, dependents: OnceLock::new() };

        // These are computed in a fixed order, so that the result for a cycle is the same in every run.
        index.list_summaries().for_each(|(file, _)| index.link_exports(file, &mut Vec::new()));
        for class in index.list_classes() {
            Evaluator::new(&index).linearize_class(class);
        }
        index
    }

    /// Evaluates `__all__` of `file`. `pending_files` are those whose `__all__` depends on it.
    fn link_exports(&self, file: FileId, pending_files: &mut Vec<FileId>) {
        let Some(linked) = &self.summaries[file] else { return };
        let Some(items) = &linked.summary.exports else { return };
        if linked.exports.get().is_some()
            || pending_files.contains(&file)
            || pending_files.len() == MAX_EXPORT_DEPTH
        {
            return;
        }
        pending_files.push(file);
        let mut exports = Exports::default();
        for item in items {
            match item {
                ExportItem::Name(name) => _ = exports.names.insert(name.as_str().into()),
                ExportItem::Computed(value) => {
                    let other = match Evaluator::new(self).evaluate(file, value) {
                        Some(Object::Variable { file, qualname: "__all__", .. }) => {
                            self.link_exports(file, pending_files);
                            self.get_exports(file)
                        }
                        _ => None,
                    };
                    exports
                        .names
                        .extend(other.iter().flat_map(|other| other.names.iter().cloned()));
                    exports.is_partial |= other.is_none_or(|other| other.is_partial);
                }
            }
        }
        pending_files.pop();
        linked.exports.get_or_init(|| exports);
    }
}

fn link_summary(layout: &Layout, file: FileId, summary: ModuleSummary) -> LinkedSummary {
    let star_modules = summary.star_imports.iter().map(|import| {
        layout.find_import(
            file,
            import.level,
            &import.module,
            summary.has_implicit_relative_imports,
        )
    });
    LinkedSummary {
        star_modules: star_modules.collect(),
        exports: OnceLock::new(),
        ancestors: summary.classes.iter().map(|_| OnceLock::new()).collect(),
        summary,
    }
}
