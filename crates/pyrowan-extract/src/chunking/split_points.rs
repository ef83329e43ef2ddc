//! The line starts at which a chunk may end, each with its priority.
//!
//! There is no split point inside a statement that fits a chunk, and none between a decorator or
//! header and the start of its body.

use pyrowan::{Kind, TextSize, node, token};

use super::size::SizeLimit;

#[derive(Clone, Copy)]
pub(super) struct SplitPoint {
    pub(super) offset: TextSize,
    /// The number of enclosing blocks. The least depth is preferred, and then the first `kind`.
    pub(super) depth: u32,
    pub(super) kind: BoundaryKind,
}

/// What a split point separates, in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BoundaryKind {
    /// A definition from the statement before or after it.
    Definition,
    Statement,
    /// An `elif`, `else`, `except` or `finally` clause from the block above.
    Clause,
    /// A statement from the comments or blank lines around it.
    Trivia,
    /// Two lines of one statement, or of the comments directly above one.
    Line,
}

/// Returns the split points in source order. The last is the end of the text.
pub(super) fn find_split_points(limit: SizeLimit) -> Vec<SplitPoint> {
    let (text, tree) = (limit.text, limit.text.tree());
    let (tokens, lines) = (tree.tokens(), text.lines());
    let text_end = TextSize::of(text.original);
    let points = Vec::with_capacity(lines.line_count() as usize);
    let mut finder = SplitPointFinder { limit, points, next_line: 2 };
    let mut depth = 0_u32;
    // For each open block, whether its latest statement is a definition.
    let mut follows_definition = vec![false];
    // The end of the latest statement that fits, and of the latest logical line.
    let (mut unsplit_end, mut logical_line_end) = (TextSize::new(0), TextSize::new(0));
    // The start of the decorators and headers that must stay with the current line.
    let mut header_start = TextSize::new(0);
    let mut previous_first_kind = Kind::NEWLINE;
    for (token_index, (kind, range)) in tokens.iter().enumerate() {
        match kind {
            Kind::NEWLINE => logical_line_end = range.end(),
            Kind::INDENT => depth += 1,
            Kind::DEDENT => depth = depth.saturating_sub(1),
            _ => {}
        }
        if kind.is_layout() || !tokens.kind_before(token_index).is_layout() {
            continue;
        }
        let follows_decorator = std::mem::replace(&mut previous_first_kind, kind) == token::AT;
        if range.start() < unsplit_end {
            continue;
        }
        let is_block = |kind| matches!(kind, node::FILE_INPUT | Kind::FRAGMENT);
        let Some(statement) = tree.elements_at(token_index).find(|node| !is_block(node.kind()))
        else {
            continue;
        };
        let is_definition =
            matches!(statement.kind(), node::DECORATED | node::FUNCDEF | node::CLASSDEF);
        follows_definition.resize(depth as usize + 1, false);
        let ends_definition =
            std::mem::replace(&mut follows_definition[depth as usize], is_definition);
        let line_start = lines.line_start(lines.line(range.start()));
        let last_line = lines.line(statement.code_range().end());
        let end =
            if last_line < lines.line_count() { lines.line_start(last_line + 1) } else { text_end };

        let follows_header = follows_decorator || tokens.kind_before(token_index) == Kind::INDENT;
        if !follows_header {
            header_start = line_start;
        }
        let fits = limit.fits(header_start, end);
        if !follows_header {
            let boundary_kind = match kind {
                token::ELIF_KW | token::ELSE_KW | token::EXCEPT_KW | token::FINALLY_KW => {
                    BoundaryKind::Clause
                }
                _ if is_definition || ends_definition => BoundaryKind::Definition,
                _ => BoundaryKind::Statement,
            };
            let comments = text.find_comments_above(token_index);
            let start = comments
                .map_or(line_start, |comments| lines.line_start(lines.line(comments.start())));
            finder.add_lines_before(logical_line_end.min(start), u32::MAX, BoundaryKind::Line);
            finder.add_lines_before(start, depth, BoundaryKind::Trivia);
            finder.add_lines_before(start + TextSize::new(1), depth, boundary_kind);
            if start < line_start && !(fits && limit.fits(start, end)) {
                finder.add_lines_before(line_start, u32::MAX, BoundaryKind::Line);
                if fits {
                    finder.add_lines_before(
                        line_start + TextSize::new(1),
                        depth,
                        BoundaryKind::Trivia,
                    );
                }
            }
        }
        finder.next_line = 1 + if fits { last_line } else { lines.line(line_start) };
        if fits {
            unsplit_end = end;
        }
    }
    finder.add_lines_before(logical_line_end, u32::MAX, BoundaryKind::Line);
    finder.add_lines_before(text_end, 0, BoundaryKind::Trivia);
    finder.points.push(SplitPoint { offset: text_end, depth: 0, kind: BoundaryKind::Definition });
    finder.points
}

struct SplitPointFinder<'a> {
    limit: SizeLimit<'a>,
    points: Vec<SplitPoint>,
    /// The first line, from 1, whose start is still to be classified.
    next_line: u32,
}

impl SplitPointFinder<'_> {
    /// Adds a split point at the start of each unclassified line that starts before `end`.
    fn add_lines_before(&mut self, end: TextSize, depth: u32, kind: BoundaryKind) {
        let lines = self.limit.text.lines();
        while self.next_line <= lines.line_count() && lines.line_start(self.next_line) < end {
            self.points.push(SplitPoint { offset: lines.line_start(self.next_line), depth, kind });
            self.next_line += 1;
        }
    }
}
