//! One edit of statements, with its finished code.

use pyrowan_parser::{Kind, TextRange, TextSize};

use super::span::StatementSpan;
use crate::{
    edits::InsertionSide,
    indentation::{LINE_END_CHARACTERS, is_multiline},
    layout::Layout,
    source::{EditableSource, VersionFamily},
    splice::{InsertionTarget, Splice},
};

pub(crate) struct StatementEdit {
    pub(crate) edit_index: usize,
    pub(crate) span: StatementSpan,
    pub(crate) operation: StatementOperation,
    /// Indented lines, with no line end after the last. A removal has none, or only comments.
    pub(crate) code: String,
    pub(crate) displaced_comments: Vec<TextRange>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StatementOperation {
    Replace {
        keeps_comments: bool,
        /// Whether the code has the comments that trail and close the statement.
        has_final_comments: bool,
    },
    Insert(InsertionSide),
}

impl StatementEdit {
    pub(crate) fn remove(
        edit_index: usize,
        span: StatementSpan,
        keeps_comments: bool,
    ) -> StatementEdit {
        let operation = StatementOperation::Replace { keeps_comments, has_final_comments: false };
        StatementEdit {
            edit_index,
            span,
            operation,
            code: String::new(),
            displaced_comments: Vec::new(),
        }
    }

    /// Whether the code is more than comments and blank lines.
    pub(super) fn has_statements(&self) -> bool {
        let mut lines = self.code.split(LINE_END_CHARACTERS).map(str::trim_start);
        lines.any(|line| !line.is_empty() && !line.starts_with('#'))
    }

    /// Returns the code if it is one simple statement, which can stand next to a `;`.
    pub(super) fn get_simple_statement(&self, source: &dyn EditableSource) -> Option<&str> {
        let code = self.code.trim();
        let tokens = source.tokenize(code);
        let ranges = tokens.iter().filter(|(kind, _)| !kind.is_layout()).map(|(_, range)| range);
        let has_no_outer_comment = ranges.reduce(TextRange::cover)?.len() == TextSize::of(code);
        let is_simple = |family| match source.parse_snippet(code, Some("small_stmt"), family) {
            Some(snippet) => snippet.error_count == 0,
            None => family == VersionFamily::Same && !is_multiline(code),
        };
        (has_no_outer_comment && VersionFamily::ALL.into_iter().any(is_simple)).then_some(code)
    }

    pub(super) fn insert(
        &self,
        layout: &Layout,
        side: InsertionSide,
        offset: TextSize,
        text: String,
    ) -> Splice {
        let (range, nesting_depth) =
            (layout.get_range(self.span), layout.get_nesting_depth(self.span));
        let target = InsertionTarget { range, nesting_depth, is_statement: true };
        Splice::insert(self.edit_index, target, side, offset, text)
    }

    /// Inserts `lines` at `offset`, which follows a line end or is the end of the text.
    pub(super) fn insert_lines_below(
        &self,
        layout: &Layout,
        offset: TextSize,
        lines: &str,
    ) -> Splice {
        let line_end = layout.detect_line_ending();
        let parts =
            if layout.is_line_start(offset) { [lines, line_end] } else { [line_end, lines] };
        self.insert(layout, InsertionSide::After, offset, parts.concat())
    }
}

/// Whether `code` can follow a decorator.
pub(crate) fn accepts_decorators(source: &dyn EditableSource, code: &str) -> bool {
    let tables = source.get_tree().tables();
    let first_set = tables.rule("definition").map(|rule| tables.get_expected_tokens(rule.start));
    let is_skipped = |kind: Kind, text: &str| kind.is_layout() || text == "async";
    let tokens = source.tokenize(code);
    let mut tokens = tokens.iter().map(|(kind, range)| (kind, &code[range]));
    tokens.find(|&(kind, text)| !is_skipped(kind, text)).is_some_and(|(kind, text)| {
        text == "@" || first_set.is_some_and(|kinds| kinds.contains(kind))
    })
}
