//! `ast_hash` and `shape_hash`, for a file and each of its definitions.

use pyrowan::{
    Parsed, TextSize,
    semantic::{Occurrence, ScopeId, ScopeKind, Scopes},
};
use twox_hash::{XxHash3_64, XxHash3_128};

use super::tree_encoding::{EncodedTree, Subtree, Variable};

/// The search for a name that normalization changed covers this many occurrences.
const MAX_SEARCHED_OCCURRENCES: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct TreeHash {
    pub(crate) ast: u128,
    /// Zero unless it was requested.
    pub(crate) shape: u128,
}

pub(crate) struct TreeHashes {
    /// `None` if the file has errors.
    pub(crate) file: Option<TreeHash>,
    /// Sorted by the offset of `async`, `def` or `class`.
    definitions: Vec<(TextSize, TreeHash)>,
}

impl TreeHashes {
    /// Computes the hashes of `parsed`. Those of shapes, which need scopes, only if `includes_shapes`.
    pub(crate) fn new(parsed: &Parsed, includes_shapes: bool) -> TreeHashes {
        let ast = parsed.recovered_ast();
        let encoded = EncodedTree::new(ast.root().into());
        let hash_name =
            |variable: &Variable| XxHash3_64::oneshot(variable.name.as_bytes()).to_le_bytes();
        let name_hashes: Vec<[u8; 8]> = encoded.variables.iter().map(hash_name).collect();
        let mut renamer =
            includes_shapes.then(|| LocalRenamer::new(parsed.scopes(), &encoded.variables));
        let mut buffer = Vec::new();
        let mut definitions = Vec::with_capacity(encoded.subtrees.len());
        for (index, subtree) in encoded.subtrees.iter().enumerate() {
            let structure_hash =
                XxHash3_128::oneshot(&encoded.structure[subtree.structure.clone()]).to_le_bytes();
            let name_hashes = &name_hashes[subtree.variables.clone()];
            buffer.clear();
            buffer.extend(structure_hash);
            buffer.extend_from_slice(name_hashes.as_flattened());
            buffer.extend_from_slice(encoded.docstrings[subtree.docstrings.clone()].as_flattened());
            let ast = XxHash3_128::oneshot(&buffer);
            let shape = renamer.as_mut().map_or(0, |renamer| {
                buffer.truncate(structure_hash.len() + size_of_val(name_hashes));
                let is_module = index + 1 == encoded.subtrees.len();
                renamer.rename(
                    subtree,
                    is_module,
                    buffer[structure_hash.len()..].as_chunks_mut().0,
                );
                XxHash3_128::oneshot(&buffer)
            });
            definitions.push((subtree.start, TreeHash { ast, shape }));
        }
        let file = definitions.pop().filter(|_| parsed.check().is_ok()).map(|(_, hash)| hash);
        definitions.sort_unstable_by_key(|&(start, _)| start);
        TreeHashes { file, definitions }
    }

    /// Returns the hashes of the definition whose `async`, `def` or `class` is at `start`.
    pub(crate) fn get_definition(&self, start: TextSize) -> Option<TreeHash> {
        let index = self.definitions.binary_search_by_key(&start, |&(start, _)| start).ok()?;
        Some(self.definitions[index].1)
    }
}

/// Replaces the names of a definition and of its locals with their numbers in order of first use.
struct LocalRenamer {
    /// For each variable of the encoded tree, the index of its symbol.
    symbol_indices: Vec<Option<u32>>,
    /// Indexed by symbol.
    symbols: Vec<SymbolState>,
    rename_count: u32,
}

struct SymbolState {
    /// The start of the function, lambda or comprehension that it is local to. The variables of a
    /// module or class have none: they are attributes, whose names matter.
    local_scope_start: Option<TextSize>,
    /// Valid while `rename_count` equals the renamer's.
    local_index: u32,
    rename_count: u32,
}

impl LocalRenamer {
    fn new(scopes: Scopes, variables: &[Variable]) -> LocalRenamer {
        let local_scope_starts: Vec<Option<TextSize>> = (scopes.iter())
            .map(|scope| {
                let is_module_or_class =
                    scope.id() == ScopeId::MODULE || scope.kind() == ScopeKind::Class;
                (!is_module_or_class).then(|| scope.node().range().start())
            })
            .collect();
        let symbols = scopes.symbols().map(|symbol| SymbolState {
            local_scope_start: local_scope_starts[symbol.scope().id().index()],
            local_index: 0,
            rename_count: 0,
        });
        let get_start = |occurrence: Occurrence| occurrence.node().first_token_range().start();
        let starts: Vec<TextSize> = scopes.occurrences().map(get_start).collect();
        let mut next_index = 0;
        let find_symbol = |variable: &Variable| {
            // A name is a slice of the source, unless normalization changed it.
            let slice = scopes.tree().text().substr_range(variable.name);
            let start = slice
                .as_ref()
                .map_or(variable.node_start, |range| TextSize::new(range.start as u32));
            // The tree's order is mostly the source's.
            if starts.get(next_index) != Some(&start) {
                next_index = starts.partition_point(|&other| other < start);
            }
            let occurrence = match slice {
                Some(_) => {
                    scopes.get_occurrence(next_index).filter(|_| starts[next_index] == start)
                }
                None => (next_index..)
                    .map_while(|index| scopes.get_occurrence(index))
                    .take(MAX_SEARCHED_OCCURRENCES)
                    .find(|occurrence| occurrence.name() == variable.name),
            }?;
            next_index += 1;
            Some(occurrence.symbol().id().index() as u32)
        };
        let symbol_indices = variables.iter().map(find_symbol).collect();
        LocalRenamer { symbol_indices, symbols: symbols.collect(), rename_count: 0 }
    }

    /// Overwrites each of `name_hashes` that belongs to a local of `subtree`, or to its own name.
    fn rename(&mut self, subtree: &Subtree, is_module: bool, name_hashes: &mut [[u8; 8]]) {
        self.rename_count += 1;
        let symbol_indices = &self.symbol_indices[subtree.variables.clone()];
        // A definition's name is its first variable.
        let definition_symbol = symbol_indices.first().copied().flatten().filter(|_| !is_module);
        let mut local_count = 0;
        for (name_hash, &symbol_index) in name_hashes.iter_mut().zip(symbol_indices) {
            let Some(symbol) = symbol_index.map(|index| &mut self.symbols[index as usize]) else {
                continue;
            };
            if symbol_index == definition_symbol
                || symbol.local_scope_start.is_some_and(|start| start >= subtree.start)
            {
                if symbol.rename_count != self.rename_count {
                    (symbol.local_index, symbol.rename_count) = (local_count, self.rename_count);
                    local_count += 1;
                }
                *name_hash = u64::from(symbol.local_index).to_le_bytes();
            }
        }
    }
}
