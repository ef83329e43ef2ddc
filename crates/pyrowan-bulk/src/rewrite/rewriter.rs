//! Applies rules to one file, and writes the result.

use std::{collections::HashSet, fs, io::Write, path::PathBuf, sync::Mutex};

use pyrowan::{Parser, Rule};
use pyrowan_extract::SourceLocation;

use super::{
    cells::{BROKEN_SOURCE, rewrite_cells},
    notebook_json::replace_cell_sources,
    report::{FileRewrite, RewriteFileError, TextChange, find_changed_lines},
};
use crate::{
    document::{Content, Document},
    lock::lock,
    output::OutputFile,
};

/// Rewrites files by pattern. One rewriter serves all threads of a run.
pub struct FileRewriter {
    parser: Parser,
    rules: Vec<Rule>,
    /// The canonical path of each file that has been written.
    written_paths: Mutex<HashSet<PathBuf>>,
}

impl FileRewriter {
    /// Creates a rewriter that parses with `parser` and applies `rules`.
    pub fn new(parser: Parser, rules: Vec<Rule>) -> FileRewriter {
        FileRewriter { parser, rules, written_paths: Mutex::default() }
    }

    /// Splits the documents of a batch into files: the cells of one notebook stay together.
    pub fn split_into_files(documents: &[Document]) -> impl Iterator<Item = &[Document]> {
        documents.chunk_by(|left, right| right.location.is_later_cell_of(&left.location))
    }

    /// Rewrites the `documents` of one file, and writes nothing. A source with syntax errors is
    /// left unchanged, and its matches are reported.
    ///
    /// # Errors
    /// If the new text cannot be stored in the file.
    pub fn rewrite(&self, documents: &[Document]) -> Result<FileRewrite, RewriteFileError> {
        let (location, content) = match documents {
            [Document { location, content: Ok(content) }] if location.cell.is_none() => {
                (location, content)
            }
            _ => return rewrite_cells(&self.parser, &self.rules, documents),
        };
        let mut report = FileRewrite::default();
        if !self.rules.iter().any(|rule| rule.pattern().may_match(content.as_bytes())) {
            return Ok(report);
        }
        let parsed = content.parse(&self.parser);
        let rewritten = parsed.apply_rules(&self.rules);
        let lines = std::cell::LazyCell::new(|| parsed.lines());
        let is_masked = matches!(content, Content::Masked { .. });
        if let Some((range, _)) =
            rewritten.changes().next().filter(|_| rewritten.has_syntax_errors() || is_masked)
        {
            report.add_skipped(location, lines.char_position(range.start()), BROKEN_SOURCE);
            return Ok(report);
        }
        for skipped in rewritten.skipped() {
            report.add_skipped(
                location,
                lines.char_position(skipped.range.start()),
                &skipped.reason,
            );
        }
        report.rewritten_count = rewritten.rewritten_count();
        if rewritten.is_changed() {
            let (old, new) = (content.as_bytes().to_vec(), rewritten.to_bytes()?);
            let changed_lines = find_changed_lines(parsed.text(), rewritten.changes());
            report.changes.push(TextChange { location: location.clone(), old, new, changed_lines });
        }
        Ok(report)
    }

    /// Replaces the file of `changes` atomically, and keeps its permissions. Returns `false` if this
    /// rewriter has already written that file, as it has for a second link to it.
    ///
    /// # Errors
    /// If the source is not a file of its own, or has changed on disk, or cannot be replaced.
    pub fn write(&self, changes: &[TextChange]) -> Result<bool, RewriteFileError> {
        let Some(first) = changes.first() else { return Ok(false) };
        let path = fs::canonicalize(get_file_path(&first.location)?)?;
        if !path.is_file() {
            return Err(RewriteFileError::NotAFile);
        }
        if !lock(&self.written_paths).insert(path.clone()) {
            return Ok(false);
        }
        let old_bytes = fs::read(&path)?;
        let notebook;
        let new_bytes = if first.location.cell.is_some() {
            notebook = replace_cell_sources(&old_bytes, changes)?;
            &notebook
        } else if old_bytes == first.old {
            &first.new
        } else {
            return Err(RewriteFileError::ChangedOnDisk);
        };
        let mut file = OutputFile::create(&path)?;
        file.write_all(new_bytes)?;
        file.commit()?;
        Ok(true)
    }
}

fn get_file_path(location: &SourceLocation) -> Result<&str, RewriteFileError> {
    let is_file = location.member.is_none() && location.row.is_none() && &*location.path != "-";
    is_file.then_some(&*location.path).ok_or(RewriteFileError::NotAFile)
}
