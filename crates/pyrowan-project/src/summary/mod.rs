//! What the index keeps of one module: the value of each global and class attribute.

mod attributes;
mod class;
mod dataclass;
mod function;
mod member;
mod module;
mod results;
mod value;
mod value_builder;

pub use self::module::ModuleSummary;
pub(crate) use self::{
    class::Class,
    function::{DefaultValue, Function, FunctionKind, Parameter, ParameterKind, ReturnForm},
    member::Member,
    module::{ExportItem, has_implicit_relative_imports},
    value::{END_OF_MODULE, Value},
    value_builder::ValueBuilder,
};
