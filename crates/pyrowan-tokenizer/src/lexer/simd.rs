//! Classifies many bytes at once, so that token boundaries come from bit masks and not from a
//! branch per byte.

use wide::{i8x16, u8x16};

/// The number of bytes in a [`Window`].
pub(super) const WINDOW_LEN: usize = 64;
/// A window, and the rest of the eight bytes that are loaded for its last token.
pub(super) const LOAD_LEN: usize = WINDOW_LEN + 8;

/// The classes of [`WINDOW_LEN`] bytes, one bit each.
pub(super) struct Window {
    /// Letters, digits and underscores.
    pub(super) word_mask: u64,
    pub(super) space_mask: u64,
}

impl Window {
    #[inline(always)]
    pub(super) fn classify(bytes: &[u8]) -> Window {
        // Moves the range to the bottom of the signed bytes, so that one comparison tests it.
        let is_in_range = |bytes: i8x16, low: u8, high: u8| {
            (bytes + splat(0x80 - low)).simd_lt(splat(0x80 + high - low + 1))
        };
        let is_word = |bytes| {
            is_in_range(bytes | splat(0x20), b'a', b'z')
                | is_in_range(bytes, b'0', b'9')
                | bytes.simd_eq(splat(b'_'))
        };
        Window {
            word_mask: compute_mask(&bytes[..WINDOW_LEN], is_word),
            space_mask: compute_mask(&bytes[..WINDOW_LEN], match_any(*b" ")),
        }
    }
}

/// Text from which a vector can be loaded at any offset. Bytes past the end are zeros.
pub(super) struct PaddedText<'a> {
    pub(super) bytes: &'a [u8],
    /// The last [`LOAD_LEN`] bytes, right-aligned in the first half.
    tail: [u8; 2 * LOAD_LEN],
}

impl<'a> PaddedText<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> PaddedText<'a> {
        let mut text = PaddedText { bytes, tail: [0; _] };
        let tail_len = bytes.len().min(LOAD_LEN);
        text.tail[LOAD_LEN - tail_len..LOAD_LEN].copy_from_slice(&bytes[bytes.len() - tail_len..]);
        text
    }

    /// The `N` bytes from `offset`, where `N` is at most [`LOAD_LEN`].
    #[inline(always)]
    pub(super) fn load_bytes<const N: usize>(&self, offset: usize) -> &[u8; N] {
        let rest = &self.bytes[offset..];
        rest.first_chunk().unwrap_or_else(|| {
            self.tail[LOAD_LEN - rest.len()..].first_chunk().expect("N is at most LOAD_LEN")
        })
    }

    /// The number of spaces that start at `offset`, up to 32.
    #[inline(always)]
    pub(super) fn count_leading_spaces(&self, offset: usize) -> u32 {
        compute_mask(self.load_bytes::<32>(offset), match_any(*b" ")).trailing_ones()
    }

    /// The offset of the first of `needles` from `offset` on, or the end of the text.
    ///
    /// Most strings are shorter than a call to `memchr` takes to start.
    #[inline(always)]
    pub(super) fn find_first_of<const N: usize>(
        &self,
        mut offset: usize,
        needles: [u8; N],
    ) -> usize {
        while offset < self.bytes.len() {
            let matches = compute_mask(self.load_bytes::<32>(offset), match_any(needles));
            if matches != 0 {
                return offset + matches.trailing_zeros() as usize;
            }
            offset += 32;
        }
        self.bytes.len()
    }
}

/// A bit for each of up to 64 bytes that satisfies `predicate`.
#[inline(always)]
fn compute_mask(bytes: &[u8], predicate: impl Fn(i8x16) -> i8x16) -> u64 {
    let mut bits = 0;
    for (index, vector) in bytes.as_chunks::<16>().0.iter().enumerate() {
        bits |= u64::from(predicate(u8x16::from_array(*vector).cast_signed()).to_bitmask())
            << (16 * index);
    }
    bits
}

#[inline(always)]
fn match_any<const N: usize>(needles: [u8; N]) -> impl Fn(i8x16) -> i8x16 {
    move |bytes| {
        needles.iter().fold(splat(0), |matches, &needle| matches | bytes.simd_eq(splat(needle)))
    }
}

#[inline(always)]
fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}
