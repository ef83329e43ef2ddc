//! The points that recovery can return to.

use pyrowan_tokenizer::Tokens;

use super::{configuration::Configuration, guards::Guards, state::ParserState};
use crate::{
    tables::{Rule, Tables},
    tree::TreeBuilder,
};

/// The minimum number of tokens between two checkpoints before the first error.
const CHECKPOINT_INTERVAL: usize = 512;

/// A point up to which the parse has no unrepaired error.
#[derive(Default)]
pub(super) struct Checkpoint {
    pub(super) configuration: Configuration,
    pub(super) token_index: usize,
    pub(super) first_child_count: usize,
}

impl Checkpoint {
    /// Overwrites this checkpoint with `state` and `builder`, and reuses its allocation.
    pub(super) fn capture(mut self, state: &ParserState, builder: &TreeBuilder) -> Checkpoint {
        state.save(&mut self.configuration);
        Checkpoint {
            token_index: state.token_index,
            first_child_count: builder.first_child_count(),
            ..self
        }
    }
}

/// The last two checkpoints before the first error, since the last may be in the damaged line.
pub(super) struct Checkpoints {
    older: Option<Checkpoint>,
    newer: Option<Checkpoint>,
    initial_first_child_count: usize,
}

impl Checkpoints {
    pub(super) fn new(builder: &TreeBuilder) -> Checkpoints {
        let initial_first_child_count = builder.first_child_count();
        Checkpoints { older: None, newer: None, initial_first_child_count }
    }

    /// As [`ParserState::run`], but takes checkpoints on the way.
    #[inline]
    pub(super) fn run(
        &mut self,
        state: &mut ParserState,
        guards: &mut dyn Guards,
        tokens: &mut Tokens,
        builder: &mut TreeBuilder,
    ) -> bool {
        while let end_index = state.token_index + CHECKPOINT_INTERVAL
            && end_index < tokens.len()
        {
            if !state.run_until(end_index..=usize::MAX, tokens, guards, builder) {
                return false;
            }
            // Copying a deep stack each time would take quadratic time.
            if state.depth() <= CHECKPOINT_INTERVAL {
                let checkpoint = self.older.take().unwrap_or_default().capture(state, builder);
                self.older = self.newer.replace(checkpoint);
            }
        }
        state.run(tokens, guards, builder)
    }

    /// Returns the last checkpoint that is before `token_index`, or else the start of `rule`.
    pub(super) fn take_before(
        &mut self,
        token_index: usize,
        tables: &Tables,
        rule: &Rule,
    ) -> Checkpoint {
        let mut checkpoints = [self.newer.take(), self.older.take()].into_iter().flatten();
        checkpoints.find(|checkpoint| checkpoint.token_index < token_index).unwrap_or_else(|| {
            Checkpoint {
                configuration: Configuration::from_rule(tables, rule),
                token_index: 0,
                first_child_count: self.initial_first_child_count,
            }
        })
    }
}
