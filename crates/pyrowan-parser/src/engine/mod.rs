//! Runs a grammar's tables over tokens.

mod checkpoint;
mod configuration;
mod guards;
mod recovery;
mod state;
mod unexpected_token;

use std::borrow::Cow;

use pyrowan_tokenizer::{TextSize, Tokens};

pub(crate) use self::state::ParserState;
use self::{checkpoint::Checkpoints, recovery::Recovery};
pub use self::{guards::Guards, recovery::RecoveryMode, unexpected_token::UnexpectedToken};
use crate::{
    Tree,
    tables::{Rule, SharedTables},
    tree::TreeBuilder,
};

/// The inputs of a parse, apart from its text and tokens.
pub struct Parse<'a, 'g> {
    /// The grammar.
    pub tables: &'a SharedTables,
    /// The rule that the whole text is parsed as.
    pub rule: &'a Rule,
    /// The grammar's guards.
    pub guards: &'g mut dyn Guards,
}

/// The result of [`Parse::parse_with_recovery`].
#[derive(Clone)]
pub struct RecoveredTree<'s> {
    /// The tree, whose tokens include those that recovery inserted.
    pub tree: Box<Tree<'s>>,
    /// The first 65,536 errors. Their indices refer to [`RecoveredTree::source_tokens`].
    pub errors: Vec<UnexpectedToken>,
    /// The offset of each error after those.
    pub omitted_error_offsets: Vec<TextSize>,
    /// `None` if no token was inserted.
    source_tokens: Option<Box<Tokens>>,
}

impl RecoveredTree<'_> {
    /// The tokens of the tree, without those that recovery inserted.
    #[inline]
    pub fn source_tokens(&self) -> &Tokens {
        self.source_tokens.as_deref().unwrap_or(self.tree.tokens())
    }
}

impl Parse<'_, '_> {
    /// Parses `tokens`, whose source is `text`, and moves them into the tree.
    ///
    /// # Errors
    /// The first error. `tokens` then remain, with the soft keywords before it resolved.
    pub fn parse_strict<'s>(
        &mut self,
        text: &'s str,
        tokens: &mut Tokens,
    ) -> Result<Tree<'s>, UnexpectedToken> {
        let recovered =
            self.parse_with_recovery(text, tokens, RecoveryMode::default(), |_, _| false)?;
        Ok(*recovered.tree)
    }

    /// Parses `tokens`, whose source is `text`, and recovers as `mode` says from each error for which
    /// `should_recover` returns `true`.
    ///
    /// # Errors
    /// As [`Parse::parse_strict`], at the first error for which `should_recover` returns `false`.
    #[inline]
    pub fn parse_with_recovery<'s>(
        &mut self,
        text: &'s str,
        tokens: &mut Tokens,
        mode: RecoveryMode,
        mut should_recover: impl FnMut(&Tokens, &UnexpectedToken) -> bool,
    ) -> Result<RecoveredTree<'s>, UnexpectedToken> {
        let mut builder = TreeBuilder::new(self.tables, tokens.len());
        let mut recovery = None;
        let fatal_error = ParserState::with(self.tables, self.rule, tokens, |state, tokens| {
            let mut checkpoints = Checkpoints::new(&builder);
            let mut is_complete = checkpoints.run(state, self.guards, tokens, &mut builder);
            while !is_complete {
                let error =
                    state.get_unexpected_token().without_insertions(builder.inserted_tokens());
                if !should_recover(tokens, &error) {
                    return Some(error);
                }
                let recovery = recovery.get_or_insert_with(|| {
                    let line = tokens.logical_line_range(error.token_index);
                    let checkpoint = checkpoints.take_before(line.start, self.tables, self.rule);
                    Recovery::new(mode, checkpoint, tokens)
                });
                is_complete = !recovery.recover(error, state, tokens, self.guards, &mut builder)
                    || state.run(tokens, self.guards, &mut builder);
            }
            None
        });
        if let Some(error) = fatal_error {
            return Err(error);
        }
        let (errors, omitted_error_offsets) =
            recovery.map(|recovery| recovery.finish(&mut builder)).unwrap_or_default();
        let source_tokens = (!builder.inserted_tokens().is_empty()).then(|| {
            let merged_tokens = tokens.with_insertions(builder.inserted_tokens());
            Box::new(std::mem::replace(tokens, merged_tokens))
        });
        let tree = builder.finish(Cow::Borrowed(text), tokens, self.tables.clone());
        Ok(RecoveredTree { tree, errors, omitted_error_offsets, source_tokens })
    }
}
