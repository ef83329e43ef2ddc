//! The module name of each source file, found while its input is listed.

use std::{cell::RefCell, collections::HashMap, path::Path, sync::Arc};

use pyrowan_extract::SourceLocation;
use pyrowan_project::{PROJECT_FILES, find_module_name};

const PACKAGE_FILES: [&str; 2] = ["__init__.py", "__init__.pyi"];

/// Names the modules of one directory or archive.
#[derive(Default)]
pub(super) struct ModuleNamer {
    root_package: Option<Arc<str>>,
    /// Whether each relative path that was asked about exists.
    known_paths: RefCell<HashMap<String, bool>>,
}

impl ModuleNamer {
    /// Returns the namer for the files in `directory`. `has_file` says whether it has a relative
    /// path, which in a git revision may differ from the disk.
    pub(super) fn for_directory(directory: &Path, has_file: impl Fn(&str) -> bool) -> ModuleNamer {
        let is_regular_package = PACKAGE_FILES.into_iter().any(&has_file);
        let mut namer = ModuleNamer::for_named_file(directory, has_file);
        // Each project in the directory is a source root of its own.
        let has_projects = || {
            directory
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .any(|entry| is_project(&entry.path()))
        };
        namer.root_package.take_if(|_| !is_regular_package && has_projects());
        namer
    }

    /// Returns the namer for one file in `directory`.
    pub(super) fn for_named_file(directory: &Path, has_file: impl Fn(&str) -> bool) -> ModuleNamer {
        let is_regular_package = PACKAGE_FILES.into_iter().any(has_file);
        let directory = directory.canonicalize().unwrap_or_else(|_| directory.into());
        let root_package = find_package_in_src(&directory)
            .or_else(|| is_regular_package.then(|| get_regular_package_name(&directory)));
        ModuleNamer { root_package: root_package.map(Arc::from), ..ModuleNamer::default() }
    }

    /// Records that an archive has the member at `path`, if a module name can depend on it.
    pub(super) fn add_member(&mut self, path: &str) {
        if path.ends_with(".toml") || path.contains("__init__.") || path.contains("setup.") {
            self.known_paths.get_mut().insert(path.to_owned(), true);
        }
    }

    /// Sets the module of `location`. `has_file` is asked once about each relative path.
    pub(super) fn name_module(
        &self,
        location: &mut SourceLocation,
        has_file: impl Fn(&str) -> bool,
    ) {
        let has_file = |path: &str| {
            let known = self.known_paths.borrow().get(path).copied();
            known.unwrap_or_else(|| {
                *self.known_paths.borrow_mut().entry(path.to_owned()).or_insert(has_file(path))
            })
        };
        let root_package = self.root_package.as_deref().unwrap_or_default();
        let relative_path = normalize_path(location.get_relative_path());
        location.module = find_module_name(root_package, &relative_path, has_file).map(Arc::from);
        location.root_package.clone_from(&self.root_package);
    }
}

/// Returns the dotted name of `directory`, if it is below the `src` of a project. It may be a
/// namespace package there, or be in one.
fn find_package_in_src(directory: &Path) -> Option<String> {
    directory.parent()?.iter().find(|&name| name == "src")?;
    let project = directory.ancestors().find(|ancestor| is_project(ancestor))?;
    let relative_path = normalize_path(directory.strip_prefix(project.join("src")).ok()?.to_str()?);
    let module_path = format!("src/{relative_path}/module.py");
    let module = find_module_name("", &module_path, |path| project.join(path).is_file())?;
    module.strip_suffix(".module").filter(|_| !relative_path.is_empty()).map(str::to_owned)
}

/// Returns the name of the package `directory`, after those of the regular packages around it.
fn get_regular_package_name(directory: &Path) -> String {
    let is_package =
        |directory: &&Path| PACKAGE_FILES.iter().any(|name| directory.join(name).is_file());
    let outer_packages = directory.ancestors().skip(1).take_while(is_package);
    let packages = [directory].into_iter().chain(outer_packages);
    let mut names: Vec<_> =
        packages.filter_map(Path::file_name).map(|name| name.to_string_lossy()).collect();
    names.reverse();
    names.join(".")
}

fn is_project(directory: &Path) -> bool {
    PROJECT_FILES.iter().any(|name| directory.join(name).is_file())
}

/// Returns `path` with `/` for each `\`, and without a leading `/` or `./`.
pub(crate) fn normalize_path(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').trim_start_matches("./").to_owned()
}
