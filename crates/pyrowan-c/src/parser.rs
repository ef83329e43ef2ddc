//! The options of a parse, and the look-up of kinds by name.

use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
    sync::Arc,
};

use pyrowan::Kind;
use pyrowan_bindings::ParserContext;

use crate::{
    arguments::{read_optional_string, read_string, require_non_null, write_output},
    grammar::PyrowanGrammar,
    status::{CallError, PyrowanStatus, catch_call_error, to_c_string},
};

/// A kind of node or token. Its number depends on the grammar and on the version of the library,
/// so get it from `pyrowan_parser_find_kind`.
pub type PyrowanKind = u16;

/// The options of a parser. A field that is zero or NULL has its default.
#[repr(C)]
pub struct PyrowanParserOptions {
    /// The versions to parse as: "auto" (the default), "2.7", "3", or "3.6" to "3.15".
    pub python: *const c_char,
    /// The start rule, such as "expr". The default is the grammar's first.
    pub rule: *const c_char,
    /// The grammar. The default is Python's.
    pub grammar: *const PyrowanGrammar,
    /// Whether sources are UTF-8 text whose coding line is to be ignored, as in an editor. By
    /// default a source is a file's bytes, which are decoded as CPython decodes them.
    pub is_decoded: bool,
    /// Whether a tree refers to the caller's source instead of a copy. The source must then stay
    /// valid and unchanged until the tree is freed.
    pub borrows_source: bool,
}

/// A grammar, a start rule and a version. It is immutable.
pub struct PyrowanParser(pub(crate) Arc<ParserState>);

/// The part of a parser that its trees share.
pub(crate) struct ParserState {
    pub(crate) context: ParserContext,
    pub(crate) is_decoded: bool,
    pub(crate) borrows_source: bool,
    names_by_kind: Vec<CString>,
    labels_by_kind: Vec<Vec<CString>>,
}

impl ParserState {
    fn new(context: ParserContext, is_decoded: bool, borrows_source: bool) -> ParserState {
        let names_by_kind: Vec<_> = context.kind_names().map(to_c_string).collect();
        let tables = context.parser().tables();
        let get_labels =
            |kind| tables.get_labels(kind).map(|(name, _)| to_c_string(name)).collect();
        let labels_by_kind = (0..names_by_kind.len() as u16).map(Kind).map(get_labels).collect();
        ParserState { context, is_decoded, borrows_source, names_by_kind, labels_by_kind }
    }

    pub(crate) fn get_kind_name(&self, kind: Kind) -> *const c_char {
        self.names_by_kind[usize::from(kind.0)].as_ptr()
    }

    /// Returns the labels of `kind`, in the order of the grammar's tables.
    pub(crate) fn get_labels(&self, kind: Kind) -> &[CString] {
        &self.labels_by_kind[usize::from(kind.0)]
    }

    pub(crate) fn check_kind(&self, kind: PyrowanKind) -> Result<Kind, CallError> {
        if self.names_by_kind.get(usize::from(kind)).is_none_or(|name| name.is_empty()) {
            let message = format!("kind is {kind}, which the grammar does not define");
            return Err(CallError::new(PyrowanStatus::OutOfRange, message));
        }
        Ok(Kind(kind))
    }
}

/// Creates a parser. `options` may be NULL, for whole files of any version of Python.
///
/// Ownership: free `*parser` with `pyrowan_parser_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_parser_new(
    options: Option<&PyrowanParserOptions>,
    parser: Option<&mut MaybeUninit<Box<PyrowanParser>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(parser, || {
            // SAFETY: Zero is a valid value of every field.
            let default_options = unsafe { std::mem::zeroed() };
            let options = options.unwrap_or(&default_options);
            // SAFETY: The header requires each pointer to be NULL or valid.
            let (python, rule, grammar) = unsafe {
                (
                    read_optional_string(options.python, "python")?.unwrap_or("auto"),
                    read_optional_string(options.rule, "rule")?,
                    options.grammar.as_ref().map(|grammar| &grammar.grammar),
                )
            };
            let context = ParserContext::new(python, rule, grammar)
                .map_err(CallError::from_invalid_argument)?;
            let state = ParserState::new(context, options.is_decoded, options.borrows_source);
            Ok(Box::new(PyrowanParser(Arc::new(state))))
        })
    })
}

/// Finds the kind of node called `name`, such as "call", or else the kind of token, such as
/// "NAME" or "+". The error for an unknown name suggests similar ones.
///
/// Ownership: nothing to free.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_parser_find_kind(
    parser: Option<&PyrowanParser>,
    name: *const c_char,
    kind: Option<&mut MaybeUninit<PyrowanKind>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(kind, || {
            // SAFETY: The header requires a string.
            let name = unsafe { read_string(name, "name") }?;
            let kind = require_non_null(parser, "parser")?.0.context.find_kind(name, "");
            Ok(kind.map_err(CallError::from_invalid_argument)?.0)
        })
    })
}

/// Gets the name of `kind`.
///
/// Ownership: `*name` is valid until `parser` and all its trees are freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_parser_get_kind_name(
    parser: Option<&PyrowanParser>,
    kind: PyrowanKind,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let parser = &require_non_null(parser, "parser")?.0;
        write_output(name, || Ok(parser.get_kind_name(parser.check_kind(kind)?)))
    })
}

/// Frees `parser`, which may be NULL. Its trees remain valid.
///
/// Ownership: takes `parser`.
/// Threads: no other call may be using `parser`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_parser_free(parser: Option<Box<PyrowanParser>>) {
    drop(parser);
}
