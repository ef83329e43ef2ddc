//! Which paths git ignores, with `.ignore` files read in the same way as `.gitignore`.

use std::{
    ffi::OsStr,
    fs,
    path::Path,
    sync::{Arc, OnceLock},
};

use gix::{
    bstr::BStr,
    glob::{Pattern, pattern::Case, wildmatch::Mode},
};

use super::entries::EntryType;

/// Git disregards a larger ignore file too.
const MAX_IGNORE_FILE_SIZE: u64 = 100 << 20;

/// The rules in force in one directory.
#[derive(Clone, Default)]
pub(super) struct IgnoreRules {
    /// The path of the directory below the outermost one with rules, with `/` after each name.
    path: Vec<u8>,
    /// From the lowest precedence to the highest.
    pattern_lists: Vec<Arc<PatternList>>,
    work_tree: Option<Arc<WorkTree>>,
    /// Whether the directory is itself ignored, and is entered only for its tracked files.
    is_ignored: bool,
}

/// The patterns of one ignore file.
struct PatternList {
    /// The length of `IgnoreRules::path` in the directory that the patterns are relative to.
    base_length: usize,
    patterns: Vec<Pattern>,
}

struct WorkTree {
    /// The length of `IgnoreRules::path` in the root of the work tree.
    base_length: usize,
    repository: gix::ThreadSafeRepository,
    case: Case,
    /// It is read when a pattern first matches, since most paths match none.
    index: OnceLock<Option<gix::worktree::Index>>,
}

impl IgnoreRules {
    /// Returns the rules that `root`, a canonical path, inherits from the directories above it in
    /// its work tree. If they ignore `root` itself, naming it overrides them, and there are none.
    pub(super) fn inherit(root: &Path) -> IgnoreRules {
        let mut rules = IgnoreRules::default();
        let Some(mut directory) =
            root.ancestors().find(|path| path.join(".git").exists()).map(Path::to_owned)
        else {
            return rules;
        };
        for name in root.iter().skip(directory.iter().count()) {
            let get_type = |name: &str| EntryType::from_path(&directory.join(name)).ok();
            rules.read_ignore_files(&directory, get_type);
            rules = rules.enter(name);
            directory.push(name);
        }
        if rules.is_ignored {
            rules.is_ignored = false;
            rules.pattern_lists.clear();
        }
        rules
    }

    /// Returns the rules that the subdirectory `name` inherits.
    pub(super) fn enter(&self, name: &OsStr) -> IgnoreRules {
        IgnoreRules {
            path: [&self.path, name.as_encoded_bytes(), b"/"].concat(),
            pattern_lists: self.pattern_lists.clone(),
            work_tree: self.work_tree.clone(),
            is_ignored: self.matches(name, true),
        }
    }

    /// Adds the rules of `directory`, which these rules are for. `get_type` returns the type of
    /// one of its entries, without following a link.
    pub(super) fn read_ignore_files(
        &mut self,
        directory: &Path,
        get_type: impl Fn(&str) -> Option<EntryType>,
    ) {
        if get_type(".git").is_some() {
            // The rules of an enclosing repository do not reach into a submodule or a clone.
            *self = IgnoreRules::default();
            self.open_work_tree(directory);
        }
        for name in [".gitignore", ".ignore"] {
            // As in git, a link is not followed, since it could lead out of the input.
            if get_type(name) == Some(EntryType::File) {
                self.read_patterns(&directory.join(name));
            }
        }
    }

    /// Whether the entry `name` is ignored, and git tracks neither it nor any file below it.
    pub(super) fn excludes(&self, name: &OsStr, is_directory: bool) -> bool {
        self.matches(name, is_directory) && !self.is_tracked(name, is_directory)
    }

    fn open_work_tree(&mut self, directory: &Path) {
        // A `.git` that is no repository has no index, and `.gitignore` still applies.
        let Ok(repository) = gix::open(directory) else { return };
        let configuration = repository.config_snapshot();
        let global_path = match configuration.trusted_path("core.excludesFile") {
            Ok(Some(path)) => Some(directory.join(path.as_path())),
            _ => gix::path::env::xdg_config("ignore", &mut gix::path::env::var),
        };
        for path in global_path.into_iter().chain([repository.common_dir().join("info/exclude")]) {
            self.read_patterns(&path);
        }
        let ignores_case = configuration.boolean("core.ignoreCase").unwrap_or(false);
        self.work_tree = Some(Arc::new(WorkTree {
            base_length: self.path.len(),
            case: if ignores_case { Case::Fold } else { Case::Sensitive },
            repository: repository.into_sync(),
            index: OnceLock::new(),
        }));
    }

    /// An ignore file that cannot be read excludes nothing, so no input is lost.
    fn read_patterns(&mut self, path: &Path) {
        let is_readable =
            |metadata: fs::Metadata| metadata.is_file() && metadata.len() <= MAX_IGNORE_FILE_SIZE;
        if fs::metadata(path).is_ok_and(is_readable)
            && let Ok(bytes) = fs::read(path)
        {
            let patterns = gix::ignore::parse(&bytes, false).map(|(pattern, ..)| pattern).collect();
            self.pattern_lists
                .push(Arc::new(PatternList { base_length: self.path.len(), patterns }));
        }
    }

    fn matches(&self, name: &OsStr, is_directory: bool) -> bool {
        if self.is_ignored || self.pattern_lists.is_empty() {
            return self.is_ignored;
        }
        let path = [&self.path, name.as_encoded_bytes()].concat();
        let case = self.work_tree.as_ref().map_or(Case::Sensitive, |work_tree| work_tree.case);
        let last_match = self.pattern_lists.iter().rev().find_map(|list| {
            let relative_path = BStr::new(&path[list.base_length..]);
            let name_offset = Some(self.path.len() - list.base_length).filter(|&offset| offset > 0);
            list.patterns.iter().rfind(|pattern| {
                let mode = Mode::NO_MATCH_SLASH_LITERAL;
                pattern.matches_repo_relative_path(
                    relative_path,
                    name_offset,
                    Some(is_directory),
                    case,
                    mode,
                )
            })
        });
        last_match.is_some_and(|pattern| !pattern.is_negative())
    }

    fn is_tracked(&self, name: &OsStr, is_directory: bool) -> bool {
        let Some(work_tree) = &self.work_tree else { return false };
        let read_index = || work_tree.repository.to_thread_local().index_or_empty().ok();
        let Some(index) = work_tree.index.get_or_init(read_index) else { return false };
        let path = [&self.path[work_tree.base_length..], name.as_encoded_bytes()].concat();
        // A submodule is an entry itself.
        index.entry_range(BStr::new(&path)).is_some()
            || is_directory && index.path_is_directory(BStr::new(&path))
    }
}
