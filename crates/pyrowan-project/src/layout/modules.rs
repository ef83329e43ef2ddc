//! The tree of directories and modules.

use foldhash::{HashMap, HashSet};

use super::names::{get_module_path, get_source_root_length, join_name};

/// The index of a file, in order of path.
pub(crate) type FileId = usize;
/// The index of a directory or module.
pub(crate) type ModuleId = usize;

/// The directory that all paths are relative to, or the parent of the root package.
pub(super) const PROJECT_ROOT: ModuleId = 0;

/// A directory, a module, or a package, which is both.
#[derive(Debug, Default)]
pub(crate) struct Module {
    /// Empty for a source root and for the directories above one.
    pub(crate) name: String,
    pub(crate) parent: Option<ModuleId>,
    pub(crate) children: HashMap<Box<str>, ModuleId>,
    /// The file that defines it. A namespace package has none.
    pub(crate) file: Option<FileId>,
    /// Whether it has an `__init__` file, or is known to be a package around the project.
    pub(crate) is_regular_package: bool,
}

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) path: String,
    /// `None` if it cannot be imported.
    pub(crate) module: Option<ModuleId>,
    pub(super) directory: ModuleId,
    pub(super) source_root: ModuleId,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) modules: Vec<Module>,
    pub(crate) files: Vec<File>,
    /// If several source roots have a name, this is the first that a file defines.
    modules_by_name: HashMap<String, ModuleId>,
}

impl Layout {
    /// `paths` must be sorted.
    pub(crate) fn new(root_package: &str, paths: Vec<String>) -> Layout {
        let mut layout = Layout {
            modules: vec![Module::default()],
            files: Vec::new(),
            modules_by_name: HashMap::default(),
        };
        let base = layout.add_module(PROJECT_ROOT, "", &root_package.replace('.', "/"));
        layout.modules[1..].iter_mut().for_each(|package| package.is_regular_package = true);

        let existing_paths: HashSet<&str> = paths.iter().map(String::as_str).collect();
        for (file, path) in paths.iter().enumerate() {
            let has_file = |path: &str| existing_paths.contains(path);
            let root_length =
                if root_package.is_empty() { get_source_root_length(path, has_file) } else { 0 };
            let (root_path, inner_path) = path.split_at(root_length);
            let root = root_path
                .split_terminator('/')
                .fold(base, |parent, name| layout.add_child(parent, name));
            let directory_path = inner_path.rsplit_once('/').map_or("", |(directory, _)| directory);
            let directory = layout.add_module(root, root_package, directory_path);
            let module =
                get_module_path(inner_path).map(|path| layout.add_module(root, root_package, path));
            if let Some(id) = module {
                // A package hides a module of the same name, and `.py` hides `.pyi`.
                let get_priority = |path: &str| {
                    (path.contains("__init__."), path.ends_with(".py"), path.ends_with(".pyi"))
                };
                let module = &mut layout.modules[id];
                if module.file.is_none_or(|other| get_priority(path) > get_priority(&paths[other]))
                {
                    module.file = Some(file);
                }
                module.is_regular_package |= id == directory;
            }
            let source_root = if root_package.is_empty() { root } else { PROJECT_ROOT };
            layout.files.push(File { path: path.clone(), module, directory, source_root });
        }

        for (id, module) in
            layout.modules.iter().enumerate().filter(|(_, module)| !module.name.is_empty())
        {
            let first = layout.modules_by_name.entry(module.name.clone()).or_insert(id);
            if layout.modules[*first].file.is_none() && module.file.is_some() {
                *first = id;
            }
        }
        layout
    }

    /// Adds the module at `path` within `root`, and the packages that lead to it. `prefix` is the
    /// dotted name that `root` has for them.
    fn add_module(&mut self, root: ModuleId, prefix: &str, path: &str) -> ModuleId {
        let mut module = root;
        for (index, name) in path.split_terminator('/').enumerate() {
            let parent = module;
            module = self.add_child(parent, name);
            if self.modules[module].name.is_empty() {
                let prefix = if index == 0 { prefix } else { &self.modules[parent].name };
                self.modules[module].name = join_name(prefix, name);
            }
        }
        module
    }

    fn add_child(&mut self, parent: ModuleId, name: &str) -> ModuleId {
        if let Some(&child) = self.modules[parent].children.get(name) {
            return child;
        }
        let child = self.modules.len();
        self.modules[parent].children.insert(name.into(), child);
        self.modules.push(Module { parent: Some(parent), ..Module::default() });
        child
    }

    pub(crate) fn find_file(&self, path: &str) -> Option<FileId> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()
    }

    pub(crate) fn find_module(&self, dotted_name: &str) -> Option<ModuleId> {
        self.modules_by_name.get(dotted_name).copied()
    }

    /// Returns the submodule `name` of `package`. A namespace package can span source roots.
    pub(crate) fn find_submodule(&self, package: ModuleId, name: &str) -> Option<ModuleId> {
        let module = &self.modules[package];
        let find_in_other_roots = || self.find_module(&join_name(&module.name, name));
        let is_namespace = module.file.is_none() && !module.name.is_empty();
        module.children.get(name).copied().or_else(|| is_namespace.then(find_in_other_roots)?)
    }

    /// Returns the name of the module that `file` defines, which is empty if there is none.
    pub(crate) fn get_module_name(&self, file: FileId) -> &str {
        self.files[file].module.map_or("", |module| &self.modules[module].name)
    }
}
