//! Compares a full parse after an edit with tree-sitter's incremental one, by size of file.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use pyrowan::Kind;
use tree_sitter::{InputEdit, Point};

use crate::{corpus::Corpus, jobs::create_tree_sitter_parser};

const SIZE_CLASSES: [(&str, Range<usize>); 5] = [
    ("Under 1 kB", 0..1_000),
    ("1 to 10 kB", 1_000..10_000),
    ("10 to 50 kB", 10_000..50_000),
    ("50 to 200 kB", 50_000..200_000),
    ("Over 200 kB", 200_000..usize::MAX),
];

/// The files take turns to get one of these inside a name.
const BREAKING_CHARACTERS: [char; 6] = ['(', ')', '"', ' ', '$', '['];

struct EditedFile {
    text: String,
    /// tree-sitter's tree of the original text.
    old_tree: tree_sitter::Tree,
    edit: InputEdit,
}

pub fn time_edits(corpus: &Corpus, rounds: usize) -> anyhow::Result<()> {
    let mut parser = create_tree_sitter_parser()?;
    println!(
        "| Size | Edit | Files | pyrowan, µs | tree-sitter, µs | Ratio |\n|---|---|---|---|---|---|"
    );
    for (size_name, sizes) in SIZE_CLASSES {
        for (edit_name, characters) in [("Valid", &['x'][..]), ("Breaking", &BREAKING_CHARACTERS)] {
            let texts = corpus.files.iter().map(|file| file.text.as_str());
            let files: Vec<EditedFile> = texts
                .filter(|text| sizes.contains(&text.len()))
                .zip(characters.iter().cycle())
                .filter_map(|(text, &character)| insert_character(&mut parser, text, character))
                .filter(|file| {
                    pyrowan::parse(&file.text).errors().is_empty() == (edit_name == "Valid")
                })
                .collect();
            if files.is_empty() {
                continue;
            }
            let [full, incremental] = time_parsers(&mut parser, &files, rounds)?
                .map(|total| total.as_secs_f64() * 1e6 / files.len() as f64);
            let (file_count, ratio) = (files.len(), incremental / full);
            println!(
                "| {size_name} | {edit_name} | {file_count} | {full:.1} | {incremental:.1} | {ratio:.2}x |"
            );
        }
    }
    Ok(())
}

/// Inserts the ASCII `character` into the first name of the second half of `text`.
fn insert_character(
    parser: &mut tree_sitter::Parser,
    text: &str,
    character: char,
) -> Option<EditedFile> {
    let parsed = pyrowan::parse(text);
    let tokens = parsed.tree().tokens();
    let (_, name) = tokens.iter().skip(tokens.len() / 2).find(|&(kind, range)| {
        kind == Kind::NAME && text[range].len() > 1 && text[range].is_ascii()
    })?;
    let offset = usize::from(name.start()) + 1;
    let (before, after) = text.split_at(offset);
    let line_start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
    let position = Point { row: before.matches('\n').count(), column: offset - line_start };
    Some(EditedFile {
        text: format!("{before}{character}{after}"),
        old_tree: parser.parse(text, None)?,
        edit: InputEdit {
            start_byte: offset,
            old_end_byte: offset,
            new_end_byte: offset + 1,
            start_position: position,
            old_end_position: position,
            new_end_position: Point { column: position.column + 1, ..position },
        },
    })
}

/// Returns the best time of pyrowan and of tree-sitter for all `files`. Each drops its new tree.
fn time_parsers(
    parser: &mut tree_sitter::Parser,
    files: &[EditedFile],
    rounds: usize,
) -> anyhow::Result<[Duration; 2]> {
    let (mut full, mut incremental) = (Duration::MAX, Duration::MAX);
    for _ in 0..rounds {
        let start = Instant::now();
        for EditedFile { text, .. } in files {
            ensure!(pyrowan::parse(text).root().text().len() == text.len());
        }
        full = full.min(start.elapsed());

        let start = Instant::now();
        for EditedFile { text, old_tree, edit } in files {
            let mut edited_tree = old_tree.clone();
            edited_tree.edit(edit);
            let tree =
                parser.parse(text, Some(&edited_tree)).context("tree-sitter gave no tree")?;
            ensure!(tree.root_node().end_byte() > edit.start_byte);
        }
        incremental = incremental.min(start.elapsed());
    }
    Ok([full, incremental])
}
