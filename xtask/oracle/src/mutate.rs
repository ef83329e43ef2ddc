//! Snippets of real code, and seeded mutations of them.

use std::{collections::BTreeMap, fs, ops::Range, path::PathBuf};

use anyhow::Result;
use fastrand::Rng;
use pyrowan::{Kind, Parser, PythonVersion, View, view};

use crate::cases;

/// Small snippets keep the interpreter fast, and a difference easy to read.
const MAX_SNIPPET_LEN: usize = 300;

/// Tokens to insert, besides the grammar's keywords and operators.
const LITERALS: &str = r#"a _ é __debug__ __future__ 0 1 1. .5 1e3 1j 0x1f 017 1L 1_0 "" 'a' """ '''
    b'a' u'a' r'\' ur'a' rb'a' '\x' '\N{DASH}' '\u00e9' f'' f'{a}' f"{a!r:>{b}}" f'{a=}' t'{a}' f" f'{"#;

/// Characters to insert, within a token too.
const CHARACTERS: &str = "\"'\\\\{}{}!:=#\n\n\r\t \u{c}_.0ejxbfrtuN*,()é$";

/// Statements, in groups of one kind each so that rare kinds are drawn as often as common ones.
pub(crate) struct Mutator {
    groups: Vec<Vec<String>>,
    cases: Vec<String>,
    vocabulary: Vec<String>,
    parser: Parser,
    random: Rng,
}

impl Mutator {
    pub(crate) fn new(files: &[PathBuf], version: PythonVersion, seed: u64) -> Result<Mutator> {
        let parser = Parser::new().python(version);
        let mut groups: BTreeMap<Kind, Vec<String>> = BTreeMap::new();
        for path in files {
            let source = fs::read(path)?;
            let parsed = parser.parse_bytes(&source);
            let text = parsed.text();
            for statement in parsed.root().descendants().filter_map(view::Stmt::cast) {
                let (statement, Range { start, end }) =
                    (statement.element(), Range::from(statement.element().code_range()));
                let preceding_text = text[..start].trim_end_matches([' ', '\t']);
                if end - start <= MAX_SNIPPET_LEN && statement.kind() != Kind::ERROR {
                    let newline_and_indent = format!("\n{}", &text[preceding_text.len()..start]);
                    let snippet = text[start..end].replace(&newline_and_indent, "\n") + "\n";
                    groups.entry(statement.kind()).or_default().push(snippet);
                }
            }
        }
        anyhow::ensure!(!groups.is_empty(), "the files contain no short statement");
        let cases =
            cases::load_cases().into_iter().filter_map(|case| String::from_utf8(case.source).ok());
        let literals =
            (Kind::LEFT_PAREN.0..Kind::ERROR.0).filter_map(|kind| parser.tables().name(Kind(kind)));
        Ok(Mutator {
            groups: groups.into_values().collect(),
            cases: cases
                .filter(|case| case.len() <= MAX_SNIPPET_LEN && !case.contains("coding"))
                .collect(),
            vocabulary: literals.chain(LITERALS.split_whitespace()).map(String::from).collect(),
            parser,
            random: Rng::with_seed(seed),
        })
    }

    /// A snippet with one mutation or, one time in four, two.
    pub(crate) fn create_mutant(&mut self) -> String {
        let mut text = self.choose_snippet();
        for _ in 0..1 + usize::from(self.random.u8(..4) == 0) {
            match self.random.u8(..10) {
                0..6 => self.mutate_token(&mut text),
                6..8 => self.mutate_line(&mut text),
                _ => self.mutate_character(&mut text),
            };
        }
        text
    }

    /// A third of the snippets are test cases, which have the syntax that real code seldom has.
    fn choose_snippet(&mut self) -> String {
        let group = &self.groups[self.random.usize(..self.groups.len())];
        let snippets = if self.random.u8(..3) == 0 { &self.cases } else { group };
        snippets[self.random.usize(..snippets.len())].clone()
    }

    /// Returns the byte range of up to `max_count` consecutive tokens of `text`.
    fn choose_token_range(&mut self, text: &str, max_count: usize) -> Option<Range<usize>> {
        let parsed = self.parser.parse(text);
        let tokens = parsed.tree().tokens().iter().filter(|(kind, _)| !kind.is_layout());
        let ranges: Vec<_> = tokens.map(|(_, range)| range).collect();
        let first = self.random.choice(0..ranges.len())?;
        let last = self.random.usize(first..ranges.len().min(first + max_count));
        Some(ranges[first].cover(ranges[last]).into())
    }

    fn mutate_token(&mut self, text: &mut String) -> Option<()> {
        let range = self.choose_token_range(text, 1)?;
        let token = &text[range.clone()];
        let other = match self.random.u8(..4) {
            0 => text[self.choose_token_range(text, 1)?].to_owned(),
            1 => {
                let snippet = self.choose_snippet();
                snippet[self.choose_token_range(&snippet, 6)?].to_owned()
            }
            _ => self.random.choice(&self.vocabulary)?.clone(),
        };
        let replacement = match self.random.u8(..9) {
            0 | 1 => String::new(),
            2 => format!("{other} {token}"),
            3 => format!("{token} {other}"),
            4 => format!("({token})"),
            5 => format!("*{token}"),
            _ => other,
        };
        text.replace_range(range, &replacement);
        Some(())
    }

    fn mutate_line(&mut self, text: &mut String) -> Option<()> {
        let mut lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
        let (line_index, other_index) =
            (self.random.choice(0..lines.len())?, self.random.usize(..lines.len()));
        match self.random.u8(..7) {
            0 => drop(lines.remove(line_index)),
            1 => lines.insert(line_index, lines[other_index].clone()),
            2 => lines.swap(line_index, other_index),
            3 => lines[line_index].insert_str(0, self.random.choice([" ", "    ", "\t"])?),
            4 => lines[line_index] = lines[line_index].trim_start().into(),
            5 => lines[line_index] = lines[line_index].trim_end().into(),
            _ => lines.insert(line_index, self.choose_snippet()),
        }
        *text = lines.concat();
        Some(())
    }

    fn mutate_character(&mut self, text: &mut String) -> Option<()> {
        let offset = text.floor_char_boundary(self.random.choice(0..text.len())?);
        if self.random.u8(..3) == 0 {
            text.remove(offset);
        } else {
            text.insert(offset, self.random.choice(CHARACTERS.chars().collect::<Vec<_>>())?);
        }
        Some(())
    }
}
