//! The functions and classes of a file: their ranges, nesting and qualified names.

use std::{cell::OnceCell, iter};

use bumpalo::Bump;
use pyrowan::{
    Kind, Node, TextRange, TextSize, node,
    semantic::{Scope, Scopes},
};

use super::{
    docstring::Docstring,
    text::{MAX_REPEATED_CHARS, SourceText, truncate_start},
    unknown_headers::{UnknownBlockCursor, UnknownHeader},
};
use crate::record::move_to_arena;

/// Replaces a name that a syntax error removed, as in [`Scope::name`].
const UNNAMED: &str = "<unnamed>";

/// The definitions in source order, so that each comes after those that contain it.
pub(crate) struct Outline<'a> {
    text: &'a SourceText<'a>,
    definitions: Vec<Definition<'a>>,
}

/// A function or a class.
pub(crate) struct Definition<'a> {
    /// The index in [`Outline::definitions`].
    pub(crate) id: u32,
    pub(crate) parent_id: Option<u32>,
    pub(crate) scope: Scope<'a>,
    /// From the first decorator to the last token.
    pub(crate) range: TextRange,
    /// The `suite`, or the error node in its position.
    pub(crate) body: Node<'a>,
    depth: u32,
    /// The name, or `<unnamed>` if a syntax error removed it.
    pub(crate) name: &'a str,
    /// Whether the qualified name starts with the parent's. It does not after `global name`.
    has_qualname_prefix: bool,
    /// The header that is not Python between it and its parent, if there is one.
    pub(crate) unknown_header: Option<UnknownHeader>,
    pub(crate) is_class: bool,
    /// Cached, since each member of a class asks for it.
    pub(crate) is_public: OnceCell<bool>,
    end_with_comments: OnceCell<TextSize>,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(
        text: &'a SourceText<'a>,
        scopes: Scopes<'a>,
        arena: &'a Bump,
    ) -> Outline<'a> {
        let mut outline = Outline { text, definitions: Vec::new() };
        // Each row repeats the code of the definitions within it, so without a limit on the depth
        // the output would be quadratic.
        let mut skipped_range_end = TextSize::new(0);
        let mut unknown_blocks = UnknownBlockCursor::new(text);
        for scope in scopes.iter().filter(|scope| scope.is_definition()) {
            let node = scope.node();
            let body = node.children().last().unwrap_or(node);
            if node.range().start() < skipped_range_end {
                continue;
            }
            let range = scope.decorated().unwrap_or(node).code_range();
            let parent =
                outline.find_innermost(range.start(), |parent| parent.range.contains_range(range));
            let depth = parent.map_or(0, |parent| parent.depth + 1);
            let is_indented = || body.children().any(|child| child.kind() == Kind::INDENT);
            if depth as usize >= pyrowan_tokenizer::MAX_INDENTS && is_indented() {
                skipped_range_end = range.end();
                continue;
            }
            let unknown_header = (unknown_blocks.advance_to(range.start()))
                .filter(|(block, _)| {
                    parent.is_none_or(|parent| parent.range.start() < block.start())
                })
                .map(|(_, header)| header);
            outline.definitions.push(Definition {
                id: outline.definitions.len() as u32,
                parent_id: parent.map(|parent| parent.id),
                scope,
                range,
                body,
                depth,
                name: move_to_arena(scope.name(), arena),
                has_qualname_prefix: scope.qualname_parent().is_some(),
                unknown_header,
                is_class: node.kind() == node::CLASSDEF,
                is_public: OnceCell::new(),
                end_with_comments: OnceCell::new(),
            });
        }
        outline
    }

    pub(crate) fn definitions(&self) -> &[Definition<'a>] {
        &self.definitions
    }

    /// Returns the definitions that start in `range`.
    pub(crate) fn get_definitions_in(&self, range: TextRange) -> &[Definition<'a>] {
        let count_starts_before = |offset| {
            self.definitions.partition_point(|definition| definition.range.start() < offset)
        };
        &self.definitions[count_starts_before(range.start())..count_starts_before(range.end())]
    }

    pub(crate) fn get_parent(&self, definition: &Definition<'a>) -> Option<&Definition<'a>> {
        Some(&self.definitions[definition.parent_id? as usize])
    }

    /// Returns `definition`, its parent, and so on.
    pub(crate) fn iter_ancestors<'o>(
        &'o self,
        definition: Option<&'o Definition<'a>>,
    ) -> impl Iterator<Item = &'o Definition<'a>> + Clone {
        iter::successors(definition, |definition| self.get_parent(definition))
    }

    /// Returns the definition whose body evaluates the code at `offset`. Decorators, defaults,
    /// annotations and bases are evaluated outside their definition.
    pub(crate) fn find_executing_definition(&self, offset: TextSize) -> Option<&Definition<'a>> {
        self.find_innermost(offset, |definition| {
            (definition.body.range().start()..definition.range.end()).contains(&offset)
        })
    }

    /// Returns the innermost definition that contains `range`, in its code or its closing comments.
    pub(crate) fn find_enclosing(&self, range: TextRange) -> Option<&Definition<'a>> {
        self.find_innermost(range.start(), |definition| {
            range.end() <= definition.range.end()
                || range.end() <= self.get_end_with_comments(definition)
        })
    }

    /// Returns the first match of `predicate` among the last definition that starts at or before
    /// `offset` and its ancestors.
    fn find_innermost(
        &self,
        offset: TextSize,
        predicate: impl Fn(&Definition<'a>) -> bool,
    ) -> Option<&Definition<'a>> {
        let count =
            self.definitions.partition_point(|definition| definition.range.start() <= offset);
        self.iter_ancestors(self.definitions[..count].last())
            .find(|definition| predicate(definition))
    }

    /// Returns the end of `definition`, after the comment on its last line and the comments below
    /// that are indented further than its header.
    pub(crate) fn get_end_with_comments(&self, definition: &Definition<'a>) -> TextSize {
        *definition.end_with_comments.get_or_init(|| {
            let (text, tokens) = (self.text, self.text.tree().tokens());
            let is_code = |&index: &usize| !tokens.kind(index).is_layout();
            let last_index = definition.scope.node().token_indices().rfind(is_code);
            let header_width = text.measure_indentation(definition.range.start());
            let is_in_body = |comment: TextRange| {
                text.measure_indentation(comment.start())
                    .is_none_or(|width| Some(width) > header_width)
            };
            text.iter_trivia_from(last_index.map_or(0, |index| index + 1))
                .filter(|&trivia| text.is_comment(trivia))
                .take_while(|&(_, comment)| is_in_body(comment))
                .last()
                .map_or(definition.range.end(), |(_, comment)| comment.end())
        })
    }

    /// Returns the `__qualname__` of `definition`, truncated to [`MAX_REPEATED_CHARS`].
    pub(crate) fn get_qualname<'r>(&self, definition: &Definition<'a>, arena: &'r Bump) -> &'r str
    where
        'a: 'r,
    {
        if !definition.has_qualname_prefix && definition.unknown_header.is_none() {
            return truncate_start(definition.name, arena);
        }
        let mut qualname = bumpalo::collections::String::with_capacity_in(64, arena);
        self.write_qualname(definition, 0, &mut qualname);
        truncate_start(qualname.into_bump_str(), arena)
    }

    /// Appends the qualified name of `definition`, which `suffix_length` bytes will follow. Text that
    /// truncation is certain to remove is left out.
    fn write_qualname(
        &self,
        definition: &Definition<'a>,
        suffix_length: usize,
        output: &mut bumpalo::collections::String,
    ) {
        const MAX_LENGTH: usize = (MAX_REPEATED_CHARS + 2) * char::MAX_LEN_UTF8;
        let name = definition.name;
        let name = &name[name.floor_char_boundary(name.len().saturating_sub(MAX_LENGTH))..];
        if definition.has_qualname_prefix
            && suffix_length + name.len() < MAX_LENGTH
            && let Some(parent) = self.get_parent(definition)
        {
            self.write_qualname(parent, suffix_length + name.len(), output);
            output.push_str(parent.scope.qualname_separator());
        }
        if definition.unknown_header.is_some() {
            output.extend([UNNAMED, "."]);
        }
        output.push_str(name);
    }
}

impl<'a> Definition<'a> {
    pub(crate) fn has_name(&self) -> bool {
        self.name != UNNAMED
    }

    /// The `decorated` node, or else the `funcdef` or `classdef`.
    pub(crate) fn statement(&self) -> Node<'a> {
        self.scope.decorated().unwrap_or_else(|| self.scope.node())
    }

    pub(crate) fn find_docstring(&self, text: &SourceText<'a>) -> Option<Docstring<'a>> {
        Docstring::find(text, self.body)
    }

    /// Returns the header, from `async`, `def` or `class` up to the colon.
    pub(crate) fn get_signature(&self, text: &SourceText<'a>) -> &'a str {
        let (token_indices, body) = (self.scope.node().token_indices(), self.body);
        let (tokens, first_index) = (text.tree().tokens(), token_indices.start);
        let end_index = match body.kind() {
            node::SUITE => body.token_indices().start,
            _ => tokens.logical_line_range(first_index).end.min(token_indices.end),
        };
        let is_last =
            |&index: &usize| tokens.kind(index) != Kind::COLON && !tokens.range(index).is_empty();
        let last_index = (first_index..end_index).rfind(is_last).unwrap_or(first_index);
        &text.original[tokens.range(first_index).cover(tokens.range(last_index))]
    }
}
