//! Pairs the definitions before a commit with those after it.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    hash::Hash,
};

use super::snapshot::{DefinitionSnapshot, FileChange, FileSnapshot};

/// A definition in one version of one of a commit's files.
#[derive(Clone, Copy)]
pub(crate) struct LocatedDefinition<'a> {
    pub(crate) path: &'a str,
    pub(crate) definition: &'a DefinitionSnapshot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    Added,
    Removed,
    Modified,
    Renamed,
    Moved,
}

pub(crate) struct Change<'a> {
    pub(crate) kind: ChangeKind,
    /// The definition after the commit or, if it was removed, before.
    pub(crate) latest: LocatedDefinition<'a>,
    /// The definition before the commit, unless it was added.
    pub(crate) before: Option<LocatedDefinition<'a>>,
}

/// What to do where several definitions on one side have the same key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DuplicateKeyPolicy {
    PairInOrder,
    LeaveUnpaired,
}

/// The definitions that no rule has paired yet.
struct Matcher<'a> {
    before: Vec<LocatedDefinition<'a>>,
    after: Vec<LocatedDefinition<'a>>,
    changes: Vec<Change<'a>>,
}

/// Returns the changes in `files`, by path and line. Each rule pairs what the earlier ones left.
pub(crate) fn find_changes<'a>(files: &[FileChange<'a>]) -> Vec<Change<'a>> {
    use ChangeKind::{Added, Modified, Moved, Removed, Renamed};
    use DuplicateKeyPolicy::{LeaveUnpaired, PairInOrder};

    let collect_definitions = |get_snapshot: fn(&FileChange<'a>) -> &'a FileSnapshot| {
        let locate = |file: &FileChange<'a>| {
            let path = file.path;
            get_snapshot(file)
                .definitions
                .iter()
                .map(move |definition| LocatedDefinition { path, definition })
        };
        files.iter().flat_map(locate).collect()
    };
    let (before, after) =
        (collect_definitions(|file| file.before), collect_definitions(|file| file.after));
    let mut matcher = Matcher { before, after, changes: Vec::new() };

    // Unchanged ones go first, since overloads and property setters share a qualname.
    matcher.pair(None, PairInOrder, |path, definition| {
        Some((path, &definition.qualname, &definition.code))
    });
    matcher.pair(None, PairInOrder, |path, definition| {
        Some((path, &definition.qualname, definition.get_tree_key()))
    });
    matcher.pair(Some(Modified), PairInOrder, |path, definition| {
        Some((path, &definition.qualname, definition.kind == "class"))
    });
    // The tree includes the name. `def f` went to another file, and then to another scope.
    matcher.pair(Some(Moved), PairInOrder, |_, definition| {
        Some((&definition.qualname, definition.get_tree_key()))
    });
    matcher.pair(Some(Moved), LeaveUnpaired, |_, definition| Some(definition.get_tree_key()));
    // `def f(a): return a` became `def g(b): return b`, in the same scope.
    matcher.pair(Some(Renamed), LeaveUnpaired, |path, definition| {
        Some((path, definition.qualname.trim_suffix(definition.get_name()), definition.hashes?.1))
    });
    // A file was renamed or split, and some of its definitions were edited on the way.
    let linked_paths: HashSet<_> = matcher
        .changes
        .iter()
        .filter_map(|change| Some((change.before?.path, change.latest.path)))
        .collect();
    matcher.pair_if(
        Some(Modified),
        LeaveUnpaired,
        |_, definition| Some((&definition.qualname, definition.kind == "class")),
        |before_path, after_path| linked_paths.contains(&(before_path, after_path)),
    );

    let Matcher { before, after, mut changes } = matcher;
    changes.extend(before.into_iter().map(|latest| Change {
        kind: Removed,
        latest,
        before: Some(latest),
    }));
    changes.extend(after.into_iter().map(|latest| Change { kind: Added, latest, before: None }));
    changes.sort_by_key(|change| (change.latest.path, change.latest.definition.start_line));
    changes
}

impl<'a> Matcher<'a> {
    fn pair<K: Hash + Eq>(
        &mut self,
        kind: Option<ChangeKind>,
        duplicate_keys: DuplicateKeyPolicy,
        get_key: impl Fn(&'a str, &'a DefinitionSnapshot) -> Option<K>,
    ) {
        self.pair_if(kind, duplicate_keys, get_key, |_, _| true);
    }

    /// Pairs the definitions that have equal keys and paths that `accepts_paths`. Each pair is a
    /// change of `kind`, or is unchanged if that is `None`.
    fn pair_if<K: Hash + Eq>(
        &mut self,
        kind: Option<ChangeKind>,
        duplicate_keys: DuplicateKeyPolicy,
        get_key: impl Fn(&'a str, &'a DefinitionSnapshot) -> Option<K>,
        accepts_paths: impl Fn(&'a str, &'a str) -> bool,
    ) {
        let get_key = |located: &LocatedDefinition<'a>| get_key(located.path, located.definition);
        // For each key: the indices in `before`, and the number of definitions in `after`.
        let mut groups: HashMap<K, (VecDeque<usize>, usize)> = HashMap::new();
        for (index, key) in self
            .before
            .iter()
            .enumerate()
            .filter_map(|(index, located)| Some((index, get_key(located)?)))
        {
            groups.entry(key).or_default().0.push_back(index);
        }
        if duplicate_keys == DuplicateKeyPolicy::LeaveUnpaired {
            self.after
                .iter()
                .filter_map(get_key)
                .for_each(|key| groups.entry(key).or_default().1 += 1);
            groups.retain(|_, (indices, after_count)| indices.len() == 1 && *after_count == 1);
        }
        let mut is_paired = vec![false; self.before.len()];
        self.after.retain(|&latest| {
            let indices = get_key(&latest).and_then(|key| groups.get_mut(&key));
            let is_accepted =
                |index: &mut usize| accepts_paths(self.before[*index].path, latest.path);
            let Some(index) = indices.and_then(|(indices, _)| indices.pop_front_if(is_accepted))
            else {
                return true;
            };
            is_paired[index] = true;
            self.changes.extend(kind.map(|kind| Change {
                kind,
                latest,
                before: Some(self.before[index]),
            }));
            false
        });
        let mut is_paired = is_paired.into_iter();
        self.before.retain(|_| is_paired.next() == Some(false));
    }
}
