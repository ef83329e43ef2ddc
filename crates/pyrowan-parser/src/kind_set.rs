//! A set of kinds.

use std::fmt;

use pyrowan_tokenizer::Kind;

/// A set of token and node kinds, as a bitset.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct KindSet([u64; KindSet::CAPACITY / 64]);

impl KindSet {
    /// One more than the highest kind that a grammar may have.
    pub const CAPACITY: usize = 1024;

    /// The set of `kinds`.
    pub const fn new(kinds: &[Kind]) -> KindSet {
        let mut set = KindSet([0; _]);
        let mut index = 0;
        while index < kinds.len() {
            set.insert(kinds[index]);
            index += 1;
        }
        set
    }

    /// This set, with `first` and every kind above it.
    pub const fn with_kinds_from(mut self, mut first: Kind) -> KindSet {
        while (first.0 as usize) < KindSet::CAPACITY {
            self.insert(first);
            first.0 += 1;
        }
        self
    }

    /// Adds `kind`.
    #[inline]
    pub const fn insert(&mut self, kind: Kind) {
        self.0[kind.0 as usize % KindSet::CAPACITY / 64] |= 1 << (kind.0 % 64);
    }

    /// Whether `kind` is in the set.
    #[inline]
    pub const fn contains(&self, kind: Kind) -> bool {
        self.0[kind.0 as usize % KindSet::CAPACITY / 64] >> (kind.0 % 64) & 1 != 0
    }

    /// The kinds in either set.
    pub fn union(&self, other: &KindSet) -> KindSet {
        KindSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Whether some kind is in both sets.
    #[inline]
    pub fn intersects(&self, other: &KindSet) -> bool {
        self.0.iter().zip(&other.0).fold(0, |common, (left, right)| common | left & right) != 0
    }

    /// Whether every kind in this set is in `other`.
    pub fn is_subset(&self, other: &KindSet) -> bool {
        self.union(other) == *other
    }

    /// The number of kinds.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no kinds.
    pub fn is_empty(&self) -> bool {
        *self == KindSet::default()
    }

    /// The kinds, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = Kind> + use<> {
        self.0.into_iter().zip((0..).step_by(64)).flat_map(|(word, first_kind): (u64, u16)| {
            std::iter::successors(Some(word), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| Kind(first_kind + bits.trailing_zeros() as u16))
        })
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> KindSet {
        let mut set = KindSet::default();
        kinds.into_iter().for_each(|kind| set.insert(kind));
        set
    }
}

impl fmt::Debug for KindSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(|kind| kind.0)).finish()
    }
}
