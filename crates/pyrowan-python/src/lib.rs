//! The native module of the Python package, `pyrowan._pyrowan`. The Python code is in `python/`.
//!
//! The doc comments of the items that Python sees are their docstrings, and `_pyrowan.pyi` repeats
//! them.

mod ast;
mod edits;
mod exceptions;
mod gil;
mod grammar;
mod parser;
mod pattern_match;
mod pickling;
mod processing;
mod records;
mod scopes;
mod search;
mod source;
mod span;
mod syntax_error;
mod text;
mod tree;
mod tree_classes;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The native module of pyrowan.
#[pymodule(gil_used = true)]
mod _pyrowan {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        ast::{check_feature_version, list_ast_classes, lower_element, lower_tree},
        edits::Edits,
        grammar::Grammar,
        parser::Parser,
        pattern_match::Match,
        processing::{
            find_interpreter_method, fold_branch, fold_element, parse_and_fold,
            prepare_child_values, walk_element,
        },
        records::{
            RecordTable, RowBatches, compare_api, extract_changes, extract_tables, list_api,
            wait_for_cancelled_extractions,
        },
        scopes::{Binding, Reference, Scope, Scopes, Symbol},
        search::Pattern,
        span::Span,
        text::Text,
        tree::{get_start_element, parse_tree},
        tree_classes::{Element, Node, Token, Tree},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const PICKLE_FORMAT: u32 = crate::pickling::FORMAT_VERSION;

    #[pymodule_export]
    const FUNCTION_TYPE_GRAMMAR: &str = pyrowan::type_comments::FUNCTION_TYPE_GRAMMAR;

    /// Return `"; did you mean ...?"` with the `candidates` that resemble `name`, or else `""`.
    #[pyfunction]
    fn format_suggestions(prefix: &str, name: &str, candidates: Vec<String>) -> String {
        pyrowan_bindings::format_suggestions(prefix, name, candidates.iter().map(String::as_str))
    }

    /// Run the `pyrowan` command with `arguments`, and return its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| pyrowan_cli::run(arguments))
    }
}
