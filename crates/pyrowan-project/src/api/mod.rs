//! The public API of a project, and the changes between two releases.

mod changes;
mod comparison;
mod constructors;
mod hierarchies;
mod kinds;
mod listing;
mod members;
mod parameters;

pub use self::{
    changes::{ApiChange, ChangeKind},
    listing::ApiEntry,
    members::EntryKind,
};
