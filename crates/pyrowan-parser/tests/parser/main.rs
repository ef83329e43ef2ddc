//! The tree, its navigation and its selectors, on small grammars and without Python.

mod fields;
mod navigation;

use pyrowan_parser::{Parse, Tree, tables::SharedTables};
use pyrowan_pgen::Grammar;
use pyrowan_tokenizer::{Options, Tokens, tokenize};

const CALCULATOR: &str = "\
~sum: term | left=sum operator=('+' | '-') right=term -> binary
~term: atom | left=term operator='*' right=atom -> binary
~atom: NUMBER -> number | function=NAME '(' [arguments=sum (',' arguments=sum)*] ')' -> call
";

fn compile_tables(grammar: &str) -> SharedTables {
    SharedTables::Loaded(Grammar::compile(grammar).unwrap().languages()[0].tables().clone())
}

fn parse_calculator(text: &str) -> Tree<'_> {
    let tables = compile_tables(CALCULATOR);
    let mut tokens = tokenize(text, tables.lexicon(), Options::default()).tokens;
    let guards = &mut |_, _: &Tokens, _| false;
    let mut parse = Parse { tables: &tables, rule: &tables.rules[0], guards };
    parse.parse_strict(text, &mut tokens).unwrap_or_else(|_| panic!("{text:?} does not parse"))
}
