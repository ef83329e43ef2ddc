//! Lossless syntax trees and CPython's abstract tree, for Python 2.7 and 3.0 to 3.15.
//!
//! ```
//! use pyrowan::ast::{Mod, Stmt};
//!
//! let text = "def greet(name):  # hello\n    print 'hi', name\n";
//! let parsed = pyrowan::parse(text);
//! assert_eq!(parsed.syntax().to_string(), text);
//! assert_eq!(parsed.check().python.to_string(), "2.7");
//!
//! let ast = parsed.ast().unwrap();
//! let Mod::Module(module) = ast.root() else { unreachable!() };
//! assert!(matches!(module.body, [Stmt::FunctionDef(def)] if def.name == "greet"));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Parse text or bytes | [`parse`], [`parse_bytes`] |
//! | Choose a version, a start rule or a grammar | [`Parser`], [`Grammar`] |
//! | Read the concrete tree | [`Node`], [`view`], [`visit`], and the kinds in [`node`] and [`token`] |
//! | Read the rowan tree | [`Parsed::syntax`] |
//! | Read the abstract tree | [`Parsed::ast`], [`ast`] |
//! | Compute a value from a tree | [`Node::fold`], [`Parser::parse_fold`], [`Node::eval`] |
//! | Change the source | [`Edits`], [`Parsed::rewrite`] |
//! | Resolve names | [`Parsed::scopes`], [`semantic`] |
//! | Search and rewrite by pattern | [`Pattern`], [`Parsed::search`], [`Parsed::rewrite_matches`] |
//! | Get errors and the version | [`Parsed::check`] |

mod abstract_tree;
mod analysis;
mod check;
mod damage;
mod fold;
mod grammar;
mod options;
mod origin;
mod parsed;
mod parser;
mod rewrite;
mod search;
pub mod type_comments;
mod version_detection;

pub use pyrowan_ast as ast;
pub use pyrowan_edit::{Edits, Fragment, Location, Replacement, RewriteError, Siblings};
/// The engine that serves any grammar. Generated code refers to it.
pub use pyrowan_parser as toolkit;
pub use pyrowan_parser::{
    Destructure, EditTarget, Element, ErrorRole, FoldError, Folded, Folder, Kind, Node, NodeId,
    Part, RecoveryMode, TextRange, TextSize, Tree, Values, View, Viewable, WalkEvent, folder,
};
pub use pyrowan_pgen::{GrammarDiagnostic, GrammarDiagnosticKind, GrammarErrors};
pub use pyrowan_search::{
    Capture, Match, NewCode, Pattern, PatternError, Rewritten, Rule, SkipReason, SkippedMatch,
};
pub use pyrowan_semantic as semantic;
pub use pyrowan_syntax::{
    ErrorHint, ErrorKind, Feature, GrammarKind, Python, PythonVersion, SyntaxElement, SyntaxError,
    SyntaxKind, SyntaxNode, SyntaxToken, Target, UnknownVersion, ValidationErrorKind, fields, node,
    token, view, view_ext, visit,
};
pub use pyrowan_tokenizer::{
    DecodeErrorKind, Encoding, LineIndex, MAX_ERRORS, MAX_SOURCE_LEN, Position, Source,
    TokenErrorKind,
};
pub use rowan;

pub use crate::{
    abstract_tree::Ast,
    check::{CheckResult, SyntaxErrors},
    fold::ParseFoldError,
    grammar::{Grammar, NoAnalysis, UnknownRule},
    parsed::Parsed,
    parser::Parser,
};

/// Parses text as the version of Python that it is written in. Any text gives a tree.
///
/// The text is already decoded, so its coding line is ignored.
pub fn parse(text: &str) -> Parsed<'_> {
    Parser::new().parse(text)
}

/// As [`parse`], for a file's bytes. They are decoded as CPython decodes them.
pub fn parse_bytes(bytes: &[u8]) -> Parsed<'_> {
    Parser::new().parse_bytes(bytes)
}
