//! One token or node of the compact tree, in eight bytes.

use pyrowan_tokenizer::Kind;

use crate::kind_set::KindSet;

const KIND_BITS: u32 = KindSet::CAPACITY.ilog2();
const COUNT_BITS: u32 = (u64::BITS - KIND_BITS) / 2;

/// A tree has fewer tokens than this, and fewer nodes.
pub const MAX_ELEMENTS: usize = 1 << COUNT_BITS;

/// An element's kind, its number of tokens, and the index of its first child among the first children.
#[derive(Clone, Copy)]
pub(super) struct PackedElement(pub(super) u64);

impl PackedElement {
    #[inline(always)]
    pub(super) const fn new(
        kind: Kind,
        token_count: usize,
        first_child_index: usize,
    ) -> PackedElement {
        PackedElement(
            kind.0 as u64
                | (first_child_index as u64) << KIND_BITS
                | (token_count as u64) << (KIND_BITS + COUNT_BITS),
        )
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        Kind(self.0 as u16 % KindSet::CAPACITY as u16)
    }

    #[inline(always)]
    pub(super) fn token_count(self) -> u32 {
        (self.0 >> (KIND_BITS + COUNT_BITS)) as u32
    }

    #[inline(always)]
    pub(super) fn first_child(self) -> u32 {
        (self.0 >> KIND_BITS) as u32 % MAX_ELEMENTS as u32
    }
}
