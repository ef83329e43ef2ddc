//! Decoding, lines and byte offsets, none of which needs a tree.

use napi::{
    Env, Result,
    bindgen_prelude::{External, Uint32ArraySlice},
};
use napi_derive::napi;
use pyrowan::{LineIndex, Source};
use pyrowan_bindings::Utf16Index;

#[napi(catch_unwind)]
pub fn decode_source(bytes: &[u8]) -> String {
    Source::decode(bytes).text().to_owned()
}

#[napi(catch_unwind)]
pub fn compute_line_starts(env: &Env, text: String) -> Result<Uint32ArraySlice<'_>> {
    let line_starts = Utf16Index::new(&text).compute_line_starts(&LineIndex::new(&text));
    Uint32ArraySlice::copy_from(env, line_starts)
}

#[napi(catch_unwind)]
pub fn create_offset_index(text: String) -> External<Utf16Index> {
    let offsets = Utf16Index::new(&text);
    let size = offsets.heap_size();
    External::new_with_size_hint(offsets, size)
}

#[napi(catch_unwind)]
pub fn to_byte_offset(offsets: &External<Utf16Index>, offset: u32) -> Option<u32> {
    offsets.to_byte_offset(offset).map(u32::from)
}
