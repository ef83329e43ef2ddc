//! The grammar parser, pgen, and the engine on the generated tables.

use pyrowan::{Grammar, GrammarDiagnostic, Parser};

use super::{assert_in_text, check_parser};

/// A grammar is rejected with messages, or parses any text into a consistent tree. Returns whether
/// it loaded.
pub(crate) fn check_grammar(option_byte: u8, source: &str, text: &str) -> bool {
    let check_diagnostics = |diagnostics: &[GrammarDiagnostic]| {
        for diagnostic in diagnostics {
            assert_in_text(diagnostic.range, source);
            assert!(!diagnostic.to_string().is_empty());
        }
    };
    let grammar = match Grammar::load(source) {
        Ok(grammar) => grammar,
        Err(errors) => {
            assert!(!errors.diagnostics().is_empty());
            check_diagnostics(errors.diagnostics());
            return false;
        }
    };
    check_diagnostics(grammar.warnings());
    if let Err(errors) = Grammar::generate(source) {
        check_diagnostics(errors.diagnostics());
    }
    let rules = grammar.rules();
    let rule = rules[usize::from(option_byte) % rules.len()];
    assert!(grammar.first_set(rule).is_ok() && grammar.automaton(rule).is_ok());
    let parser = Parser::new().grammar(&grammar).rule(rule).unwrap();
    check_parser(&parser, text.as_bytes());
    if let Err(errors) = parser.parse(text).ast() {
        errors.iter().for_each(|error| assert_in_text(error.range, text));
    }
    true
}
