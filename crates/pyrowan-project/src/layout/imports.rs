//! The search for the module that an import names.

use super::{
    modules::{FileId, Layout, ModuleId, PROJECT_ROOT},
    names::join_name,
};
use crate::stdlib;

/// Where an imported module comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The project.
    Local,
    /// The standard library of some version.
    Stdlib,
    /// Any other distribution.
    ThirdParty,
}

impl Origin {
    /// Returns `local`, `stdlib` or `third_party`.
    pub fn as_str(self) -> &'static str {
        match self {
            Origin::Local => "local",
            Origin::Stdlib => "stdlib",
            Origin::ThirdParty => "third_party",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ImportedModule {
    Found(ModuleId),
    /// A module that has no file in the project, with its absolute name.
    Absent(String, Origin),
    /// A relative import that leaves the project, or an import whose name has a syntax error.
    Unknown,
}

impl Layout {
    /// Returns the module that `importer` gets for `level` dots and the dotted `name`.
    /// `has_implicit_relative_imports` is Python 2's rule, which searches the importer's package first.
    pub(crate) fn find_import(
        &self,
        importer: FileId,
        level: u32,
        name: &str,
        has_implicit_relative_imports: bool,
    ) -> ImportedModule {
        let file = &self.files[importer];
        if level > 0 {
            let mut directories =
                std::iter::successors(Some(file.directory), |&id| self.modules[id].parent);
            let package = directories.nth(level as usize - 1);
            return package.map_or(ImportedModule::Unknown, |id| self.resolve_within(id, name));
        }

        if name.is_empty() {
            return ImportedModule::Unknown;
        }
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        let find_child = |directory: ModuleId| self.modules[directory].children.get(first).copied();
        let has_file =
            |&id: &ModuleId| self.modules[id].file.is_some() || self.modules[id].is_regular_package;
        let is_stdlib = stdlib::is_module(first, has_implicit_relative_imports);
        // A script finds the modules beside it. So does a module of a package in Python 2.
        let is_outside_package = || {
            let mut directories =
                std::iter::successors(Some(file.directory), |&id| self.modules[id].parent);
            !directories
                .any(|id| self.modules[id].is_regular_package && !self.modules[id].name.is_empty())
        };
        let sibling =
            find_child(file.directory).filter(|&id| has_file(&id) && Some(id) != file.module);
        let in_source_root = find_child(file.source_root);
        let top_level = sibling
            .filter(|_| has_implicit_relative_imports)
            .or(in_source_root.filter(has_file))
            .or_else(|| {
                let mut candidates = sibling
                    .filter(|_| is_outside_package())
                    .into_iter()
                    .chain(self.find_module(first))
                    .chain(in_source_root)
                    .chain(find_child(PROJECT_ROOT));
                candidates.next().filter(|_| !is_stdlib)
            });
        match top_level.map(|id| self.resolve_within(id, rest)) {
            Some(
                module @ (ImportedModule::Found(_) | ImportedModule::Absent(_, Origin::Local)),
            ) => module,
            _ if stdlib::is_module_of_any_version(first) => {
                ImportedModule::Absent(name.to_owned(), Origin::Stdlib)
            }
            _ => ImportedModule::Absent(name.to_owned(), Origin::ThirdParty),
        }
    }

    /// Returns the module at the dotted `path` within `package`.
    fn resolve_within(&self, mut package: ModuleId, path: &str) -> ImportedModule {
        let mut rest = path;
        while !rest.is_empty() {
            let (first, after_first) = rest.split_once('.').unwrap_or((rest, ""));
            let Some(submodule) = self.find_submodule(package, first) else {
                let module = &self.modules[package];
                // Another distribution can add to a namespace package.
                let is_not_namespace = module.file.is_some() || module.is_regular_package;
                let origin = if is_not_namespace { Origin::Local } else { Origin::ThirdParty };
                return match &*module.name {
                    "" => ImportedModule::Unknown,
                    prefix => ImportedModule::Absent(join_name(prefix, rest), origin),
                };
            };
            (package, rest) = (submodule, after_first);
        }
        ImportedModule::Found(package)
    }
}
