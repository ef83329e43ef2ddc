//! The traversals of `Visitor`, `Transformer` and `Interpreter`, which enter Python only to call a
//! user's method.

mod branch_fold;
mod callbacks;
mod interpreter;
mod method_table;
mod transform;
mod values;
mod visitor;

pub(crate) use self::{
    branch_fold::fold_branch,
    interpreter::{find_interpreter_method, prepare_child_values},
    transform::{fold_element, parse_and_fold},
    visitor::walk_element,
};
