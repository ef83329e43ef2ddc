//! The parallel run from inputs to results.

pub(crate) mod corpus;
pub(crate) mod destination;
pub(crate) mod extraction;
pub(crate) mod history;
mod ordered_map;
pub(crate) mod summary;
