//! Scopes, bindings, references and qualified names for one file, by the rules of CPython.
//!
//! One pass over the concrete tree fills a [`ScopeTable`], which [`Scopes`] queries. The same pass
//! finds the errors that `compile()` reports and `ast.parse` does not: see [`find_compile_errors`].
//! A tree with syntax errors gives the scopes and names of the parts that were parsed.

mod build;
mod builtins;
mod error;
mod identifier;
mod query;
mod standard_modules;
mod table;

pub use crate::{
    build::find_compile_errors,
    builtins::is_builtin,
    error::{CompileError, CompileErrorKind},
    identifier::{normalize_identifier, split_dotted_name},
    query::{
        Binding, Export, Import, InstanceAttribute, NameSource, Occurrence, QualifiedName,
        Receiver, Resolution, Scope, Scopes, Symbol,
    },
    standard_modules::is_standard_module,
    table::{BindingKind, NameContext, ScopeId, ScopeKind, ScopeTable, SymbolId},
};
