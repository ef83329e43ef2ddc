//! Folds with C callbacks, over a tree or during a parse.

use std::{
    ffi::{c_char, c_int, c_void},
    mem::{ManuallyDrop, MaybeUninit},
};

use pyrowan::{Kind, ParseFoldError, Source, TextRange, Values};
use pyrowan_bindings::{IndexedText, OwnedSource, Transformer, transform_node, transform_source};

use crate::{
    arguments::{decode_utf8, read_array, require_non_null, write_output},
    node::{PyrowanNode, PyrowanSpan},
    parser::{ParserState, PyrowanParser},
    status::{CallError, PyrowanStatus, catch_call_error},
};

/// The value of a token or node in a fold. The library never interprets it.
#[repr(C)]
#[derive(Clone, Copy)]
pub union PyrowanValue {
    /// The value as a pointer.
    pub pointer: *mut c_void,
    /// The value as an integer.
    pub integer: i64,
    /// The value as a floating-point number.
    pub real: f64,
}

/// What the callbacks of a `PyrowanFolder` return.
#[repr(C)]
pub enum PyrowanFoldAction {
    /// Pass `*value` to the parent.
    Keep = 0,
    /// Omit the element from its parent's children.
    Discard = 1,
    /// End the fold with PYROWAN_STATUS_STOPPED. Any undefined number does so too.
    Stop = 2,
}

/// The callbacks of a bottom-up fold. They run on the calling thread, may call this library, and
/// must return normally: no `longjmp` and no exception. `span` is valid during the callback.
#[repr(C)]
pub struct PyrowanFolder {
    /// The first argument of each callback.
    pub context: *mut c_void,
    /// Computes the value of a name, number, string or other meaningful token, and returns a
    /// `PyrowanFoldAction`. If this is NULL, tokens are discarded.
    pub fold_token: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            span: &PyrowanSpan,
            value: &mut PyrowanValue,
        ) -> c_int,
    >,
    /// Computes the value of a node, and returns a `PyrowanFoldAction`. It owns the values in
    /// `children`, whatever it returns.
    pub fold_node: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            span: &PyrowanSpan,
            children: *const PyrowanValue,
            child_count: usize,
            value: &mut PyrowanValue,
        ) -> c_int,
    >,
    /// Frees each value that has not reached `fold_node` when the fold fails. It may be NULL.
    pub drop_value: Option<unsafe extern "C" fn(context: *mut c_void, value: PyrowanValue)>,
    /// The value for each child of an absent `[optional]`, so that the other children keep their
    /// indices. It never goes to `drop_value`.
    pub absent_value: PyrowanValue,
    /// Whether `fold_token` gets punctuation, keywords and layout tokens too.
    pub keep_all_tokens: bool,
    /// Whether `pyrowan_node_fold` passes "error" nodes to `fold_node` instead of failing.
    pub accepts_errors: bool,
}

/// A value that no callback owns yet.
struct PendingValue<'a> {
    value: PyrowanValue,
    /// The folder whose `drop_value` frees it, or `None` for the absent value.
    owner: Option<&'a PyrowanFolder>,
}

impl PendingValue<'_> {
    fn release(self) -> PyrowanValue {
        ManuallyDrop::new(self).value
    }
}

impl Drop for PendingValue<'_> {
    fn drop(&mut self) {
        if let Some(&PyrowanFolder { context, drop_value: Some(drop_value), .. }) = self.owner {
            // SAFETY: The header requires a function of this type.
            unsafe { drop_value(context, self.value) };
        }
    }
}

struct CallbackTransformer<'a> {
    folder: &'a PyrowanFolder,
    parser: &'a ParserState,
    text: &'a str,
    child_values: Vec<PyrowanValue>,
}

type FoldResult<'a> = Result<Option<PendingValue<'a>>, CallError>;

impl<'a> CallbackTransformer<'a> {
    fn new(
        folder: Option<&'a PyrowanFolder>,
        parser: &'a ParserState,
        text: &'a str,
    ) -> Result<Self, CallError> {
        let folder = require_non_null(folder, "folder")?;
        require_non_null(folder.fold_node, "folder->fold_node")?;
        Ok(CallbackTransformer { folder, parser, text, child_values: Vec::new() })
    }

    fn run_callback(
        &self,
        kind: Kind,
        range: TextRange,
        callback: impl FnOnce(&PyrowanSpan, &mut PyrowanValue) -> c_int,
    ) -> FoldResult<'a> {
        let mut value = PyrowanValue { integer: 0 };
        let action = callback(&PyrowanSpan::new(self.parser, self.text, kind, range), &mut value);
        if action == PyrowanFoldAction::Keep as c_int {
            Ok(Some(PendingValue { value, owner: Some(self.folder) }))
        } else if action == PyrowanFoldAction::Discard as c_int {
            Ok(None)
        } else {
            let name = self.parser.context.parser().tables().name(kind).unwrap_or_default();
            let message = format!("the callback for '{name}' at bytes {range:?} stopped the fold");
            Err(CallError::new(PyrowanStatus::Stopped, message))
        }
    }
}

impl<'a> Transformer for CallbackTransformer<'a> {
    type Value = PendingValue<'a>;
    type Error = CallError;

    fn keeps_all_tokens(&self) -> bool {
        self.folder.keep_all_tokens
    }

    fn has_method(&self, _kind: Kind) -> bool {
        false
    }

    fn create_placeholder(&mut self) -> PendingValue<'a> {
        PendingValue { value: self.folder.absent_value, owner: None }
    }

    fn transform_token(&mut self, kind: Kind, range: TextRange) -> FoldResult<'a> {
        let Some(fold_token) = self.folder.fold_token else { return Ok(None) };
        // SAFETY: The header requires a function of this type.
        self.run_callback(kind, range, |span, value| unsafe {
            fold_token(self.folder.context, span, value)
        })
    }

    fn transform_node(
        &mut self,
        kind: Kind,
        range: TextRange,
        children: Values<PendingValue<'a>>,
    ) -> FoldResult<'a> {
        let fold_node = self.folder.fold_node.expect("`new` checked it");
        self.child_values.clear();
        self.child_values.extend(children.map(PendingValue::release));
        let children = &self.child_values;
        // SAFETY: The header requires a function of this type.
        self.run_callback(kind, range, |span, value| unsafe {
            fold_node(self.folder.context, span, children.as_ptr(), children.len(), value)
        })
    }
}

/// Folds the subtree of `node` bottom-up, without recursion. The status is PYROWAN_STATUS_NONE if
/// the value of `node` is discarded, and PYROWAN_STATUS_SYNTAX_ERROR if the subtree is broken.
///
/// Ownership: the caller owns `*value`. On failure, pending values go to `drop_value`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_node_fold(
    node: PyrowanNode,
    folder: Option<&PyrowanFolder>,
    value: Option<&mut MaybeUninit<PyrowanValue>>,
) -> PyrowanStatus {
    // SAFETY: The header requires a live tree.
    unsafe {
        node.compute_output(value, |tree, node| {
            let transformer = CallbackTransformer::new(folder, &tree.parser, node.tree().text())?;
            if !transformer.folder.accepts_errors
                && let Some(error) = tree.document.find_first_error(node)
            {
                return Err(tree.convert_error(error));
            }
            let value = transform_node(&tree.parser.context, node, transformer)?;
            value.map(PendingValue::release).ok_or(CallError::NONE)
        })
    }
}

/// Folds the `length` bytes of `source` while they are parsed, and builds no tree. For valid
/// source, the calls and the result are those of `pyrowan_node_fold` on the root.
///
/// Ownership: the caller owns `*value`. On failure, pending values go to `drop_value`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_parse_fold(
    parser: Option<&PyrowanParser>,
    source: *const c_char,
    length: usize,
    folder: Option<&PyrowanFolder>,
    value: Option<&mut MaybeUninit<PyrowanValue>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        write_output(value, || {
            let parser = &require_non_null(parser, "parser")?.0;
            // SAFETY: The header requires an array of this length. No reference outlives the call.
            let bytes: &'static [u8] = unsafe { read_array(source.cast(), length, "source") }?;
            let source = if parser.is_decoded {
                let text = decode_utf8(bytes, "source")?;
                // The conversion rejects a text that is too large.
                OwnedSource::from_text(text).map_err(CallError::from_invalid_argument)?;
                Source::from_text(text)
            } else {
                Source::decode(bytes)
            };
            let transformer = CallbackTransformer::new(folder, parser, source.text())?;
            match transform_source(&parser.context, &source, transformer) {
                Ok(value) => value.map(PendingValue::release).ok_or(CallError::NONE),
                Err(ParseFoldError::Fold(fold_error)) => Err(fold_error.error),
                Err(ParseFoldError::Syntax(error)) => {
                    let text = IndexedText::new(source.text().to_owned());
                    Err(CallError::from_syntax_error(&error, &text))
                }
            }
        })
    })
}
