//! The rows of each kind, as users see them.

mod chunks;
mod code;
mod damage;
mod definitions;
mod files;
mod hashes;
mod metrics;
mod names;
mod projects;
mod properties;
mod references;

use std::num::NonZeroUsize;

use expect_test::Expect;
use pyrowan_extract::{Extractor, RecordKind, SourceFile, SourceLocation, Value};

fn create_extractor(kind: RecordKind, columns: &str) -> Extractor {
    Extractor::new([kind]).columns(columns.split(' ')).unwrap()
}

/// Returns a line for each row of `source`.
fn format_rows(extractor: &Extractor, source: impl AsRef<[u8]>) -> String {
    let mut lines = String::new();
    let (location, parsed) = (SourceLocation::new("a.py"), pyrowan::parse_bytes(source.as_ref()));
    extractor.extract(SourceFile::new(&location, &parsed), |_, row| {
        lines += &format!("{}\n", format_values(row));
    });
    lines
}

#[track_caller]
fn check(kind: RecordKind, columns: &str, source: impl AsRef<[u8]>, expected: Expect) {
    expected.assert_eq(&format_rows(&create_extractor(kind, columns), source));
}

fn format_values(values: &[Value]) -> String {
    values.iter().map(format_value).collect::<Vec<_>>().join(" ")
}

fn format_value(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Text(value) => format!("{value:?}"),
        Value::Ints(value) => format!("{value:?}"),
        Value::Texts(value) => format!("{value:?}"),
        Value::TextMap(value) => format!("{value:?}"),
        Value::Structs(items) => {
            format!(
                "[{}]",
                items.iter().map(|item| format_values(item)).collect::<Vec<_>>().join(", ")
            )
        }
    }
}

fn to_nonzero(value: usize) -> NonZeroUsize {
    value.try_into().unwrap()
}

#[test]
fn columns_are_selected_for_every_table_or_for_one() {
    let kinds = [RecordKind::Calls, RecordKind::Files, RecordKind::Imports, RecordKind::Calls];
    let extractor = Extractor::new(kinds).columns(["name", "calls.path", "name"]).unwrap();
    let get_names = |table: usize| -> Vec<&str> {
        extractor.tables()[table].columns().iter().map(|column| column.name).collect()
    };
    assert_eq!(extractor.tables().len(), 3);
    assert_eq!(get_names(0), ["name", "path"]);
    assert_eq!(
        extractor.tables()[1].columns(),
        Extractor::new([RecordKind::Files]).tables()[0].columns()
    );
    assert_eq!(get_names(2), ["name"]);
}

#[test]
fn a_plus_sign_appends_to_the_default_columns() {
    let get_names = |columns: &[&str]| -> Vec<&str> {
        let extractor = Extractor::new([RecordKind::Definitions]).columns(columns).unwrap();
        extractor.tables()[0].columns().iter().map(|column| column.name).collect()
    };
    let default_names = get_names(&[]);
    assert!(default_names.contains(&"code") && !default_names.contains(&"text"));
    assert_eq!(
        get_names(&["+definitions.text", "+code"]),
        [&default_names[..], &["text"]].concat()
    );
    assert_eq!(get_names(&["text"]), ["text"]);
}

/// `UPDATE_EXPECT=1` rewrites the section.
#[test]
fn the_manual_has_the_current_schema() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tables.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let (introduction, tables) = manual.split_at(manual.find("### definitions").unwrap());
    let later_sections = &tables[tables.find("\n## ").unwrap() + 1..];
    let schema = Extractor::new(RecordKind::ALL).describe_schema();
    expect_test::expect_file![path].assert_eq(&[introduction, &schema, later_sections].concat());
}

#[test]
fn an_unknown_name_lists_the_known_names() {
    let error = Extractor::new([RecordKind::Comments]).columns(["files.path"]).unwrap_err();
    assert!(error.to_string().starts_with("no column \"files.path\"; comments has path, start_"));
    let error = "call".parse::<RecordKind>().unwrap_err();
    assert!(
        error.to_string().ends_with(
            "use definitions, imports, calls, names, variables, comments, chunks, files"
        )
    );
}
