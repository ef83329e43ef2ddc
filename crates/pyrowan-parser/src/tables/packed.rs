//! The action table as generated code stores it: each row as its differences from a base.
//!
//! It is expanded while compiling, so a program pays nothing for it at start-up.

use super::{Cell, Row};

/// A row's cells before its own differences.
#[derive(Clone, Copy, Debug)]
pub enum Base {
    /// This packed action in every column.
    All(u64),
    /// The cells of an earlier row.
    SameAs(Row),
}

/// A row: its base, and packed actions with the tokens that each is for.
pub type PackedRow = (Base, &'static [(u64, &'static [u8])]);

/// The dense table for `rows`, laid out as [`Tables::cells`](super::Tables::cells).
pub const fn expand<const CELL_COUNT: usize>(rows: &[PackedRow]) -> [Cell; CELL_COUNT] {
    let mut cells = [Cell(0); CELL_COUNT];
    let row_count = rows.len();
    let mut row = 0;
    while row < row_count {
        let (base, mut differences) = rows[row];
        let mut column_start = 0;
        while column_start < CELL_COUNT {
            cells[column_start + row] = match base {
                Base::All(cell) => Cell(cell),
                Base::SameAs(base_row) => cells[column_start + base_row as usize],
            };
            column_start += row_count;
        }
        while let [(cell, tokens), rest @ ..] = differences {
            let mut tokens = *tokens;
            while let [token, rest @ ..] = tokens {
                cells[*token as usize * row_count + row] = Cell(*cell);
                tokens = rest;
            }
            differences = rest;
        }
        row += 1;
    }
    cells
}
