//! Parses source as one version of Python does.

mod guards;
mod incomplete;
mod keywords;
mod output;
mod parser;
mod recovery;

pub use self::{
    guards::GUARDS, keywords::find_future_import, output::ParseOutput, parser::VersionedParser,
};
