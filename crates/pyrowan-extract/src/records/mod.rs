//! The records of each kind, with their columns.

mod arguments;
pub(crate) mod calls;
pub(crate) mod changes;
pub(crate) mod chunks;
pub(crate) mod comments;
pub(crate) mod definitions;
mod dynamic_imports;
pub(crate) mod files;
pub(crate) mod imports;
pub(crate) mod matches;
pub(crate) mod names;
pub(crate) mod rows;
mod signature;
pub(crate) mod variables;
