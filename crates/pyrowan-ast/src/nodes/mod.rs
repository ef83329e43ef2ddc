//! The abstract tree's nodes: CPython 3.15's, and a few for Python 2.
//!
//! Nodes live in an arena. They are all `Copy` and none needs dropping, so freeing a tree costs
//! nothing, however deep it is.

mod constant;
mod define;
mod flatten;
pub mod reflect;
mod set;
#[cfg(test)]
pub(crate) mod tests;

pub use constant::{ConstantValue, Conversion, StringKind};
pub(crate) use constant::{convert_to_decimal, split_surrogates};
pub use define::*;
pub(crate) use flatten::flatten;
pub(crate) use set::node_set;
