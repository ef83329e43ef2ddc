//! Each `.py` file in `test-data/ok` and `test-data/err` has its dump in a `.txt` file beside it.
//!
//! `UPDATE_EXPECT=1 cargo test -p pyrowan --test python` writes the dumps.

use std::{fmt::Write, fs};

use expect_test::expect_file;
use pyrowan::Parsed;

use crate::{assert_lossless, get_test_data_path};

#[test]
fn valid_fixtures_have_their_trees() {
    assert_snapshots_match("ok", |parsed| {
        let (python, ast) = (parsed.check().python, parsed.ast().unwrap());
        format!("Python {python}\n\n{:#?}\n{ast}\n", parsed.tree())
    });
}

#[test]
fn broken_fixtures_have_their_errors_and_trees() {
    assert_snapshots_match("err", |parsed| {
        assert!(parsed.ast().is_err(), "{:?} has no error", parsed.text());
        format!(
            "Python {}\n\n{}{:#?}",
            parsed.check().python,
            format_underlined_errors(parsed),
            parsed.tree()
        )
    });
}

fn assert_snapshots_match(directory: &str, describe: impl Fn(&Parsed) -> String) {
    let paths: Vec<_> = fs::read_dir(get_test_data_path(directory))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!paths.is_empty());
    for path in paths {
        if path.extension().is_some_and(|extension| extension == "txt") {
            assert!(path.with_extension("py").exists(), "{path:?} has no source");
            continue;
        }
        let source = fs::read(&path).unwrap();
        let parsed = pyrowan::parse_bytes(&source);
        assert_lossless(&parsed, &source);
        expect_file![path.with_extension("txt")].assert_eq(&describe(&parsed));
    }
}

fn format_underlined_errors(parsed: &Parsed) -> String {
    let (text, lines, mut report) = (parsed.text(), parsed.lines(), String::new());
    for error in parsed.errors() {
        let line_number = lines.line(error.range.start());
        let line = lines.line_range(line_number);
        let indent = text[line.start().into()..error.range.start().into()].chars().count();
        let width = error.range.intersect(line).map_or(0, |range| text[range].chars().count());
        writeln!(report, "{line_number:>3} | {}", text[line].trim_end()).unwrap();
        writeln!(report, "    | {:indent$}{} {error}\n", "", "^".repeat(width.max(1))).unwrap();
    }
    report
}

/// Pickles of format 1 locate a node by its token index, so these trees must never change. The
/// release that wrote that format printed them.
#[test]
fn whole_statement_recovery_gives_the_stored_trees() {
    let parser = pyrowan::Parser::new().recovery(pyrowan::RecoveryMode::WholeStatement);
    let cases = fs::read_to_string(get_test_data_path("whole-statement-trees.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 16);
    for case in cases.lines() {
        let (source, expected): (String, String) = serde_json::from_str(case).unwrap();
        assert_eq!(format!("{:#?}", parser.parse(&source).tree()), expected, "{source}");
    }
}
