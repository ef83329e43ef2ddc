//! One libFuzzer program for every target. `cargo xtask fuzz` builds it with coverage, and runs it
//! in a directory that is named after the target.

#![no_main]

#[path = "../../../crates/pyrowan/tests/properties/invariants/mod.rs"]
mod invariants;
#[path = "../../../crates/pyrowan/tests/properties/seeds.rs"]
mod seeds;

use std::{env, fs, path::Path, sync::LazyLock};

use pyrowan::{Grammar, Parser};

/// Checks an input. The first byte is apart, and chooses among the options.
type Check = fn(u8, &[u8]);

/// What stands between a grammar and the text to parse with it.
const SEPARATOR: &str = "\n---\n";

static TARGET: LazyLock<String> =
    LazyLock::new(|| env::current_dir().unwrap().file_name().unwrap().display().to_string());

static CHECK: LazyLock<Check> = LazyLock::new(|| match TARGET.as_str() {
    "tokenizer" => invariants::check_tokenizer,
    "parser" => |option_byte, bytes| {
        invariants::check_parser(&invariants::create_parser(option_byte), bytes)
    },
    "lowering" => |option_byte, bytes| {
        invariants::check_lowering(&invariants::create_parser(option_byte), bytes)
    },
    "versions" => |_, bytes| invariants::check_version_detection(bytes),
    "extraction" => invariants::check_extraction,
    "adoption" => |option_byte, bytes| {
        let tree = Parser::new().parse_bytes(bytes).syntax();
        invariants::check_edited(&tree, &mut fastrand::Rng::with_seed(option_byte.into()));
    },
    "grammar" => |option_byte, bytes| {
        let input = String::from_utf8_lossy(bytes);
        let (grammar, text) = input.split_once(SEPARATOR).unwrap_or((&input, &input));
        invariants::check_grammar(option_byte, grammar, text);
    },
    unknown => panic!("there is no target {unknown:?}"),
});

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    if let Some((&option_byte, bytes)) = input.split_first() {
        CHECK(option_byte, bytes);
    }
});

/// Fills the corpus from the project's own cases, unless an earlier run has left one.
fn write_seeds() {
    if fs::create_dir("corpus").is_err() {
        return;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let seeds = if *TARGET == "grammar" {
        let with_text = |grammar| format!("{grammar}{SEPARATOR}a + [1, 'b']\n").into_bytes();
        let rules = Grammar::PYTHON_TEXT.split("\n\n").map(String::from);
        seeds::load_grammars(&root).into_iter().chain(rules).map(with_text).collect()
    } else {
        seeds::load_sources(&root)
    };
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{index}"), [&[0], &seed[..]].concat()).unwrap();
    }
}
