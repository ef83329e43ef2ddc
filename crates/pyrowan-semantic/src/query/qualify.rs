//! Qualified names through imports and aliases, as far as one file shows them.

use std::{borrow::Cow, fmt};

use pyrowan_parser::Node;

use super::{
    binding::Import,
    handles::{Binding, Occurrence, Scopes},
};
use crate::{
    builtins::{is_builtin, is_module_attribute},
    identifier::split_dotted_name,
    table::{NameContext, ScopeKind},
};

/// One query follows at most this many bindings, which also ends a cycle of aliases.
const MAX_FOLLOWED_BINDINGS: usize = 32;

/// What the first part of a [`QualifiedName`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameSource {
    /// A module, as in `os.path.exists`. A relative import keeps its leading dots.
    Import,
    /// The module `builtins`, as in `builtins.len`, in Python 2 too.
    Builtin,
    /// A definition or variable of this file, as in `Class.method` or `function.<locals>.name`.
    Local,
}

/// The dotted name of what an expression refers to. `Display` prints `name`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QualifiedName {
    /// What its first part is.
    pub source: NameSource,
    /// The dotted name.
    pub name: String,
}

impl fmt::Display for QualifiedName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl<'t> Scopes<'t> {
    /// Returns the qualified name of a name or a chain of attributes, through imports and aliases:
    /// `p.exists` gives `os.path.exists` after `import os.path as p`.
    ///
    /// Returns `None` for any other `expression`, an undefined name, and a name whose bindings
    /// disagree. A binding to `None` is ignored beside others, as after a failed import.
    pub fn qualify(self, expression: Node<'t>) -> Option<QualifiedName> {
        let [name] = self.qualify_all(expression).try_into().ok()?;
        Some(name)
    }

    /// Returns every qualified name that `expression` can have, in source order of the bindings.
    /// The result is empty if that would take more than 32 bindings.
    pub fn qualify_all(self, expression: Node<'t>) -> Vec<QualifiedName> {
        let mut qualifier =
            Qualifier { scopes: self, remaining_binding_count: MAX_FOLLOWED_BINDINGS };
        qualifier.qualify_expression(expression).unwrap_or_default()
    }
}

/// The state of one query.
struct Qualifier<'t> {
    scopes: Scopes<'t>,
    remaining_binding_count: usize,
}

impl<'t> Qualifier<'t> {
    /// Returns `None` if fewer than `count` bindings may still be followed.
    fn reserve_bindings(&mut self, count: usize) -> Option<()> {
        self.remaining_binding_count = self.remaining_binding_count.checked_sub(count)?;
        Some(())
    }

    fn qualify_expression(&mut self, expression: Node<'t>) -> Option<Vec<QualifiedName>> {
        let (operand, attributes) = split_dotted_name(expression)?;
        let mut names = self.qualify_occurrence(self.scopes.resolve(operand)?)?;
        for QualifiedName { name, .. } in &mut names {
            name.extend(attributes.iter().flat_map(|attribute| [".", attribute]));
        }
        Some(names)
    }

    fn qualify_occurrence(&mut self, occurrence: Occurrence<'t>) -> Option<Vec<QualifiedName>> {
        if occurrence.context() == NameContext::Store {
            return Some(self.qualify_binding(occurrence.binding()?));
        }
        let bindings = occurrence.find_reaching_bindings();
        if bindings.len() == 0 {
            return self.qualify_unbound(occurrence);
        }
        self.reserve_bindings(bindings.len())?;
        let has_value = !bindings.clone().all(Binding::is_placeholder);
        let mut names = Vec::new();
        for binding in bindings.filter(|binding| !(has_value && binding.is_placeholder())) {
            for name in self.qualify_binding(binding) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Some(names)
    }

    fn qualify_binding(&mut self, binding: Binding<'t>) -> Vec<QualifiedName> {
        if let Some(import) = binding.import() {
            return vec![qualify_import(import)];
        }
        let aliased = binding.value().and_then(|value| self.qualify_expression(value));
        aliased.filter(|names| !names.is_empty()).unwrap_or_else(|| {
            let name = match binding.definition() {
                Some(scope) => scope.qualname(),
                None => binding.occurrence().symbol().qualname(),
            };
            vec![QualifiedName { source: NameSource::Local, name }]
        })
    }

    fn qualify_unbound(&mut self, occurrence: Occurrence<'t>) -> Option<Vec<QualifiedName>> {
        let symbol = occurrence.symbol();
        let name = symbol.name();
        if !matches!(symbol.scope().kind(), ScopeKind::Module | ScopeKind::Class)
            || is_module_attribute(name)
        {
            return Some(vec![QualifiedName {
                source: NameSource::Local,
                name: symbol.qualname(),
            }]);
        }
        if occurrence.has_builtin_name() {
            return Some(vec![QualifiedName {
                source: NameSource::Builtin,
                name: format!("builtins.{name}"),
            }]);
        }
        self.reserve_bindings(self.scopes.star_imports().len())?;
        let imports = self
            .scopes
            .star_imports()
            .map(|(_, import)| Import { name: Some(Cow::Borrowed(name)), ..import });
        imports.map(|import| import.has_module().then(|| qualify_import(import))).collect()
    }
}

impl Occurrence<'_> {
    /// Whether the file's version has a builtin of this name, shadowed or not.
    pub fn has_builtin_name(self) -> bool {
        is_builtin(self.symbol().name(), self.scopes.version())
    }
}

fn qualify_import(Import { level, module, name }: Import) -> QualifiedName {
    let separator = if module.is_empty() || name.is_none() { "" } else { "." };
    let name =
        [&".".repeat(level as usize), &*module, separator, name.as_deref().unwrap_or("")].concat();
    QualifiedName { source: NameSource::Import, name }
}
