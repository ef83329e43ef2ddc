//! The targets of the imports, calls and names of one file.

use pyrowan::{
    Node, Parsed,
    semantic::{Occurrence, ScopeKind},
};

use crate::{
    index::{Evaluator, Object, ProjectIndex},
    layout::{FileId, ImportedModule, Origin, join_name},
    stdlib,
    summary::{Value, ValueBuilder, has_implicit_relative_imports},
};

/// One file of a [`ProjectIndex`].
#[derive(Clone, Copy, Debug)]
pub struct ProjectFile<'a> {
    index: &'a ProjectIndex,
    file: FileId,
}

/// Finds the targets of the imports, calls and names of one parsed file.
#[derive(Clone, Copy, Debug)]
pub struct Resolver<'a> {
    index: &'a ProjectIndex,
    file: FileId,
    parsed: &'a Parsed<'a>,
    has_implicit_relative_imports: bool,
}

/// The module that an import loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportTarget {
    /// Its absolute name. There is none for a relative import that leaves the project.
    pub module: Option<String>,
    /// Where it comes from.
    pub origin: Origin,
}

impl ProjectIndex {
    /// Returns the file that was indexed with `relative_path`.
    pub fn get_file(&self, relative_path: &str) -> Option<ProjectFile<'_>> {
        Some(ProjectFile { index: self, file: self.layout.find_file(relative_path)? })
    }
}

impl<'a> ProjectFile<'a> {
    /// The dotted name of its module, unless it cannot be imported.
    pub fn module_name(self) -> Option<&'a str> {
        Some(self.index.layout.get_module_name(self.file)).filter(|name| !name.is_empty())
    }

    /// Returns the resolver for `parsed`, which must have the text that was summarized.
    pub fn resolver(self, parsed: &'a Parsed<'a>) -> Resolver<'a> {
        let ProjectFile { index, file } = self;
        Resolver {
            index,
            file,
            parsed,
            has_implicit_relative_imports: has_implicit_relative_imports(parsed),
        }
    }
}

impl<'a> Resolver<'a> {
    /// Returns the module that `import module` or `from module import name` loads, where `module`
    /// follows `level` dots. That is `module.name` if the project or the standard library has it.
    pub fn resolve_import(&self, level: u32, module: &str, name: Option<&str>) -> ImportTarget {
        let layout = &self.index.layout;
        let find_import = |module: &str| {
            layout.find_import(self.file, level, module, self.has_implicit_relative_imports)
        };
        let (module, origin) = match find_import(module) {
            ImportedModule::Found(id) => {
                let submodule = name.and_then(|name| layout.find_submodule(id, name));
                let package = &layout.modules[id];
                match (submodule, name) {
                    // Without an `__init__` file to bind the name, it can only be a submodule.
                    (None, Some(name))
                        if package.file.is_none()
                            && !package.is_regular_package
                            && level == 0
                            && name != "*" =>
                    {
                        (join_name(module, name), Origin::ThirdParty)
                    }
                    _ => (layout.modules[submodule.unwrap_or(id)].name.clone(), Origin::Local),
                }
            }
            ImportedModule::Absent(module, Origin::Stdlib) => {
                let submodule = name.map(|name| join_name(&module, name));
                (
                    submodule
                        .filter(|name| stdlib::is_module_of_any_version(name))
                        .unwrap_or(module),
                    Origin::Stdlib,
                )
            }
            ImportedModule::Absent(module, origin) => {
                (module, if level > 0 { Origin::Local } else { origin })
            }
            ImportedModule::Unknown => (String::new(), Origin::Local),
        };
        ImportTarget { module: Some(module).filter(|module| !module.is_empty()), origin }
    }

    /// Returns the qualified name of the definition that a call of `callee` runs, or `None` if the
    /// source does not determine it.
    pub fn find_call_target(&self, callee: Node<'a>) -> Option<String> {
        let value = self.create_value_builder().convert_expression(callee);
        match Evaluator::for_callee(self.index).evaluate(self.file, &value)? {
            object if object.is_property() => None,
            Object::Module(_) => None,
            object => self.index.get_name(&object),
        }
    }

    /// Returns the qualified name of the definition, module, or module or class variable that
    /// `occurrence` refers to. A parameter has none, and neither has a local variable that is not
    /// an alias.
    pub fn find_name_target(&self, occurrence: Occurrence<'a>) -> Option<String> {
        let symbol = occurrence.symbol();
        let mut builder = self.create_value_builder();
        let value = match occurrence.binding() {
            Some(binding) if binding.import().is_some() || binding.definition().is_some() => {
                builder.convert_binding(binding)
            }
            // The target of an assignment is the variable, whatever the value is.
            Some(_) if matches!(symbol.scope().kind(), ScopeKind::Module | ScopeKind::Class) => {
                Value::Variable {
                    qualname: symbol.qualname().into(),
                    value: Box::new(Value::Unknown),
                }
            }
            Some(_) => return None,
            None if symbol.as_receiver().is_some() => return None,
            None => builder.convert_occurrence(occurrence),
        };
        self.index.get_name(&Evaluator::new(self.index).evaluate(self.file, &value)?)
    }

    /// A file has no summary if it is one of a notebook's cells.
    fn create_value_builder(&self) -> ValueBuilder<'a> {
        ValueBuilder::new(self.parsed.scopes())
            .with_summary(self.index.get_summary(self.file).is_some())
    }
}
