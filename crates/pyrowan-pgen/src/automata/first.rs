//! The tokens that each rule can start with.

use pyrowan_parser::KindSet;

use super::{Automata, RuleId, StateId, Symbol};
use crate::error::{GrammarDiagnosticKind, GrammarResult, Span};

impl Automata {
    /// Returns the rules in an order in which each comes after those that it can start with.
    pub(super) fn find_first_sets(&mut self) -> GrammarResult<Vec<RuleId>> {
        let mut order = Vec::new();
        let mut is_done = vec![false; self.rules.len()];
        for root in 0..self.rules.len() {
            let mut path = vec![(root, Span::default())];
            while let Some(&(rule, _)) = path.last().filter(|_| !is_done[root]) {
                let unfinished_rule = self.get_start_arcs(rule).find_map(|arc| match arc.symbol {
                    Symbol::Rule(inner) if !is_done[inner] => Some((inner, arc.span)),
                    _ => None,
                });
                if let Some((inner, span)) = unfinished_rule {
                    let cycle_start = path.iter().position(|&(outer, _)| outer == inner);
                    path.push((inner, span));
                    if let Some(start) = cycle_start {
                        return Err(vec![self.build_left_recursion_error(&path[start..])]);
                    }
                    continue;
                }
                let first = self.union_first_sets(self.get_start_arcs(rule).map(|arc| arc.symbol));
                (self.rules[rule].first, is_done[rule]) = (first, true);
                order.push(rule);
                path.pop();
            }
        }
        Ok(order)
    }

    fn build_left_recursion_error(
        &self,
        cycle: &[(RuleId, Span)],
    ) -> crate::error::GrammarDiagnostic {
        let span =
            cycle[1..].iter().fold(Span::default(), |latest, &(_, span)| latest.select_later(span));
        let names = cycle.iter().map(|&(rule, _)| self.rules[rule].name.clone());
        span.to_diagnostic(GrammarDiagnosticKind::IndirectLeftRecursion(names.collect()))
    }

    /// The tokens that a state can take next.
    pub(super) fn get_state_first_set(&self, state: StateId) -> KindSet {
        self.union_first_sets(self.states[state].arcs.iter().map(|arc| arc.symbol))
    }

    pub(super) fn union_first_sets(&self, symbols: impl IntoIterator<Item = Symbol>) -> KindSet {
        symbols.into_iter().fold(KindSet::default(), |union, symbol| match symbol {
            Symbol::Token(kind) => union.union(&KindSet::new(&[kind])),
            Symbol::Rule(rule) => union.union(&self.rules[rule].first),
        })
    }
}
