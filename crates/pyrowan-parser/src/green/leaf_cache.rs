//! The green form of tokens and one-token nodes, shared within a file and across files.
//!
//! Allocation is most of what a rowan tree costs. rowan's own cache hashes whole subtrees and
//! grows without bound. This one has a fixed size, and a collision just replaces the entry.

use std::cell::Cell;

use pyrowan_tokenizer::{Kind, TextRange};
use rowan::{GreenNode, GreenToken, SyntaxKind};

pub(super) type GreenElement = rowan::NodeOrToken<GreenNode, GreenToken>;

/// The longest run of spaces that is found by its length.
pub(super) const MAX_SPACES: usize = 16;

const SLOT_BITS: u32 = 10;
/// A key is a leaf's text, with its kinds and length in the last four bytes.
type Key = [u64; 4];
const MAX_TEXT_LEN: usize = size_of::<Key>() - 4;

pub(super) struct LeafCache {
    spaces: [GreenToken; MAX_SPACES + 1],
    slots: Box<[(Key, GreenElement); 1 << SLOT_BITS]>,
}

impl LeafCache {
    /// Calls `build` with this thread's cache.
    pub(super) fn with_thread_local<T>(build: impl FnOnce(&mut LeafCache) -> T) -> T {
        thread_local!(static LEAF_CACHE: Cell<Option<Box<LeafCache>>> = const { Cell::new(None) });
        let mut cache = LEAF_CACHE.take().unwrap_or_else(|| Box::new(LeafCache::new()));
        let result = build(&mut cache);
        LEAF_CACHE.set(Some(cache));
        result
    }

    #[cold]
    fn new() -> LeafCache {
        let new_spaces = |len| GreenToken::new(SyntaxKind(Kind::WHITESPACE.0), &" ".repeat(len));
        let slots = vec![([u64::MAX; 4], new_spaces(0).into()); 1 << SLOT_BITS];
        LeafCache {
            spaces: std::array::from_fn(new_spaces),
            slots: slots.try_into().expect("the length matches"),
        }
    }

    #[inline(always)]
    pub(super) fn get_spaces(&self, len: usize) -> GreenElement {
        self.spaces[len].clone().into()
    }

    /// Returns the token of `token_kind` at `range` of `text`, inside a node of `element_kind` if
    /// that differs.
    #[inline(always)]
    pub(super) fn get_leaf(
        &mut self,
        element_kind: Kind,
        token_kind: Kind,
        text: &str,
        range: TextRange,
    ) -> GreenElement {
        let Some(key) = compute_key(element_kind, token_kind, text.as_bytes(), range) else {
            return new_leaf(element_kind, token_kind, &text[range]);
        };
        let hash = key[0] ^ key[1].rotate_left(19) ^ key[2].rotate_left(41) ^ key[3].rotate_left(7);
        let index = (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        let (cached_key, cached_leaf) = &mut self.slots[index];
        // Comparing words keeps `key` in registers.
        let get_difference = |word: usize| key[word] ^ cached_key[word];
        if get_difference(0) | get_difference(3) != 0 || get_difference(1) | get_difference(2) != 0
        {
            (*cached_key, *cached_leaf) = (key, new_leaf(element_kind, token_kind, &text[range]));
        }
        cached_leaf.clone()
    }
}

#[inline(never)]
pub(super) fn new_leaf(element_kind: Kind, token_kind: Kind, text: &str) -> GreenElement {
    let green = GreenToken::new(SyntaxKind(token_kind.0), text).into();
    if element_kind == token_kind {
        green
    } else {
        GreenNode::new(SyntaxKind(element_kind.0), [green]).into()
    }
}

#[inline(always)]
fn compute_key(element_kind: Kind, token_kind: Kind, text: &[u8], range: TextRange) -> Option<Key> {
    static MASKS: [Key; MAX_TEXT_LEN + 1] = {
        let mut masks = [[0; 4]; MAX_TEXT_LEN + 1];
        let mut byte = 0;
        while byte < MAX_TEXT_LEN {
            masks[byte + 1] = masks[byte];
            masks[byte + 1][byte / 8] |= 0xff << (byte % 8 * 8);
            byte += 1;
        }
        masks
    };
    let (start, len) = (usize::from(range.start()), usize::from(range.len()));
    let mask = MASKS.get(len)?;
    let (words, _) = text.get(start..start + size_of::<Key>())?.as_chunks();
    let mut key: Key = std::array::from_fn(|word| u64::from_le_bytes(words[word]) & mask[word]);
    key[3] |= (u64::from(element_kind.0) << 16 | u64::from(token_kind.0) << 8 | len as u64) << 32;
    Some(key)
}
