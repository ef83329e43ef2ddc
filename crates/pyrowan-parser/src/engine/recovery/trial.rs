//! Parses ahead in one logical line, on a copy of the stack and without building a tree.

use std::ops::Range;

use pyrowan_tokenizer::{Kind, Tokens};

use crate::{
    engine::{configuration::Configuration, guards::Guards},
    tables::{RowInfo, Tables, Test},
};

/// How far a trial parse got. Later variants are better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TrialResult {
    /// The token at this index is unexpected.
    Error(usize),
    /// The line parses, but as a header although no block follows, or the reverse.
    BlockMismatch,
    Success,
}

pub(super) struct TrialParser<'a> {
    pub(super) tables: &'a Tables,
    pub(super) tokens: &'a Tokens,
    pub(super) guards: &'a mut dyn Guards,
    /// The line's tokens, without its `NEWLINE`.
    pub(super) line: Range<usize>,
    /// The remaining number of search steps, which keeps the time for a whole source linear.
    pub(super) fuel: &'a mut usize,
    /// The configuration that the trial has reached.
    pub(super) trial: Configuration,
    /// A copy of `trial`, for looking one token ahead.
    pub(super) lookahead: Configuration,
}

impl TrialParser<'_> {
    /// Returns the next token that the innermost incomplete node requires.
    pub(super) fn find_completion_token(&mut self) -> Option<Kind> {
        self.start_lookahead();
        // No rule accepts an `ERRORTOKEN`, so it finishes every node that can end.
        self.lookahead.consume(self.tables, Kind::ERRORTOKEN, 0, |_| false, |_| {});
        match self.tables.rows[usize::from(self.lookahead.row)] {
            RowInfo::State { completion, .. }
                if !completion.is_layout() && completion != Kind::EOF =>
            {
                Some(completion)
            }
            _ => None,
        }
    }

    /// Continues the trial from `start` to the end of the line, or to `limit`.
    pub(super) fn parse_ahead(&mut self, start: usize, limit: usize) -> TrialResult {
        for index in start..=self.line.end.min(limit) {
            if !self.consume_source_token(index) {
                return TrialResult::Error(index);
            }
        }
        if limit < self.line.end {
            return TrialResult::Success;
        }
        let is_header =
            self.trial.consume(self.tables, Kind::INDENT, 0, |_| false, |_| {}).is_some();
        if is_header == self.has_block() {
            TrialResult::Success
        } else {
            TrialResult::BlockMismatch
        }
    }

    pub(super) fn has_block(&self) -> bool {
        self.tokens.kind(self.line.end + 1) == Kind::INDENT
    }

    pub(super) fn accepts_source_token(&mut self, index: usize) -> bool {
        self.start_lookahead();
        let evaluate_test = create_source_token_tester(self.tokens, self.guards, index);
        self.lookahead
            .consume(self.tables, self.tokens.kind(index), 0, evaluate_test, |_| {})
            .is_some()
    }

    pub(super) fn consume_source_token(&mut self, index: usize) -> bool {
        self.spend_fuel(1);
        let evaluate_test = create_source_token_tester(self.tokens, self.guards, index);
        self.trial.consume(self.tables, self.tokens.kind(index), 0, evaluate_test, |_| {}).is_some()
    }

    pub(super) fn consume_inserted_token(&mut self, kind: Kind, next_index: usize) -> Option<()> {
        let evaluate_test = create_inserted_token_tester(self.tokens, next_index);
        self.trial.consume(self.tables, kind, 0, evaluate_test, |_| {}).map(drop)
    }

    pub(super) fn start_trial(&mut self, configuration: &Configuration) {
        self.spend_fuel(1 + configuration.frames.len() / 16);
        self.trial.copy_from(configuration);
    }

    fn start_lookahead(&mut self) {
        self.spend_fuel(1 + self.trial.frames.len() / 16);
        self.lookahead.copy_from(&self.trial);
    }

    pub(super) fn spend_fuel(&mut self, amount: usize) {
        *self.fuel = self.fuel.saturating_sub(amount);
    }
}

/// Evaluates the tests for the source's token at `index`, as the engine does.
pub(super) fn create_source_token_tester<'a>(
    tokens: &'a Tokens,
    guards: &'a mut dyn Guards,
    index: usize,
) -> impl FnMut(&Test) -> bool {
    move |test| match test {
        Test::Peek(expected) => expected.contains(tokens.kind(index + 1)),
        Test::Guard(guard) => guards.evaluate_guard(*guard, tokens, index),
    }
}

/// Evaluates the tests for a token that is inserted before `next_index`. Guards read the source's
/// tokens, so they are false.
pub(super) fn create_inserted_token_tester(
    tokens: &Tokens,
    next_index: usize,
) -> impl Fn(&Test) -> bool {
    let next_kind = tokens.kind(next_index);
    move |test| matches!(test, Test::Peek(expected) if expected.contains(next_kind))
}
