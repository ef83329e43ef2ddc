//! Row indices grouped by a key, in two arrays.

/// For each key, the indices of the rows that have it, in ascending order.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupedIndices {
    /// The group of key `k` is `row_indices[starts[k]..starts[k + 1]]`.
    starts: Vec<u32>,
    row_indices: Vec<u32>,
}

impl GroupedIndices {
    /// Groups rows with a counting sort. `keys` yields each row's key, which is below `key_count`.
    pub(crate) fn new(
        key_count: usize,
        keys: impl Iterator<Item = usize> + Clone,
    ) -> GroupedIndices {
        // Counts are stored two positions up, and filling the groups moves them down by one.
        let mut starts = vec![0; key_count + 2];
        keys.clone().for_each(|key| starts[key + 2] += 1);
        let mut row_count = 0;
        for start in &mut starts {
            row_count += *start;
            *start = row_count;
        }
        let mut row_indices = vec![0; row_count as usize];
        for (row_index, key) in keys.enumerate() {
            row_indices[starts[key + 1] as usize] = row_index as u32;
            starts[key + 1] += 1;
        }
        GroupedIndices { starts, row_indices }
    }

    pub(crate) fn get(&self, key: usize) -> &[u32] {
        &self.row_indices[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
