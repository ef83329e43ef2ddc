//! Patterns, and their constraints.

use std::{ffi::c_char, mem::MaybeUninit};

use pyrowan::{Pattern, PatternError};

use crate::{
    arguments::{read_string, require_non_null, write_output},
    status::{CallError, PyrowanStatus, catch_call_error},
};

/// Python code with metavariables: `$X` matches one node, and `$$$X` any number.
pub struct PyrowanPattern(pub(crate) Pattern);

impl From<PatternError> for CallError {
    fn from(error: PatternError) -> CallError {
        CallError::new(PyrowanStatus::PatternError, error)
    }
}

/// Replaces `pattern` with the result of `constrain`, and leaves it unchanged on failure.
fn add_constraint(
    pattern: Option<&mut PyrowanPattern>,
    constrain: impl FnOnce(Pattern) -> Result<Pattern, CallError>,
) -> PyrowanStatus {
    catch_call_error(|| {
        let pattern = require_non_null(pattern, "pattern")?;
        pattern.0 = constrain(pattern.0.clone())?;
        Ok(())
    })
}

/// Compiles the pattern `text`.
///
/// Ownership: free `*pattern` with `pyrowan_pattern_free`.
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_pattern_new(
    text: *const c_char,
    pattern: Option<&mut MaybeUninit<Box<PyrowanPattern>>>,
) -> PyrowanStatus {
    catch_call_error(|| {
        // SAFETY: The header requires a string.
        let text = unsafe { read_string(text, "text") }?;
        write_output(pattern, || Ok(Box::new(PyrowanPattern(Pattern::new(text)?))))
    })
}

/// Requires the capture of `variable` to have one of `kinds`, such as "string|number".
///
/// Ownership: nothing to free.
/// Threads: no other call may be using `pattern`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_pattern_require_kind(
    pattern: Option<&mut PyrowanPattern>,
    variable: *const c_char,
    kinds: *const c_char,
) -> PyrowanStatus {
    // SAFETY: The header requires strings.
    add_constraint(pattern, |pattern| unsafe {
        Ok(pattern.with_kind(read_string(variable, "variable")?, read_string(kinds, "kinds")?)?)
    })
}

/// Requires the text of the capture of `variable` to match `regex`.
///
/// Ownership: nothing to free.
/// Threads: no other call may be using `pattern`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_pattern_require_regex(
    pattern: Option<&mut PyrowanPattern>,
    variable: *const c_char,
    regex: *const c_char,
) -> PyrowanStatus {
    // SAFETY: The header requires strings.
    add_constraint(pattern, |pattern| unsafe {
        Ok(pattern.with_regex(read_string(variable, "variable")?, read_string(regex, "regex")?)?)
    })
}

/// Requires a match to be inside `container`, or if `is_inside` is false, outside every one.
/// `container` is the name of a kind, or a pattern.
///
/// Ownership: nothing to free.
/// Threads: no other call may be using `pattern`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_pattern_require_container(
    pattern: Option<&mut PyrowanPattern>,
    container: *const c_char,
    is_inside: bool,
) -> PyrowanStatus {
    add_constraint(pattern, |pattern| {
        // SAFETY: The header requires a string.
        let container =
            Pattern::from_kind_or_code(unsafe { read_string(container, "container") }?)?;
        Ok(if is_inside { pattern.inside(container) } else { pattern.not_inside(container) })
    })
}

/// Frees `pattern`, which may be NULL. Its matches remain valid.
///
/// Ownership: takes `pattern`.
/// Threads: no other call may be using `pattern`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrowan_pattern_free(pattern: Option<Box<PyrowanPattern>>) {
    drop(pattern);
}
