//! A kind of record with its selected columns, and the description of its schema.

use std::fmt::Write;

use crate::{
    kind::RecordKind,
    records::rows::RowLayout,
    schema::{Column, ColumnType},
};

/// A kind of record, with the selected columns.
#[derive(Clone, Debug)]
pub struct Table {
    kind: RecordKind,
    columns: Vec<Column>,
    pub(crate) row_layout: RowLayout,
    has_named_columns: bool,
}

impl Table {
    /// Selects the columns in `names` that `kind` has. The selection starts with the default set
    /// if one of those names has the prefix `+`, or if there are none.
    pub(crate) fn new(kind: RecordKind, names: &[&str]) -> Table {
        let all_columns = kind.columns();
        let names = names.iter().filter_map(|name| Some((name, find_column(kind, name)?)));
        let has_named_columns = names.clone().next().is_some();
        let mut column_indices = Vec::new();
        if !has_named_columns || names.clone().any(|(name, _)| name.starts_with('+')) {
            column_indices
                .extend((0..all_columns.len()).filter(|&index| all_columns[index].is_default));
        }
        for (_, index) in names {
            if !column_indices.contains(&index) {
                column_indices.push(index);
            }
        }
        let columns = column_indices.iter().map(|&index| all_columns[index]).collect();
        let row_layout = RowLayout::new(&column_indices, all_columns.len());
        Table { kind, columns, row_layout, has_named_columns }
    }

    /// The kind of record.
    pub fn kind(&self) -> RecordKind {
        self.kind
    }

    /// The selected columns, in the order of a row's values.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Whether `name` is a selected or a default column, so that a column copied from a dataset
    /// needs another name. Most datasets have an `id`, so that is reserved only if it is selected.
    pub fn reserves_name(&self, name: &str) -> bool {
        let default_columns = self
            .kind
            .columns()
            .into_iter()
            .filter(|column| column.is_default && column.name != "id");
        default_columns.chain(self.columns.iter().copied()).any(|column| column.name == name)
    }

    /// Appends a Markdown table of the named columns to `output`, or of all columns if none is named.
    pub(crate) fn describe_schema(&self, output: &mut String) {
        _ = writeln!(output, "### {}\n", self.kind);
        output.push_str("| Column | Type | Default | Holds |\n|---|---|---|---|\n");
        let columns = if self.has_named_columns { &self.columns } else { &self.kind.columns() };
        for column in columns {
            describe_column("", column, if column.is_default { "yes" } else { "no" }, output);
        }
        output.push('\n');
    }
}

/// Returns the index in [`RecordKind::columns`] of `name`, which has the form `[+][KIND.]COLUMN`.
pub(crate) fn find_column(kind: RecordKind, name: &str) -> Option<usize> {
    let name = name.trim_prefix('+');
    let name = match name.split_once('.') {
        Some((kind_name, name)) => (kind_name == kind.name()).then_some(name)?,
        None => name,
    };
    kind.columns().iter().position(|column| column.name == name)
}

fn describe_column(prefix: &str, column: &Column, default_label: &str, output: &mut String) {
    let Column { name, value_type, description, .. } = column;
    let null = if column.is_nullable { " or null" } else { "" };
    _ = writeln!(
        output,
        "| `{prefix}{name}` | {value_type}{null} | {default_label} | {description} |"
    );
    if let ColumnType::Structs(fields) = value_type {
        for field in *fields {
            describe_column(&format!("{name}."), field, default_label, output);
        }
    }
}
