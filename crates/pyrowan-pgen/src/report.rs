//! Formats a rule's first set and automaton, for `pyrowan grammar`.

use std::fmt::Write;

use crate::automata::{Automata, Guard};

pub(crate) fn format_first_set(automata: &Automata, rule_name: &str) -> Option<Vec<String>> {
    let rule = automata.rules.iter().find(|rule| rule.name == rule_name)?;
    Some(rule.first.iter().map(|token| automata.symbols.format_kind(token)).collect())
}

pub(crate) fn format_automaton(automata: &Automata, rule_name: &str) -> Option<String> {
    let rule_id = automata.rules.iter().position(|rule| rule.name == rule_name)?;
    let (start, symbols) = (automata.rules[rule_id].start, &automata.symbols);
    let mut text = String::new();
    for (state_index, state) in
        automata.states[start..].iter().take_while(|state| state.rule == rule_id).enumerate()
    {
        let reduction_text = match state.reduction.map(|reduction| {
            (reduction.kind.map(|kind| symbols.format_kind(kind)), reduction.collapses)
        }) {
            None => String::new(),
            Some((None, false)) => " (can end)".into(),
            Some((None, true)) => " (can end as its only child)".into(),
            Some((Some(node), false)) => format!(" (can end as {node})"),
            Some((Some(node), true)) => format!(" (can end as {node}, or as its only child)"),
        };
        writeln!(text, "state {state_index}{reduction_text}").ok()?;
        for arc in &state.arcs {
            let guard = match arc.guard {
                None => String::new(),
                Some(Guard::Peek) => "&peek ".into(),
                Some(Guard::Named(guard)) => {
                    format!("&{} ", symbols.guards[usize::from(guard)].text)
                }
            };
            writeln!(
                text,
                "  {guard}{} -> {}",
                automata.format_symbol(arc.symbol),
                arc.target - start
            )
            .ok()?;
        }
    }
    Some(text)
}
