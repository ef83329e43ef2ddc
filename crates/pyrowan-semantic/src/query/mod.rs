//! The queries. Each handle is an index into the tables with a reference to the tree.

mod binding;
mod exports;
mod handles;
mod occurrence;
mod qualify;
mod receiver;
mod scope;
mod scopes;

pub use self::{
    binding::Import,
    exports::Export,
    handles::{Binding, Occurrence, Scope, Scopes, Symbol},
    occurrence::Resolution,
    qualify::{NameSource, QualifiedName},
    receiver::{InstanceAttribute, Receiver},
};
