//! Turns records into rows, and defines the columns that give a record's position.

use bumpalo::Bump;
use pyrowan::{TextRange, TextSize};

use crate::{
    file::File,
    record::{HasColumns, Record, columns},
    schema::{Column, ColumnType, Value},
};

/// Where each column of a kind of record is in a row.
#[derive(Clone, Debug)]
pub(crate) struct RowLayout {
    /// For each column, its index in a row, or `usize::MAX` if it is not selected.
    positions: Vec<usize>,
    value_count: usize,
}

impl RowLayout {
    /// Returns the layout of rows that have the `selected_indices` among `column_count` columns.
    pub(crate) fn new(selected_indices: &[usize], column_count: usize) -> RowLayout {
        let mut positions = vec![usize::MAX; column_count];
        for (position, &index) in selected_indices.iter().enumerate() {
            positions[index] = position;
        }
        RowLayout { positions, value_count: selected_indices.len() }
    }
}

/// Computes the selected columns of each record of one table, and emits the row.
pub(crate) struct Rows<'e> {
    /// The value of the `path` column.
    pub(super) path: &'e str,
    layout: &'e RowLayout,
    /// Holds the values of one row, so that memory does not grow with the output.
    arena: &'e mut Bump,
    emit: &'e mut dyn FnMut(&[Value]),
}

impl<'e> Rows<'e> {
    pub(crate) fn new(
        path: &'e str,
        layout: &'e RowLayout,
        arena: &'e mut Bump,
        emit: &'e mut dyn FnMut(&[Value]),
    ) -> Rows<'e> {
        Rows { path, layout, arena, emit }
    }

    /// Emits the row of `record`, which is at `range` in `file`.
    pub(super) fn push<'a, R: Record<'a>>(
        &mut self,
        file: &'a File<'a>,
        range: TextRange,
        record: &R,
    ) {
        let (span, arena) = (Span { file, range }, &*self.arena);
        let positions = &self.layout.positions[..SHARED_COLUMN_COUNT + R::COLUMNS.len()];
        let row = arena.alloc_slice_fill_copy(self.layout.value_count, Value::Null);
        if let Some(value) = row.get_mut(positions[0]) {
            *value = Value::Text(self.path);
        }
        span.fill_row(|index| positions[1 + index], row, arena);
        record.fill_row(|index| positions[SHARED_COLUMN_COUNT + index], row, arena);
        (self.emit)(row);
        self.arena.reset();
    }

    /// Emits the row of `record`, which has no position.
    pub(super) fn push_without_span<'a>(&mut self, record: &impl Record<'a>) {
        let arena = &*self.arena;
        let row = arena.alloc_slice_fill_copy(self.layout.value_count, Value::Null);
        record.fill_row(|index| self.layout.positions[index], row, arena);
        (self.emit)(row);
        self.arena.reset();
    }
}

/// `path`, and the columns of [`Span`].
const SHARED_COLUMN_COUNT: usize = 1 + Span::COLUMNS.len();

/// Returns the columns of the rows that [`Rows::push`] emits for records of type `R`.
pub(crate) fn get_columns<R: HasColumns>() -> Vec<Column> {
    let path = Column {
        name: "path",
        value_type: ColumnType::Text,
        is_nullable: false,
        is_default: true,
        description: "The input, as in `files`",
    };
    [&[path], Span::COLUMNS, R::COLUMNS].concat()
}

struct Span<'a> {
    file: &'a File<'a>,
    range: TextRange,
}

columns! { |span: Span<'a>, _| {
    /// The line of the first character, from 1
    start_line: u32 = span.file.get_line(span.range.start()),
    /// The line of the last character
    end_line: u32 =
        span.file.get_line(span.range.end() - TextSize::new(1).min(span.range.len())),
    /// The number of UTF-8 bytes before it in the decoded text
    start_byte: u32 = span.file.get_byte_offset(span.range.start()),
    /// `start_byte` plus its length
    end_byte: u32 = span.file.get_byte_offset(span.range.end()),
    /// The number of characters before it in the decoded text
    start_char: usize = span.file.get_char_offset(span.range.start()),
    /// `start_char` plus its length
    end_char: usize = span.file.get_char_offset(span.range.end()),
}}
