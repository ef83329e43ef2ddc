//! What a rewrite did to one file.

use std::{io, ops::Range};

use pyrowan::{Position, RewriteError, TextRange};
use pyrowan_extract::SourceLocation;

/// The result of rewriting one file, archive member, dataset row or notebook.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FileRewrite {
    /// The source if it has changed, or each cell that has.
    pub changes: Vec<TextChange>,
    /// The number of matches that were rewritten.
    pub rewritten_count: usize,
    /// The matches that were left unchanged.
    pub skipped: Vec<SkippedRewrite>,
}

/// A document before and after a rewrite, in its own encoding.
#[derive(Debug)]
pub struct TextChange {
    /// Where the document came from.
    pub location: SourceLocation,
    /// The source before the rewrite.
    pub old: Vec<u8>,
    /// The source after the rewrite.
    pub new: Vec<u8>,
    /// Pairs of ranges of line indices in `old` and `new`, in order, outside of which both have the
    /// same lines. A line ends with `\n`, and a range may reach one past the last line.
    pub changed_lines: Vec<[Range<usize>; 2]>,
}

/// A match that was left unchanged.
#[derive(Debug)]
pub struct SkippedRewrite {
    /// The document that has the match.
    pub location: SourceLocation,
    /// The start of the match, with the column in characters from 0.
    pub position: Position,
    /// Why it was not rewritten.
    pub reason: String,
}

/// Why a whole file was left unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteFileError {
    /// The new text cannot be written in the file's encoding.
    #[error(transparent)]
    Encoding(#[from] RewriteError),
    /// The source is inside an archive, a dataset or a compressed file.
    #[error("only a Python file or a notebook can be written, and this is inside another format")]
    NotAFile,
    /// The bytes on disk are not those that were rewritten.
    #[error("the file is compressed, or has changed since it was read")]
    ChangedOnDisk,
    /// A change would cross the end of a cell, or touch IPython's syntax or a lone surrogate.
    #[error("the change to cell {0} cannot be stored in the notebook")]
    UnstorableCell(u32),
    /// Reading or replacing the file failed.
    #[error("cannot write the file: {0}")]
    Io(#[from] io::Error),
}

impl FileRewrite {
    pub(super) fn add_skipped(
        &mut self,
        location: &SourceLocation,
        position: Position,
        reason: impl ToString,
    ) {
        self.skipped.push(SkippedRewrite {
            location: location.clone(),
            position: location.map_position(position),
            reason: reason.to_string(),
        });
    }
}

pub(super) fn count_line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Returns [`TextChange::changed_lines`] for the sorted `changes` of `old_text`.
pub(super) fn find_changed_lines<'a>(
    old_text: &str,
    changes: impl Iterator<Item = (TextRange, &'a str)>,
) -> Vec<[Range<usize>; 2]> {
    let mut blocks = Vec::<[Range<usize>; 2]>::new();
    let (mut offset, mut old_line, mut new_line) = (0, 0, 0);
    for (range, new_text) in changes {
        let unchanged_count = count_line_ends(&old_text[offset..range.start().into()]);
        let (old_start, new_start) = (old_line + unchanged_count, new_line + unchanged_count);
        old_line = old_start + count_line_ends(&old_text[range]);
        new_line = new_start + count_line_ends(new_text);
        offset = range.end().into();
        match blocks.last_mut() {
            Some([old, new]) if old_start <= old.end => {
                (old.end, new.end) = (old_line + 1, new_line + 1)
            }
            _ => blocks.push([old_start..old_line + 1, new_start..new_line + 1]),
        }
    }
    blocks
}
