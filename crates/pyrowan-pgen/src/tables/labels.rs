//! Compiles each label to a [`ChildSelector`].
//!
//! The selectors are tried simplest first. Each is checked against every list of children that the
//! node can have, by running it over the node's child automaton.

use std::collections::HashSet;

use pyrowan_parser::{ChildSelector, Kind, KindSet, tables::Name};

use crate::{
    automata::Automata,
    budget::Budget,
    child_automaton::{ChildAutomaton, ChildPosition, build_child_automata},
    error::{GrammarDiagnosticKind, GrammarResult, ok_if_no_errors},
    notation::SpannedName,
};

/// The highest count in [`ChildSelector::after_separator`] that is tried.
const MAX_SEPARATOR_COUNT: u8 = 2;
/// The highest [`ChildSelector::skip_count`] that is tried.
const MAX_SKIP_COUNT: u8 = 3;

/// Which children outside the grammar a selector still handles correctly, from most to fewest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ToleratedChildren {
    /// A dialect's nodes, and the placeholders that recovery inserts for missing children.
    ExtensionsAndPlaceholders,
    /// The nodes that a dialect adds to a choice.
    Extensions,
    None,
}

/// Returns the node kind, name and selector of each label, sorted by node kind.
pub(super) fn resolve_labels(
    automata: &Automata,
    budget: &Budget,
) -> GrammarResult<Vec<(Kind, Name, ChildSelector)>> {
    let (mut selectors, mut diagnostics) = (Vec::new(), Vec::new());
    for (&kind, automaton) in &build_child_automata(automata) {
        for label in automaton.iter_labels() {
            let tolerance_levels = [
                ToleratedChildren::ExtensionsAndPlaceholders,
                ToleratedChildren::Extensions,
                ToleratedChildren::None,
            ];
            let found = tolerance_levels.into_iter().find_map(|tolerated| {
                let search = SelectorSearch::new(automata, automaton, label, tolerated);
                search.find_selector(budget).transpose()
            });
            match found.transpose()? {
                Some(selector) => selectors.push((kind, label.text.clone().into(), selector)),
                None => diagnostics.push(label.span.to_diagnostic(
                    GrammarDiagnosticKind::AmbiguousLabel {
                        label: label.text.clone(),
                        node: automata.symbols.format_kind(kind),
                    },
                )),
            }
        }
    }
    ok_if_no_errors(diagnostics, selectors)
}

/// The search for the selector of one label.
struct SelectorSearch<'a> {
    automaton: &'a ChildAutomaton<'a>,
    label: &'a SpannedName,
    /// For each position, the kinds that a child can have under the chosen [`ToleratedChildren`].
    kinds: Vec<KindSet>,
    /// For each position, whether it has `label`.
    is_labelled: Vec<bool>,
}

/// The state of a [`ChildSelector`] before it examines the child at one position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SelectorState {
    position: usize,
    separator_count: u8,
    match_count: u8,
}

impl<'a> SelectorSearch<'a> {
    fn new(
        automata: &Automata,
        automaton: &'a ChildAutomaton<'a>,
        label: &'a SpannedName,
        tolerated: ToleratedChildren,
    ) -> SelectorSearch<'a> {
        let widen_kinds = |position: &ChildPosition| {
            let mut kinds = position.kinds;
            if tolerated != ToleratedChildren::None && position.is_choice {
                kinds = kinds.with_kinds_from(automata.symbols.get_first_unused_kind());
            }
            if tolerated == ToleratedChildren::ExtensionsAndPlaceholders
                && (position.is_choice || kinds.contains(Kind::NAME))
            {
                kinds.insert(Kind::ERRORTOKEN);
            }
            kinds
        };
        let positions = automaton.positions.iter();
        SelectorSearch {
            automaton,
            label,
            kinds: positions.clone().map(widen_kinds).collect(),
            is_labelled: positions.map(|position| position.has_label(&label.text)).collect(),
        }
    }

    fn find_selector(&self, budget: &Budget) -> GrammarResult<Option<ChildSelector>> {
        budget.consume_steps(self.kinds.len(), self.label.span)?;
        let labelled =
            self.kinds.iter().zip(&self.is_labelled).filter(|(_, is_labelled)| **is_labelled);
        let kinds = labelled.fold(KindSet::default(), |union, (kinds, _)| union.union(kinds));
        // In `left=sum '|>' right=term`, a `left` may or may not have a kind that `right` can have.
        // The two can only be counted by a selector that matches the kinds of both.
        let overlapping = self.kinds.iter().filter(|other| other.intersects(&kinds));
        let wider_kinds = overlapping.fold(kinds, |union, other| union.union(other));
        match self.find_selector_for_kinds(kinds, budget)? {
            None if wider_kinds != kinds => self.find_selector_for_kinds(wider_kinds, budget),
            selector => Ok(selector),
        }
    }

    fn find_selector_for_kinds(
        &self,
        kinds: KindSet,
        budget: &Budget,
    ) -> GrammarResult<Option<ChildSelector>> {
        let is_repeated = self.automaton.is_repeated(&self.label.text);

        let single_kinds = self.kinds.iter().filter(|kinds| kinds.len() == 1);
        let tokens: KindSet =
            single_kinds.flat_map(KindSet::iter).filter(|kind| kind.is_token()).collect();
        let separators = || {
            let with_counts =
                |token| (0..=MAX_SEPARATOR_COUNT).map(move |count| Some((token, count)));
            tokens.iter().flat_map(with_counts)
        };
        let successors =
            || tokens.iter().flat_map(|token| [Some((token, true)), Some((token, false))]);
        let anchors =
            std::iter::once((None, None))
                .chain(separators().map(|separator| (separator, None)))
                .chain(successors().map(|successor| (None, successor)))
                .chain(separators().flat_map(|separator| {
                    successors().map(move |successor| (separator, successor))
                }));
        for (after_separator, next_token) in anchors {
            for skip_count in 0..=MAX_SKIP_COUNT {
                let mut selector =
                    ChildSelector { kinds, after_separator, next_token, skip_count, is_repeated };
                let mut step_count = self.automaton.first.len();
                let is_exact = self.is_exact(&selector, &mut step_count);
                budget.consume_steps(step_count, self.label.span)?;
                if is_exact {
                    if self.automaton.is_recovery_point && is_repeated {
                        selector.kinds.insert(Kind::ERROR);
                    }
                    return Ok(Some(selector));
                }
            }
        }
        Ok(None)
    }

    /// Returns whether `selector` selects the labelled children and no others, in every list of
    /// children. Adds the number of transitions that it examined to `step_count`.
    fn is_exact(&self, selector: &ChildSelector, step_count: &mut usize) -> bool {
        let separator = KindSet::from_iter(selector.after_separator.map(|(token, _)| token));
        let successor = KindSet::from_iter(selector.next_token.map(|(token, _)| token));
        let to_initial_state =
            |&position| SelectorState { position, separator_count: 0, match_count: 0 };
        let mut pending: Vec<_> = self.automaton.first.iter().map(to_initial_state).collect();
        let mut seen: HashSet<SelectorState> = pending.iter().copied().collect();
        while let Some(SelectorState { position, separator_count, match_count }) = pending.pop() {
            let ChildPosition { follow, is_last, .. } = &self.automaton.positions[position];
            let is_in_section =
                selector.after_separator.is_none_or(|(_, count)| separator_count == count);
            // `None` is the end of the node.
            for next in follow.iter().copied().map(Some).chain(is_last.then_some(None)) {
                *step_count += 1;
                let test_results =
                    self.get_test_results(Some(position), &selector.kinds).flat_map(|has_kind| {
                        self.get_test_results(next, &successor)
                            .map(move |is_next| (has_kind, is_next))
                    });
                for (has_kind, is_next) in test_results {
                    let is_match = is_in_section
                        && has_kind
                        && selector.next_token.is_none_or(|(_, expected)| is_next == expected);
                    let is_selected = is_match
                        && (match_count == selector.skip_count
                            || selector.is_repeated && match_count > selector.skip_count);
                    if is_selected != self.is_labelled[position] {
                        return false;
                    }
                    let Some(next) = next else { continue };
                    let to_next_state = |is_separator| SelectorState {
                        position: next,
                        separator_count: (separator_count + u8::from(is_separator))
                            .min(MAX_SEPARATOR_COUNT + 1),
                        match_count: (match_count + u8::from(is_match))
                            .min(selector.skip_count + 1),
                    };
                    let states =
                        self.get_test_results(Some(position), &separator).map(to_next_state);
                    pending.extend(states.filter(|state| seen.insert(*state)));
                }
            }
        }
        true
    }

    /// Returns the possible results of testing whether the child at `position` is in `expected`.
    fn get_test_results(
        &self,
        position: Option<usize>,
        expected: &KindSet,
    ) -> impl Iterator<Item = bool> + use<> {
        let can_pass = position.is_some_and(|index| self.kinds[index].intersects(expected));
        let must_pass = position.is_some_and(|index| self.kinds[index].is_subset(expected));
        [can_pass.then_some(true), (!must_pass).then_some(false)].into_iter().flatten()
    }
}
