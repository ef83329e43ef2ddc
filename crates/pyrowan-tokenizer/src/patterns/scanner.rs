//! Finds the longest match among several patterns, in time linear in the text.

use std::{collections::HashSet, error::Error};

use regex_automata::{
    Anchored, PatternID,
    hybrid::{
        LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson,
    util::{
        pool::{Pool, PoolGuard},
        start,
    },
};

const MAX_AUTOMATON_BYTES: usize = 10 << 20;

/// A scan records its state at every offset that is a multiple of this.
const CHECKPOINT_SPACING: usize = 128;

type CacheFactory = fn() -> Option<Cache>;

/// An offset, the state there, and the number of times that the cache has renumbered its states.
type Checkpoint = (usize, LazyStateID, usize);

/// Compiled patterns. Each is matched alone, so that `.*?` keeps its meaning within a pattern.
#[derive(Debug)]
pub(super) struct PatternSet {
    dfa: DFA,
    /// For each byte, the patterns that can start with it, in their given order.
    candidates: Vec<Vec<PatternID>>,
    caches: Pool<Option<Cache>, CacheFactory>,
}

impl PatternSet {
    /// Compiles `patterns`. The error is a message for the author of the grammar.
    pub(super) fn new(patterns: &[&str]) -> Result<PatternSet, String> {
        let dfa = DFA::builder()
            .configure(DFA::config().starts_for_each_pattern(true).skip_cache_capacity_check(true))
            .thompson(thompson::Config::new().nfa_size_limit(Some(MAX_AUTOMATON_BYTES)))
            .build_many(patterns)
            .map_err(|error| describe_root_cause(&error))?;
        if dfa.get_nfa().has_empty() {
            return Err("it matches the empty string".into());
        }
        let mut cache = dfa.create_cache();
        let mut can_start_with = |pattern, byte| {
            // One preceding byte of each class that a look-behind assertion can distinguish.
            [None, Some(b'\n'), Some(b'\r'), Some(b'a'), Some(b' ')].into_iter().any(|previous| {
                let state = get_start_state(&dfa, &mut cache, pattern, previous);
                !get_next_state(&dfa, &mut cache, state, byte).is_dead()
            })
        };
        let candidates = (0..=u8::MAX)
            .map(|byte| dfa.get_nfa().patterns().filter(|&id| can_start_with(id, byte)).collect())
            .collect();
        Ok(PatternSet { dfa, candidates, caches: Pool::new(|| None) })
    }

    pub(super) fn create_scanner<'a>(&'a self, text: &'a str) -> Scanner<'a> {
        Scanner {
            patterns: self,
            bytes: text.as_bytes(),
            cache: self.caches.get(),
            failed_checkpoints: HashSet::new(),
            checkpoints: Vec::new(),
        }
    }
}

/// The state of the searches in one text.
pub(super) struct Scanner<'a> {
    patterns: &'a PatternSet,
    bytes: &'a [u8],
    cache: PoolGuard<'a, Option<Cache>, CacheFactory>,
    /// The checkpoints from which no match follows. Without them, each `/*` of a text with no `*/`
    /// would scan to its end.
    failed_checkpoints: HashSet<Checkpoint>,
    /// The checkpoints of the current scan since its latest match.
    checkpoints: Vec<Checkpoint>,
}

impl Scanner<'_> {
    /// Returns the index of the pattern with the longest match at offset `start`, and the end of
    /// that match. The lower index wins a tie.
    pub(super) fn find_longest_match(&mut self, start: usize) -> Option<(usize, usize)> {
        let mut longest = None;
        for &pattern in &self.patterns.candidates[usize::from(self.bytes[start])] {
            if let Some(end) = self.find_match_end(pattern, start)
                && longest.is_none_or(|(_, longest_end)| end > longest_end)
            {
                longest = Some((pattern.as_usize(), end));
            }
        }
        longest
    }

    fn find_match_end(&mut self, pattern: PatternID, start: usize) -> Option<usize> {
        let Scanner {
            patterns: PatternSet { dfa, .. },
            bytes,
            cache,
            failed_checkpoints,
            checkpoints,
        } = self;
        let cache = cache.get_or_insert_with(|| dfa.create_cache());
        let mut state = get_start_state(dfa, cache, pattern, bytes[..start].last().copied());
        let mut end = None;
        'scan: {
            for (offset, &byte) in (start..).zip(&bytes[start..]) {
                // The automaton reports a match one byte after its end.
                state = get_next_state(dfa, cache, state, byte);
                if state.is_match() {
                    end = Some(offset);
                    checkpoints.clear();
                } else if state.is_dead() {
                    break 'scan;
                } else if offset % CHECKPOINT_SPACING == 0 && offset - start >= CHECKPOINT_SPACING {
                    let checkpoint = (offset, state, cache.clear_count());
                    if failed_checkpoints.contains(&checkpoint) {
                        break 'scan;
                    }
                    checkpoints.push(checkpoint);
                }
            }
            if dfa.next_eoi_state(cache, state).is_ok_and(|last| last.is_match()) {
                end = Some(bytes.len());
                checkpoints.clear();
            }
        }
        if !checkpoints.is_empty() {
            failed_checkpoints.extend(checkpoints.drain(..));
        }
        end
    }
}

fn get_start_state(
    dfa: &DFA,
    cache: &mut Cache,
    pattern: PatternID,
    previous_byte: Option<u8>,
) -> LazyStateID {
    let config =
        start::Config::new().anchored(Anchored::Pattern(pattern)).look_behind(previous_byte);
    dfa.start_state(cache, &config).expect("the automaton has no quit byte or clearing limit")
}

fn get_next_state(dfa: &DFA, cache: &mut Cache, state: LazyStateID, byte: u8) -> LazyStateID {
    dfa.next_state(cache, state, byte).expect("the cache has no clearing limit")
}

/// Returns the last line of the innermost cause of `error`, which omits the echo of the pattern.
fn describe_root_cause(error: &(dyn Error + 'static)) -> String {
    let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    cause.to_string().lines().last().unwrap_or_default().trim_prefix("error: ").to_owned()
}
