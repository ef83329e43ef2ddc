//! Scopes and the compiler's checks, on a parse result.

use std::sync::OnceLock;

use pyrowan_parser::Tree;
use pyrowan_semantic::{CompileError, ScopeTable, Scopes, find_compile_errors};
use pyrowan_syntax::PythonVersion;

use crate::Parsed;

impl Parsed<'_> {
    /// Returns the scopes, bindings and references of the text. The first call finds them.
    ///
    /// ```
    /// use pyrowan::{node, semantic::Resolution};
    ///
    /// let parsed = pyrowan::parse("import os.path as p\ndef f(a): return p.exists(a)\n");
    /// let callee = parsed.root().find_all(node::ATTRIBUTE).next().unwrap();
    /// assert_eq!(parsed.scopes().qualify(callee).unwrap().name, "os.path.exists");
    ///
    /// let argument = parsed.scopes().occurrences().last().unwrap();
    /// assert_eq!(argument.resolution(), Resolution::Local);
    /// assert_eq!(argument.symbol().qualname(), "f.<locals>.a");
    /// ```
    pub fn scopes(&self) -> Scopes<'_> {
        self.view_scopes(&self.scope_cache.full, ScopeTable::build)
    }

    /// Returns the scopes of the functions and classes alone, which takes a fraction of the time
    /// of [`Parsed::scopes`]. Use the result for nesting, qualified names and exports: its symbols
    /// are incomplete, and its scope ids are its own.
    pub fn outline(&self) -> Scopes<'_> {
        self.view_scopes(&self.scope_cache.outline, ScopeTable::build_outline)
    }

    /// Returns the errors that only `compile()` reports, for the version that [`Parsed::check`]
    /// gives. As in CPython, a text with syntax errors is not compiled, and has none.
    ///
    /// ```
    /// let parsed = pyrowan::parse("def f(a, a): pass\n");
    /// assert!(parsed.errors().is_empty());
    /// assert_eq!(parsed.compile_errors()[0].to_string(), "duplicate parameter 'a'");
    /// ```
    pub fn compile_errors(&self) -> Vec<CompileError> {
        match self.check() {
            result if result.is_ok() && self.grammar_kind().has_python_kinds() => {
                find_compile_errors(self.tree(), result.python)
            }
            _ => Vec::new(),
        }
    }

    /// Whether `compile()` accepts the text: it has no syntax errors and no compile errors.
    pub fn compiles(&self) -> bool {
        self.errors().is_empty() && self.compile_errors().is_empty()
    }

    fn view_scopes<'p>(
        &'p self,
        table: &'p OnceLock<Box<ScopeTable>>,
        build: fn(&Tree, PythonVersion) -> ScopeTable,
    ) -> Scopes<'p> {
        let build =
            if self.grammar_kind().has_python_kinds() { build } else { ScopeTable::build_empty };
        table
            .get_or_init(|| Box::new(build(self.tree(), self.output.diagnostics.version)))
            .view(self.tree())
    }
}
