//! The indentation of the open blocks.

use crate::IndentWidth;

#[derive(Default)]
pub(super) struct IndentStack {
    /// The indentation of the innermost block.
    pub(super) current: IndentWidth,
    enclosing: Vec<IndentWidth>,
}

impl IndentStack {
    pub(super) fn depth(&self) -> usize {
        self.enclosing.len()
    }

    pub(super) fn push(&mut self, width: IndentWidth) {
        self.enclosing.push(std::mem::replace(&mut self.current, width));
    }

    /// If a line at `column` is outside the innermost block, closes that and returns its column.
    ///
    /// A `column` between two blocks belongs to the nearer one.
    pub(super) fn pop_if_dedented(&mut self, column: u32) -> Option<u32> {
        let (inner_column, outer_width) = (self.current.columns, *self.enclosing.last()?);
        if 2 * column > inner_column + outer_width.columns {
            return None;
        }
        self.enclosing.pop();
        self.current = outer_width;
        Some(inner_column)
    }
}
