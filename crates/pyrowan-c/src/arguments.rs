//! Checks and converts the arguments of exported functions.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    slice,
};

use crate::status::{CallError, PyrowanStatus};

/// Returns the value of the parameter `name`, which must not be NULL.
#[inline]
pub(crate) fn require_non_null<T>(argument: Option<T>, name: &str) -> Result<T, CallError> {
    argument.ok_or_else(|| CallError::new(PyrowanStatus::NullArgument, format!("{name} is NULL")))
}

/// Writes the result of `compute` through `output`, after checking that it is not NULL.
#[inline]
pub(crate) fn write_output<T>(
    output: Option<&mut MaybeUninit<T>>,
    compute: impl FnOnce() -> Result<T, CallError>,
) -> Result<(), CallError> {
    require_non_null(output, "the output parameter")?.write(compute()?);
    Ok(())
}

/// Returns the item at `index` of `items`.
pub(crate) fn get_item<T>(
    mut items: impl Iterator<Item = T> + Clone,
    index: usize,
) -> Result<T, CallError> {
    let all_items = items.clone();
    items.nth(index).ok_or_else(|| {
        let message = format!("index is {index}, but the count is {}", all_items.count());
        CallError::new(PyrowanStatus::OutOfRange, message)
    })
}

/// Reads the array parameter `name`, which may be NULL if `length` is 0.
///
/// # Safety
/// `data` is NULL, or valid for `length` reads during `'a`.
pub(crate) unsafe fn read_array<'a, T>(
    data: *const T,
    length: usize,
    name: &str,
) -> Result<&'a [T], CallError> {
    if length == 0 {
        return Ok(&[]);
    }
    require_non_null((!data.is_null()).then_some(()), name)?;
    if length > isize::MAX as usize / size_of::<T>() {
        let message = format!("the length of {name} is {length}, which no array can have");
        return Err(CallError::new(PyrowanStatus::OutOfRange, message));
    }
    // SAFETY: `data` is not NULL, and the caller guarantees the rest.
    Ok(unsafe { slice::from_raw_parts(data, length) })
}

/// Reads the string parameter `name`, which may be NULL.
///
/// # Safety
/// `text` is NULL, or a NUL-terminated string that is valid during `'a`.
pub(crate) unsafe fn read_optional_string<'a>(
    text: *const c_char,
    name: &str,
) -> Result<Option<&'a str>, CallError> {
    // SAFETY: `text` is not NULL, and the caller guarantees the rest.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(|text| decode_utf8(text.to_bytes(), name)).transpose()
}

/// Reads the string parameter `name`.
///
/// # Safety
/// As [`read_optional_string`].
pub(crate) unsafe fn read_string<'a>(
    text: *const c_char,
    name: &str,
) -> Result<&'a str, CallError> {
    // SAFETY: The contracts are the same.
    require_non_null(unsafe { read_optional_string(text, name) }?, name)
}

/// Reads the parameter `name`, a list that ends with NULL. A NULL list is empty.
///
/// # Safety
/// `list` is NULL, or a NULL-terminated array of strings that are valid during `'a`.
pub(crate) unsafe fn read_string_list<'a>(list: *const *const c_char) -> Vec<&'a CStr> {
    if list.is_null() {
        return Vec::new();
    }
    // SAFETY: Reading stops at the NULL that ends the array.
    let pointers = (0..).map(|index| unsafe { list.add(index).read() });
    // SAFETY: Each pointer before that one is a string.
    pointers.map_while(|text| (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })).collect()
}

pub(crate) fn decode_utf8<'a>(bytes: &'a [u8], name: &str) -> Result<&'a str, CallError> {
    str::from_utf8(bytes)
        .map_err(|error| CallError::from_invalid_argument(format!("{name} is not UTF-8: {error}")))
}
