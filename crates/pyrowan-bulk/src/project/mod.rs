//! The projects of a corpus: a first pass indexes them, for the results that span files.

mod batch;
mod indices;
mod membership;
mod release;

pub use self::release::Release;
pub(crate) use self::{
    batch::{BatchProjects, DocumentProject},
    indices::ProjectIndices,
};
