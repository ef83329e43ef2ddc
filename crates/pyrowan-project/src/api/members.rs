//! The public modules of a project, and the public members of a module or class.

use std::{borrow::Cow, collections::BTreeMap};

use foldhash::HashSet;

use crate::{
    index::{ClassId, Evaluator, Object, ProjectIndex},
    layout::{FileId, ImportedModule, ModuleId},
    summary::{FunctionKind, Member},
};

/// The top-level modules of a repository that are not part of its library.
const AUXILIARY_MODULES: &str = "benchmark benchmarks build conftest doc docs example examples \
                                 noxfile scripts setup tasks test testing tests tools versioneer";

/// Class attributes that configure a class, and that its users do not call or read.
const CONFIGURATION_ATTRIBUTES: &str = "__annotations__ __doc__ __metaclass__ __module__ __slots__";

/// What a public name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntryKind {
    /// A module or package.
    Module,
    /// A class.
    Class,
    /// A function outside a class.
    Function,
    /// A function in a class.
    Method,
    /// A method that is read as an attribute.
    Property,
    /// A module or class variable, an attribute set on `self`, or a name whose value is unknown.
    Variable,
    /// A name that is re-exported from outside the project.
    External,
}

impl EntryKind {
    /// Returns the variant's name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            EntryKind::Module => "module",
            EntryKind::Class => "class",
            EntryKind::Function => "function",
            EntryKind::Method => "method",
            EntryKind::Property => "property",
            EntryKind::Variable => "variable",
            EntryKind::External => "external",
        }
    }

    /// Returns its name in a message.
    pub(super) fn get_display_name(self) -> &'static str {
        if self == EntryKind::External { "re-export" } else { self.as_str() }
    }
}

/// An attribute of a module or class.
#[derive(Clone)]
pub(super) struct ApiMember<'a> {
    /// `None` if the source does not determine it.
    pub(super) object: Option<Object<'a>>,
    /// For a member of a class, the class or ancestor that defines it.
    pub(super) owner: Option<ClassId>,
    /// For a member of a class, the class through which it is accessed.
    pub(super) class: Option<ClassId>,
}

impl ApiMember<'_> {
    pub(super) fn kind(&self) -> EntryKind {
        match &self.object {
            Some(Object::Module(_)) => EntryKind::Module,
            Some(Object::Class(_)) => EntryKind::Class,
            Some(Object::Function(_, function)) => match function.kind {
                FunctionKind::Property { .. } => EntryKind::Property,
                _ if self.owner.is_some() => EntryKind::Method,
                _ => EntryKind::Function,
            },
            Some(Object::External(_)) => EntryKind::External,
            _ => EntryKind::Variable,
        }
    }
}

pub(super) fn is_dunder(name: &str) -> bool {
    name.len() > 4 && name.starts_with("__") && name.ends_with("__")
}

impl ProjectIndex {
    /// Returns the modules that users import, by name.
    pub(super) fn list_public_modules(&self) -> BTreeMap<&str, ModuleId> {
        let is_public_component = |component: &str| {
            !component.starts_with(|first: char| first == '_' || first.is_ascii_digit())
                && !component.contains('-')
        };
        let modules = self.layout.modules.iter().enumerate();
        let mut modules: BTreeMap<_, _> = modules
            .filter(|(id, module)| {
                module.file.is_some() && self.layout.find_module(&module.name) == Some(*id)
            })
            .map(|(id, module)| (&*module.name, id))
            .collect();
        // If every module is auxiliary, none is excluded.
        let is_library = |name: &str| {
            let mut components = name.split('.');
            let is_auxiliary =
                |first| AUXILIARY_MODULES.split_whitespace().any(|other| other == first);
            components.next().is_some_and(|first| !is_auxiliary(first))
                && !name.contains(".tests.")
                && match name.rsplit_once('.') {
                    Some((_, "tests")) => !self.is_test_suite(name),
                    _ => !components.any(|component| component == "conftest"),
                }
        };
        if modules.keys().any(|name| is_library(name)) {
            modules.retain(|name, _| is_library(name));
        }
        // In a `src` layout, the code outside `src` is not installed.
        let is_installed = |&id: &ModuleId| {
            let module = &self.layout.modules[id];
            let path = module.file.map_or("", |file| &self.layout.files[file].path);
            let top_level = module.name.split('.').next().unwrap_or_default();
            path.split('/').zip(path.split('/').skip(1)).any(|(directory, child)| {
                directory == "src" && child.split('.').next() == Some(top_level)
            })
        };
        if modules.values().any(is_installed) {
            modules.retain(|_, id| is_installed(id));
        }
        // If every top-level name is private, only the later components decide.
        let has_public_package =
            modules.keys().any(|name| name.split('.').take(1).all(is_public_component));
        modules.retain(|name, _| {
            name.split('.').skip(usize::from(!has_public_package)).all(is_public_component)
        });
        modules
    }

    /// Whether the submodule `tests` that has `dotted_name` is a package, or defines tests and is
    /// not imported by its own package, as `jinja2.tests` is.
    fn is_test_suite(&self, dotted_name: &str) -> bool {
        let Some(id) = self.layout.find_module(dotted_name) else { return true };
        let module = &self.layout.modules[id];
        let Some((_, summary)) = self
            .get_module_summary(id)
            .filter(|_| module.children.is_empty() && !module.is_regular_package)
        else {
            return true;
        };
        let methods = summary.classes.iter().flat_map(|class| class.members.keys());
        let has_tests = summary.globals.keys().chain(methods).any(|name| name.starts_with("test"));
        let imports_module = |sibling: &ModuleId| {
            self.get_module_summary(*sibling).is_some_and(|(file, summary)| {
                let mut imports = summary
                    .globals
                    .values()
                    .filter_map(|member| self.find_import_source(file, member));
                imports
                    .any(|source| matches!(source, ImportedModule::Found(source) if source == id))
            })
        };
        let is_imported = |&package: &ModuleId| {
            self.layout.modules[package].children.values().chain([&package]).any(imports_module)
        };
        has_tests && !module.parent.iter().any(is_imported)
    }

    /// Returns the module from which `file` imports `member` in a `from` statement.
    fn find_import_source(&self, file: FileId, member: &Member) -> Option<ImportedModule> {
        let (level, name) = member.value.find_imported_module()?;
        let has_implicit_relative_imports = self.get_summary(file)?.has_implicit_relative_imports;
        Some(self.layout.find_import(file, level, name, has_implicit_relative_imports))
    }

    /// Returns the public names of `module`, apart from its public submodules.
    pub(super) fn list_module_members(&self, module: ModuleId) -> BTreeMap<&str, ApiMember<'_>> {
        let Some((file, summary)) = self.get_module_summary(module) else { return BTreeMap::new() };
        let exports = self.get_exports(file);
        let mut names: Vec<&str> =
            exports.iter().flat_map(|exports| &exports.names).map(|name| &**name).collect();
        names.extend(summary.globals.contains_key("__version__").then_some("__version__"));
        if exports.is_none_or(|exports| exports.is_partial) {
            self.add_implicit_exports(file, module, &mut names);
        }
        let members = names.into_iter().map(|name| (name, self.get_module_member(module, name)));
        let is_submodule = |(name, member): &(&str, ApiMember)| {
            matches!(member.object, Some(Object::Module(id)) if self.layout.find_submodule(module, name) == Some(id))
                && !name.starts_with('_')
        };
        members.filter(|member| !is_submodule(member)).collect()
    }

    /// Adds the public names of a module without `__all__`: its own definitions, the imports that
    /// it marks as re-exports, and what a package or a star imports from the same project.
    fn add_implicit_exports<'a>(
        &'a self,
        file: FileId,
        module: ModuleId,
        names: &mut Vec<&'a str>,
    ) {
        let is_package = self.layout.modules[module].is_regular_package;
        let (mut pending_modules, mut visited_files) = (vec![module], HashSet::from_iter([file]));
        while let Some(module) = pending_modules.pop() {
            let Some((file, summary)) = self.get_module_summary(module) else { continue };
            let imports_are_public = self.layout.modules[module].is_regular_package;
            for (name, member) in summary.globals.iter().filter(|(name, _)| !name.starts_with('_'))
            {
                let is_reexport = || {
                    member.has_redundant_alias
                        || imports_are_public && self.is_reexported(module, name)
                };
                if !member.is_temporary() && (!member.is_import || is_reexport()) {
                    names.push(name);
                }
            }
            for imported in self.get_star_modules(file) {
                let &ImportedModule::Found(imported) = imported else { continue };
                let Some((file, _)) = self.get_module_summary(imported) else { continue };
                let is_private = self.layout.modules[imported]
                    .name
                    .split('.')
                    .any(|component| component.starts_with('_'));
                if (is_package || is_private) && visited_files.insert(file) {
                    let exports = self.get_exports(file);
                    names.extend(
                        exports.iter().flat_map(|exports| &exports.names).map(|name| &**name),
                    );
                    pending_modules.extend(
                        exports.is_none_or(|exports| exports.is_partial).then_some(imported),
                    );
                }
            }
        }
    }

    /// Whether the `__init__` file of `package` re-exports the imported `name`. It does if it comes
    /// from a module below the package, or from a private module of the same project.
    fn is_reexported(&self, package: ModuleId, name: &str) -> bool {
        let Some((file, summary)) = self.get_module_summary(package) else { return false };
        let source = match self.find_import_source(file, &summary.globals[name]) {
            Some(ImportedModule::Found(id)) => Cow::Borrowed(&self.layout.modules[id].name),
            Some(ImportedModule::Absent(name, _)) => Cow::Owned(name),
            Some(ImportedModule::Unknown) | None => return false,
        };
        let package_name = &self.layout.modules[package].name;
        let is_in_package = source
            .strip_prefix(package_name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let is_same_project = source.split('.').next() == package_name.split('.').next();
        is_in_package
            || is_same_project && source.split('.').any(|component| component.starts_with('_'))
    }

    /// Whether the source shows that `module` has the attribute `name` after it is imported.
    pub(super) fn has_module_attribute(&self, module: ModuleId, name: &str) -> bool {
        match self.get_module_summary(module).and_then(|(_, summary)| summary.globals.get(name)) {
            Some(member) => !member.is_unbound_after_import,
            None => self.get_module_member(module, name).object.is_some(),
        }
    }

    pub(super) fn get_module_member(&self, module: ModuleId, name: &str) -> ApiMember<'_> {
        ApiMember {
            object: Evaluator::for_api(self).get_attribute(&Object::Module(module), name),
            owner: None,
            class: None,
        }
    }

    /// Returns the public attributes of `class`, with those of its ancestors in the project.
    pub(super) fn list_class_members(&self, class: ClassId) -> BTreeMap<&str, ApiMember<'_>> {
        let is_public = |name: &str| {
            !name.starts_with('_')
                || is_dunder(name)
                    && !CONFIGURATION_ATTRIBUTES.split(' ').any(|other| other == name)
        };
        let mut members = BTreeMap::new();
        for owner in self.list_local_classes(class) {
            for (name, member) in &self.get_class(owner).members {
                if is_public(name) && !member.is_temporary() {
                    members.entry(&**name).or_insert_with(|| ApiMember {
                        object: Evaluator::for_api(self).evaluate(owner.file, &member.value),
                        owner: Some(owner),
                        class: Some(class),
                    });
                }
            }
        }
        for owner in self.list_local_classes(class).rev() {
            for name in self
                .get_class(owner)
                .instance_attributes
                .keys()
                .filter(|name| !name.starts_with('_'))
            {
                members.entry(name).or_insert(ApiMember {
                    object: None,
                    owner: Some(owner),
                    class: Some(class),
                });
            }
        }
        members
    }
}
