//! The stack of open blocks, under one hypothesis of which lines are misindented.

use std::rc::Rc;

use pyrowan_tokenizer::{IndentWidth, TokenErrorKind};

use super::statement::{OpensBlock, Statement, StatementKind};

/// The analysis stops at a line that is indented further, which bounds the depth of the blocks.
pub(super) const MAX_COLUMN: u32 = 2000;

/// An open block: the top of a persistent stack, linked by `parent`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) depth: u16,
    pub(super) width: IndentWidth,
    /// Whether every line in the block so far is misindented, so that the next one sets `width`.
    pub(super) is_width_unknown: bool,
    /// The column of the last statement, if that is misindented. Later ones may have the same shift.
    pub(super) shifted_column: Option<u32>,
    /// Whether the last statement has [`IndentCorrection::SameShift`], so its body is shifted too.
    pub(super) has_same_shift: bool,
    pub(super) last_kind: Option<StatementKind>,
    /// The kind of the innermost enclosing header that is, or may be, a definition.
    pub(super) scope_kind: Option<StatementKind>,
    pub(super) parent: Option<Rc<Block>>,
}

/// The block that a statement is assigned to. A `depth` beyond the open blocks opens a new one.
#[derive(Clone, Copy)]
pub(super) struct BlockAssignment {
    pub(super) depth: u16,
    pub(super) correction: IndentCorrection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IndentCorrection {
    /// The statement has the block's column.
    None,
    /// The statement has another column, which counts as an error.
    Reindented,
    /// The statement has the column of the reindented statement before it, and shares its error.
    SameShift,
}

impl Block {
    pub(super) const MODULE: Block = Block {
        depth: 0,
        width: IndentWidth { columns: 0, characters: 0 },
        is_width_unknown: false,
        shifted_column: None,
        has_same_shift: false,
        // A region can start at any line, even a clause.
        last_kind: Some(StatementKind::Unknown),
        scope_kind: None,
        parent: None,
    };

    /// This block and the enclosing ones, innermost first.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = &Block> {
        std::iter::successors(Some(self), |block| block.parent.as_deref())
    }

    /// The open block at `depth`, or the innermost.
    pub(super) fn get_ancestor(&self, depth: u16) -> &Block {
        self.ancestors().find(|block| block.depth <= depth).unwrap_or(self)
    }

    /// The minimum column of the block's statements.
    fn min_column(&self) -> u32 {
        let column = match &self.parent {
            Some(parent) if self.is_width_unknown => parent.width.columns + 1,
            _ => self.width.columns,
        };
        match self.shifted_column {
            Some(shifted_column) if self.has_same_shift => shifted_column,
            shifted_column => {
                shifted_column.map_or(column, |shifted_column| shifted_column.min(column))
            }
        }
    }

    /// Adds `statement` at its own column, or returns the error in its indentation.
    pub(super) fn push_statement(
        &mut self,
        statement: &Statement,
        indent_size: u32,
    ) -> Result<(), &'static TokenErrorKind> {
        let is_next_in_block = statement.width == self.width
            && statement.previous_opens_block != OpensBlock::Yes
            && !self.is_width_unknown
            && statement.kind.can_follow(self.last_kind);
        if is_next_in_block {
            (self.last_kind, self.shifted_column) = (Some(statement.kind), None);
            return Ok(());
        }
        let assignment = self.assign_by_column(statement)?;
        match self.find_errors(statement, assignment.depth).next() {
            Some(_) if self.has_mixed_tabs(statement, assignment.depth) => {
                Err(&TokenErrorKind::MixedTabs)
            }
            Some(error) => Err(error),
            None => {
                *self = self.apply_assignment(statement, assignment, indent_size);
                Ok(())
            }
        }
    }

    /// The block that the column of `statement` selects, or the error if it selects none.
    pub(super) fn assign_by_column(
        &self,
        statement: &Statement,
    ) -> Result<BlockAssignment, &'static TokenErrorKind> {
        let column = statement.width.columns;
        let new_block =
            BlockAssignment { depth: self.depth + 1, correction: IndentCorrection::None };
        let opens_block = match statement.previous_opens_block {
            OpensBlock::Yes => column > self.min_column(),
            OpensBlock::Maybe => column > self.width.columns && self.shifted_column != Some(column),
            OpensBlock::No => false,
        };
        if opens_block {
            return Ok(new_block);
        }
        let mut same_shift_assignment = None;
        for block in self.ancestors() {
            let create_assignment = |correction| BlockAssignment { depth: block.depth, correction };
            if block.shifted_column == Some(column) {
                same_shift_assignment.get_or_insert(create_assignment(IndentCorrection::SameShift));
            }
            let has_block_column = match &block.parent {
                Some(parent) if block.is_width_unknown => column > parent.width.columns,
                _ => column == block.width.columns,
            };
            if has_block_column {
                return Ok(create_assignment(IndentCorrection::None));
            }
            if column > block.width.columns {
                break;
            }
        }
        same_shift_assignment
            .or((column > self.width.columns).then_some(new_block))
            .ok_or(&TokenErrorKind::InconsistentDedent)
    }

    /// The errors that `statement` would have at `depth`, apart from its column.
    pub(super) fn find_errors(
        &self,
        statement: &Statement,
        depth: u16,
    ) -> impl Iterator<Item = &'static TokenErrorKind> + use<> {
        let opens_block = depth > self.depth;
        let header_error = match statement.previous_opens_block {
            OpensBlock::Yes if !opens_block => Some(&TokenErrorKind::ExpectedIndent),
            OpensBlock::No if opens_block => Some(&TokenErrorKind::UnexpectedIndent),
            _ => None,
        };
        let mut closed_blocks = self.ancestors().take_while(|block| block.depth > depth);
        let is_out_of_order = closed_blocks
            .any(|block| block.last_kind.is_some_and(StatementKind::requires_continuation))
            || !statement
                .kind
                .can_follow(self.get_ancestor(depth).last_kind.filter(|_| !opens_block));
        header_error.into_iter().chain(is_out_of_order.then_some(&TokenErrorKind::MisplacedLine))
    }

    /// Whether the width of a tab decides how `statement` compares with the block at `depth`.
    pub(super) fn has_mixed_tabs(&self, statement: &Statement, depth: u16) -> bool {
        let (block, width) = (self.get_ancestor(depth), statement.width);
        let column_order = width.columns.cmp(&block.width.columns);
        !block.is_width_unknown && column_order != width.characters.cmp(&block.width.characters)
    }

    /// The innermost block after `statement` is added as `assignment` specifies.
    pub(super) fn apply_assignment(
        &self,
        statement: &Statement,
        assignment: BlockAssignment,
        indent_size: u32,
    ) -> Block {
        let mut block = if assignment.depth > self.depth {
            Block {
                depth: assignment.depth,
                width: IndentWidth::from_spaces(self.width.columns + indent_size),
                is_width_unknown: true,
                shifted_column: None,
                has_same_shift: false,
                last_kind: None,
                scope_kind: self.get_inner_scope_kind(),
                parent: Some(Rc::new(self.clone())),
            }
        } else {
            self.get_ancestor(assignment.depth).clone()
        };
        block.last_kind = Some(statement.kind);
        block.shifted_column =
            (assignment.correction != IndentCorrection::None).then_some(statement.width.columns);
        block.has_same_shift = assignment.correction == IndentCorrection::SameShift;
        if assignment.correction == IndentCorrection::None && block.is_width_unknown {
            (block.width, block.is_width_unknown) = (statement.width, false);
        }
        block
    }

    /// The `scope_kind` of a block that the last statement opens.
    pub(super) fn get_inner_scope_kind(&self) -> Option<StatementKind> {
        self.last_kind
            .filter(|kind| {
                matches!(kind, StatementKind::Def | StatementKind::Class | StatementKind::Unknown)
            })
            .or(self.scope_kind)
    }
}
