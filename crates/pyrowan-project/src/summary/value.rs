//! Expressions without their tree, which the index evaluates.

use pyrowan::semantic::ScopeId;

use super::function::Function;

/// The token index that stands for code that runs after the whole module has run.
pub(crate) const END_OF_MODULE: u32 = u32::MAX;

/// What one file shows about the value of an expression or a variable.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Unknown,
    /// The module that an import statement names.
    Module {
        level: u32,
        name: Box<str>,
    },
    /// The global `name` as the code at `token_index` reads it. If it is not
    /// `is_bound` there, it comes from a star import or is a builtin.
    Global {
        name: Box<str>,
        token_index: u32,
        is_bound: bool,
        is_builtin: bool,
    },
    Class(ScopeId),
    /// A literal, with the name of its builtin class.
    Literal(&'static str),
    Function(Box<Function>),
    /// A module or class variable with the value that is assigned to it.
    Variable {
        qualname: Box<str>,
        value: Box<Value>,
    },
    Attribute(Box<Value>, Box<str>),
    /// The result of calling a value.
    Call(Box<Value>),
    /// `self` in a method of the class.
    Instance(ScopeId),
    /// `super()` in a method of the class.
    Super(ScopeId),
    /// The values of the bindings that can reach a use.
    OneOf(Box<[Value]>),
}

impl Value {
    /// Returns the level and the name of the module, if the value comes from a `from` statement.
    pub(crate) fn find_imported_module(&self) -> Option<(u32, &str)> {
        match self {
            Value::Attribute(owner, _) if let Value::Module { level, name } = &**owner => {
                Some((*level, name))
            }
            Value::OneOf(values) => values.iter().find_map(Value::find_imported_module),
            _ => None,
        }
    }

    pub(crate) fn with_attribute(self, name: &str) -> Value {
        match self {
            Value::Unknown => Value::Unknown,
            owner => Value::Attribute(Box::new(owner), name.into()),
        }
    }
}
