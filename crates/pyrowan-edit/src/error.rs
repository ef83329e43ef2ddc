//! Why an edit cannot be applied, and where.

use std::fmt;

use pyrowan_parser::TextRange;
use pyrowan_tokenizer::{Encoding, LineIndex, Position};

/// Why [`Edits`](crate::Edits) cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteError {
    /// Two edits change the same bytes, or one is inside a target whose replacement omits it.
    #[error("the edit at {0} overlaps the one at {1}")]
    Overlap(Location, Location),
    /// A range is not a range of this text.
    #[error("bytes {0:?} are outside the text or split a character")]
    BadRange(TextRange),
    /// A method for statements was given another target, such as a clause or a decorator.
    #[error("the code at {0} is not a statement or a block of statements")]
    NotAStatement(Location),
    /// A statement shares a line that cannot be split, and its code is not one simple statement.
    #[error("the statement at {0} shares its line, so only a simple statement fits there")]
    SharedLine(Location),
    /// The replacement of an expression is a statement.
    #[error("the code at {0} is an expression, but its replacement is a statement")]
    StatementInExpression(Location),
    /// The replacement is not valid in the target's position, with or without parentheses.
    #[error("the replacement {code:?} is not valid at {location}")]
    InvalidReplacement {
        /// The start of the replacement.
        code: String,
        /// The edit's target.
        location: Location,
    },
    /// The parent of the node to remove needs it, as `a + b` needs `b`.
    #[error("the code at {0} cannot be removed, because the code around it requires it")]
    RequiredNode(Location),
    /// The target is in a field such as `{value=}`, whose printed text cannot be preserved.
    #[error("the code at {0} is printed by its f-string field, and that text cannot be preserved")]
    DebugField(Location),
    /// The argument of [`Edits::add_import`](crate::Edits::add_import) is not an import.
    #[error("{0:?} is not an import statement")]
    NotAnImport(String),
    /// The result has a syntax error that the source does not have.
    #[error("the edit at {location} causes a syntax error: {message}")]
    InvalidResult {
        /// The syntax error's message.
        message: String,
        /// The target of the edit that is nearest to the error.
        location: Location,
    },
    /// New text has a character that the file's encoding lacks.
    #[error("the text for {location} has {character:?}, which {} lacks", encoding.name())]
    Unencodable {
        /// The first such character.
        character: char,
        /// The file's encoding.
        encoding: Encoding,
        /// The edit's target.
        location: Location,
    },
    /// An edit moves code with a byte that could not be decoded, which would be lost.
    #[error("the code at {0} has a byte that is invalid in the file's encoding")]
    Undecodable(Location),
    /// The edits add, move or change a coding line, so the new bytes would be misread.
    #[error(
        "the edits change the coding line, so a file in {} would be read as {}",
        written.name(),
        read.name()
    )]
    ChangedEncoding {
        /// The file's encoding.
        written: Encoding,
        /// The encoding that the new file declares.
        read: Encoding,
    },
}

/// The range of the old text that a [`RewriteError`] refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The byte range.
    pub range: TextRange,
    /// The start, with the column in characters from 0.
    pub start: Position,
    /// The end.
    pub end: Position,
}

impl Location {
    pub(crate) fn new(lines: &LineIndex, range: TextRange) -> Location {
        let [start, end] = [range.start(), range.end()].map(|offset| lines.char_position(offset));
        Location { range, start, end }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { start, end, .. } = self;
        write!(f, "line {}, column {}", start.line, start.column)?;
        if end.line != start.line {
            write!(f, " to line {}, column {}", end.line, end.column)
        } else if end.column != start.column {
            write!(f, " to {}", end.column)
        } else {
            Ok(())
        }
    }
}

/// A [`RewriteError`] before its lines and columns are computed, which takes an index of the text.
#[derive(Clone, Debug)]
pub(crate) enum EditError {
    Overlap(TextRange, TextRange),
    BadRange(TextRange),
    NotAStatement,
    SharedLine,
    StatementInExpression,
    InvalidReplacement(String),
    RequiredNode,
    DebugField,
    NotAnImport(String),
    InvalidResult(String),
}

impl EditError {
    /// Converts the error of the edit whose target is `range`.
    pub(crate) fn locate(self, lines: &LineIndex, range: TextRange) -> RewriteError {
        const MAX_CODE_LENGTH: usize = 80;
        let locate = |range| Location::new(lines, range);
        match self {
            EditError::Overlap(outer, inner) => RewriteError::Overlap(locate(outer), locate(inner)),
            EditError::BadRange(range) => RewriteError::BadRange(range),
            EditError::NotAStatement => RewriteError::NotAStatement(locate(range)),
            EditError::SharedLine => RewriteError::SharedLine(locate(range)),
            EditError::StatementInExpression => RewriteError::StatementInExpression(locate(range)),
            EditError::InvalidReplacement(mut code) => {
                code.truncate(code.floor_char_boundary(MAX_CODE_LENGTH));
                RewriteError::InvalidReplacement { code, location: locate(range) }
            }
            EditError::RequiredNode => RewriteError::RequiredNode(locate(range)),
            EditError::DebugField => RewriteError::DebugField(locate(range)),
            EditError::NotAnImport(code) => RewriteError::NotAnImport(code),
            EditError::InvalidResult(message) => {
                RewriteError::InvalidResult { message, location: locate(range) }
            }
        }
    }
}
