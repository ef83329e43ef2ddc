//! Scopes, qualified names and the compiler's checks. `cargo xtask scopes` compares them with
//! CPython on real code and on mutants.

mod compile_errors;
mod qualified_names;
mod scopes;
