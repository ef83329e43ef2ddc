//! Positions in a host document, such as Markdown, for code that was copied out of it by line.

use std::sync::Arc;

use pyrowan::{LineIndex, Position, TextRange, TextSize};

/// Maps positions in a block of code to positions in the document that it is embedded in.
///
/// The code has consecutive lines of the host, each without a prefix such as a list's indentation
/// or a `>>>` prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceMap {
    host_text: Arc<str>,
    first_host_line: u32,
    /// There is one for each line of the code.
    shifts: Vec<LineShift>,
}

/// What to add to a position in one line of the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct LineShift {
    /// The offset in the code at which the line starts.
    code_offset: TextSize,
    bytes: i64,
    characters: i64,
    columns: i64,
}

impl SourceMap {
    /// Returns the map for `code`, whose lines end as those of `host_text` from `first_host_line`
    /// on do. `host_lines` is the index of `host_text`.
    pub fn new(
        code: &str,
        host_text: &Arc<str>,
        host_lines: &LineIndex,
        first_host_line: u32,
    ) -> SourceMap {
        let code_lines = LineIndex::new(code);
        let compute_shift = |line: u32| {
            let range = code_lines.line_range(line);
            let host_range =
                host_lines.line_range((first_host_line + line - 1).min(host_lines.line_count()));
            // The empty line after the last line end has no text in the host.
            let is_past_end = line > 1 && range.start() == TextSize::of(code);
            let is_in_host = first_host_line + line - 1 <= host_lines.line_count();
            let host_end =
                if is_past_end && is_in_host { host_range.start() } else { host_range.end() };
            let get_column =
                |lines: &LineIndex, offset| i64::from(lines.char_position(offset).column);
            LineShift {
                code_offset: range.start(),
                bytes: i64::from(u32::from(host_end)) - i64::from(u32::from(range.end())),
                characters: host_lines.char_offset(host_end) as i64
                    - code_lines.char_offset(range.end()) as i64,
                columns: get_column(host_lines, host_end) - get_column(&code_lines, range.end()),
            }
        };
        let shifts = (1..=code_lines.line_count()).map(compute_shift).collect();
        SourceMap { host_text: Arc::clone(host_text), first_host_line, shifts }
    }

    /// Returns the host's number for `line` of the code.
    pub fn map_line(&self, line: u32) -> u32 {
        self.first_host_line + line - 1
    }

    /// Returns the host's position for `position` in the code.
    pub fn map_position(&self, Position { line, column }: Position) -> Position {
        let shift = self.shifts.get(line as usize - 1).map_or(0, |shift| shift.columns);
        Position { line: self.map_line(line), column: (i64::from(column) + shift).max(0) as u32 }
    }

    /// Returns the host's byte offset for `offset` in the code.
    pub fn map_offset(&self, offset: TextSize) -> TextSize {
        let host_offset = i64::from(u32::from(offset)) + self.find_shift(offset).bytes;
        TextSize::new(self.host_text.floor_char_boundary(host_offset.max(0) as usize) as u32)
    }

    /// Returns the host's character offset for the byte `offset` in the code, which is that
    /// code's character `char_offset`.
    pub fn map_char_offset(&self, offset: TextSize, char_offset: usize) -> usize {
        (char_offset as i64 + self.find_shift(offset).characters).max(0) as usize
    }

    /// Returns the host's text for `range` of the code, with the prefixes of its later lines.
    pub fn get_host_text(&self, range: TextRange) -> &str {
        let start = self.map_offset(range.start());
        &self.host_text[TextRange::new(start, self.map_offset(range.end()).max(start))]
    }

    fn find_shift(&self, offset: TextSize) -> LineShift {
        self.shifts
            [self.shifts.partition_point(|shift| shift.code_offset <= offset).saturating_sub(1)]
    }
}
