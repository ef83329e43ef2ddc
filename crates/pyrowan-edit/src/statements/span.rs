//! Finds statements, and their position among lines, blocks and semicolons.

use pyrowan_parser::{EditTarget, Kind, Node, TextRange, TextSize, Viewable};
use pyrowan_syntax::{node, view::Stmt};

use crate::layout::Layout;

/// What a shebang, a coding line, a licence or a tool's directive for the whole file contains.
const FILE_HEADER_WORDS: [&str; 5] = ["#!", "copyright", "licen", ":", "="];

/// The indices of the first and last token of one or more consecutive statements of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StatementSpan {
    pub(crate) first: usize,
    pub(crate) last: usize,
}

impl Layout<'_> {
    /// Finds the statements that have exactly `range`, or those of the block that has it.
    pub(crate) fn find_statements(&self, range: TextRange) -> Option<StatementSpan> {
        let range = if self.has_python_kinds { self.find_python_statements(range)? } else { range };
        let tokens = self.find_tokens(range);
        let span = StatementSpan { first: tokens.start, last: tokens.end.saturating_sub(1) };
        let is_delimited = !tokens.is_empty()
            && self.get_range(span) == range
            && !self.tokens.kind(span.first).is_layout()
            && (self.tokens.kind(tokens.end) == Kind::NEWLINE || self.is_semicolon(tokens.end))
            && (self.starts_line(span)
                || self.tokens.kind_before(span.first) == Kind::COLON
                || self.is_semicolon(span.first - 1))
            && self.count_open_blocks(span).is_some()
            && (self.has_python_kinds || self.tokens.kind(tokens.end + 1) != Kind::INDENT);
        is_delimited.then_some(span)
    }

    /// In Python the tree has to agree, because a clause or a decorator also fills its lines.
    fn find_python_statements(&self, range: TextRange) -> Option<TextRange> {
        let elements = self.tree.elements_at(self.find_tokens(range).start);
        elements.filter(|element| element.code_range().end() <= range.end()).find_map(|element| {
            if is_block(element) && element.code_range() == range {
                let mut statements = element.children().filter(|&child| is_statement(child));
                let first = statements.next()?;
                return Some(
                    first.code_range().cover(statements.last().unwrap_or(first).code_range()),
                );
            }
            let first = Some(element).filter(|&element| is_statement(element))?;
            let mut siblings = std::iter::successors(Some(first), |sibling| sibling.next_sibling());
            let last = siblings.find(|sibling| sibling.code_range().end() >= range.end())?;
            (is_statement(last) && first.code_range().cover(last.code_range()) == range)
                .then_some(range)
        })
    }

    pub(crate) fn include_decorators(&self, span: StatementSpan) -> StatementSpan {
        // A definition follows the `NEWLINE` of its last decorator.
        let may_be_decorated = self.has_python_kinds
            && matches!(self.get_token_text(span.first), "def" | "class" | "async")
            && self.tokens.kind_before(span.first) == Kind::NEWLINE;
        let statement = self.tree.elements_at(span.first).next().filter(|_| may_be_decorated);
        let parent = statement.and_then(Node::parent);
        let decorated = parent.filter(|parent| parent.kind() == node::DECORATED);
        StatementSpan {
            first: decorated.map_or(span.first, |node| node.token_indices().start),
            ..span
        }
    }

    /// Returns the [nesting depth](EditTarget::nesting_depth) of the statement's own node.
    pub(crate) fn get_nesting_depth(&self, span: StatementSpan) -> u32 {
        let is_container =
            |node: Node| node == self.tree.root() || self.has_python_kinds && is_block(node);
        let mut nodes = self.tree.elements_at(span.first).filter(|&node| !is_container(node));
        let statement = nodes.find(|node| node.code_range() == self.get_range(span));
        statement.map_or(0, |node| node.nesting_depth())
    }

    pub(crate) fn get_range(&self, span: StatementSpan) -> TextRange {
        self.tokens.range(span.first).cover(self.tokens.range(span.last))
    }

    /// Returns the offset of the indentation before a statement that starts its line.
    pub(crate) fn get_line_start(&self, span: StatementSpan) -> TextSize {
        self.skip_whitespace_backward(self.tokens.range(span.first).start())
    }

    /// Returns the index of the first token of the block that contains `span`, if that block is on
    /// its header's line, as in `if a: b; c`.
    pub(crate) fn find_inline_block(&self, span: StatementSpan) -> Option<usize> {
        if !self.has_python_kinds || self.starts_line(span) {
            return None;
        }
        let mut ancestors = self.tree.elements_at(span.first).last()?.ancestors();
        let suite = ancestors.find(|node| node.kind() == node::SUITE)?;
        (suite.first_token_kind() != Kind::NEWLINE).then(|| suite.token_indices().start)
    }

    /// Returns the indentation that `span` has, or would have on a line of its own.
    pub(crate) fn get_statement_indentation(&self, span: StatementSpan) -> String {
        let indentation = self.get_indentation(span.first);
        let is_inline = self.find_inline_block(span).is_some();
        [indentation, if is_inline { self.infer_indent_unit(indentation) } else { "" }].concat()
    }

    /// Returns the start of the comments directly above `span`, or else of its first line.
    pub(crate) fn find_start_with_comments(&self, span: StatementSpan) -> TextSize {
        let token = self.tree.elements_at(span.first).last();
        let comment = token.and_then(|token| token.leading_comments().first().copied());
        // The comments that start a file belong to the file, unless they describe a definition.
        let is_definition =
            matches!(self.get_token_text(span.first), "def" | "class" | "async" | "@");
        let starts_file = |start: TextSize| {
            let comments =
                || self.text[TextRange::new(start, self.get_range(span).start())].to_lowercase();
            let is_header = || FILE_HEADER_WORDS.iter().any(|word| comments().contains(word));
            self.text[..start.into()].trim_start_matches('\u{feff}').trim_start().is_empty()
                && (!is_definition || is_header())
        };
        let start = comment.map(TextRange::start).filter(|&start| !starts_file(start));
        start.map_or(self.get_line_start(span), |start| self.skip_whitespace_backward(start))
    }

    /// Returns the lines after the token `newline` that hold the comments which close the blocks
    /// of `span`. The range is empty if there are none.
    pub(crate) fn find_closing_comments(&self, span: StatementSpan, newline: usize) -> TextRange {
        self.find_comments_before_dedents(newline, self.skip_dedents(span, newline))
    }

    /// As [`Layout::find_closing_comments`], with those of the enclosing block if `span` ends it.
    pub(crate) fn find_block_closing_comments(
        &self,
        span: StatementSpan,
        newline: usize,
    ) -> TextRange {
        let end = self.skip_dedents(span, newline);
        self.find_comments_before_dedents(
            newline,
            end + usize::from(self.tokens.kind(end) == Kind::DEDENT),
        )
    }

    fn find_comments_before_dedents(&self, newline: usize, end: usize) -> TextRange {
        let dedents = newline + 1..end.min(self.tokens.len());
        let trivia = dedents.flat_map(|dedent| self.tree.trivia_before(dedent));
        let start = self.tokens.range(newline).end();
        let last_comment = trivia.filter(|&(kind, _)| kind == Kind::COMMENT).last();
        TextRange::new(
            start,
            last_comment.map_or(start, |(_, range)| self.skip_line_end(range.end())),
        )
    }

    /// Returns the end of the last comment that trails or closes `span`, or else of its code.
    pub(crate) fn find_end_with_comments(&self, span: StatementSpan) -> TextSize {
        let Some(newline) = self.find_newline(span) else { return self.get_range(span).end() };
        let end = self.find_closing_comments(span, newline).end();
        TextSize::of(self.text[..end.into()].trim_ascii_end())
    }

    pub(crate) fn starts_line(&self, span: StatementSpan) -> bool {
        self.tokens.kind_before(span.first).is_layout()
    }

    /// Returns the index of the `NEWLINE` after `span`, if `span` ends its line.
    pub(crate) fn find_newline(&self, span: StatementSpan) -> Option<usize> {
        let index = span.last + 1 + usize::from(self.is_semicolon(span.last + 1));
        (self.tokens.kind(index) == Kind::NEWLINE).then_some(index)
    }

    /// Returns the index of the `NEWLINE` after `span`, if `span` shares no line with other code.
    pub(crate) fn find_own_newline(&self, span: StatementSpan) -> Option<usize> {
        self.find_newline(span).filter(|_| self.starts_line(span))
    }

    /// Returns the index of the token after `span` and its blocks, if it shares no line.
    pub(crate) fn find_next_line(&self, span: StatementSpan) -> Option<usize> {
        Some(self.skip_dedents(span, self.find_own_newline(span)?))
    }

    fn skip_dedents(&self, span: StatementSpan, newline: usize) -> usize {
        newline + 1 + self.count_open_blocks(span).unwrap_or(0)
    }

    /// Counts the blocks of `span` that are open at its end. `None` if it closes an outer block.
    fn count_open_blocks(&self, span: StatementSpan) -> Option<usize> {
        (span.first..span.last).try_fold(0_usize, |count, index| match self.tokens.kind(index) {
            Kind::INDENT => Some(count + 1),
            Kind::DEDENT => count.checked_sub(1),
            _ => Some(count),
        })
    }

    pub(crate) fn is_semicolon(&self, token_index: usize) -> bool {
        self.tree.tables().name(self.tokens.kind(token_index)) == Some(";")
    }
}

fn is_block(node: Node) -> bool {
    matches!(node.kind(), node::FILE_INPUT | node::SINGLE_INPUT | node::SUITE | Kind::FRAGMENT)
}

pub(crate) fn is_statement(node: Node) -> bool {
    match node.view() {
        // The kind of an error node, or of a dialect's node, does not say what it is.
        Some(Stmt::Error(_) | Stmt::Extension(_)) => node.parent().is_some_and(|parent| {
            is_block(parent) || parent.kind() == node::DECORATED && node.next_sibling().is_none()
        }),
        statement => statement.is_some(),
    }
}
