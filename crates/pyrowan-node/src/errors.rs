//! Converts errors to the values that `lib/errors.ts` turns into exceptions.

use std::fmt::Display;

use napi::{Error, Status};
use napi_derive::napi;
use pyrowan::SyntaxError;
use pyrowan_bindings::{ErrorCategory, Utf16Index};

pub(crate) fn to_js_error(error: impl Display) -> Error {
    Error::new(Status::InvalidArg, error.to_string())
}

#[napi(object, object_from_js = false)]
pub struct SyntaxErrorData {
    pub message: String,
    pub kind: &'static str,
    pub category: &'static str,
    pub start: u32,
    pub end: u32,
}

impl SyntaxErrorData {
    pub(crate) fn new(error: &SyntaxError, offsets: &Utf16Index) -> SyntaxErrorData {
        let category = match ErrorCategory::from(&error.kind) {
            ErrorCategory::Syntax => "SyntaxError",
            ErrorCategory::Indentation => "IndentationError",
            ErrorCategory::Tab => "TabError",
        };
        let [start, end] = offsets.to_utf16_range(error.range);
        SyntaxErrorData {
            message: error.to_string(),
            kind: error.kind.name(),
            category,
            start,
            end,
        }
    }
}
