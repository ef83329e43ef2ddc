//! Mutants that exercise the rules of scopes and of the compiler.

use std::{ops::Range, path::PathBuf};

use anyhow::Result;
use fastrand::Rng;
use pyrowan::{Parser, PythonVersion, node};

use crate::mutate::Mutator;

/// Statements to put around a mutant. `@` is the position of its block, and `$` is a name.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "def f():\n@", "def f():\n@", "def $($, *$):\n@", "async def f():\n@", "async def f($):\n@",
    "class C:\n@", "class $($):\n@", "def f[$, $: $]($: $ = $) -> $:\n@", "class C[$ = $]($):\n@",
    "for $ in $:\n@", "while $:\n@else:\n $\n", "async for $ in $:\n@", "with $ as $:\n@",
    "async with $:\n@", "if $:\n@", "try:\n@except $ as $:\n pass\n", "try:\n pass\nfinally:\n@",
    "try:\n pass\nexcept* $:\n@", "try:\n pass\nexcept:\n@", "match $:\n case [$, *$] if $:\n  @",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "global $", "global $, $", "nonlocal $", "nonlocal $", "del $", "$ = $", "$ += $", "$: $",
    "$: $ = $", "($): $", "$.$: $", "$.$ = $", "$.$ += $", "*$, $ = $", "*$, *$ = $", "*$ = $", "$",
    "return", "return $", "break", "continue", "import $", "import $.$", "from a import *",
    "from a import $ as $", "lazy import $", "from __future__ import annotations", "exec $",
    "exec $ in $", "from __future__ import $", "type $[$] = $", "def $(): return $", "class $: $",
    "match $:\n case $ | [$]: pass\n case {1: $, 1.0: $}: pass",
    "match $:\n case $($=$, $=$) as $: pass",
];

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "($ := $)", "(yield)", "(yield $)", "(yield from $)", "(await $)", "(lambda: $)", "*$",
    "(lambda $, $=$: $)", "[$ for $ in $]", "($ for $ in $ if $)", "{$: $ for $ in $ for $ in $}",
    "[$ async for $ in $]", "($ async for $ in $)", "$($=$, $=$)", "super()", "f'{$}'",
];

const NAMES: &[&str] = &["a", "a", "a", "b", "b", "c", "d", "__a", "_C__a", "__class__"];

/// Puts the mutants of [`Mutator`] into scopes and blocks, and adds constructs that bind names.
pub(crate) struct ScopeMutator {
    mutator: Mutator,
    parser: Parser,
    rng: Rng,
}

impl ScopeMutator {
    pub(crate) fn new(
        paths: &[PathBuf],
        version: PythonVersion,
        seed: u64,
    ) -> Result<ScopeMutator> {
        let mutator = Mutator::new(paths, version, seed)?;
        Ok(ScopeMutator {
            mutator,
            parser: Parser::new().python(version),
            rng: Rng::with_seed(seed),
        })
    }

    pub(crate) fn create_mutant(&mut self) -> String {
        let mut text =
            if self.rng.bool() { self.mutator.create_mutant() } else { self.create_statement() };
        for _ in 0..self.rng.u8(..6) {
            text = match self.rng.u8(..8) {
                0..4 => self.wrap_in_block(&text),
                4 => self.create_statement() + &text,
                5 => text + &self.create_statement(),
                _ => self.replace_name(text),
            };
        }
        text
    }

    fn create_statement(&mut self) -> String {
        self.expand_template(STATEMENTS) + "\n"
    }

    fn wrap_in_block(&mut self, body: &str) -> String {
        let template = self.expand_template(BLOCKS);
        let (header, footer) = template.split_once('@').expect("each template has a block");
        let body: String = body.lines().flat_map(|line| ["    ", line, "\n"]).collect();
        [header.trim_end_matches(' '), &body, footer].concat()
    }

    fn replace_name(&mut self, mut text: String) -> String {
        let parsed = self.parser.parse(&text);
        let ranges: Vec<Range<usize>> =
            parsed.root().find_all(node::NAME).map(|name| name.range().into()).collect();
        drop(parsed);
        if let Some(range) = self.rng.choice(ranges) {
            text.replace_range(range, &self.expand_template(EXPRESSIONS));
        }
        text
    }

    /// Chooses one of `templates`, and replaces each `$` with a name.
    fn expand_template(&mut self, templates: &[&str]) -> String {
        let mut text = String::new();
        for character in templates[self.rng.usize(..templates.len())].chars() {
            match character {
                '$' if self.rng.u8(..100) == 0 => text.push_str("__debug__"),
                '$' => text.push_str(NAMES[self.rng.usize(..NAMES.len())]),
                _ => text.push(character),
            }
        }
        text
    }
}
