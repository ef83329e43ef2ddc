//! Docstrings, as `ast.get_docstring` finds and cleans them, and their removal.

use std::borrow::Cow;

use bumpalo::{Bump, collections::String as ArenaString};
use pyrowan::{
    Kind, Node, TextRange, TextSize, View,
    ast::ConstantValue,
    node, token, view,
    view_ext::{find_indentation, ungroup},
};

use super::{
    indentation::{TAB_SIZE, find_logical_line_start},
    standalone_code::Edit,
    text::SourceText,
};
use crate::record::move_to_arena;

#[derive(Clone, Copy)]
pub(crate) struct Docstring<'a> {
    pub(crate) statement: Node<'a>,
    literal: Node<'a>,
    /// Whether it is the only statement of a `suite`, which cannot be empty.
    is_whole_suite: bool,
}

impl<'a> Docstring<'a> {
    /// Returns the docstring of `block`, which is a `suite` or a `file_input`.
    pub(crate) fn find(text: &SourceText<'a>, block: Node<'a>) -> Option<Docstring<'a>> {
        let mut statements = iter_statements(block);
        let docstring = Docstring::from_statement(text, statements.next()?)?;
        let is_whole_suite = block.kind() != node::FILE_INPUT && statements.next().is_none();
        Some(Docstring { is_whole_suite, ..docstring })
    }

    /// Returns `statement` as a docstring if it is a string literal alone.
    pub(crate) fn from_statement(
        text: &SourceText<'a>,
        statement: Node<'a>,
    ) -> Option<Docstring<'a>> {
        let literal = ungroup(view::ExprStmt::cast(statement)?.value()?);
        // Python 2 has one type for text and bytes.
        let is_text = |string: Node| {
            let is_bytes = matches!(
                string.text().as_bytes(),
                [b'b' | b'B', ..] | [b'r' | b'R', b'b' | b'B', ..]
            );
            string.kind() == node::STRING && (!is_bytes || text.parsed.is_python2())
        };
        let is_docstring = match literal.kind() {
            node::CONCATENATION => literal.children().all(is_text),
            _ => is_text(literal),
        };
        is_docstring.then_some(Docstring { statement, literal, is_whole_suite: false })
    }

    /// Returns the cleaned value, or `None` if the literal has an invalid escape sequence.
    pub(crate) fn get_value<'r>(&self, text: &SourceText<'a>, arena: &'r Bump) -> Option<&'r str>
    where
        'a: 'r,
    {
        let value = match text.evaluate_literal(self.literal)? {
            ConstantValue::Bytes(bytes) => String::from_utf8_lossy(bytes),
            value => value.to_str_lossy()?,
        };
        Some(clean_docstring(value, arena))
    }

    /// Returns the edits, in order, that remove it with the blank lines beside it and keep the code
    /// valid. The comments beside it are removed too, unless `keeps_comments`.
    pub(crate) fn get_removal_edits(
        &self,
        text: &SourceText<'a>,
        keeps_comments: bool,
    ) -> impl Iterator<Item = Edit> + use<> {
        let (source, tokens) = (text.parsed.text(), text.tree().tokens());
        let (range, token_indices) = (self.statement.range(), self.statement.token_indices());
        let is_kept = |&(kind, _): &(Kind, TextRange)| {
            kind == Kind::FOREIGN_LINE || kind == Kind::COMMENT && keeps_comments
        };
        let line_start = find_logical_line_start(source, range.start())
            .filter(|_| tokens.kind_before(token_indices.start).is_layout());
        // The first of the blank lines directly above. Their trivia precedes the `INDENT`.
        let blank_start = line_start.filter(|_| token_indices.start > 0).and_then(|line_start| {
            let trivia = text.iter_trivia_from(token_indices.start - 1);
            let header_end = tokens.range(token_indices.start.checked_sub(2)?).end();
            let kept_end =
                trivia.filter(is_kept).last().map(|(_, range)| text.skip_line_break(range.end()));
            Some(kept_end.unwrap_or(header_end).min(line_start))
        });
        let delete_blank_lines =
            blank_start.zip(line_start).map(|(start, end)| Edit::delete(start, end));

        let next_index =
            token_indices.end + usize::from(tokens.kind(token_indices.end) == token::SEMICOLON);
        let trailing_comment = text.tree().trivia_before(next_index).find(is_kept);
        let next_start =
            trailing_comment.map_or(tokens.range(next_index), |(_, range)| range).start();
        let ends_line = trailing_comment.is_none() && tokens.kind(next_index) == Kind::NEWLINE;
        let edit = match line_start {
            _ if self.is_whole_suite => Edit { range, replacement: "pass" },
            Some(line_start) if ends_line => {
                Edit::delete(line_start, find_next_line(text, next_index + 1, is_kept))
            }
            _ => Edit::delete(range.start(), next_start),
        };
        delete_blank_lines.filter(|edit| !edit.range.is_empty()).into_iter().chain([edit])
    }
}

/// Returns the statements of `block`, which is a `suite` or a `file_input`.
pub(crate) fn iter_statements(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    // The child before an `INDENT` ends the header, and is an error node if the colon is missing.
    let is_indented = block.children().nth(1).is_some_and(|child| child.kind() == Kind::INDENT);
    block.children().skip(usize::from(is_indented)).filter(|child| !child.is_token())
}

/// Returns the start of the first line, from the trivia before `token_index` on, that has code or
/// trivia for which `is_kept` holds.
fn find_next_line(
    text: &SourceText,
    token_index: usize,
    is_kept: impl Fn(&(Kind, TextRange)) -> bool,
) -> TextSize {
    let (source, tokens) = (text.parsed.text(), text.tree().tokens());
    if let Some((_, range)) = text.iter_trivia_from(token_index).find(is_kept) {
        return find_indentation(source, range.start()).unwrap_or(range).start();
    }
    match (token_index..tokens.len()).find(|&index| !tokens.kind(index).is_layout()) {
        Some(index) => {
            let start = tokens.range(index).start();
            find_logical_line_start(source, start).unwrap_or(start)
        }
        None => TextSize::of(source),
    }
}

/// Returns the first paragraph of a cleaned `docstring`.
pub(crate) fn get_summary(docstring: &str) -> &str {
    let docstring = docstring.trim_start();
    let lines = docstring.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    docstring[..lines.map(str::len).sum()].trim_end()
}

/// Cleans `value` as `inspect.cleandoc` does, which from 3.13 on takes only spaces for indentation.
pub(crate) fn clean_docstring<'r>(value: Cow<'r, str>, arena: &'r Bump) -> &'r str {
    let value = move_to_arena(expand_tabs(value), arena).trim_start_matches(' ');
    let Some((first_line, rest)) = value.split_once('\n') else { return value };
    let count_spaces = |line: &str| line.bytes().position(|byte| byte != b' ');
    let indent_width = split_lines(rest).filter_map(count_spaces).min().unwrap_or(0);
    let mut cleaned = ArenaString::with_capacity_in(value.len(), arena);
    cleaned.push_str(first_line);
    for line in split_lines(rest) {
        cleaned.push('\n');
        cleaned.push_str(&line[indent_width.min(line.len())..]);
    }
    cleaned.into_bump_str().trim_matches('\n')
}

/// Python's `str.expandtabs`.
fn expand_tabs(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\t') {
        return text;
    }
    let mut expanded = String::with_capacity(text.len());
    let mut column = 0;
    for character in text.chars() {
        let (replacement, width) =
            if character == '\t' { (' ', TAB_SIZE - column % TAB_SIZE) } else { (character, 1) };
        expanded.extend(std::iter::repeat_n(replacement, width));
        column = if matches!(character, '\n' | '\r') { 0 } else { column + width };
    }
    expanded.into()
}

/// `text.split('\n')`, with a vectorized search.
fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}
