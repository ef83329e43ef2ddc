//! Edits of whole statements, which handle lines, blocks and semicolons.

mod edit;
mod span;
mod splices;
mod split_line;

pub(crate) use self::{
    edit::{StatementEdit, StatementOperation, accepts_decorators},
    span::{StatementSpan, is_statement},
    splices::plan_statement_edits,
};
