//! The data of the index.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::object::{Ancestor, ClassId, Object};
use crate::{
    layout::{FileId, ImportedModule, Layout, ModuleId, join_name},
    summary::{Class, FunctionKind, ModuleSummary},
};

/// The modules of one project, with a summary of each. It holds no source text and no tree.
#[derive(Debug)]
pub struct ProjectIndex {
    pub(crate) layout: Layout,
    /// Indexed by [`FileId`].
    pub(super) summaries: Vec<Option<LinkedSummary>>,
    pub(super) dependents: OnceLock<Dependents>,
}

/// A summary, with the facts that depend on other modules.
#[derive(Debug)]
pub(super) struct LinkedSummary {
    pub(super) summary: ModuleSummary,
    /// The module of each star import.
    pub(super) star_modules: Vec<ImportedModule>,
    pub(super) exports: OnceLock<Exports>,
    /// For each class, its method resolution order without itself and without `object`.
    pub(super) ancestors: Vec<OnceLock<Box<[Ancestor]>>>,
}

/// Reverse references over the whole project. The first query that needs them builds them.
#[derive(Debug, Default)]
pub(super) struct Dependents {
    /// The direct and indirect subclasses of each class.
    pub(super) subclasses: HashMap<ClassId, Vec<ClassId>>,
    /// For each `name`, the owners in the assignments `owner.name = value`.
    pub(super) assignment_owners: HashMap<Box<str>, HashSet<Box<str>>>,
}

/// The value of `__all__`.
#[derive(Debug, Default)]
pub(crate) struct Exports {
    pub(crate) names: HashSet<Box<str>>,
    /// Whether it also has names that the source does not show.
    pub(crate) is_partial: bool,
}

impl ProjectIndex {
    pub(crate) fn get_summary(&self, file: FileId) -> Option<&ModuleSummary> {
        Some(&self.summaries[file].as_ref()?.summary)
    }

    pub(crate) fn list_summaries(&self) -> impl Iterator<Item = (FileId, &ModuleSummary)> {
        (0..self.summaries.len()).filter_map(|file| Some((file, self.get_summary(file)?)))
    }

    pub(super) fn list_classes(&self) -> impl Iterator<Item = ClassId> {
        self.list_summaries().flat_map(|(file, summary)| {
            (0..summary.classes.len()).map(move |index| ClassId { file, index })
        })
    }

    /// Returns the file that defines `module`, if it has a summary.
    pub(crate) fn get_module_summary(&self, module: ModuleId) -> Option<(FileId, &ModuleSummary)> {
        let file = self.layout.modules[module].file?;
        Some((file, self.get_summary(file)?))
    }

    pub(crate) fn get_exports(&self, file: FileId) -> Option<&Exports> {
        self.summaries[file].as_ref()?.exports.get()
    }

    pub(crate) fn get_star_modules(&self, file: FileId) -> &[ImportedModule] {
        self.summaries[file].as_ref().map_or(&[], |linked| &linked.star_modules)
    }

    pub(crate) fn get_class(&self, class: ClassId) -> &Class {
        &self.get_summary(class.file).expect("a class id comes from a summary").classes[class.index]
    }

    pub(super) fn get_ancestors_cell(&self, class: ClassId) -> &OnceLock<Box<[Ancestor]>> {
        &self.summaries[class.file].as_ref().expect("a class id comes from a summary").ancestors
            [class.index]
    }

    /// Returns the method resolution order of `class`, without itself and without `object`.
    pub(crate) fn get_ancestors(&self, class: ClassId) -> &[Ancestor] {
        self.get_ancestors_cell(class).get().map_or(&[], |ancestors| ancestors)
    }

    /// Returns the dotted name of the definition of `object`. An instance has none.
    pub(crate) fn get_name(&self, object: &Object) -> Option<String> {
        let (file, qualname) = match *object {
            Object::Module(module) => {
                return Some(self.layout.modules[module].name.clone())
                    .filter(|name| !name.is_empty());
            }
            Object::External(ref name) | Object::ExternalMember(ref name) => {
                return Some(name.clone());
            }
            Object::Instance(_) | Object::Super(_) => return None,
            Object::Class(class) => (class.file, &*self.get_class(class).qualname),
            Object::Function(file, function) => (file, &*function.qualname),
            Object::Variable { file, qualname, .. } => (file, qualname),
        };
        Some(join_name(self.layout.get_module_name(file), qualname))
    }
}

impl Object<'_> {
    pub(crate) fn is_property(&self) -> bool {
        matches!(self, Object::Function(_, function) if matches!(function.kind, FunctionKind::Property { .. }))
    }
}
