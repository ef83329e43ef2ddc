//! The invariants, on seeded inputs. `cargo xtask fuzz` searches for more.

mod inputs;
mod invariants;
mod seeds;

use std::{panic, path::PathBuf};

use fastrand::Rng;
use pyrowan::{
    Kind, Parser, SyntaxNode,
    rowan::{GreenToken, SyntaxKind},
};

use crate::invariants::*;

fn get_repository_root() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../.."].iter().collect()
}

/// Runs `check`, and names `input` and `option_byte` if it fails.
fn run_check(input: &[u8], option_byte: u8, check: impl FnOnce()) {
    if panic::catch_unwind(panic::AssertUnwindSafe(check)).is_err() {
        panic!("with option_byte {option_byte}, on b\"{}\"", input.escape_ascii());
    }
}

fn check_all(option_byte: u8, bytes: &[u8]) {
    run_check(bytes, option_byte, || {
        check_tokenizer(option_byte, bytes);
        check_parser(&create_parser(option_byte), bytes);
        check_lowering(&create_parser(option_byte), bytes);
        check_version_detection(bytes);
        check_extraction(option_byte, bytes);
    });
}

fn check_generated(count: usize, generate: impl Fn(&mut Rng) -> Vec<u8>) {
    let mut random = Rng::with_seed(1);
    for _ in 0..count {
        check_all(random.u8(..), &generate(&mut random));
    }
}

#[test]
fn invariants_hold_for_the_cases() {
    seeds::load_sources(&get_repository_root()).iter().for_each(|source| check_all(0, source));
}

#[test]
fn invariants_hold_for_past_fuzzer_failures() {
    for source in ["'\\N{-A}'", "print '\\N{-A}', u'\\N{-A}'"] {
        check_all(0, source.as_bytes());
    }
}

#[test]
fn invariants_hold_for_random_bytes() {
    check_generated(300, inputs::generate_bytes);
}

#[test]
fn invariants_hold_for_random_tokens() {
    check_generated(1000, inputs::generate_tokens);
}

#[test]
fn invariants_hold_for_mutated_cases() {
    let sources = seeds::load_sources(&get_repository_root());
    check_generated(1000, |random| inputs::mutate_source(&sources, random));
}

#[test]
fn invariants_hold_for_edited_rowan_trees() {
    let mut random = Rng::with_seed(1);
    for source in seeds::load_sources(&get_repository_root()) {
        let tree = Parser::new().parse_bytes(&source).syntax();
        for option_byte in [random.u8(..), random.u8(..)] {
            run_check(&source, option_byte, || {
                check_edited(&tree, &mut Rng::with_seed(option_byte.into()))
            });
        }
    }
}

#[test]
fn invariants_hold_for_mutated_grammars() {
    let mut grammars = seeds::load_grammars(&get_repository_root());
    // A dialect takes as long to load as Python's grammar.
    grammars.retain(|grammar| !grammar.contains("@base"));
    let grammars: Vec<_> = grammars.into_iter().map(String::into_bytes).collect();
    let (mut random, mut loaded_count) = (Rng::with_seed(1), 0);
    for _ in 0..500 {
        let (grammar, text) =
            (inputs::mutate_source(&grammars, &mut random), inputs::generate_tokens(&mut random));
        let (option_byte, input) = (random.u8(..), [&grammar[..], b"\n---\n", &text].concat());
        let [grammar, text] = [&grammar, &text].map(|bytes| String::from_utf8_lossy(bytes));
        run_check(&input, option_byte, || {
            loaded_count += usize::from(check_grammar(option_byte, &grammar, &text))
        });
    }
    assert!(loaded_count >= 25, "only {loaded_count} grammars reached the engine");
}

#[test]
fn unexpected_token_kinds_in_a_rowan_tree_keep_their_text() {
    for kind in [Kind::NODE_END, Kind::COMMENT, Kind::EOF, Kind::ERROR] {
        let tree = pyrowan::parse("a").syntax();
        let token = GreenToken::new(SyntaxKind(kind.0), "# b");
        let green = tree.green().insert_child(tree.green().children().len(), token.into());
        let adopted = Parser::new().adopt(&SyntaxNode::new_root(green));
        let token_texts =
            adopted.tree().tokens_with_trivia().map(|(_, range)| &adopted.text()[range]);
        assert_eq!(token_texts.collect::<String>(), "a# b");
    }
}
