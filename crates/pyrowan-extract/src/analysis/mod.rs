//! The facts about one file that several kinds of record need.

pub(crate) mod docstring;
pub(crate) mod import_context;
pub(crate) mod indentation;
pub(crate) mod name_matcher;
pub(crate) mod outline;
pub(crate) mod project;
pub(crate) mod standalone_code;
pub(crate) mod text;
pub(crate) mod type_comments;
pub(crate) mod unknown_headers;
