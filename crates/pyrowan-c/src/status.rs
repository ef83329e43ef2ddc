//! Status codes, the last error of each thread, and the barrier that stops panics.

use std::{
    any::Any,
    cell::RefCell,
    ffi::{CString, c_char},
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

use pyrowan::{Position, SyntaxError, TextRange};
use pyrowan_bindings::{ErrorCategory, IndexedText};

/// The result of a call.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PyrowanStatus {
    /// The call succeeded.
    Ok = 0,
    /// There is no such element or value, as for the root's parent or a cursor at its end. This
    /// is not an error, and leaves the last error unchanged.
    None = 1,
    /// A required pointer is NULL.
    NullArgument = 2,
    /// An index, offset, kind or node is outside its valid range.
    OutOfRange = 3,
    /// An argument is invalid, such as an unknown version, rule, kind or label.
    InvalidArgument = 4,
    /// The source has a syntax error.
    SyntaxError = 5,
    /// The text is not a grammar, or has conflicts.
    GrammarError = 6,
    /// A pattern, a constraint or a replacement is invalid.
    PatternError = 7,
    /// The rewritten text cannot be stored in the file's encoding.
    RewriteError = 8,
    /// An extraction rejected its inputs, or could not finish.
    ExtractionError = 9,
    /// A callback stopped the call.
    Stopped = 10,
    /// The library panicked. Its objects can still be freed.
    Panic = 11,
}

/// CPython's class for an error.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PyrowanErrorCategory {
    /// The error is not a syntax error.
    Other = 0,
    /// `SyntaxError`.
    Syntax = 1,
    /// `IndentationError`.
    Indentation = 2,
    /// `TabError`.
    Tab = 3,
}

/// An error. Its offsets and position are 0 unless it is a syntax error.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PyrowanError {
    /// The message, without the position. It is never NULL.
    pub message: *const c_char,
    /// The stable name of the kind of a syntax error, or else "".
    pub kind: *const c_char,
    /// The class of the error.
    pub category: PyrowanErrorCategory,
    /// The offset of its first byte.
    pub start: u32,
    /// The offset after its last byte.
    pub end: u32,
    /// The line of `start`.
    pub line: u32,
    /// The column of `start`.
    pub column: u32,
}

/// Owns the message that a [`PyrowanError`] points to.
pub(crate) struct OwnedError {
    message: CString,
    kind: CString,
    location: Option<(ErrorCategory, TextRange, Position)>,
}

impl OwnedError {
    pub(crate) fn from_syntax_error(error: &SyntaxError, text: &IndexedText) -> OwnedError {
        let position = text.with_line_index(|lines| lines.byte_position(error.range.start()));
        let location = Some((ErrorCategory::from(&error.kind), error.range, position));
        OwnedError { message: to_c_string(error), kind: to_c_string(error.kind.name()), location }
    }

    pub(crate) fn as_c_error(&self) -> PyrowanError {
        let Some((category, range, Position { line, column })) = self.location else {
            return PyrowanError { message: self.message.as_ptr(), ..NO_ERROR };
        };
        let category = match category {
            ErrorCategory::Syntax => PyrowanErrorCategory::Syntax,
            ErrorCategory::Indentation => PyrowanErrorCategory::Indentation,
            ErrorCategory::Tab => PyrowanErrorCategory::Tab,
        };
        let (start, end) = (range.start().into(), range.end().into());
        PyrowanError {
            message: self.message.as_ptr(),
            kind: self.kind.as_ptr(),
            category,
            start,
            end,
            line,
            column,
        }
    }
}

const NO_ERROR: PyrowanError = PyrowanError {
    message: c"".as_ptr(),
    kind: c"".as_ptr(),
    category: PyrowanErrorCategory::Other,
    start: 0,
    end: 0,
    line: 0,
    column: 0,
};

/// A status other than `Ok`, with the error to record for it.
pub(crate) struct CallError {
    status: PyrowanStatus,
    error: Option<Box<OwnedError>>,
}

impl CallError {
    pub(crate) const NONE: CallError = CallError { status: PyrowanStatus::None, error: None };

    #[cold]
    pub(crate) fn new(status: PyrowanStatus, message: impl Display) -> CallError {
        let error =
            OwnedError { message: to_c_string(message), kind: CString::default(), location: None };
        CallError { status, error: Some(Box::new(error)) }
    }

    pub(crate) fn from_invalid_argument(message: impl Display) -> CallError {
        CallError::new(PyrowanStatus::InvalidArgument, message)
    }

    pub(crate) fn from_syntax_error(error: &SyntaxError, text: &IndexedText) -> CallError {
        let error = OwnedError::from_syntax_error(error, text);
        CallError { status: PyrowanStatus::SyntaxError, error: Some(Box::new(error)) }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<Box<OwnedError>>> = const { RefCell::new(None) };
}

/// Runs the `body` of an exported function, and converts its failure or panic to a status.
#[inline]
pub(crate) fn catch_call_error(body: impl FnOnce() -> Result<(), CallError>) -> PyrowanStatus {
    let CallError { status, error } = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return PyrowanStatus::Ok,
        Ok(Err(call_error)) => call_error,
        Err(payload) => CallError::new(PyrowanStatus::Panic, describe_panic(&*payload)),
    };
    if error.is_some() {
        // The slot is already destroyed in an `atexit` handler, which gets only the status.
        let _ = LAST_ERROR.try_with(|last_error| last_error.replace(error));
    }
    status
}

fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or_else(|| payload.downcast_ref().copied()).unwrap_or("no message");
    format!("pyrowan panicked: {message}")
}

/// Formats `text` for C. A NUL, which would end the string, is written as `\0`.
pub(crate) fn to_c_string(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default()
}

/// Returns the error of the last call on this thread that failed. Its message is empty if none has.
///
/// Ownership: its strings are valid until the next failure on this thread.
/// Threads: any; each has its own last error.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_get_last_error() -> PyrowanError {
    let error = LAST_ERROR.try_with(|error| error.borrow().as_deref().map(OwnedError::as_c_error));
    error.ok().flatten().unwrap_or(NO_ERROR)
}

/// Returns the version of the library, such as "0.1.0".
///
/// Ownership: the string is static.
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_get_version() -> *const c_char {
    ptr::from_ref(concat!(env!("CARGO_PKG_VERSION"), "\0")).cast()
}
