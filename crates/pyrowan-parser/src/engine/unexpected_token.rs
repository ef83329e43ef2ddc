//! A syntax error, as the engine finds it.

use pyrowan_tokenizer::InsertedToken;

use crate::{
    KindSet,
    tables::{Row, RowInfo, Tables},
};

/// A token for which the grammar has no transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnexpectedToken {
    /// The index of the token.
    pub token_index: usize,
    /// The index of the first token of the innermost unfinished node.
    pub node_start: usize,
    /// The index of the first token of the child that was finished last.
    pub child_start: usize,
    pub(super) state: Row,
}

impl UnexpectedToken {
    /// Converts the starts from tree indices, which count `inserted_tokens`, to token indices.
    pub(super) fn without_insertions(self, inserted_tokens: &[InsertedToken]) -> UnexpectedToken {
        let [node_start, child_start] = [self.node_start, self.child_start].map(|start| {
            start - inserted_tokens.partition_point(|token| token.token_index < start)
        });
        UnexpectedToken { node_start, child_start, ..self }
    }

    /// The name of the rule in `tables` that rejected the token.
    pub fn rule<'a>(&self, tables: &'a Tables) -> Option<&'a str> {
        match tables.rows[usize::from(self.state)] {
            RowInfo::State { rule, .. } => Some(&tables.rules[usize::from(rule)].name),
            _ => None,
        }
    }

    /// The tokens that the rule accepts here. This excludes those that would only extend the
    /// previous child, such as every operator after an expression.
    pub fn expected(&self, tables: &Tables) -> KindSet {
        tables.get_expected_tokens(self.state)
    }
}
