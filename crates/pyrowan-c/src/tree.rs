//! Parsing, and the text, errors and abstract tree of the result.

use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
    sync::{Arc, OnceLock},
};

use pyrowan::{
    Position, SyntaxError,
    ast::{JsonOptions, dump_json},
};
use pyrowan_bindings::{Document, OwnedSource};

use crate::{
    arguments::{decode_utf8, get_item, read_array, require_non_null, write_output},
    buffer::{PyrowanBuffer, PyrowanString},
    parser::{ParserState, PyrowanParser},
    status::{CallError, OwnedError, PyrowanError, PyrowanStatus, catch_call_error, to_c_string},
};

/// A source with its lossless tree. It is immutable.
pub struct PyrowanTree {
    pub(crate) document: Document,
    pub(crate) parser: Arc<ParserState>,
    validation: OnceLock<Validation>,
}

/// The result of `Parsed::check`, with the strings that C borrows.
struct Validation {
    errors: Vec<OwnedError>,
    version: CString,
    requires: Option<CString>,
}

/// The result of validating a tree.
#[repr(C)]
pub struct PyrowanCheckResult {
    /// The number of errors that `pyrowan_tree_get_error` has: the first 1,000. It is 0 if valid.
    pub error_count: usize,
    /// The version that the source was parsed as, such as "3.15" or "2.7".
    pub version: *const c_char,
    /// The oldest version of Python 3 that accepts the source, or NULL.
    pub minimum_version: *const c_char,
}

/// A line and a column.
#[repr(C)]
pub struct PyrowanPosition {
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes, from 0.
    pub column: u32,
}

impl PyrowanTree {
    pub(crate) fn convert_error(&self, error: &SyntaxError) -> CallError {
        CallError::from_syntax_error(error, self.document.text())
    }

    pub(crate) fn check_offset(&self, offset: u32) -> Result<pyrowan::TextSize, CallError> {
        let length = self.document.parsed().text().len();
        if offset as usize > length {
            let message = format!("offset is {offset}, but the text has {length} bytes");
            return Err(CallError::new(PyrowanStatus::OutOfRange, message));
        }
        Ok(offset.into())
    }

    fn validate(&self) -> &Validation {
        self.validation.get_or_init(|| {
            let result = self.document.parsed().check();
            let convert_error = |error| OwnedError::from_syntax_error(error, self.document.text());
            Validation {
                errors: result.errors.iter().map(convert_error).collect(),
                version: to_c_string(result.python),
                requires: result.requires.map(to_c_string),
            }
        })
    }
}

/// Parses the `length` bytes of `source`. Broken source gives a tree too: see `pyrowan_tree_check`.
///
/// Ownership: free `*tree` with `pyrowan_tree_free`. It has a copy of `source`, unless the parser
/// has `borrows_source`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_parse(
    parser: Option<&PyrowanParser>,
    source: *const c_char,
    length: usize,
    tree: Option<&mut MaybeUninit<Box<PyrowanTree>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(tree, || {
            let parser = Arc::clone(&require_non_null(parser, "parser")?.0);
            // SAFETY: The tree keeps the slice only with `borrows_source`, for which the header
            // requires it to outlive the tree.
            let bytes: &'static [u8] = unsafe { read_array(source.cast(), length, "source") }?;
            let source = match (parser.is_decoded, parser.borrows_source) {
                (false, false) => Ok(OwnedSource::from_bytes(bytes.to_vec())),
                (false, true) => Ok(OwnedSource::from_bytes(bytes)),
                (true, false) => OwnedSource::from_text(decode_utf8(bytes, "source")?.to_owned()),
                (true, true) => OwnedSource::from_text(decode_utf8(bytes, "source")?),
            };
            let source = source.map_err(CallError::from_invalid_argument)?;
            let document = Document::parse(source, &parser.context);
            Ok(Box::new(PyrowanTree { document, parser, validation: OnceLock::new() }))
        })
    })
}

/// Gets the decoded text of `tree`, which all offsets refer to.
///
/// Ownership: `*text` is valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_get_text(
    tree: Option<&PyrowanTree>,
    text: Option<&mut MaybeUninit<PyrowanString>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(text, || Ok(require_non_null(tree, "tree")?.document.parsed().text().into()))
    })
}

/// Converts `offset`, which may be the length of the text, to a line and a column.
///
/// Ownership: nothing to free.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_get_position(
    tree: Option<&PyrowanTree>,
    offset: u32,
    position: Option<&mut MaybeUninit<PyrowanPosition>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let tree = require_non_null(tree, "tree")?;
        let offset = tree.check_offset(offset)?;
        let Position { line, column } =
            tree.document.text().with_line_index(|lines| lines.byte_position(offset));
        write_output(position, || Ok(PyrowanPosition { line, column }))
    })
}

/// Validates `tree`, once, as CPython's `ast.parse` does. Invalid source is not a failure.
///
/// Ownership: the strings of `*result` are valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_check(
    tree: Option<&PyrowanTree>,
    result: Option<&mut MaybeUninit<PyrowanCheckResult>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(result, || {
            let Validation { errors, version, requires } =
                require_non_null(tree, "tree")?.validate();
            Ok(PyrowanCheckResult {
                error_count: errors.len(),
                version: version.as_ptr(),
                minimum_version: requires.as_deref().map_or_default(|version| version.as_ptr()),
            })
        })
    })
}

/// Gets the syntax error at `index`, in source order.
///
/// Ownership: the strings of `*error` are valid until `tree` is freed.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_get_error(
    tree: Option<&PyrowanTree>,
    index: usize,
    error: Option<&mut MaybeUninit<PyrowanError>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let errors = &require_non_null(tree, "tree")?.validate().errors;
        write_output(error, || Ok(get_item(errors.iter(), index)?.as_c_error()))
    })
}

/// Writes CPython's abstract tree as one line of JSON, as `pyrowan ast --format json` does. For
/// invalid source the status is PYROWAN_STATUS_SYNTAX_ERROR, and the last error is its first.
///
/// Ownership: free `*json` with `pyrowan_buffer_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_dump_ast(
    tree: Option<&PyrowanTree>,
    includes_positions: bool,
    json: Option<&mut MaybeUninit<PyrowanBuffer>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(json, || {
            let tree = require_non_null(tree, "tree")?;
            let parsed = tree.document.parsed();
            let ast = parsed.ast().map_err(|errors| tree.convert_error(&errors[0]))?;
            let lines = includes_positions.then(|| parsed.lines());
            let mut json = Vec::new();
            dump_json(ast.root(), JsonOptions { positions: lines.as_ref() }, &mut json)
                .expect("a Vec accepts every write");
            Ok(json.into())
        })
    })
}

/// Frees `tree`, which may be NULL. Its nodes, cursors and strings become invalid.
///
/// Ownership: takes `tree`.
/// Threads: no other call may be using `tree` or its nodes.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_tree_free(tree: Option<Box<PyrowanTree>>) {
    drop(tree);
}
