//! Saves a short source the searches for kinds of tokens that it does not have.

/// Up to this many tokens, one pass over them costs less than starting several vector searches.
const MAX_FILTERED_TOKENS: usize = 64;

/// A set of token kinds, which has false positives: kinds that are 128 apart share a bit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KindFilter(u128);

/// A look-up is faster than a shift of 128 bits.
static BITS: [u128; 128] = {
    let (mut bits, mut index) = ([0; _], 0);
    while index < bits.len() {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

impl KindFilter {
    #[inline]
    pub(crate) fn from_kinds(kinds: &[u8]) -> KindFilter {
        if kinds.len() > MAX_FILTERED_TOKENS {
            return KindFilter(u128::MAX);
        }
        kinds.iter().copied().collect()
    }

    #[inline]
    pub(crate) fn insert(&mut self, kind: u8) {
        self.0 |= BITS[usize::from(kind) % BITS.len()];
    }

    pub(crate) fn insert_all(&mut self, other: KindFilter) {
        self.0 |= other.0;
    }

    #[inline]
    pub(crate) fn intersects(self, other: KindFilter) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<u8> for KindFilter {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(kinds: I) -> KindFilter {
        let mut filter = KindFilter::default();
        kinds.into_iter().for_each(|kind| filter.insert(kind));
        filter
    }
}
