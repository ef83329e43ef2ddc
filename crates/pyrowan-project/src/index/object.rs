//! The results of evaluation.

use crate::{
    layout::{FileId, ModuleId},
    summary::Function,
};

/// A file, and the index of one of the classes in its summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassId {
    pub(crate) file: FileId,
    pub(crate) index: usize,
}

/// The class of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InstanceClass {
    Local(ClassId),
    /// A class in the table of standard classes.
    Standard(&'static str),
}

/// What an expression is at run time.
#[derive(Clone, Debug)]
pub(crate) enum Object<'a> {
    Module(ModuleId),
    Class(ClassId),
    Function(FileId, &'a Function),
    /// A variable that is no alias. Its value is an instance of `class`, if that is known.
    Variable {
        file: FileId,
        qualname: &'a str,
        class: Option<InstanceClass>,
    },
    Instance(InstanceClass),
    /// `super()` in a method of the class.
    Super(ClassId),
    /// Anything whose source is not in the project, by the dotted name that imports it.
    External(String),
    /// An attribute that an instance gets from a base outside the project, as `module.Base.name`. It
    /// may be a descriptor, so its own attributes are unknown.
    ExternalMember(String),
}

/// An entry of a method resolution order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ancestor {
    Class(ClassId),
    External(String),
    /// The base at an index of a class, if it is not known to be a class.
    Unknown(ClassId, usize),
}

impl Ancestor {
    pub(crate) fn as_local_class(&self) -> Option<ClassId> {
        match *self {
            Ancestor::Class(class) => Some(class),
            _ => None,
        }
    }
}
