//! For each state and token, the chain of rules down to the one that takes the token.

use std::collections::BTreeMap;

use pyrowan_parser::{Kind, KindSet, tables::Test};

use super::{Arc, Automata, Guard, RuleId, StateId, Symbol};
use crate::{
    budget::Budget,
    error::{GrammarDiagnostic, GrammarDiagnosticKind, GrammarResult, ok_if_no_errors},
};

const MAX_TRANSITIONS: usize = 16;

/// Each token's transitions, in the order in which they are tried. Only the last can lack a test.
pub(crate) type TransitionMap = BTreeMap<Kind, Vec<Transition>>;

/// One way to take a token.
#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub(crate) arc: Arc,
    /// The conditions for this transition.
    pub(crate) tests: Vec<Test>,
    /// The rules that begin at the token, outermost first. It is empty if the arc is on the token.
    pub(crate) chain: Vec<ChainEntry>,
}

/// A rule that has one child so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChainEntry {
    pub(crate) state: StateId,
    /// The child is the rule's own result, which left recursion may or may not add to.
    pub(crate) is_loop: bool,
}

impl Automata {
    pub(super) fn find_transitions(
        &self,
        order: &[RuleId],
        budget: &Budget,
    ) -> GrammarResult<Vec<TransitionMap>> {
        let mut diagnostics = Vec::new();
        let mut start_transitions = vec![TransitionMap::new(); self.rules.len()];
        for &rule in order {
            start_transitions[rule] = self.build_transitions(
                rule,
                self.get_start_arcs(rule),
                &start_transitions,
                &mut diagnostics,
                budget,
            )?;
        }
        let mut transitions = Vec::new();
        for (id, state) in self.states.iter().enumerate() {
            // A rule's arc on itself is no conflict at its start, where it is left recursion.
            let is_reentered =
                || self.states.iter().flat_map(|state| &state.arcs).any(|arc| arc.target == id);
            transitions.push(if id == self.rules[state.rule].start && !is_reentered() {
                start_transitions[state.rule].clone()
            } else {
                self.build_transitions(
                    state.rule,
                    &state.arcs,
                    &start_transitions,
                    &mut diagnostics,
                    budget,
                )?
            });
        }
        ok_if_no_errors(diagnostics, transitions)
    }

    fn build_transitions<'a>(
        &self,
        rule: RuleId,
        arcs: impl IntoIterator<Item = &'a Arc>,
        start_transitions: &[TransitionMap],
        diagnostics: &mut Vec<GrammarDiagnostic>,
        budget: &Budget,
    ) -> GrammarResult<TransitionMap> {
        let mut transitions = TransitionMap::new();
        let mut add_transition = |token: Kind, transition: Transition| {
            budget.consume_steps(
                1 + transition.chain.len() + transition.tests.len(),
                transition.arc.span,
            )?;
            let token_transitions = transitions.entry(token).or_default();
            if let Some(conflicting) = token_transitions
                .iter()
                .find(|other| tests_overlap(&other.tests, &transition.tests))
            {
                // One token is enough to show that two symbols conflict.
                if diagnostics.last().is_none_or(|last| {
                    last.range != conflicting.arc.span.select_later(transition.arc.span).range
                }) {
                    diagnostics.push(self.build_conflict_error(
                        rule,
                        token,
                        &conflicting.arc,
                        &transition.arc,
                    ));
                }
            } else if token_transitions.len() == MAX_TRANSITIONS {
                let kind = GrammarDiagnosticKind::TooLarge {
                    resource: "guarded choices for one token",
                    limit: MAX_TRANSITIONS,
                };
                diagnostics.push(transition.arc.span.to_diagnostic(kind));
            } else {
                // A transition is tried before any that it only adds tests to.
                let weaker_index = token_transitions
                    .iter()
                    .position(|other| transition.tests.starts_with(&other.tests));
                token_transitions
                    .insert(weaker_index.unwrap_or(token_transitions.len()), transition);
            }
            GrammarResult::Ok(())
        };
        for &arc in arcs {
            let tests = Vec::from_iter(arc.guard.map(|guard| self.build_test(guard, arc.target)));
            match arc.symbol {
                Symbol::Token(token) => {
                    add_transition(token, Transition { arc, tests, chain: Vec::new() })?
                }
                Symbol::Rule(inner) => {
                    let loop_entry = self.rules[inner]
                        .left_recursion_state
                        .map(|state| ChainEntry { state, is_loop: true });
                    for (&token, inner_transitions) in &start_transitions[inner] {
                        for start_transition in inner_transitions {
                            let own_entry =
                                ChainEntry { state: start_transition.arc.target, is_loop: false };
                            let chain = loop_entry
                                .into_iter()
                                .chain([own_entry])
                                .chain(start_transition.chain.iter().copied())
                                .collect();
                            add_transition(
                                token,
                                Transition {
                                    arc,
                                    tests: [&tests[..], &start_transition.tests].concat(),
                                    chain,
                                },
                            )?;
                        }
                    }
                }
            }
        }
        Ok(transitions)
    }

    fn build_test(&self, guard: Guard, target: StateId) -> Test {
        match guard {
            Guard::Named(index) => Test::Guard(index),
            Guard::Peek if self.states[target].reduction.is_some() => {
                Test::Peek((0..self.symbols.tokens.len() as u16).map(Kind).collect())
            }
            Guard::Peek => {
                let next_tokens = self.get_state_first_set(target);
                let soft_keywords = if next_tokens.contains(Kind::NAME) {
                    self.symbols.soft_keywords
                } else {
                    KindSet::default()
                };
                Test::Peek(next_tokens.union(&soft_keywords))
            }
        }
    }

    fn build_conflict_error(
        &self,
        rule: RuleId,
        token: Kind,
        first: &Arc,
        second: &Arc,
    ) -> GrammarDiagnostic {
        first.span.select_later(second.span).to_diagnostic(GrammarDiagnosticKind::Conflict {
            rule: self.rules[rule].name.clone(),
            token: self.symbols.format_kind(token),
            first: self.format_symbol(first.symbol),
            second: self.format_symbol(second.symbol),
        })
    }
}

/// Whether both the `first` and the `second` list of tests can hold for one input.
fn tests_overlap(first: &[Test], second: &[Test]) -> bool {
    first.len() == second.len()
        && first.iter().zip(second).all(|tests| match tests {
            (Test::Peek(first), Test::Peek(second)) => first.intersects(second),
            (first, second) => first == second,
        })
}
