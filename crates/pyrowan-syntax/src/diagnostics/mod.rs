//! Syntax errors: their kinds, their messages, and their collection during a parse.

mod builder;
mod collector;
mod context;
mod error;
mod hint;
mod hint_rules;
mod names;
mod validation;

pub(crate) use self::builder::DiagnosticBuilder;
pub use self::{
    collector::{Diagnostics, ErrorClass, OmittedError},
    error::{ErrorKind, SyntaxError},
    hint::ErrorHint,
    validation::ValidationErrorKind,
};
