//! Chooses the tokens that error recovery inserts.

use std::{cmp::Reverse, collections::HashSet};

use pyrowan_parser::Kind;

use crate::automata::{Automata, Symbol};

/// For each state, the first token of a shortest token sequence that finishes the state's rule, or
/// [`Kind::EOF`] if the rule can end there. In `a if b`, that is `else`.
pub(super) fn find_completion_tokens(automata: &Automata) -> Vec<Kind> {
    /// A path with a guard is the last resort, because an inserted token fails most guards.
    const GUARD_COST: u32 = 4;
    let states = &automata.states;
    // Among paths of equal length the lowest kind wins, which is `NAME` for an operand.
    let mut shortest_completions: Vec<(u32, Kind)> = states
        .iter()
        .map(|state| (if state.reduction.is_some() { 0 } else { u32::MAX }, Kind::EOF))
        .collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (id, state) in states.iter().enumerate().rev() {
            for arc in &state.arcs {
                let (symbol_cost, first_token) = match arc.symbol {
                    Symbol::Token(token) => (1, token),
                    Symbol::Rule(rule) => shortest_completions[automata.rules[rule].start],
                };
                let cost = symbol_cost
                    .saturating_add(shortest_completions[arc.target].0)
                    .saturating_add(arc.guard.map_or(0, |_| GUARD_COST));
                if (cost, first_token) < shortest_completions[id] {
                    (shortest_completions[id], has_changed) = ((cost, first_token), true);
                }
            }
        }
    }
    shortest_completions.into_iter().map(|(_, token)| token).collect()
}

/// The keywords and operators that can be missing from a line, most plausible first.
///
/// The comma is first. Of the others, a token that more tokens can follow binds more loosely, and
/// so changes its neighbours less: in `a f(b)`, an `or` keeps the callee and a `.` does not.
pub(super) fn rank_insertable_tokens(automata: &Automata) -> Vec<Kind> {
    let symbols = &automata.symbols;
    let mut follower_counts = vec![0; symbols.tokens.len()];
    let mut transitions = vec![Vec::new(); symbols.tokens.len()];
    for (id, state) in automata.states.iter().enumerate() {
        for arc in &state.arcs {
            if let Symbol::Token(token) = arc.symbol {
                let index = usize::from(token.0);
                follower_counts[index] =
                    automata.transitions[arc.target].len().max(follower_counts[index]);
                transitions[index].push((id, arc.target));
            }
        }
    }
    let is_reserved = |token: &Kind| {
        !symbols.soft_keywords.contains(*token)
            && symbols.conditional_keywords.iter().all(|(keyword, _)| keyword != token)
    };
    // Of tokens that have the same transitions, such as `+=` and `-=`, one is enough.
    let mut distinct_transitions = HashSet::new();
    let mut tokens: Vec<Kind> = (Kind::LEFT_PAREN.0..symbols.tokens.len() as u16)
        .map(Kind)
        .filter(is_reserved)
        .filter(|token| distinct_transitions.insert(&transitions[usize::from(token.0)]))
        .collect();
    tokens.sort_by_key(|token| {
        let index = usize::from(token.0);
        (symbols.tokens[index].text != ",", Reverse(follower_counts[index]))
    });
    tokens
}
