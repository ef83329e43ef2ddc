//! Interned names.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::rows::NameId;

/// The distinct variable names of a file, in one buffer.
#[derive(Clone, Debug)]
pub(crate) struct NameTable {
    text: String,
    /// Name `i` is `text[offsets[i]..offsets[i + 1]]`.
    offsets: Vec<usize>,
    ids: HashTable<NameId>,
    hash_state: RandomState,
}

impl NameTable {
    pub(crate) fn with_capacity(name_count: usize) -> NameTable {
        let mut offsets = Vec::with_capacity(name_count + 1);
        offsets.push(0);
        NameTable {
            text: String::with_capacity(name_count * 12),
            offsets,
            ids: HashTable::with_capacity(name_count),
            hash_state: RandomState::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub(crate) fn get(&self, id: NameId) -> &str {
        &self.text[self.offsets[id.index()]..self.offsets[id.index() + 1]]
    }

    pub(crate) fn find(&self, name: &str) -> Option<NameId> {
        let has_name = |id: &NameId| {
            let range = self.offsets[id.index()]..self.offsets[id.index() + 1];
            &self.text.as_bytes()[range] == name.as_bytes()
        };
        self.ids.find(hash_name(&self.hash_state, name), has_name).copied()
    }

    pub(crate) fn intern(&mut self, name: &str) -> NameId {
        self.find(name).unwrap_or_else(|| self.insert(name))
    }

    fn insert(&mut self, name: &str) -> NameId {
        let id = NameId::new(self.len());
        let NameTable { text, offsets, ids, hash_state } = self;
        text.push_str(name);
        offsets.push(text.len());
        ids.insert_unique(hash_name(hash_state, name), id, |id| {
            hash_name(hash_state, &text[offsets[id.index()]..offsets[id.index() + 1]])
        });
        id
    }
}

fn hash_name(hash_state: &RandomState, name: &str) -> u64 {
    let mut hasher = hash_state.build_hasher();
    hasher.write(name.as_bytes());
    hasher.finish()
}
