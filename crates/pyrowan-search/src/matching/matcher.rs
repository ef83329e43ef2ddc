//! Matches elements by backtracking.
//!
//! Each method takes the rest of the match as a continuation, and returns its result. A binding
//! lasts only for the call of the continuation, so the last continuation copies the captures.

use std::{collections::HashMap, ops::Range};

use pyrowan_parser::{Kind, NodeId};
use pyrowan_syntax::node;

use super::{dotted_names::DottedNameMatcher, equality::are_captures_equal, result::join_texts};
use crate::{
    names::FileNames,
    normal_form::Item,
    pattern::{Element, FieldPattern, Pattern},
};

pub(super) type Continuation<'c, 'a, 't> = &'c mut dyn FnMut(&mut Matcher<'a, 't>) -> bool;

/// A `$$$` with a choice of lengths, in one list and under one set of bindings.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ChoicePoint {
    /// The address of the element.
    pub(super) element: usize,
    pub(super) last_item: NodeId,
    /// The number of items left, if the variable's own binding can fail the match.
    pub(super) remaining_count: Option<usize>,
    pub(super) keyword_assignment: Vec<usize>,
    pub(super) repeated_bindings: Vec<Option<(NodeId, usize)>>,
}

pub(super) struct Matcher<'a, 't> {
    pub(super) pattern: &'a Pattern,
    pub(super) dotted_names: Vec<DottedNameMatcher<'a, 't>>,
    /// A stack of the lists that are being matched.
    pub(super) items: Vec<Item<'t>>,
    /// For each variable, a range of `items`.
    pub(super) bindings: Vec<Option<Range<usize>>>,
    /// The indices in `items` of the keyword arguments that were matched out of order.
    pub(super) keyword_assignment: Vec<usize>,
    /// For each choice point, the most items left with which it has failed.
    pub(super) failed_choice_points: HashMap<ChoicePoint, usize>,
}

impl<'a, 't> Matcher<'a, 't> {
    pub(super) fn new(pattern: &'a Pattern, file: &'a FileNames<'t>) -> Matcher<'a, 't> {
        Matcher {
            pattern,
            dotted_names: pattern
                .dotted_names
                .iter()
                .map(|name| DottedNameMatcher::new(name, file))
                .collect(),
            items: Vec::new(),
            bindings: vec![None; pattern.variables.len()],
            keyword_assignment: Vec::new(),
            failed_choice_points: HashMap::new(),
        }
    }

    /// Matches `element` against the item at `index` in `items`.
    pub(super) fn match_element(
        &mut self,
        element: &'a Element,
        index: usize,
        next: Continuation<'_, 'a, 't>,
    ) -> bool {
        let item = self.items[index].ungroup();
        match element {
            Element::Any(variable) | Element::Sequence(variable) => {
                self.bind(*variable, index..index + 1, next)
            }
            Element::Recorded(variable, inner) => {
                self.bind(*variable, index..index + 1, &mut |matcher| {
                    matcher.match_element(inner, index, next)
                })
            }
            Element::Identifier(name) => {
                item.get_identifier().is_some_and(|text| text == *name) && next(self)
            }
            Element::DottedName(name) => {
                item.is_one_node() && self.dotted_names[*name].matches(item.first) && next(self)
            }
            Element::Literal(kind, value) => {
                item.get_kind() == *kind
                    && item.get_literal(*kind).as_ref() == Some(value)
                    && next(self)
            }
            Element::Node { kind, fields } => {
                let item_kind = item.get_kind();
                (item_kind == *kind
                    || item_kind == node::DICT && is_wildcard_set_or_dict(*kind, fields))
                    && self.match_fields(fields, item, item_kind, next)
            }
        }
    }

    fn match_fields(
        &mut self,
        fields: &'a [FieldPattern],
        item: Item<'t>,
        kind: Kind,
        next: Continuation<'_, 'a, 't>,
    ) -> bool {
        let Some((field, other_fields)) = fields.split_first() else { return next(self) };
        let start = self.items.len();
        item.collect_field(item.get_fields(kind)[field.field_index], &mut self.items);
        let mut is_match = false;
        self.match_field(field, start..self.items.len(), &mut |matcher| {
            is_match = matcher.match_fields(other_fields, item, kind, next);
            // Without a repeated variable, another way to match this field would fail alike.
            is_match || !field.has_repeated_variable
        });
        self.items.truncate(start);
        is_match
    }

    /// Binds `variable` to `range` of `items`, or compares that with its earlier binding.
    pub(super) fn bind(
        &mut self,
        variable: usize,
        range: Range<usize>,
        next: Continuation<'_, 'a, 't>,
    ) -> bool {
        let (items, constraints) = (&self.items[range.clone()], &self.pattern.variables[variable]);
        if let Some(earlier) = self.bindings[variable].clone() {
            return are_captures_equal(&self.items[earlier], items) && next(self);
        }
        let has_kind = |item: &Item| {
            let item = item.ungroup();
            constraints.kinds.as_ref().is_none_or(|kinds| {
                kinds.contains(item.get_kind()) || kinds.contains(item.first.kind())
            })
        };
        if constraints.is_constrained()
            && !(items.iter().all(has_kind)
                && constraints
                    .predicates
                    .iter()
                    .all(|predicate| predicate(&join_texts(items, constraints.is_sequence))))
        {
            return false;
        }
        self.bindings[variable] = Some(range);
        let is_match = next(self);
        self.bindings[variable] = None;
        is_match
    }
}

/// Whether the pattern is `{$$$X}`, which parses as a set and also matches a dictionary.
pub(super) fn is_wildcard_set_or_dict(kind: Kind, fields: &[FieldPattern]) -> bool {
    kind == node::SET
        && fields
            .iter()
            .flat_map(|field| &field.elements)
            .all(|element| matches!(element, Element::Sequence(_)))
}
