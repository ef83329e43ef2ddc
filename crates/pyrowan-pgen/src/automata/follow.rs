//! Finds where a rule could either end or continue. The engine continues, as pgen does.

use std::cell::LazyCell;

use pyrowan_parser::KindSet;

use super::{Automata, StateId, Symbol};
use crate::error::{GrammarDiagnostic, GrammarDiagnosticKind};

impl Automata {
    pub(crate) fn find_greedy_choices(&self) -> Vec<GrammarDiagnostic> {
        let follow = self.find_follow_sets();
        let mut warnings: Vec<GrammarDiagnostic> = Vec::new();
        for (id, state) in self.states.iter().enumerate() {
            let rule = &self.rules[state.rule];
            if state.reduction.is_none() && rule.left_recursion_state != Some(id) {
                continue;
            }
            // Where the rule ends, its own left recursion can come next too.
            let recursion_tokens = rule.left_recursion_state.filter(|_| state.reduction.is_some());
            let recursion_tokens =
                recursion_tokens.map(|state| self.get_state_first_set(state)).unwrap_or_default();
            let follow = follow[state.rule].union(&recursion_tokens);
            let warning = state.arcs.iter().filter(|arc| arc.guard.is_none()).find_map(|arc| {
                let token = self
                    .union_first_sets([arc.symbol])
                    .iter()
                    .find(|&token| follow.contains(token))?;
                Some(arc.span.to_diagnostic(GrammarDiagnosticKind::Greedy {
                    rule: rule.name.clone(),
                    token: self.symbols.format_kind(token),
                }))
            });
            warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
        }
        for warning in self.find_greedy_base_rules() {
            warnings.extend(Some(warning).filter(|warning| !warnings.contains(warning)));
        }
        warnings
    }

    /// Where a dialect puts a token after a rule of its base that would take it. The choice itself
    /// is in the base, which has no lines to point at.
    fn find_greedy_base_rules(&self) -> impl Iterator<Item = GrammarDiagnostic> {
        let continuations = LazyCell::new(|| self.find_continuation_tokens());
        let arcs = self.states.iter().flat_map(|state| &state.arcs);
        arcs.filter(|arc| !arc.span.is_in_base()).filter_map(move |arc| {
            let Symbol::Rule(id) = arc.symbol else { return None };
            let rule = Some(&self.rules[id]).filter(|rule| rule.span.is_in_base())?;
            let next_tokens = self.get_state_first_set(arc.target);
            let token = next_tokens.iter().find(|&token| continuations[id].contains(token))?;
            let (rule, token) = (rule.name.clone(), self.symbols.format_kind(token));
            Some(arc.span.to_diagnostic(GrammarDiagnosticKind::Greedy { rule, token }))
        })
    }

    /// The tokens with which each rule continues, without a guard, where it could also end.
    fn find_continuation_tokens(&self) -> Vec<KindSet> {
        let get_unguarded_tokens = |state: StateId| {
            let arcs = self.states[state].arcs.iter().filter(|arc| arc.guard.is_none());
            self.union_first_sets(arcs.map(|arc| arc.symbol))
        };
        let mut continuations = vec![KindSet::default(); self.rules.len()];
        for (id, state) in self.states.iter().enumerate() {
            if state.reduction.is_some() || self.rules[state.rule].left_recursion_state == Some(id)
            {
                continuations[state.rule] =
                    continuations[state.rule].union(&get_unguarded_tokens(id));
            }
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for state in &self.states {
                for arc in
                    state.arcs.iter().filter(|arc| self.states[arc.target].reduction.is_some())
                {
                    let Symbol::Rule(last) = arc.symbol else { continue };
                    let (inner, outer) = (continuations[last], &mut continuations[state.rule]);
                    has_changed |= !inner.is_subset(outer);
                    *outer = outer.union(&inner);
                }
            }
        }
        continuations
    }

    /// What can come after each rule, apart from what its own left recursion takes.
    fn find_follow_sets(&self) -> Vec<KindSet> {
        let mut follow = vec![KindSet::default(); self.rules.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (id, state) in self.states.iter().enumerate() {
                let outer = &self.rules[state.rule];
                for arc in &state.arcs {
                    let Symbol::Rule(inner) = arc.symbol else { continue };
                    if inner == state.rule && id == outer.start {
                        continue;
                    }
                    let mut next_tokens = self.get_state_first_set(arc.target);
                    if self.states[arc.target].reduction.is_some() {
                        let recursion_tokens =
                            outer.left_recursion_state.map(|state| self.get_state_first_set(state));
                        next_tokens = next_tokens
                            .union(&follow[state.rule])
                            .union(&recursion_tokens.unwrap_or_default());
                    }
                    has_changed |= !next_tokens.is_subset(&follow[inner]);
                    follow[inner] = follow[inner].union(&next_tokens);
                }
            }
        }
        follow
    }
}
