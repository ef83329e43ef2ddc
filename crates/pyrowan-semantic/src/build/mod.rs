//! The pass over the tree. It visits the code in source order, as CPython's symbol table does,
//! records each scope and each occurrence of a name, and applies the compiler's checks.
//!
//! Children are matched by kind and never assumed, so a tree with errors needs no other path.

mod builder;
mod comprehensions;
mod control_flow;
mod definitions;
mod docstrings;
mod expressions;
mod imports;
mod patterns;
mod python2;
mod resolve;
mod targets;
mod walk;

use pyrowan_parser::{KindSet, Tree};
use pyrowan_syntax::{PythonVersion, node};

use self::builder::{Builder, PassMode};
use crate::{error::CompileError, table::ScopeTable};

impl ScopeTable {
    /// Finds every scope and name of `tree`, by the rules of `version`.
    pub fn build(tree: &Tree, version: PythonVersion) -> ScopeTable {
        run_pass(tree, version, PassMode::Names).0
    }

    /// Finds the scopes of the functions and classes of `tree`, and skips all other code. The
    /// result gives their nesting, their qualified names and the exports, and no complete symbols.
    pub fn build_outline(tree: &Tree, version: PythonVersion) -> ScopeTable {
        run_pass(tree, version, PassMode::Outline).0
    }

    /// Returns a table with only the module scope, for a `tree` whose grammar is not Python's.
    pub fn build_empty(tree: &Tree, version: PythonVersion) -> ScopeTable {
        Builder::new(tree, version, PassMode::Outline, false).table
    }
}

/// Returns the errors that `compile()` of `version` reports for a `tree` that its `ast.parse`
/// accepts, in order of position.
pub fn find_compile_errors(tree: &Tree, version: PythonVersion) -> Vec<CompileError> {
    let (_, mut errors) = run_pass(tree, version, PassMode::Errors);
    errors.sort_by_key(|error| error.range.start());
    errors.dedup_by_key(|error| error.range.start());
    errors
}

fn run_pass(
    tree: &Tree,
    version: PythonVersion,
    mode: PassMode,
) -> (ScopeTable, Vec<CompileError>) {
    let records_names = match mode {
        PassMode::Names => true,
        PassMode::Outline => tree.has_any_kind(&KindSet::new(&[node::GLOBAL_STMT])),
        PassMode::Errors => version == PythonVersion::Py27,
    };
    let mut builder = Builder::new(tree, version, mode, records_names);
    visit_module(&mut builder);
    // A declaration outside any function is rare, and concerns the names of the whole file.
    if mode == PassMode::Errors && builder.needs_all_names {
        builder = Builder::new(tree, version, mode, true);
        visit_module(&mut builder);
    }
    builder.resolve_names();
    builder.check_comprehension_assignments();
    match mode {
        PassMode::Errors if version == PythonVersion::Py27 => builder.check_python2_closures(),
        PassMode::Errors => builder.check_docstrings(),
        PassMode::Names | PassMode::Outline => {}
    }
    (builder.table, builder.errors)
}

fn visit_module(builder: &mut Builder) {
    builder.read_future_imports();
    builder.visit(builder.tree.root());
    builder.finish_scope();
}
