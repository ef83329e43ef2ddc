//! Rewrites the cells of a notebook as one module, because they share their imports.

use std::ops::Range;

use pyrowan::{LineIndex, NewCode, Parser, Rule, TextRange, TextSize};
use pyrowan_extract::SourceLocation;

use super::report::{FileRewrite, RewriteFileError, TextChange, count_line_ends};
use crate::document::{Content, Document};

pub(super) const BROKEN_SOURCE: &str = "the source has syntax errors";
const IPYTHON_SYNTAX: &str = "the match is on a line with IPython syntax";

struct Cell<'a> {
    location: &'a SourceLocation,
    original: &'a str,
    /// Its range in the joined text, with the line end that is added if it has none.
    range: Range<usize>,
}

/// The valid cells, with a blank line after each. The offsets are the same in both texts.
#[derive(Default)]
struct JoinedCells<'a> {
    cells: Vec<Cell<'a>>,
    masked: String,
    original: String,
}

pub(super) fn rewrite_cells(
    parser: &Parser,
    rules: &[Rule],
    documents: &[Document],
) -> Result<FileRewrite, RewriteFileError> {
    let (mut report, mut joined, mut has_broken_cell) =
        (FileRewrite::default(), JoinedCells::default(), false);
    for Document { location, content } in documents {
        let Ok(content @ (Content::Text(original) | Content::Masked { original, .. })) = content
        else {
            continue;
        };
        let parsed = content.parse(parser);
        if parsed.check().is_ok() {
            joined.push(location, original, parsed.text());
            continue;
        }
        has_broken_cell = true;
        for found in rules.iter().flat_map(|rule| parsed.search(rule.pattern())) {
            report.add_skipped(
                location,
                parsed.lines().char_position(found.range().start()),
                BROKEN_SOURCE,
            );
        }
    }
    // A broken cell may use any import.
    let keep_imports = |rule: &Rule| rule.clone().remove_unused_imports(false);
    let cautious_rules: Option<Vec<_>> =
        has_broken_cell.then(|| rules.iter().map(keep_imports).collect());

    let parsed = parser.parse(&joined.masked);
    let rewritten = parsed.apply_rules_with(cautious_rules.as_deref().unwrap_or(rules), |found| {
        let range = Range::from(found.range());
        if range.end > joined.find_cell(range.start).range.end {
            return None;
        }
        if joined.has_masked_line(range) {
            joined.add_skipped(&mut report, found.range(), IPYTHON_SYNTAX);
            return None;
        }
        Some(NewCode::FromRule)
    });
    for skipped in rewritten.skipped() {
        joined.add_skipped(&mut report, skipped.range, &skipped.reason);
    }
    report.rewritten_count = rewritten.rewritten_count();
    let changes: Vec<_> =
        rewritten.changes().map(|(range, text)| (Range::from(range), text)).collect();
    let get_cell_start =
        |(range, _): &(Range<usize>, &str)| joined.find_cell(range.start).range.start;
    for cell_changes in
        changes.chunk_by(|left, right| get_cell_start(left) == get_cell_start(right))
    {
        report.changes.extend(joined.apply_changes(cell_changes)?);
    }
    Ok(report)
}

impl<'a> JoinedCells<'a> {
    fn push(&mut self, location: &'a SourceLocation, original: &'a str, masked: &str) {
        let start = self.masked.len();
        let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
        let added_line_end = if original.ends_with('\n') { "" } else { line_end };
        self.masked.extend([masked, added_line_end, "\n"]);
        self.original.extend([original, added_line_end, "\n"]);
        self.cells.push(Cell { location, original, range: start..self.masked.len() - 1 });
    }

    fn find_cell(&self, offset: usize) -> &Cell<'a> {
        &self.cells[self.cells.partition_point(|cell| cell.range.start <= offset) - 1]
    }

    fn has_masked_line(&self, range: Range<usize>) -> bool {
        let start = self.original[..range.start].rfind('\n').map_or(0, |line_end| line_end + 1);
        self.original[start..range.end] != self.masked[start..range.end]
    }

    fn add_skipped(&self, report: &mut FileRewrite, range: TextRange, reason: impl ToString) {
        let cell = self.find_cell(range.start().into());
        let offset = range.start() - TextSize::new(cell.range.start as u32);
        report.add_skipped(
            cell.location,
            LineIndex::new(cell.original).char_position(offset),
            reason,
        );
    }

    /// Applies `changes`, which start in one cell. Returns `None` if the cell stays the same.
    fn apply_changes(
        &self,
        changes: &[(Range<usize>, &str)],
    ) -> Result<Option<TextChange>, RewriteFileError> {
        let cell = self.find_cell(changes[0].0.start);
        let (mut new, mut copied_end) = (String::new(), cell.range.start);
        // A cell magic has to stay on the first line, above a new import.
        if cell.original.starts_with("%%") {
            copied_end += self.original[copied_end..].find('\n').map_or(0, |line_end| line_end + 1);
            new.push_str(&self.original[cell.range.start..copied_end]);
        }
        for (range, text) in changes {
            if range.end > cell.range.end
                || self.original[range.clone()] != self.masked[range.clone()]
            {
                return Err(RewriteFileError::UnstorableCell(
                    cell.location.cell.unwrap_or_default(),
                ));
            }
            new.extend([&self.original[copied_end..range.start.max(copied_end)], text]);
            copied_end = copied_end.max(range.end);
        }
        new.push_str(&self.original[copied_end..cell.range.end]);
        let new =
            new.trim_suffix(&self.original[cell.range.start + cell.original.len()..cell.range.end]);
        let (location, old) = (cell.location.clone(), cell.original.into());
        let changed_lines = vec![[cell.original, new].map(|text| 0..count_line_ends(text) + 1)];
        Ok((new != cell.original).then(|| TextChange {
            location,
            old,
            new: new.into(),
            changed_lines,
        }))
    }
}
