//! Source edits that are addressed by node or by range.

mod arguments;
mod class;

pub(crate) use self::{arguments::convert_replacement, class::Edits};
