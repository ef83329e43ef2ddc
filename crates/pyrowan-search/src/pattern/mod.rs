//! Patterns: their compiled form, and their constraints.

mod compile;
mod element;
mod public;

pub(crate) use self::element::{
    Body, DefinitionBinding, DottedName, Element, FieldPattern, ListMode,
};
pub use self::public::Pattern;
