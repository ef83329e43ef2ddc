//! The `files` table: every input, whether or not it was read.

use std::{borrow::Cow, cell::OnceCell};

use bumpalo::Bump;
use pyrowan::{Feature, Position, TextRange, TextSize};
use sha2::{Digest, Sha256};

use super::rows::Rows;
use crate::{
    analysis::{
        docstring::{Docstring, get_summary},
        standalone_code::StandaloneCode,
    },
    file::File,
    metrics::{
        counts::{LineKind, count_decisions, count_lines, iter_code_tokens},
        minhash::compute_minhash,
        stripped::find_strip_edits,
        tree_hash::TreeHash,
    },
    record::{Structs, collect_slice, columns},
    source::{ReadStatus, SourceLocation},
};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    let path = file.text.arena.alloc_str(rows.path);
    let location = file.source.location;
    rows.push_without_span(&FileRecord {
        path,
        location,
        file: Ok(file),
        line_counts: OnceCell::new(),
    });
}

pub(crate) fn extract_unread(location: &SourceLocation, status: ReadStatus, rows: &mut Rows) {
    let path = rows.path;
    rows.push_without_span(&FileRecord {
        path,
        location,
        file: Err(status),
        line_counts: OnceCell::new(),
    });
}

pub(crate) struct FileRecord<'a> {
    path: &'a str,
    location: &'a SourceLocation,
    file: Result<&'a File<'a>, ReadStatus<'a>>,
    line_counts: OnceCell<[usize; 4]>,
}

columns! { |record: FileRecord<'a>, arena| {
    /// The path as given, with the location within it: `a.whl!pkg/demo.ipynb#cell=3`,
    /// `data.parquet#row=7`
    path: &str = record.path,
    /// The name within an archive
    member: Option<&str> = record.location.member.as_deref(),
    /// The index among all of a notebook's cells, from 0
    cell: Option<u32> = record.location.cell,
    /// The index among a dataset's rows, from 0
    row: Option<u64> = record.location.row,
    /// `ok`, `broken` if it has syntax errors, `skipped` if it was left out by design, or `failed` if
    /// it could not be read
    status: &str = match record.file {
        Ok(file) if file.text.parsed.check().is_ok() => "ok",
        Ok(_) => "broken",
        Err(ReadStatus::Skipped(_)) => "skipped",
        Err(ReadStatus::Failed(_)) => "failed",
    },
    /// Why it was skipped or failed. The columns below are then null or empty
    reason: Option<&str> =
        record.file.err().map(|(ReadStatus::Skipped(reason) | ReadStatus::Failed(reason))| reason),
    /// Its first 1,000 syntax errors
    errors: Structs<ErrorRecord> = Structs::new(record.file.into_iter().flat_map(ErrorRecord::find_all), arena),
    /// The version that it was parsed as
    python: Option<String> = record.map(|file| file.text.parsed.check().python.to_string()),
    /// The oldest of 3.6 to 3.15 whose syntax covers it
    requires: Option<String> =
        record.map(|file| file.text.parsed.check().requires).flatten().map(|version| version.to_string()),
    /// The codec that it was decoded with
    encoding: Option<&str> = record.map(|file| file.text.parsed.encoding().name()),
    /// The number of bytes before decoding
    size: Option<usize> = record.map(|file| get_input_bytes(file).len()),
    /// The SHA-256 of those bytes, in hexadecimal
    sha256: Option<String> = record.map(compute_sha256),
    /// The module's docstring, as `ast.get_docstring` returns it
    docstring: Option<&str> = record.get_docstring_value(arena),
    /// The lines with any code other than a docstring. Each line is in one of these four counts
    code_lines: Option<usize> = record.count_lines(LineKind::Code),
    /// The other lines of the docstrings of the module, its classes and its functions
    docstring_lines: Option<usize> = record.count_lines(LineKind::Docstring),
    /// The lines with only a comment
    comment_lines: Option<usize> = record.count_lines(LineKind::Comment),
    /// The lines with nothing, outside strings
    blank_lines: Option<usize> = record.count_lines(LineKind::Blank),
    /// The dotted name that imports it, such as `django.db.models`. Null if it is not a module of a
    /// [project](#projects)
    module: Option<&str> = record.map(|file| file.source.module).flatten(),
    /// The path within its project's directory or archive
    relative_path: Option<&str> = record.map(|file| file.source.relative_path),
    /// The number of syntax errors, with those that `errors` leaves out
    error_count: Option<usize> = record.map(|file| file.text.parsed.check().error_count),
    /// Whether it is broken only because it ends too early, so that more text could make it valid
    incomplete: Option<bool> = record.map(|file| file.text.parsed.is_incomplete()),
    /// The version-specific syntax that it uses, such as `print_statement` or `match`
    @on_request features: &[&str] = {
        let features = record.file.into_iter().flat_map(|file| file.text.parsed.find_features());
        collect_slice(features.map(Feature::name), arena)
    },
    /// Every version that accepts it, oldest first
    @on_request accepted_by: &[&str] = {
        let versions = record.file.into_iter().flat_map(|file| file.text.parsed.find_accepting_versions());
        collect_slice(versions.map(|version| &*arena.alloc_str(&version.to_string())), arena)
    },
    /// Whether `compile()` accepts it, which rejects more than the parser does
    @on_request compiles: Option<bool> =
        record.map(|file| file.text.parsed.compiles()),
    /// The text without comments or any docstrings
    @on_request stripped: Option<Cow<str>> = record.map(get_stripped),
    /// The first paragraph of `docstring`
    @on_request summary: Option<&str> = record.get_docstring_value(arena).map(get_summary),
    /// As in `definitions`
    @on_request token_count: Option<usize> = record.map(|file| iter_tokens(file).count()),
    /// One more than the number of [decision points](#complexity) in the whole file
    @on_request complexity: Option<usize> =
        record.map(|file| 1 + count_decisions(file.text.tree(), 0..file.text.tree().tokens().len())),
    /// As in `definitions`
    @on_request ast_hash: Option<String> = record.get_hash().map(|hash| format!("{:032x}", hash.ast)),
    /// The same without docstrings, or the names of locals and parameters
    @on_request shape_hash: Option<String> = record.get_hash().map(|hash| format!("{:032x}", hash.shape)),
    /// As in `definitions`. It is empty if the file has no tokens
    @on_request minhash: &[i64] = compute_minhash(record.file.into_iter().flat_map(iter_tokens), arena),
}}

impl<'a> FileRecord<'a> {
    /// Applies `function` to the file, if it was read.
    fn map<T>(&self, function: impl FnOnce(&'a File<'a>) -> T) -> Option<T> {
        self.file.ok().map(function)
    }

    fn get_docstring_value<'r>(&self, arena: &'r Bump) -> Option<&'r str>
    where
        'a: 'r,
    {
        let text = self.file.ok()?.text;
        Docstring::find(text, text.tree().root())?.get_value(text, arena)
    }

    fn count_lines(&self, kind: LineKind) -> Option<usize> {
        let file = self.file.ok()?;
        let get_range = |docstring: Docstring| docstring.statement.range();
        let counts = self
            .line_counts
            .get_or_init(|| count_lines(file.text, iter_docstrings(file).map(get_range)));
        Some(counts[kind as usize])
    }

    fn get_hash(&self) -> Option<TreeHash> {
        self.file.ok()?.tree_hashes().file
    }
}

struct ErrorRecord<'a> {
    error: &'a pyrowan::SyntaxError,
    start: Position,
    end: Position,
}

columns! { |record: ErrorRecord<'a>, _| {
    /// From 1
    line: u32 = record.start.line,
    /// In characters, from 1
    column: u32 = record.start.column + 1,
    /// What is wrong
    message: String = record.error.to_string(),
    /// A stable name for the [kind of error](errors.md)
    kind: &str = record.error.kind.name(),
    /// The line of its end
    end_line: u32 = record.end.line,
    /// The column after its last character
    end_column: u32 = record.end.column + 1,
}}

impl<'a> ErrorRecord<'a> {
    fn find_all(file: &'a File<'a>) -> impl Iterator<Item = ErrorRecord<'a>> {
        let get_position =
            |offset| file.source.location.map_position(file.text.lines().char_position(offset));
        let errors = file.text.parsed.errors().iter();
        errors.map(move |error| ErrorRecord {
            error,
            start: get_position(error.range.start()),
            end: get_position(error.range.end()),
        })
    }
}

/// Returns the input as it was before decoding or masking.
fn get_input_bytes<'a>(file: &File<'a>) -> &'a [u8] {
    if file.text.is_masked() { file.text.original.as_bytes() } else { file.text.parsed.bytes() }
}

fn compute_sha256(file: &File) -> String {
    let digits =
        Sha256::digest(get_input_bytes(file)).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

fn iter_tokens<'a>(file: &'a File<'a>) -> impl Iterator<Item = &'a str> {
    let tree = file.text.tree();
    iter_code_tokens(tree, 0..tree.tokens().len()).map(|range| &file.text.original[range])
}

/// Returns the docstrings of the module and of its definitions, in source order.
fn iter_docstrings<'a>(file: &'a File<'a>) -> impl Iterator<Item = Docstring<'a>> {
    let root = file.text.tree().root();
    Docstring::find(file.text, root).into_iter().chain(file.iter_docstrings(root.range()))
}

fn get_stripped<'a>(file: &'a File<'a>) -> Cow<'a, str> {
    let (text, root) = (file.text, file.text.tree().root());
    let edits = find_strip_edits(text, root.token_indices(), iter_docstrings(file));
    let start = TextSize::of(text.original) - TextSize::of(text.original.trim_prefix('\u{feff}'));
    StandaloneCode::new(text, root, TextRange::new(start, root.range().end())).render(edits)
}
