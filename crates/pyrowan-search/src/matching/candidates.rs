//! Walks a file for the nodes that can match, and skips the subtrees that cannot.

use std::cmp::Reverse;

use pyrowan_parser::{EditTarget, Kind, KindSet, Node, TextSize, Tree, Viewable};
use pyrowan_syntax::{TABLES, node, view};

use super::{
    lists::ListState,
    matcher::{Matcher, is_wildcard_set_or_dict},
    result::Match,
};
use crate::{
    names::FileNames,
    normal_form::{Field, Item},
    pattern::{Body, Element, FieldPattern, Pattern},
    source::SearchableSource,
};

/// Returns the matches of `pattern` in `source`, by position, each before the matches inside it.
pub fn search<'t>(source: &'t dyn SearchableSource, pattern: &'t Pattern) -> Vec<Match<'t>> {
    search_file(&FileNames::new(source), pattern)
}

pub(crate) fn search_file<'t>(file: &FileNames<'t>, pattern: &'t Pattern) -> Vec<Match<'t>> {
    let (tree, mut matches) = (file.tree, Vec::new());
    if !file.source.has_python_kinds() {
        return matches;
    }
    let mut matcher = Matcher::new(pattern, file);
    let kinds = find_candidate_kinds(pattern);
    let anchors = find_anchors(&matcher, tree);
    let mut anchors = anchors.as_deref();
    let mut next_node = Some(tree.root());
    while let Some(node) = next_node {
        let tokens = node.token_indices();
        let is_skipped = anchors.as_mut().is_some_and(|anchors| {
            let start = node.range().start();
            *anchors = &anchors[anchors.iter().take_while(|&&anchor| anchor < start).count()..];
            // An `elif` matches together with the clauses after it.
            anchors.first().is_none_or(|&anchor| {
                anchor >= node.range().end() && node.kind() != node::ELIF_CLAUSE
            })
        });
        if !is_skipped && kinds.contains(node.kind()) {
            match &pattern.body {
                Body::Node(Element::DottedName(name))
                    if matches!(node.kind(), node::VALUE_PATTERN | node::CLASS_PATTERN) =>
                {
                    matches.extend(match_case_pattern(&mut matcher, pattern, *name, node))
                }
                Body::Node(element) => {
                    matches.extend(match_node(&mut matcher, pattern, element, node))
                }
                Body::Statements(statements) => {
                    match_block(&mut matcher, pattern, statements, node, &mut matches)
                }
            }
        }
        let first_child = node
            .children()
            .next()
            .filter(|child| !is_skipped && (tokens.len() > 1 || !child.is_token()));
        next_node = first_child.or_else(|| tree.elements_at(tokens.end).next());
    }
    if matches!(pattern.body, Body::Statements(_)) {
        matches.sort_by_key(|pattern_match| pattern_match.range().start());
    }
    for (container, is_required) in &pattern.containers {
        if !matches.is_empty() {
            filter_by_container(&mut matches, &search_file(file, container), *is_required);
        }
    }
    matches
}

/// Returns the kinds of the nodes at which a match can start.
fn find_candidate_kinds(pattern: &Pattern) -> KindSet {
    let mut element = match &pattern.body {
        Body::Statements(_) => return KindSet::new(&[node::FILE_INPUT, node::SUITE]),
        Body::Node(element) => element,
    };
    if let Element::Recorded(_, inner) = element {
        element = inner;
    }
    let kinds = match element {
        Element::Node { kind, fields } if is_wildcard_set_or_dict(*kind, fields) => {
            KindSet::new(&[node::SET, node::DICT])
        }
        Element::Node { kind, .. } | Element::Literal(kind, _) => KindSet::new(&[*kind]),
        Element::Identifier(_) => KindSet::new(&[node::CONSTANT, node::NAME]),
        Element::DottedName(_) => {
            KindSet::new(&[node::NAME, node::ATTRIBUTE, node::VALUE_PATTERN, node::CLASS_PATTERN])
        }
        Element::Any(variable) if let Some(kinds) = &pattern.variables[*variable].kinds => {
            kinds.iter().filter(|kind| !kind.is_token()).collect()
        }
        _ => (0..TABLES.nodes.len() as u16).map(|index| Kind(Kind::ERROR.0 + index)).collect(),
    };
    let other_spellings = [
        (node::TUPLE, node::TESTLIST),
        (node::IF_STMT, node::ELIF_CLAUSE),
        (node::ELLIPSIS, node::SPACED_ELLIPSIS),
        (node::STRING, node::CONCATENATION),
        (node::FSTRING, node::CONCATENATION),
        (node::TSTRING, node::CONCATENATION),
    ];
    let other_kinds = other_spellings.into_iter().filter(|&(kind, _)| kinds.contains(kind));
    kinds.union(&other_kinds.map(|(_, other)| other).collect())
}

/// Returns sorted offsets of which every match contains one, or `None` if there are no such offsets.
fn find_anchors(matcher: &Matcher, tree: &Tree) -> Option<Vec<TextSize>> {
    let pattern = matcher.pattern;
    // Decorators lie outside the node of their definition.
    if pattern
        .get_root_definition()
        .is_some_and(|definition| definition.decorator_variables.len() > 1)
    {
        return None;
    }
    find_name_anchors(matcher, tree).or_else(|| {
        let indices = tree.tokens().indices_of(pattern.required_token?);
        Some(indices.map(|index| tree.tokens().range(index).start()).collect())
    })
}

fn find_name_anchors(matcher: &Matcher, tree: &Tree) -> Option<Vec<TextSize>> {
    let (pattern, text) = (matcher.pattern, tree.text());
    let identifiers = pattern.identifiers.iter().map(|identifier| (identifier, None));
    let last_segments = pattern
        .dotted_names
        .iter()
        .enumerate()
        .filter_map(|(index, name)| Some((name.segments.last()?, Some(index))));
    let (word, dotted_name) =
        identifiers.chain(last_segments).max_by_key(|(word, _)| word.len())?;
    // A name can also be spelled with characters that normalize to ASCII.
    if !text.is_ascii() && has_non_ascii_name(tree) {
        return None;
    }
    let aliases =
        dotted_name.map_or(&[][..], |index| matcher.dotted_names[index].get_alias_roots());
    let is_other_name = |alias: &&String| {
        dotted_name.is_some_and(|index| !pattern.dotted_names[index].segments.contains(alias))
    };
    let words = [word].into_iter().chain(aliases.iter().filter(is_other_name));
    let offsets = words.flat_map(|word| memchr::memmem::find_iter(text.as_bytes(), word.as_str()));
    let mut anchors: Vec<_> = offsets.map(|offset| TextSize::new(offset as u32)).collect();
    anchors.sort();
    Some(anchors)
}

fn has_non_ascii_name(tree: &Tree) -> bool {
    const CHUNK_LENGTH: usize = 256;
    let (tokens, text) = (tree.tokens(), tree.text());
    let chunks =
        text.as_bytes().chunks(CHUNK_LENGTH).enumerate().filter(|(_, chunk)| !chunk.is_ascii());
    chunks.map(|(index, _)| TextSize::new((index * CHUNK_LENGTH) as u32)).any(|start| {
        let end = start + TextSize::new(CHUNK_LENGTH as u32);
        let first = tokens.find_index(start);
        let mut indices =
            (first..tokens.len()).take_while(|&index| tokens.range(index).start() < end);
        indices
            .any(|index| tokens.kind(index) == Kind::NAME && !text[tokens.range(index)].is_ascii())
    })
}

fn match_node<'a, 't>(
    matcher: &mut Matcher<'a, 't>,
    pattern: &'t Pattern,
    element: &'a Element,
    node: Node<'t>,
) -> Option<Match<'t>> {
    let is_any_expression =
        matches!(element, Element::Any(variable) if pattern.variables[*variable].kinds.is_none());
    let mut item = Item::from(node);
    match node.kind() {
        // The code inside the parentheses matches, and the whole of a concatenation.
        node::GROUP | node::GROUP_PATTERN => return None,
        node::STRING | node::FSTRING | node::TSTRING if is_concatenated(node) => return None,
        _ if is_any_expression && matches!(node.view(), None | Some(view::Expr::Error(_))) => {
            return None;
        }
        node::ELIF_CLAUSE => item.last = find_last_clause(node),
        node::FUNCDEF | node::CLASSDEF
            if !pattern.definitions.is_empty()
                && node.tree().tokens().kind_before(node.token_indices().start)
                    == Kind::NEWLINE =>
        {
            item = node
                .parent()
                .filter(|parent| parent.kind() == node::DECORATED)
                .map_or(item, Item::from);
        }
        _ => {}
    }
    let omits_decorators = pattern
        .get_root_definition()
        .is_some_and(|definition| definition.decorator_variables.len() == 1);
    let mut pattern_match = None;
    matcher.reset(item);
    matcher.match_element(element, 0, &mut |matcher| {
        pattern_match =
            Some(matcher.build_match(pattern, if omits_decorators { node.into() } else { item }));
        true
    });
    pattern_match
}

/// Matches the dotted name at `name_index` against the start of the one in `case a.b.c:`.
fn match_case_pattern<'t>(
    matcher: &mut Matcher<'_, 't>,
    pattern: &'t Pattern,
    name_index: usize,
    case_pattern: Node<'t>,
) -> Option<Match<'t>> {
    let names: Vec<_> = case_pattern.fields("names").collect();
    let count = (1..=names.len())
        .find(|&count| matcher.dotted_names[name_index].matches_tokens(&names[..count]))?;
    Some(matcher.build_match(pattern, Item { first: names[0], last: names[count - 1] }))
}

fn is_concatenated(string: Node) -> bool {
    let (tokens, indices) = (string.tree().tokens(), string.token_indices());
    matches!(
        tokens.kind_before(indices.start),
        Kind::STRING | Kind::FSTRING_END | Kind::TSTRING_END
    ) || matches!(
        tokens.kind(indices.end),
        Kind::STRING | Kind::FSTRING_START | Kind::TSTRING_START
    )
}

fn find_last_clause(clause: Node<'_>) -> Node<'_> {
    let Some(statement) = clause.parent() else { return clause };
    let last_token = clause.tree().elements_at(statement.token_indices().end - 1).last();
    last_token
        .and_then(|token| token.ancestors().find(|node| node.parent() == Some(statement)))
        .unwrap_or(clause)
}

/// Appends the matches of `statements` among those of `block`. They do not overlap.
fn match_block<'a, 't>(
    matcher: &mut Matcher<'a, 't>,
    pattern: &'t Pattern,
    statements: &'a FieldPattern,
    block: Node<'t>,
    matches: &mut Vec<Match<'t>>,
) {
    matcher.reset(block.into());
    Item::from(block).collect_field(Field::ChildNodes, &mut matcher.items);
    let (mut start, end) = (1, matcher.items.len());
    while start < end {
        let mut next_start = start + 1;
        matcher.match_list(
            ListState::new(statements, start..end, true),
            &mut |matcher, rest_start| {
                let item = Item {
                    first: matcher.items[start].first,
                    last: matcher.items[rest_start - 1].last,
                };
                matches.push(matcher.build_match(pattern, item));
                next_start = rest_start;
                true
            },
        );
        start = next_start;
    }
}

/// Keeps the `matches` that are inside one of `containers` if `is_required`, and else the others.
fn filter_by_container(matches: &mut Vec<Match>, containers: &[Match], is_required: bool) {
    let get_key = |pattern_match: &Match| {
        (
            pattern_match.range().start(),
            Reverse(pattern_match.range().end()),
            Reverse(pattern_match.nesting_depth()),
        )
    };
    let (mut containers, mut max_end) = (containers.iter().peekable(), None);
    matches.retain(|pattern_match| {
        while let Some(outer) = containers.next_if(|outer| get_key(outer) < get_key(pattern_match))
        {
            max_end = max_end.max(Some(outer.range().end()));
        }
        (max_end >= Some(pattern_match.range().end())) == is_required
    });
}

impl<'t> Matcher<'_, 't> {
    fn reset(&mut self, root: Item<'t>) {
        self.items.clear();
        self.items.push(root);
        if !self.failed_choice_points.is_empty() {
            self.failed_choice_points = Default::default();
        }
    }

    fn build_match(&self, pattern: &'t Pattern, item: Item<'t>) -> Match<'t> {
        let mut captured_items = Vec::new();
        let copy_binding = |binding: &Option<std::ops::Range<usize>>| {
            let start = captured_items.len();
            captured_items.extend_from_slice(&self.items[binding.clone().unwrap_or_default()]);
            start..captured_items.len()
        };
        let bindings = self.bindings.iter().map(copy_binding).collect();
        Match { pattern, item, captured_items, bindings }
    }
}
