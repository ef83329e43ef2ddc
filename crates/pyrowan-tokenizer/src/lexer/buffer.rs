//! The buffer that the lexer writes tokens to.

use std::{cell::Cell, mem};

use text_size::TextRange;

use crate::{Kind, Tokens, scan::to_range};

/// The number of slots in a [`SpareCapacity`].
pub(super) const SPARE_LEN: usize = 64;

/// A buffer with more slots than this becomes the result, and is not copied and cached.
const MAX_CACHED_SLOTS: usize = 1 << 16;
/// Slots are initialized this many at a time, so that they are in the cache when they are filled.
const GROWTH_STEP: usize = 1 << 10;

thread_local! {
    /// Allocating and initializing slots costs more than tokenizing a line.
    static CACHED_SLOTS: Cell<Slots> = const { Cell::new(Slots::EMPTY) };
}

struct Slots {
    kinds: Vec<u8>,
    ranges: Vec<TextRange>,
}

impl Slots {
    const EMPTY: Slots = Slots { kinds: Vec::new(), ranges: Vec::new() };
}

/// Tokens, followed by spare slots that the fast path fills without a capacity check.
pub(super) struct TokenBuffer {
    slots: Slots,
    pub(super) len: usize,
}

pub(super) struct SpareCapacity<'a> {
    pub(super) kinds: &'a mut [u8; SPARE_LEN],
    pub(super) ranges: &'a mut [TextRange; SPARE_LEN],
}

impl TokenBuffer {
    /// An empty buffer for a source of `source_len` bytes.
    #[inline(always)]
    pub(super) fn new(source_len: usize) -> TokenBuffer {
        let capacity = source_len / 5;
        let slots = if capacity <= MAX_CACHED_SLOTS {
            CACHED_SLOTS.replace(Slots::EMPTY)
        } else {
            Slots { kinds: Vec::with_capacity(capacity), ranges: Vec::with_capacity(capacity) }
        };
        TokenBuffer { slots, len: 0 }
    }

    /// As [`TokenBuffer::new`], but the buffer starts with `tokens`.
    pub(super) fn from_tokens(tokens: Tokens, source_len: usize) -> TokenBuffer {
        let (len, Tokens { kinds, ranges, .. }) = (tokens.len(), tokens);
        if ranges.capacity() > MAX_CACHED_SLOTS {
            return TokenBuffer { slots: Slots { kinds, ranges }, len };
        }
        let mut buffer = TokenBuffer { len, ..TokenBuffer::new(source_len) };
        buffer.spare_capacity();
        buffer.slots.kinds[..len].copy_from_slice(&kinds);
        buffer.slots.ranges[..len].copy_from_slice(&ranges);
        buffer
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.kinds.resize(self.len + GROWTH_STEP, 0);
        self.slots.ranges.resize(self.len + GROWTH_STEP, TextRange::default());
    }

    #[inline(always)]
    pub(super) fn spare_capacity(&mut self) -> SpareCapacity<'_> {
        if self.len + SPARE_LEN > self.slots.kinds.len() {
            self.grow();
        }
        let message = "the buffer has SPARE_LEN unused slots";
        SpareCapacity {
            kinds: self.slots.kinds[self.len..].first_chunk_mut().expect(message),
            ranges: self.slots.ranges[self.len..].first_chunk_mut().expect(message),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, kind: Kind, start: usize, end: usize) {
        let spare_capacity = self.spare_capacity();
        (spare_capacity.kinds[0], spare_capacity.ranges[0]) = (kind.0 as u8, to_range(start, end));
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn last(&self) -> Option<(Kind, TextRange)> {
        let index = self.len.checked_sub(1)?;
        Some((Kind(self.slots.kinds[index].into()), self.slots.ranges[index]))
    }

    /// Returns the tokens, and leaves the buffer without slots.
    #[inline(always)]
    pub(super) fn take_tokens(&mut self) -> Tokens {
        let Slots { mut kinds, mut ranges } = mem::replace(&mut self.slots, Slots::EMPTY);
        let len = mem::take(&mut self.len);
        if ranges.capacity() <= MAX_CACHED_SLOTS {
            let tokens = Tokens::new(kinds[..len].to_vec(), ranges[..len].to_vec());
            CACHED_SLOTS.set(Slots { kinds, ranges });
            return tokens;
        }
        kinds.truncate(len);
        kinds.shrink_to_fit();
        ranges.truncate(len);
        ranges.shrink_to_fit();
        Tokens::new(kinds, ranges)
    }
}
