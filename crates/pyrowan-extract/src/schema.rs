//! What a table's columns are, and what they hold.

use std::fmt;

/// A column of a table, or a field of a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name, in lower-case ASCII.
    pub name: &'static str,
    /// The type of its values.
    pub value_type: ColumnType,
    /// Whether it can hold [`Value::Null`].
    pub is_nullable: bool,
    /// Whether the column is in the default set. Other columns are computed only when named.
    pub is_default: bool,
    /// What it holds, as one line of Markdown.
    pub description: &'static str,
}

/// The type of a column. No item of a list is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Holds [`Value::Bool`].
    Bool,
    /// Holds [`Value::Int`].
    Int,
    /// Holds [`Value::Text`].
    Text,
    /// Holds [`Value::Ints`].
    Ints,
    /// Holds [`Value::Texts`].
    Texts,
    /// A map from strings to strings.
    TextMap,
    /// Holds [`Value::Structs`] with these fields.
    Structs(&'static [Column]),
}

/// The value of one column in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A count, line or offset.
    Int(i64),
    /// A string.
    Text(&'a str),
    /// A list of integers.
    Ints(&'a [i64]),
    /// A list of strings.
    Texts(&'a [&'a str]),
    /// Pairs of a key and a value.
    TextMap(&'a [(&'a str, &'a str)]),
    /// A list of structs, each with a value for every field.
    Structs(&'a [&'a [Value<'a>]]),
}

impl fmt::Display for ColumnType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            ColumnType::Bool => "bool",
            ColumnType::Int => "int64",
            ColumnType::Text => "string",
            ColumnType::Ints => "list of int64",
            ColumnType::Texts => "list of string",
            ColumnType::TextMap => "map of string to string",
            ColumnType::Structs(_) => "list of struct",
        })
    }
}
