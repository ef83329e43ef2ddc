//! The Rust side of `parse.c`: the crate's own API, compiled with the library's settings.
#![expect(unsafe_code, reason = "C calls this")]

use std::{hint::black_box, slice};

/// Parses each of the `count` sources, and returns the sum of the lengths of their roots.
///
/// # Safety
/// `sources` and `lengths` have `count` items, which describe valid arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parse_in_rust(
    sources: *const *const u8,
    lengths: *const usize,
    count: usize,
) -> usize {
    let parser = pyrowan::Parser::new();
    // SAFETY: The caller guarantees it.
    let read_source =
        |index| unsafe { slice::from_raw_parts(*sources.add(index), *lengths.add(index)) };
    let measure_root =
        |source| usize::from(black_box(parser.parse_bytes(source)).root().range().len());
    (0..count).map(read_source).map(measure_root).sum()
}
