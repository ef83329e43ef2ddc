//! Python as a client of the engine: its generated tables, kinds, views and visitors, its
//! versions, and its errors.
//!
//! [`VersionedParser`] parses source as one version does. The rules that the grammar cannot
//! express are checked by the lowering in `pyrowan-ast`.

mod diagnostics;
mod generated;
mod grammar_kind;
mod language;
mod parse;
mod recovery;
mod source_tokens;
mod version;
pub mod view_ext;

pub use crate::{
    diagnostics::{
        Diagnostics, ErrorClass, ErrorHint, ErrorKind, OmittedError, SyntaxError,
        ValidationErrorKind,
    },
    generated::{fields, node, tables::TABLES, token, view, visit},
    grammar_kind::GrammarKind,
    language::{Python, SyntaxElement, SyntaxKind, SyntaxNode, SyntaxToken},
    parse::{GUARDS, ParseOutput, VersionedParser, find_future_import},
    version::{
        Feature, PARSE_MODES, ParseMode, Python2Evidence, PythonVersion, Target, UnknownVersion,
        VersionMarkers, Versions, find_ambiguous_python2_syntax, find_candidate_modes,
        find_candidate_modes_in_tokens, may_contain_python3_syntax,
    },
};
