//! The scopes, variables and references of a tree.

mod classes;
mod name_methods;
mod scope_methods;

pub(crate) use self::classes::{Binding, Reference, Scope, Scopes, Symbol, resolve_element};
