//! Python's abstract tree, and the lowering that builds it from the concrete one.
//!
//! The nodes, their fields and their positions are CPython 3.15's, whatever version the source is
//! in. Lowering also validates: it rejects what the grammar accepts but Python does not, and records
//! which versions have every feature that the source uses.

mod generated;
pub mod literal;
mod lower;
mod nodes;
mod print;
pub mod visitor;

pub use bumpalo::Bump as Arena;

pub use crate::{
    lower::{Arenas, Hooks, LoweredTree, Lowering, MAX_DEPTH, lower_tree, validate},
    nodes::*,
    print::*,
};
