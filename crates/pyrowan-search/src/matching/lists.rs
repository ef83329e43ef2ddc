//! Matches a list of elements against a list of items.

use std::ops::Range;

use pyrowan_parser::ensure_sufficient_stack;
use pyrowan_syntax::node;

use super::matcher::{ChoicePoint, Continuation, Matcher};
use crate::pattern::{Element, FieldPattern, ListMode};

/// What is left to match of one list.
#[derive(Clone)]
pub(super) struct ListState<'a> {
    field: &'a FieldPattern,
    element_index: usize,
    /// A range of [`Matcher::items`].
    items: Range<usize>,
    /// Once the pattern's keyword arguments are matched, the source's other keyword arguments. The
    /// last `$$$` takes them.
    other_keywords: Option<Range<usize>>,
    /// Whether items may be left over, as the statements after a match are.
    is_prefix: bool,
}

impl<'a> ListState<'a> {
    pub(super) fn new(
        field: &'a FieldPattern,
        items: Range<usize>,
        is_prefix: bool,
    ) -> ListState<'a> {
        ListState { field, element_index: 0, items, other_keywords: None, is_prefix }
    }

    /// Returns the index and element of each element that is left.
    fn get_elements(&self) -> impl Iterator<Item = (usize, &'a Element)> + Clone + use<'a> {
        let (field, skips_keywords) = (self.field, self.other_keywords.is_some());
        let elements = field.elements.iter().enumerate().skip(self.element_index);
        elements.filter(move |&(index, _)| !(skips_keywords && field.is_keyword[index]))
    }

    fn advance(&self, element_index: usize, item_count: usize) -> ListState<'a> {
        ListState {
            element_index: element_index + 1,
            items: self.items.start + item_count..self.items.end,
            ..self.clone()
        }
    }
}

/// The continuation of a list, which gets the index of the first item that is left over.
pub(super) type ListContinuation<'c, 'a, 't> =
    &'c mut dyn FnMut(&mut Matcher<'a, 't>, usize) -> bool;

fn is_sequence(element: &Element) -> bool {
    matches!(element, Element::Sequence(_))
}

impl<'a, 't> Matcher<'a, 't> {
    pub(super) fn match_field(
        &mut self,
        field: &'a FieldPattern,
        items: Range<usize>,
        next: Continuation<'_, 'a, 't>,
    ) -> bool {
        let sequence_count = field.elements.iter().filter(|element| is_sequence(element)).count();
        let fixed_count = field.elements.len() - sequence_count;
        if items.len() < fixed_count.max(usize::from(field.requires_item))
            || sequence_count == 0 && items.len() > fixed_count
        {
            return false;
        }
        // The written order is tried first, so that `$$$A, k=$V, $$$B` splits at `k`.
        self.match_list(ListState::new(field, items.clone(), false), &mut |matcher, _| {
            next(matcher)
        }) || field.mode == ListMode::Arguments
            && field.elements.len() > 1
            && self.items[items.clone()].iter().any(|item| item.is_keyword_argument())
            && self.match_keywords(field, 0, items, next)
    }

    pub(super) fn match_list(
        &mut self,
        state: ListState<'a>,
        next: ListContinuation<'_, 'a, 't>,
    ) -> bool {
        let Some((element_index, element)) = state.get_elements().next() else {
            return (state.items.is_empty() || state.is_prefix) && next(self, state.items.start);
        };
        if let Element::Sequence(variable) = *element {
            return ensure_sufficient_stack(|| {
                self.match_sequence(state, element_index, variable, next)
            });
        }
        let Some(item) = self.items[state.items.clone()].first() else { return false };
        let is_excluded = matches!(element, Element::Any(_))
            && match state.field.mode {
                ListMode::Arguments => {
                    item.is_keyword_argument() || item.first.kind() == node::STARRED
                }
                ListMode::Parameters => item.first.kind() != node::PARAM,
                ListMode::Ordered => false,
            };
        !is_excluded
            && ensure_sufficient_stack(|| {
                self.match_element(element, state.items.start, &mut |matcher| {
                    matcher.match_list(state.advance(element_index, 1), next)
                })
            })
    }

    fn match_sequence(
        &mut self,
        state: ListState<'a>,
        element_index: usize,
        variable: usize,
        next: ListContinuation<'_, 'a, 't>,
    ) -> bool {
        let later_elements = state.get_elements().skip(1).map(|(_, element)| element);
        let fixed_count = later_elements.clone().filter(|element| !is_sequence(element)).count();
        let Some(max_length) = state.items.len().checked_sub(fixed_count) else { return false };
        let is_last_sequence = later_elements.count() == fixed_count;
        let start = state.items.start;
        let mut try_length = |matcher: &mut Self, length: usize, captured: Range<usize>| {
            matcher.bind(variable, captured, &mut |matcher| {
                matcher.match_list(state.advance(element_index, length), next)
            })
        };
        if is_last_sequence && (!state.is_prefix || fixed_count == 0) {
            let Some(other_keywords) = state.other_keywords.clone() else {
                return try_length(self, max_length, start..start + max_length);
            };
            let merged_start = self.items.len();
            self.items.extend_from_within(start..start + max_length);
            self.items.extend_from_within(other_keywords);
            self.items[merged_start..].sort_by_key(|item| item.first.token_indices().start);
            let is_match = try_length(self, max_length, merged_start..self.items.len());
            self.items.truncate(merged_start);
            return is_match;
        }

        // A failure from one item on is a failure from each later item on, so every end of the
        // sequence is tried once. That makes the time linear where it would be exponential.
        let choice_point = self.build_choice_point(&state, element_index, variable);
        let failed_count =
            choice_point.as_ref().and_then(|key| self.failed_choice_points.get(key)).copied();
        let remaining_count = state.items.len();
        let untried_count =
            failed_count.map_or(usize::MAX, |count| remaining_count.saturating_sub(count));
        let is_match = (0..=max_length)
            .take(untried_count)
            .any(|length| try_length(self, length, start..start + length));
        if !is_match && let Some(key) = choice_point {
            self.failed_choice_points.insert(key, remaining_count.max(failed_count.unwrap_or(0)));
        }
        is_match
    }

    fn build_choice_point(
        &self,
        state: &ListState,
        element_index: usize,
        variable: usize,
    ) -> Option<ChoicePoint> {
        let variables = &self.pattern.variables;
        let is_unconstrained =
            !variables[variable].is_repeated && !variables[variable].is_constrained();
        let repeated =
            self.bindings.iter().zip(variables).filter(|(_, variable)| variable.is_repeated);
        let get_binding_key = |binding: &Option<Range<usize>>| {
            let items = &self.items[binding.clone()?];
            Some((
                items.first().map_or(self.items[0].first.id(), |item| item.first.id()),
                items.len(),
            ))
        };
        Some(ChoicePoint {
            element: std::ptr::from_ref(&state.field.elements[element_index]).addr(),
            last_item: self.items[state.items.clone()].last()?.first.id(),
            remaining_count: (!is_unconstrained).then_some(state.items.len()),
            keyword_assignment: self.keyword_assignment.clone(),
            repeated_bindings: repeated.map(|(binding, _)| get_binding_key(binding)).collect(),
        })
    }

    /// Matches each keyword argument of `field` from `element_index` on in any position, and then
    /// the positional arguments in order.
    fn match_keywords(
        &mut self,
        field: &'a FieldPattern,
        element_index: usize,
        items: Range<usize>,
        next: Continuation<'_, 'a, 't>,
    ) -> bool {
        let is_unused_keyword = |matcher: &Self, index: usize| {
            matcher.items[index].is_keyword_argument()
                && !matcher.keyword_assignment.contains(&index)
        };
        if let Some(element_index) =
            (element_index..field.elements.len()).find(|&index| field.is_keyword[index])
        {
            return items.clone().any(|index| {
                if !is_unused_keyword(self, index) {
                    return false;
                }
                self.keyword_assignment.push(index);
                let is_match =
                    self.match_element(&field.elements[element_index], index, &mut |matcher| {
                        matcher.match_keywords(field, element_index + 1, items.clone(), next)
                    });
                self.keyword_assignment.pop();
                is_match
            });
        }

        let start = self.items.len();
        let positionals: Vec<_> = self.items[items.clone()]
            .iter()
            .filter(|item| !item.is_keyword_argument())
            .copied()
            .collect();
        let keywords: Vec<_> = items
            .filter(|&index| is_unused_keyword(self, index))
            .map(|index| self.items[index])
            .collect();
        if !keywords.is_empty() && !field.elements.iter().any(is_sequence) {
            return false;
        }
        self.items.extend(positionals.iter().chain(&keywords));
        let keywords_start = start + positionals.len();
        let state = ListState {
            other_keywords: Some(keywords_start..self.items.len()),
            ..ListState::new(field, start..keywords_start, false)
        };
        // The marker distinguishes these choice points from those of the written order.
        self.keyword_assignment.push(usize::MAX);
        let is_match = self.match_list(state, &mut |matcher, _| next(matcher));
        self.keyword_assignment.pop();
        self.items.truncate(start);
        is_match
    }
}
