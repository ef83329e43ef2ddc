//! Finds the rules that no finite text matches.

use super::{Automata, RuleId, Symbol};
use crate::error::{GrammarDiagnosticKind, GrammarResult, ok_if_no_errors};

impl Automata {
    pub(super) fn reject_unproductive_rules(&self) -> GrammarResult<()> {
        let mut can_end = vec![false; self.rules.len()];
        let mut is_reached = vec![false; self.states.len()];
        // The states that will be reached as soon as each rule is known to end.
        let mut blocked_states = vec![Vec::new(); self.rules.len()];
        let mut pending: Vec<_> = self.rules.iter().map(|rule| rule.start).collect();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut is_reached[id], true) {
                continue;
            }
            let state = &self.states[id];
            if state.reduction.is_some() {
                can_end[state.rule] = true;
                pending.append(&mut blocked_states[state.rule]);
            }
            for arc in &state.arcs {
                match arc.symbol {
                    Symbol::Rule(rule) if !can_end[rule] => blocked_states[rule].push(arc.target),
                    _ => pending.push(arc.target),
                }
            }
        }

        // Many rules may only depend on an unproductive one. Following dependencies ends at the cause.
        let find_dependency = |rule: RuleId| {
            let blocks_rule =
                |states: &Vec<usize>| states.iter().any(|&state| self.states[state].rule == rule);
            blocked_states.iter().position(blocks_rule)
        };
        let unproductive = can_end.iter().position(|&can_end| !can_end);
        let cause = std::iter::successors(unproductive, |&rule| find_dependency(rule))
            .nth(self.rules.len());
        let rule = cause.map(|rule| &self.rules[rule]);
        let diagnostic = rule.map(|rule| {
            rule.span.to_diagnostic(GrammarDiagnosticKind::Unproductive(rule.name.clone()))
        });
        ok_if_no_errors(Vec::from_iter(diagnostic), ())
    }
}
