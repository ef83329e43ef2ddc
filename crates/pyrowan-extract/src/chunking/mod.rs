//! Splits a file into chunks of limited size, at the boundaries of its definitions and statements.

mod chunker;
mod size;
mod split_points;

pub(crate) use self::{chunker::split_into_chunks, size::ChunkOptions};
