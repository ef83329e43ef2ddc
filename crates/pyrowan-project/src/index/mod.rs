//! The index of a project, and the evaluation of values against it.

mod classes;
mod dependents;
mod evaluator;
mod globals;
mod linking;
mod object;
mod tables;

pub use self::tables::ProjectIndex;
pub(crate) use self::{
    classes::AttributeSource,
    evaluator::Evaluator,
    object::{Ancestor, ClassId, InstanceClass, Object},
};
