//! MinHash signatures. The share of equal values in two signatures estimates the Jaccard similarity
//! of their sets of token trigrams.
//!
//! Users store signatures, so the constants here must not change.

use std::{array, sync::LazyLock};

use bumpalo::Bump;
use twox_hash::XxHash3_64;

const SIGNATURE_LENGTH: usize = 128;
const SHINGLE_LENGTH: usize = 3;

/// The odd multipliers and the increments of the permutations `x * multiplier + increment`.
static PERMUTATIONS: LazyLock<[[u32; SIGNATURE_LENGTH]; 2]> = LazyLock::new(|| {
    let generate = |seed, index: usize| XxHash3_64::oneshot_with_seed(seed, &[index as u8]) as u32;
    [array::from_fn(|index| generate(0, index) | 1), array::from_fn(|index| generate(1, index))]
});

/// Returns the signature of `tokens`, which is empty if there are none.
pub(crate) fn compute_minhash<'t>(tokens: impl Iterator<Item = &'t str>, arena: &Bump) -> &[i64] {
    let [multipliers, increments] = &*PERMUTATIONS;
    let mut minimums = [u32::MAX; SIGNATURE_LENGTH];
    let mut shingle = [[0; size_of::<u64>()]; SHINGLE_LENGTH];
    let mut tokens = tokens.enumerate().peekable();
    if tokens.peek().is_none() {
        return &[];
    }
    while let Some((index, token)) = tokens.next() {
        shingle.copy_within(1.., 0);
        shingle[SHINGLE_LENGTH - 1] = XxHash3_64::oneshot(token.as_bytes()).to_le_bytes();
        // A text that is shorter than a shingle counts as one.
        if index + 1 >= SHINGLE_LENGTH || tokens.peek().is_none() {
            let hash = XxHash3_64::oneshot(shingle.as_flattened()) as u32;
            for ((minimum, multiplier), increment) in
                minimums.iter_mut().zip(multipliers).zip(increments)
            {
                *minimum = hash.wrapping_mul(*multiplier).wrapping_add(*increment).min(*minimum);
            }
        }
    }
    arena.alloc(minimums.map(i64::from))
}
