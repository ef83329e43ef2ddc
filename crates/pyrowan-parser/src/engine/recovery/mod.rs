//! Continues a parse after a syntax error.
//!
//! The engine finds an error only after it has finished every node that can end there. So recovery
//! returns to a checkpoint, parses again up to a few tokens before the error, and searches for a
//! repair of the line. A checkpoint follows each error, so no token is parsed again more than once.

mod apply;
mod fallback;
mod search;
mod trial;

use std::ops::Range;

use pyrowan_tokenizer::{Kind, TextSize, Tokens};

use self::{
    apply::apply_edits,
    fallback::Fallback,
    search::{MAX_BACKTRACK, MAX_COPIED_DEPTH},
    trial::TrialParser,
};
use super::{
    checkpoint::Checkpoint, configuration::Configuration, guards::Guards, state::ParserState,
    unexpected_token::UnexpectedToken,
};
use crate::{tables::RecoveryAction, tree::TreeBuilder};

/// The maximum number of errors that a parse returns. Of later ones it keeps only the offset.
const MAX_UNEXPECTED_TOKENS: usize = 1 << 16;
/// The search's fuel for a source is this, plus one for each token. A typical repair takes 100.
const BASE_FUEL: usize = 500_000;

/// How much of a damaged statement keeps its structure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RecoveryMode {
    /// Tokens are skipped or inserted, so that the statement keeps its kind and its valid
    /// expressions.
    #[default]
    WithinStatement,
    /// The statement, or the rest of its header, is one error node. No token is inserted.
    WholeStatement,
}

pub(super) struct Recovery {
    errors: Vec<UnexpectedToken>,
    omitted_error_offsets: Vec<TextSize>,
    /// An error before this token is a consequence of the previous error.
    suppress_until_index: usize,
    /// No repair is searched for before this token, because its line has had its search.
    searched_until_index: usize,
    checkpoint: Option<Checkpoint>,
    fuel: usize,
    fallback: Fallback,
}

impl Recovery {
    /// Prepares for the first error in `tokens`, which is after `checkpoint`.
    pub(super) fn new(mode: RecoveryMode, checkpoint: Checkpoint, tokens: &Tokens) -> Recovery {
        Recovery {
            errors: Vec::new(),
            omitted_error_offsets: Vec::new(),
            suppress_until_index: 0,
            searched_until_index: 0,
            checkpoint: Some(checkpoint),
            fuel: if mode == RecoveryMode::WithinStatement { BASE_FUEL + tokens.len() } else { 0 },
            fallback: Fallback::default(),
        }
    }

    /// Records `error`, and moves `state` to where the parse can continue. If no rule can recover,
    /// makes the whole tree an error node and returns `false`.
    pub(super) fn recover(
        &mut self,
        error: UnexpectedToken,
        state: &mut ParserState,
        tokens: &mut Tokens,
        guards: &mut dyn Guards,
        builder: &mut TreeBuilder,
    ) -> bool {
        let token_index = error.token_index;
        let (kind, starts_line) =
            (tokens.kind(token_index), tokens.kind_before(token_index).is_layout());
        // An `else:` after an `if` that became an error node is not an error of its own.
        let is_orphan_clause = starts_line
            && state.tables.is_keyword(kind)
            && builder.get_outermost_kind(state.child_start) == Kind::ERROR;
        if token_index >= self.suppress_until_index && !is_orphan_clause {
            self.add_error(error, tokens);
        }
        // An unexpected indent and an error in its line have one cause, such as a missing `from`.
        let last_index = if kind == Kind::INDENT {
            tokens.logical_line_range(token_index + 1).end
        } else {
            token_index
        };
        self.suppress_until_index = self.suppress_until_index.max(last_index + 1);

        // At the start of a line, the error may be that the previous statement is unfinished.
        let is_in_line = !starts_line
            || !kind.is_layout()
                && (token_index == 0
                    || matches!(state.get_recovery_action(), RecoveryAction::InList(_)));
        let can_search = is_in_line
            && kind != Kind::EOF
            && self.fuel > 0
            && token_index >= self.searched_until_index;
        let can_continue = match self.checkpoint.take() {
            Some(checkpoint) if can_search => {
                let line = tokens.logical_line_range(token_index);
                self.repair_line(checkpoint, line, state, tokens, guards, builder);
                true
            }
            _ => self.fallback.recover(state, tokens, builder),
        };
        if self.fuel > 0 && state.depth() <= MAX_COPIED_DEPTH {
            self.checkpoint = Some(Checkpoint::default().capture(state, builder));
        }
        can_continue
    }

    /// Returns the errors, and the offsets of the omitted ones.
    pub(super) fn finish(self, builder: &mut TreeBuilder) -> (Vec<UnexpectedToken>, Vec<TextSize>) {
        self.fallback.finish(builder);
        (self.errors, self.omitted_error_offsets)
    }

    fn add_error(&mut self, error: UnexpectedToken, tokens: &Tokens) {
        if self.errors.len() < MAX_UNEXPECTED_TOKENS {
            self.errors.push(error);
        } else {
            let token_index = error.token_index.min(tokens.len() - 1);
            self.omitted_error_offsets.push(tokens.range(token_index).start());
        }
    }

    /// Returns to just before the error, and parses `line` with a repair if there is one. If
    /// there is none, the engine reaches the error again, and the fallback handles it.
    fn repair_line(
        &mut self,
        checkpoint: Checkpoint,
        line: Range<usize>,
        state: &mut ParserState,
        tokens: &mut Tokens,
        guards: &mut dyn Guards,
        builder: &mut TreeBuilder,
    ) {
        let Checkpoint { mut configuration, token_index, first_child_count } = checkpoint;
        self.searched_until_index = line.end + 1;
        let search_start = line.start.max(state.token_index.saturating_sub(MAX_BACKTRACK));
        let frame_starts = configuration.frames.iter().map(|frame| frame.start);
        let starts = frame_starts.chain([configuration.child_start]).map(|start| start as usize);
        builder.roll_back(first_child_count, starts);
        state.restore(&configuration, token_index);
        if !state.run_until(search_start..=search_start, tokens, guards, builder)
            || state.depth() > MAX_COPIED_DEPTH
        {
            return;
        }
        state.save(&mut configuration);
        let mut trial_parser = TrialParser {
            tables: state.tables,
            tokens,
            guards,
            line: line.clone(),
            fuel: &mut self.fuel,
            trial: Configuration::default(),
            lookahead: Configuration::default(),
        };
        if let Some(repair) = trial_parser.find_repair(configuration.clone(), state.token_index) {
            self.suppress_until_index = line.end + 1 + usize::from(repair.has_block_mismatch);
            self.fallback.repaired_line =
                (state.token_index == line.start).then(|| (state.tree_index(), line.end));
            apply_edits(state, configuration, &repair.edits, tokens, guards, builder);
        }
    }
}
