//! A copy of the engine's state that advances one token at a time, for error recovery.

use pyrowan_tokenizer::Kind;

use crate::tables::{Action, Row, Rule, Tables, Test};

/// An unfinished node.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The row to go to when the node is finished.
    pub(super) return_state: Row,
    /// The tree index of the node's first token.
    pub(super) start: u32,
}

/// The parser's stack and row between two tokens.
#[derive(Clone, Default)]
pub(super) struct Configuration {
    pub(super) frames: Vec<Frame>,
    pub(super) row: Row,
    /// The tree index of the first token of the child that was finished last.
    pub(super) child_start: u32,
}

/// A node that [`Configuration::consume`] finished: its kind, and the tree index of its start.
pub(super) type ReducedNode = (Kind, u32);

/// The result of consuming a token.
pub(super) struct ConsumedToken {
    /// The token's kind, which is `NAME` for a soft keyword that is used as a name.
    pub(super) kind: Kind,
    /// `kind`, or the kind of the node that consists of just the token.
    pub(super) element: Kind,
    /// The node that ends with the token.
    pub(super) closed_node: Option<ReducedNode>,
}

impl Configuration {
    /// The configuration before the first token of `rule`.
    pub(super) fn from_rule(tables: &Tables, rule: &Rule) -> Configuration {
        let frame = rule.has_frame.then_some(Frame { return_state: tables.end_state, start: 0 });
        Configuration { frames: Vec::from_iter(frame), row: rule.start, child_start: 0 }
    }

    /// As `clone_from`, but reuses the stack's allocation.
    pub(super) fn copy_from(&mut self, other: &Configuration) {
        self.frames.clone_from(&other.frames);
        (self.row, self.child_start) = (other.row, other.child_start);
    }

    /// Runs the actions up to the one that consumes a token of `kind` at `tree_index`.
    /// `on_reduce` receives each node that ends before the token.
    ///
    /// Returns `None` if the token is unexpected. The row is then the state that rejects it.
    pub(super) fn consume(
        &mut self,
        tables: &Tables,
        mut kind: Kind,
        tree_index: u32,
        mut evaluate_test: impl FnMut(&Test) -> bool,
        mut on_reduce: impl FnMut(ReducedNode),
    ) -> Option<ConsumedToken> {
        let mut cell = tables.cell(self.row, kind);
        loop {
            match cell.action() {
                Action::Fail | Action::Accept => return None,
                Action::RemapToName => kind = Kind::NAME,
                Action::Choose(index) => {
                    let choice = &tables.choices[usize::from(index)];
                    cell = if evaluate_test(&choice.test) { choice.then } else { choice.otherwise };
                    continue;
                }
                _ => {
                    // The same steps as in the engine's main loop.
                    if cell.pops_frame() {
                        let frame = self.frames.pop()?;
                        (self.row, self.child_start) = (frame.return_state, frame.start);
                    } else {
                        self.row = cell.next_row();
                        if !cell.wraps_child() {
                            self.child_start = tree_index;
                        }
                    }
                    if cell.depth_delta() > 0 {
                        self.frames
                            .push(Frame { return_state: cell.argument(), start: self.child_start });
                    }
                    let node =
                        cell.finishes_node().then_some((Kind(cell.argument()), self.child_start));
                    if cell.consumes_token() {
                        return Some(ConsumedToken {
                            kind,
                            element: cell.element(),
                            closed_node: node,
                        });
                    }
                    node.into_iter().for_each(&mut on_reduce);
                }
            }
            cell = tables.cell(self.row, kind);
        }
    }
}
