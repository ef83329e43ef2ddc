//! The invariants for any input. The property tests and `cargo xtask fuzz` both check these.

mod abstract_tree;
mod concrete_tree;
mod edited_tree;
mod extraction;
mod grammar;
mod tokens;

use pyrowan::{Parser, PythonVersion, Target, TextRange};

pub(crate) use self::{
    abstract_tree::{check_lowering, check_version_detection},
    concrete_tree::check_parser,
    edited_tree::check_edited,
    extraction::check_extraction,
    grammar::check_grammar,
    tokens::check_tokenizer,
};

/// Returns a parser whose version and start rule `option_byte` selects. Zero gives the defaults.
pub(crate) fn create_parser(option_byte: u8) -> Parser {
    const RULES: [&str; 8] = [
        "single_input",
        "eval_input",
        "expr",
        "suite",
        "funcdef",
        "parameters",
        "case_clause",
        "fstring",
    ];
    let (rule, version) = (usize::from(option_byte / 16), usize::from(option_byte % 16));
    let target = match version {
        0..4 => Target::Auto,
        4 => Target::Python3,
        _ => PythonVersion::ALL[version - 5].into(),
    };
    let parser = Parser::new().python(target);
    match rule.checked_sub(8) {
        Some(index) => parser.rule(RULES[index]).unwrap(),
        None => parser,
    }
}

#[track_caller]
fn assert_in_text(range: TextRange, text: &str) {
    let bytes = usize::from(range.start())..range.end().into();
    assert!(text.get(bytes).is_some(), "{range:?} is not a range of characters in the text");
}

/// The ranges follow one another, and together are the text.
#[track_caller]
fn assert_ranges_cover_text(ranges: impl Iterator<Item = TextRange>, text: &str) {
    let end = ranges.fold(0.into(), |end, range| {
        assert_eq!(range.start(), end, "the tokens leave a gap or overlap");
        assert_in_text(range, text);
        range.end()
    });
    assert_eq!(usize::from(end), text.len(), "the tokens end before the text");
}
