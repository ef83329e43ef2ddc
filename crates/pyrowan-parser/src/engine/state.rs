//! The loop that runs the action table.
//!
//! Whether a token opens, continues or closes a node defeats branch prediction. So every action
//! runs the same instructions without a branch, and only records its result in a [`Batch`].

use std::{hint::select_unpredictable as select, ops::RangeInclusive};

use pyrowan_tokenizer::{Kind, Tokens};

use super::{
    configuration::{Configuration, Frame},
    guards::Guards,
    unexpected_token::UnexpectedToken,
};
use crate::{
    sink::{BATCH_LEN, Batch, FinishedNode, Sink},
    tables::{Action, Cell, Row, Rule, Tables, Test},
};

/// The engine's working memory. Allocating it costs more than parsing a line, so it is cached.
struct Buffers {
    /// An unused slot, the frames, and then spare slots.
    stack: Vec<Frame>,
    /// The index of each token's column in the table, and then at least [`BATCH_LEN`] of padding.
    columns: Vec<u32>,
    batch: Batch,
}

impl Buffers {
    const MAX_CACHED_TOKENS: usize = 1 << 16;

    /// Calls `parse` with the current thread's buffers.
    fn with<T>(parse: impl FnOnce(&mut Buffers) -> T) -> T {
        use std::cell::Cell;
        thread_local!(static CACHED_BUFFERS: Cell<Option<Box<Buffers>>> = const { Cell::new(None) });
        let allocate = || {
            Box::new(Buffers {
                stack: vec![Frame::default(); 64],
                columns: Vec::new(),
                batch: Batch::new(),
            })
        };
        let mut buffers = CACHED_BUFFERS.take().unwrap_or_else(allocate);
        let result = parse(&mut buffers);
        CACHED_BUFFERS
            .set((buffers.columns.len() <= Buffers::MAX_CACHED_TOKENS).then_some(buffers));
        result
    }
}

/// A *token index* is an index in the source's tokens. A *tree index* also counts the tokens that
/// recovery has inserted, and so is the same until an error is repaired.
pub(crate) struct ParserState<'a> {
    pub(super) tables: &'a Tables,
    buffers: &'a mut Buffers,
    /// The number of frames, and so the index of the innermost.
    depth: usize,
    pub(super) row: Row,
    /// The index of the next token.
    pub(super) token_index: usize,
    /// The number of tokens that recovery has inserted.
    pub(super) inserted_count: usize,
    /// The tree index of the first token of the child that was finished last.
    pub(super) child_start: usize,
}

impl ParserState<'_> {
    /// Calls `parse` with the initial state for parsing `tokens` as `rule`.
    pub(crate) fn with<T>(
        tables: &Tables,
        rule: &Rule,
        tokens: &mut Tokens,
        parse: impl FnOnce(&mut ParserState, &mut Tokens) -> T,
    ) -> T {
        Buffers::with(|buffers| {
            let mut state = ParserState {
                tables,
                buffers,
                depth: 0,
                row: rule.start,
                token_index: 0,
                inserted_count: 0,
                child_start: 0,
            };
            state.compute_columns(tokens);
            if rule.has_frame {
                state.push(tables.end_state, 0);
            }
            parse(&mut state, tokens)
        })
    }

    /// Runs until the parse is complete. Returns `false` at an unexpected token, or if `sink` has
    /// stopped.
    pub(crate) fn run(
        &mut self,
        tokens: &mut Tokens,
        guards: &mut dyn Guards,
        sink: &mut impl Sink,
    ) -> bool {
        self.run_until(usize::MAX..=usize::MAX, tokens, guards, sink)
    }

    /// As [`ParserState::run`], but also returns `true` once the index of the next token is in
    /// `end_indices`. A wide range saves the short batches that reaching one index takes.
    pub(super) fn run_until(
        &mut self,
        end_indices: RangeInclusive<usize>,
        tokens: &mut Tokens,
        guards: &mut dyn Guards,
        sink: &mut impl Sink,
    ) -> bool {
        let mut pending_cell = None;
        let (min_index, max_index) = end_indices.into_inner();
        while self.token_index < min_index {
            self.reserve_frame();
            // A step consumes at most one token.
            let max_steps = (max_index - self.token_index).min(BATCH_LEN - 1);
            let cell = self.fill_batch(pending_cell.take(), max_steps as u8);
            sink.consume_batch(&self.buffers.batch, tokens);
            match cell.action() {
                _ if sink.has_stopped() => return false,
                _ if self.token_index >= min_index => break,
                Action::Accept => return true,
                Action::Fail => return false,
                Action::RemapToName => {
                    tokens.set_kind(self.token_index, Kind::NAME);
                    self.buffers.columns[self.token_index] = self.tables.get_column_finder()(
                        Kind::NAME.0 as u8,
                        tokens.kind(self.token_index + 1).0 as u8,
                    );
                }
                Action::Choose(index) => {
                    let choice = &self.tables.choices[usize::from(index)];
                    let is_true = match &choice.test {
                        Test::Peek(expected) => {
                            expected.contains(tokens.kind(self.token_index + 1))
                        }
                        Test::Guard(guard) => {
                            guards.evaluate_guard(*guard, tokens, self.token_index)
                        }
                    };
                    pending_cell = Some(if is_true { choice.then } else { choice.otherwise });
                }
                _ => pending_cell = Some(cell),
            }
        }
        true
    }

    fn compute_columns(&mut self, tokens: &Tokens) {
        let (kinds, find_column, eof) =
            (tokens.kind_bytes(), self.tables.get_column_finder(), Kind::EOF.0 as u8);
        let columns = &mut self.buffers.columns;
        columns.resize(columns.len().max(kinds.len() + BATCH_LEN + 2), 0);
        for ((slot, &token), &next) in
            columns.iter_mut().zip(kinds).zip(kinds.get(1..).unwrap_or_default())
        {
            *slot = find_column(token, next);
        }
        if let Some(&last) = kinds.last() {
            columns[kinds.len() - 1] = find_column(last, eof);
        }
        columns[kinds.len()] = find_column(eof, eof);
    }

    /// Fills the batch, starting with `pending_cell` if there is one. Returns the first cell
    /// that it did not run.
    #[inline(never)]
    fn fill_batch(&mut self, pending_cell: Option<Cell>, max_steps: u8) -> Cell {
        let cells = &*self.tables.cells;
        let columns: &[u32; BATCH_LEN + 1] =
            self.buffers.columns[self.token_index..].first_chunk().expect("the columns are padded");
        let first_token = self.tree_index() as u32;
        let (stack, batch) = (self.buffers.stack.as_mut_slice(), &mut self.buffers.batch);

        let (mut depth, mut start) = (self.depth as u32 as usize, self.child_start as u32);
        let (mut token_count, mut node_count) = (0_u8, 0_u8);
        let mut column = columns[0];
        let mut cell_index = column + u32::from(self.row);
        let mut cell = pending_cell.unwrap_or(cells[cell_index as usize]);
        for _ in 0..max_steps {
            let Some([top_frame, next_frame]) =
                stack.get_mut(depth..depth + 2).filter(|_| !cell.exits_loop())
            else {
                break;
            };
            let pops_frame = cell.pops_frame();
            column = select(cell.consumes_token(), columns[usize::from(token_count) + 1], column);
            cell_index = column
                + select(pops_frame, top_frame.return_state.into(), u32::from(cell.next_row()));
            start = select(cell.wraps_child(), start, first_token + u32::from(token_count));
            start = select(pops_frame, top_frame.start, start);

            // All three are always written, and retained only if their count increases.
            *next_frame = Frame { return_state: cell.argument(), start };
            depth = depth.wrapping_add_signed(cell.depth_delta()) as u32 as usize;
            batch.element_kinds[usize::from(token_count)] = cell.element();
            token_count = token_count.wrapping_add(cell.consumes_token().into());
            batch.finished_nodes[usize::from(node_count)] =
                FinishedNode { start, kind: Kind(cell.argument()), end: token_count };
            node_count = node_count.wrapping_add(cell.finishes_node().into());

            cell = cells[cell_index as usize];
        }
        (batch.first_token, batch.token_count, batch.node_count) =
            (first_token as usize, token_count, node_count);
        (self.depth, self.row, self.child_start) =
            (depth, (cell_index - column) as Row, start as usize);
        self.token_index += usize::from(token_count);
        cell
    }

    /// The tree index of the next token.
    pub(super) fn tree_index(&self) -> usize {
        self.token_index + self.inserted_count
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Copies the stack and the row to `configuration`.
    pub(super) fn save(&self, configuration: &mut Configuration) {
        configuration.frames.clear();
        configuration.frames.extend_from_slice(&self.buffers.stack[1..=self.depth]);
        (configuration.row, configuration.child_start) = (self.row, self.child_start as u32);
    }

    /// Continues from `configuration`, with the token at `token_index`.
    pub(super) fn restore(&mut self, configuration: &Configuration, token_index: usize) {
        self.depth = 0;
        for frame in &configuration.frames {
            self.push(frame.return_state, frame.start as usize);
        }
        (self.row, self.child_start) = (configuration.row, configuration.child_start as usize);
        self.token_index = token_index;
    }

    /// The error at the next token. Its `node_start` and `child_start` are tree indices.
    pub(crate) fn get_unexpected_token(&self) -> UnexpectedToken {
        UnexpectedToken {
            token_index: self.token_index,
            node_start: self.top().map_or(0, |frame| frame.start as usize),
            child_start: self.child_start,
            state: self.row,
        }
    }

    fn reserve_frame(&mut self) {
        if self.depth + 1 == self.buffers.stack.len() {
            self.buffers.stack.resize(2 * self.buffers.stack.len(), Frame::default());
        }
    }

    pub(super) fn push(&mut self, return_state: Row, start: usize) {
        self.reserve_frame();
        self.depth += 1;
        self.buffers.stack[self.depth] = Frame { return_state, start: start as u32 };
    }

    pub(super) fn top(&self) -> Option<Frame> {
        (self.depth > 0).then(|| self.buffers.stack[self.depth])
    }

    pub(super) fn pop(&mut self) -> Option<Frame> {
        let frame = self.top()?;
        self.depth -= 1;
        Some(frame)
    }
}
