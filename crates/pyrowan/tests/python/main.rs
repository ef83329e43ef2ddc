//! Python source through the public API, compared with CPython.

mod acceptance;
mod cases;
mod detection;
mod encodings;
mod features;
mod fixtures;
mod messages;
mod recovery;
mod statement_recovery;
mod trees;

use std::path::PathBuf;

use pyrowan::{
    Parsed, SyntaxError,
    ast::{DumpOptions, dump_to_string},
};

use crate::cases::Case;

fn get_test_data_path(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../test-data", path].iter().collect()
}

/// Runs `find_failure` on every case, and fails with all of its messages.
fn assert_all_cases(find_failure: impl Fn(&Case) -> Option<String>) {
    let describe = |case: &Case| {
        Some(format!(
            "{} {:?}: {}",
            case.name,
            String::from_utf8_lossy(&case.source),
            find_failure(case)?
        ))
    };
    let failures: Vec<String> = cases::load_cases().iter().filter_map(describe).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Asserts that both trees of `parsed` have all of `source`, and that children are in order.
fn assert_lossless(parsed: &Parsed, source: &[u8]) {
    let text = parsed.text();
    let token_texts: String =
        parsed.tree().tokens_with_trivia().map(|(_, range)| &text[range]).collect();
    assert_eq!(parsed.bytes(), source);
    assert_eq!(token_texts, text);
    assert_eq!(parsed.syntax().to_string(), text);
    for node in parsed.root().descendants() {
        let mut end = node.range().start();
        for child in node.children() {
            assert!(end <= child.range().start(), "{child:?} is out of order in {text:?}");
            end = child.range().end();
        }
        assert!(end <= node.range().end(), "{node:?} ends before its children in {text:?}");
    }
}

/// Returns what `ast.dump` gives for `parsed`, or `None` if the source is invalid.
fn dump_ast(parsed: &Parsed, has_positions: bool) -> Option<String> {
    let lines = parsed.lines();
    let options = DumpOptions { indent: None, positions: has_positions.then_some(&lines) };
    Some(dump_to_string(parsed.ast().ok()?.root(), options))
}

/// Formats each error of `parsed` as `line: message`.
fn format_errors(parsed: &Parsed) -> Vec<String> {
    let lines = parsed.lines();
    let describe = |error: &SyntaxError| format!("{}: {error}", lines.line(error.range.start()));
    parsed.errors().iter().map(describe).collect()
}
