//! The modules that a list of paths makes, and the module that an import finds among them.

mod imports;
mod modules;
mod names;

pub(crate) use self::{
    imports::ImportedModule,
    modules::{FileId, Layout, ModuleId},
    names::{get_unqualified_name, join_name},
};
pub use self::{
    imports::Origin,
    names::{PROJECT_FILES, find_module_name},
};
