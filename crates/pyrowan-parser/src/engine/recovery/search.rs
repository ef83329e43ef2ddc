//! Searches for the tokens to skip and insert so that a logical line parses.
//!
//! At each unexpected token, candidate repairs are tried from the most plausible to the least, by
//! parsing ahead on a copy of the stack. The first one that reaches the end of the line is taken.
//! If none does, the line has another error, and the one that gets furthest is taken.

use pyrowan_tokenizer::Kind;

use super::trial::{TrialParser, TrialResult};
use crate::{engine::configuration::Configuration, tables::Tables};

/// The number of tokens before an unexpected one at which a repair is also tried. In `a = b: c}`,
/// the `{` is missing one token before the `:`.
pub(super) const MAX_BACKTRACK: usize = 4;
/// A deeper stack is never copied, so that a copy takes constant time and memory.
pub(super) const MAX_COPIED_DEPTH: usize = 1024;
/// A repair succeeds if this many tokens after the error parse, even if the line has more.
const MAX_LOOKAHEAD: usize = 100;
/// The maximum number of tokens that a completion inserts before the end of the line.
const MAX_MID_LINE_COMPLETION: usize = 3;
/// The fuel for an inserted token, which takes memory as well as time. A parsed token takes 1.
const INSERTION_FUEL: usize = 8;

/// One change to a line's tokens.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    /// Puts the token at this index into an error node.
    Skip(usize),
    /// Inserts a token of this kind before the token at this index.
    Insert(usize, Kind),
}

/// The result of a search.
pub(super) struct LineRepair {
    /// In source order.
    pub(super) edits: Vec<Edit>,
    /// Whether the line is a header without a block, or has a block without being a header.
    pub(super) has_block_mismatch: bool,
}

/// A candidate repair at one position.
#[derive(Clone, Copy)]
enum Candidate {
    /// Inserts the shortest continuation of the open nodes, up to where the token is accepted: the
    /// operand in `a + )`, or the `):` in `def f(a`.
    Complete,
    Skip,
    Insert(Kind),
    Replace(Kind),
}

impl TrialParser<'_> {
    /// Repairs the line from `token_index`, where the parser has `configuration`. Returns `None`
    /// if the fuel runs out, if the stack is too deep, or if too little of the line is code.
    pub(super) fn find_repair(
        &mut self,
        mut configuration: Configuration,
        mut token_index: usize,
    ) -> Option<LineRepair> {
        let (mut edits, mut repair_count) = (Vec::new(), 0);
        let has_block_mismatch = loop {
            self.start_trial(&configuration);
            let error_index = match self.parse_ahead(token_index, usize::MAX) {
                TrialResult::Error(error_index) => error_index,
                trial_result => break trial_result == TrialResult::BlockMismatch,
            };
            // The configuration before each token at which a repair is tried.
            let first_index = token_index.max(error_index.saturating_sub(MAX_BACKTRACK));
            let mut history = Vec::new();
            self.start_trial(&configuration);
            for index in token_index..error_index {
                if self.trial.frames.len() > MAX_COPIED_DEPTH {
                    return None;
                }
                history.extend((index >= first_index).then(|| self.trial.clone()));
                self.consume_source_token(index);
            }
            history.push(self.trial.clone());
            let best = self.select_candidate(&history, error_index);
            if *self.fuel == 0 {
                return None;
            }
            // A line such as `f(a):` is finished as an error node, together with its block.
            let Some((index, candidate)) = best else { break false };
            self.start_trial(&history[index - first_index]);
            let edit_count = edits.len();
            token_index = self.apply_candidate(candidate, index, &mut |edit| edits.push(edit))?;
            self.spend_fuel((edits.len() - edit_count) * INSERTION_FUEL);
            configuration.copy_from(&self.trial);
            let kind = self.tokens.kind(error_index);
            repair_count += match candidate {
                _ if matches!(kind, Kind::ERRORTOKEN | Kind::NEWLINE) => 0,
                Candidate::Replace(_) if !kind.is_literal() => 2,
                _ => 1,
            };
        };
        // `pip install requests` is not a tuple that lacks two commas.
        let is_mostly_errors = repair_count > 1
            && 3 * repair_count > self.line.len()
            && self.line.clone().all(|index| self.tokens.kind(index).bracket_depth_delta() <= 0);
        (!is_mostly_errors && self.retains_operand(&edits))
            .then_some(LineRepair { edits, has_block_mismatch })
    }

    /// Whether the line has a block, or a name or literal value that `edits` do not skip. A lone
    /// `def` should not become a function.
    fn retains_operand(&self, edits: &[Edit]) -> bool {
        let is_operand = |&index: &usize| !self.tokens.kind(index).is_literal();
        let skipped = edits.iter().filter_map(|edit| match *edit {
            Edit::Skip(index) => Some(index),
            Edit::Insert(..) => None,
        });
        let is_header = self.has_block()
            && !matches!(edits, [Edit::Skip(index), ..] if *index == self.line.start);
        is_header
            || skipped.filter(is_operand).count() < self.line.clone().filter(is_operand).count()
    }

    /// The best repair for the token at `error_index`, and the index at which it applies. The last
    /// item of `history` is the configuration before that token.
    fn select_candidate(
        &mut self,
        history: &[Configuration],
        error_index: usize,
    ) -> Option<(usize, Candidate)> {
        let mut best = None;
        let mut best_score = None;
        for (configuration, index) in history.iter().rev().zip((0..=error_index).rev()) {
            let is_at_error = index == error_index;
            for candidate in list_candidates(
                self.tables,
                self.tokens.kind(index),
                index == self.line.start,
                is_at_error,
            ) {
                let trial_result = self.try_candidate(configuration, candidate, index, error_index);
                // An earlier token is only changed if that explains the whole line.
                if trial_result == TrialResult::Success
                    || is_at_error && trial_result > TrialResult::Error(error_index)
                {
                    // In `if a b . and c:` before a block, a colon after `a` would only defer the error.
                    let score = Some((
                        trial_result == TrialResult::Success || self.can_become_header(),
                        trial_result,
                    ));
                    if score > best_score {
                        (best, best_score) = (Some((index, candidate)), score);
                    }
                }
                // `def f(a` is a function even though no block follows.
                let is_completed = matches!(candidate, Candidate::Complete)
                    && trial_result == TrialResult::BlockMismatch;
                if trial_result == TrialResult::Success || is_completed || *self.fuel == 0 {
                    return best;
                }
            }
        }
        best
    }

    /// Whether the line has a block, and the trial can be completed to a header.
    fn can_become_header(&mut self) -> bool {
        let end = self.line.end;
        self.has_block()
            && (self.accepts_source_token(end)
                || self.apply_candidate(Candidate::Complete, end, &mut |_| {}).is_some())
            && self.parse_ahead(end, usize::MAX) == TrialResult::Success
    }

    fn try_candidate(
        &mut self,
        configuration: &Configuration,
        candidate: Candidate,
        index: usize,
        error_index: usize,
    ) -> TrialResult {
        self.start_trial(configuration);
        let Some(next_index) = self.apply_candidate(candidate, index, &mut |_| {}) else {
            return TrialResult::Error(index);
        };
        match self.parse_ahead(next_index, error_index + MAX_LOOKAHEAD) {
            // In `if a is not: b` before a block, `b` is not the body.
            TrialResult::BlockMismatch if self.has_block() => TrialResult::Error(self.line.end - 1),
            trial_result => trial_result,
        }
    }

    /// Applies `candidate` at `index` to the trial, and returns the index of the next token.
    fn apply_candidate(
        &mut self,
        candidate: Candidate,
        mut index: usize,
        on_edit: &mut dyn FnMut(Edit),
    ) -> Option<usize> {
        if matches!(candidate, Candidate::Skip | Candidate::Replace(_)) {
            on_edit(Edit::Skip(index));
            index += 1;
        }
        match candidate {
            Candidate::Skip => {}
            Candidate::Insert(kind) | Candidate::Replace(kind) => {
                self.consume_inserted_token(kind, index)?;
                on_edit(Edit::Insert(index, kind));
            }
            Candidate::Complete => {
                let is_at_end = index == self.line.end;
                let mut lengths = 0..if is_at_end { *self.fuel } else { MAX_MID_LINE_COMPLETION };
                while lengths.next().is_some() && *self.fuel > 0 {
                    let kind = self.find_completion_token()?;
                    self.consume_inserted_token(kind, index)?;
                    on_edit(Edit::Insert(index, kind));
                    if self.accepts_source_token(index) {
                        return Some(index);
                    }
                }
                return None;
            }
        }
        Some(index)
    }
}

/// The candidates at a token of `kind`, most plausible first.
fn list_candidates(
    tables: &Tables,
    kind: Kind,
    starts_line: bool,
    is_at_error: bool,
) -> impl Iterator<Item = Candidate> {
    // A keyword at the start of a line would be a guess at the kind of the statement.
    let literals = tables.recovery.insertable_tokens.iter().copied();
    let literals =
        literals.filter(move |literal| !starts_line || literal.bracket_depth_delta() > 0);
    // Before the error, only a bracket can be missing without an earlier error.
    let insertable = [Kind::NAME]
        .into_iter()
        .chain(literals)
        .filter(move |token| is_at_error || token.bracket_depth_delta() != 0);
    let can_skip = kind != Kind::NEWLINE;
    let can_replace =
        can_skip && !starts_line && kind != Kind::ERRORTOKEN && (is_at_error || kind.is_literal());
    // In `f(a) g(b)`, skipping `g` would also parse, but would lose a call.
    let prefers_skip = kind.is_literal() && kind.bracket_depth_delta() <= 0;
    // An invalid token is usually an operand, such as an unterminated string.
    let invalid_token_candidates = [Candidate::Replace(Kind::NAME), Candidate::Skip];
    (kind == Kind::ERRORTOKEN)
        .then_some(invalid_token_candidates)
        .into_iter()
        .flatten()
        .chain(is_at_error.then_some(Candidate::Complete))
        .chain(prefers_skip.then_some(Candidate::Skip))
        .chain(insertable.clone().map(Candidate::Insert))
        .chain((can_skip && !prefers_skip).then_some(Candidate::Skip))
        .chain(can_replace.then_some(insertable).into_iter().flatten().map(Candidate::Replace))
}
