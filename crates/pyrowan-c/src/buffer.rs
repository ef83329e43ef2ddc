//! Borrowed and owned byte strings.

use std::{
    ffi::c_char,
    mem,
    ptr::{self, slice_from_raw_parts_mut},
};

/// Borrowed UTF-8 text, which is not NUL-terminated. Print it with `%.*s`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PyrowanString {
    /// The first byte.
    pub data: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

impl From<&str> for PyrowanString {
    fn from(text: &str) -> PyrowanString {
        PyrowanString { data: text.as_ptr().cast(), length: text.len() }
    }
}

/// Bytes that the caller owns, and frees with `pyrowan_buffer_free`.
#[repr(C)]
#[derive(Debug)]
pub struct PyrowanBuffer {
    /// The bytes, followed by a NUL.
    pub data: *mut c_char,
    /// The number of bytes, without that NUL. The caller must not change it.
    pub length: usize,
}

impl From<Vec<u8>> for PyrowanBuffer {
    fn from(mut bytes: Vec<u8>) -> PyrowanBuffer {
        let length = bytes.len();
        bytes.push(0);
        PyrowanBuffer { data: Box::into_raw(bytes.into_boxed_slice()).cast(), length }
    }
}

/// Frees the data of `buffer`, and sets its fields to zero. `buffer` and its data may be NULL.
///
/// Ownership: takes the data, which must come from this library.
/// Threads: no other call may be using `buffer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrowan_buffer_free(buffer: Option<&mut PyrowanBuffer>) {
    let Some(buffer) = buffer.filter(|buffer| !buffer.data.is_null()) else { return };
    let PyrowanBuffer { data, length } =
        mem::replace(buffer, PyrowanBuffer { data: ptr::null_mut(), length: 0 });
    // SAFETY: `From<Vec<u8>>` leaked a boxed slice of this address and length.
    drop(unsafe { Box::from_raw(slice_from_raw_parts_mut(data.cast::<u8>(), length + 1)) });
}
