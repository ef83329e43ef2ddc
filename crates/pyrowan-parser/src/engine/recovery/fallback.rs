//! Recovers from an error that no repair of its line explains, with one error node.
//!
//! | Where the error is | What becomes an error node |
//! |---|---|
//! | In the header of a block | The rest of the header. The statement keeps its kind and its block |
//! | Elsewhere in a line | The statement, with the block after it if there is one |
//! | At an indent | The block, whose statements are parsed as usual |
//! | At the start of a line, in a rule that needs more | That rule's node so far |

use pyrowan_tokenizer::{Kind, Tokens};

use crate::{
    engine::state::ParserState,
    tables::{RecoveryAction, Row, RowInfo},
    tree::TreeBuilder,
};

#[derive(Default)]
pub(super) struct Fallback {
    /// The tree index of the start, and the token index of the end, of the last repaired line.
    pub(super) repaired_line: Option<(usize, usize)>,
    /// The tree index of each token that ends an unfinished header, such as the `NEWLINE` of
    /// `if a`. Each is parsed as usual, and then wrapped in an error node.
    premature_tokens: Vec<usize>,
    /// The line of the previous error, cached so that several errors in it scan it once.
    line: Option<LogicalLine>,
}

impl Fallback {
    /// Moves `state` past the unexpected token. If no rule can recover, makes the whole tree an
    /// error node and returns `false`.
    pub(super) fn recover(
        &mut self,
        state: &mut ParserState,
        tokens: &Tokens,
        builder: &mut TreeBuilder,
    ) -> bool {
        let token_index = state.token_index;
        let cached_line = self.line.filter(|line| token_index <= line.end);
        let line = cached_line
            .unwrap_or_else(|| LogicalLine::from_token(tokens, token_index))
            .find_body_after(tokens, token_index);
        self.line = Some(line);
        let starts_line = tokens.kind_before(token_index).is_layout() && token_index > 0;
        let is_in_block = matches!(state.get_row_info(), RowInfo::State { is_in_block: true, .. });
        let action = state.get_recovery_action();
        let mut writer = ErrorWriter { state, tokens, builder };
        let has_recovered = match (tokens.kind(token_index), action) {
            (
                Kind::INDENT,
                RecoveryAction::AfterLine(next_state) | RecoveryAction::InList(next_state),
            ) => {
                writer.recover_unexpected_indent(next_state);
                true
            }
            // The `DEDENT` is this rule's, and must not close an enclosing block.
            (Kind::DEDENT, _) if is_in_block => {
                writer.skip_to(token_index + 1);
                writer.finish_as_error()
            }
            (Kind::DEDENT | Kind::ENDMARKER | Kind::EOF, _) => writer.finish_as_error(),
            (_, RecoveryAction::InList(_)) => self.skip_line(&mut writer, &line),
            _ if starts_line && !is_in_block => writer.finish_as_error(),
            _ => self.skip_line(&mut writer, &line),
        };
        if !has_recovered {
            writer.skip_to(tokens.len());
            writer.finish_error_node(0, writer.state.row);
        }
        has_recovered
    }

    pub(super) fn finish(&self, builder: &mut TreeBuilder) {
        self.premature_tokens.iter().for_each(|&index| builder.mark_token_as_error(index));
    }

    /// Unwinds to the innermost rule that can resume at the block of `line`, or after `line`.
    fn skip_line(&mut self, writer: &mut ErrorWriter, line: &LogicalLine) -> bool {
        let starts_line = writer.tokens.kind_before(writer.state.token_index).is_layout();
        let error_start = writer.state.tree_index();
        let mut abandoned_start = None;
        loop {
            match writer.state.get_recovery_action() {
                RecoveryAction::AtBlock(next_state) if let Some(body_index) = line.body_start => {
                    let start = abandoned_start.unwrap_or(error_start);
                    let body_start = body_index + writer.state.inserted_count;
                    if start < body_start {
                        writer.skip_to(body_index);
                        writer.finish_error_node(start, next_state);
                        return true;
                    }
                    // In `next_state`, the block itself is what fails.
                    if writer.state.row != next_state {
                        self.premature_tokens.push(body_start);
                        writer.state.row = next_state;
                        return true;
                    }
                }
                action @ (RecoveryAction::AfterLine(next_state)
                | RecoveryAction::InList(next_state)) => {
                    let child_start = writer.state.child_start;
                    let follows_statement =
                        !starts_line && !writer.builder.get_outermost_kind(child_start).is_token();
                    let mut start = abandoned_start.unwrap_or(if follows_statement {
                        child_start
                    } else {
                        error_start
                    });
                    // The error node includes tokens that a repair skipped at the start of the line.
                    if let (RecoveryAction::InList(_), Some((line_start, line_end))) =
                        (action, self.repaired_line)
                        && line_end == line.end
                        && writer
                            .state
                            .top()
                            .is_some_and(|frame| frame.start as usize <= line_start)
                    {
                        start = start.min(line_start);
                    }
                    writer.recover_after_line(line, start, next_state);
                    return true;
                }
                _ => {}
            }
            abandoned_start = writer.state.unwind();
            if abandoned_start.is_none() {
                return false;
            }
        }
    }
}

/// Writes error nodes, and moves the parser past them. A `start` is a tree index.
struct ErrorWriter<'a, 't> {
    state: &'a mut ParserState<'t>,
    tokens: &'a Tokens,
    builder: &'a mut TreeBuilder,
}

impl ErrorWriter<'_, '_> {
    /// Finishes the innermost node as an error. Returns `false` if it has no token yet.
    fn finish_as_error(&mut self) -> bool {
        let end = self.state.tree_index();
        let Some(frame) = self.state.pop().filter(|frame| (frame.start as usize) < end) else {
            return false;
        };
        self.finish_error_node(frame.start as usize, frame.return_state);
        true
    }

    fn recover_unexpected_indent(&mut self, next_state: Row) {
        let start = self.state.tree_index();
        if let Some(block_states) = self.state.tables.recovery.error_block {
            self.state.push(next_state, start);
            self.state.push(block_states.after_block, start);
            self.state.row = block_states.before_indent;
        } else {
            self.skip_to(self.tokens.find_block_end(self.state.token_index));
            self.finish_error_node(start, next_state);
        }
    }

    fn recover_after_line(&mut self, line: &LogicalLine, start: usize, next_state: Row) {
        match self.state.tables.recovery.error_block {
            Some(block_states) if line.has_block => {
                self.skip_to(line.end);
                self.state.push(next_state, start);
                self.state.row = block_states.before_newline;
            }
            _ => {
                let end = line.end + 1;
                self.skip_to(if line.has_block { self.tokens.find_block_end(end) } else { end });
                self.finish_error_node(start, next_state);
            }
        }
    }

    /// Adds the tokens before `end_index` to the tree, without parsing them.
    fn skip_to(&mut self, end_index: usize) {
        for index in self.state.token_index..end_index {
            self.builder.add_token(index + self.state.inserted_count, self.tokens.kind(index));
        }
        self.state.token_index = end_index;
    }

    fn finish_error_node(&mut self, start: usize, next_state: Row) {
        self.builder.add_node(Kind::ERROR, start, self.state.tree_index());
        (self.state.row, self.state.child_start) = (next_state, start);
    }
}

impl ParserState<'_> {
    fn get_row_info(&self) -> RowInfo {
        self.tables.rows[usize::from(self.row)]
    }

    pub(super) fn get_recovery_action(&self) -> RecoveryAction {
        match self.get_row_info() {
            RowInfo::State { recovery, .. } => recovery,
            _ => RecoveryAction::Unwind,
        }
    }

    /// Abandons the innermost node, goes to its parent's state after it, and returns its start.
    fn unwind(&mut self) -> Option<usize> {
        let frame = self.pop()?;
        self.row = frame.return_state;
        if let RowInfo::UnitChain(outer_row, state) = self.get_row_info() {
            self.push(outer_row, frame.start as usize);
            self.row = state;
        }
        Some(frame.start as usize)
    }
}

/// The logical line that contains an unexpected token.
#[derive(Clone, Copy)]
struct LogicalLine {
    /// The index of its `NEWLINE`.
    end: usize,
    has_block: bool,
    /// If it is a header, where its body starts: at the `NEWLINE`, or after a colon.
    body_start: Option<usize>,
    /// The next token that the search for that colon examines, and the bracket depth there.
    search_index: usize,
    bracket_depth: i32,
}

impl LogicalLine {
    fn from_token(tokens: &Tokens, token_index: usize) -> LogicalLine {
        let std::ops::Range { start, end } = tokens.logical_line_range(token_index);
        let has_block = tokens.kind(end + 1) == Kind::INDENT;
        LogicalLine {
            end,
            has_block,
            body_start: has_block.then_some(end),
            search_index: start,
            bracket_depth: 0,
        }
    }

    /// Sets `body_start` to the token after the first colon at or after `token_index`.
    fn find_body_after(mut self, tokens: &Tokens, token_index: usize) -> LogicalLine {
        if !self.has_block && self.search_index <= token_index {
            let colon_index = (self.search_index..self.end).find(|&index| {
                self.bracket_depth += tokens.kind(index).bracket_depth_delta();
                self.bracket_depth <= 0 && index >= token_index && tokens.kind(index) == Kind::COLON
            });
            self.search_index = colon_index.map_or(self.end, |colon_index| colon_index + 1);
            self.body_start = (self.search_index < self.end).then_some(self.search_index);
        }
        self
    }
}
