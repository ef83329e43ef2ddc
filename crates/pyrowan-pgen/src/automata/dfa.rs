//! A rule's positions to its minimal deterministic automaton.

use std::collections::HashMap;

use super::{Arc, Positions, Reduction, RuleId, State, StateId, SymbolTable};
use crate::{
    budget::Budget,
    error::{GrammarDiagnosticKind, GrammarResult},
    notation::SpannedName,
};

const MAX_STATES: usize = 1000;

/// The rule's states, numbered from `base`. The first is the start.
pub(super) fn build_dfa(
    positions: &Positions,
    rule: RuleId,
    name: &SpannedName,
    base: StateId,
    symbols: &SymbolTable,
    budget: &Budget,
) -> GrammarResult<Vec<State>> {
    let mut subsets: Vec<Vec<usize>> = vec![Vec::new()];
    let mut state_ids: HashMap<Vec<usize>, StateId> = HashMap::new();
    let mut states = Vec::new();
    while let Some(subset) = subsets.get(states.len()) {
        if states.len() == MAX_STATES {
            let kind = GrammarDiagnosticKind::TooLarge {
                resource: "states in one rule",
                limit: MAX_STATES,
            };
            return Err(vec![name.span.to_diagnostic(kind)]);
        }
        let (mut next_positions, reduction) = if states.is_empty() {
            (positions.first.clone(), positions.is_nullable.then(Reduction::default))
        } else {
            let next_positions = subset
                .iter()
                .flat_map(|&position| &positions.all[position].follow)
                .copied()
                .collect();
            (next_positions, merge_reductions(positions, subset, name, symbols)?)
        };
        budget.consume_steps(next_positions.len(), name.span)?;
        next_positions.sort_unstable();
        next_positions.dedup();

        // Arcs keep the order of the text, which is the order in which guards are tried.
        let get_arc_key =
            |position: usize| (positions.all[position].symbol, positions.all[position].guard);
        next_positions.sort_by_key(|&position| get_arc_key(position));
        let mut targets: Vec<_> = next_positions
            .chunk_by(|&left, &right| get_arc_key(left) == get_arc_key(right))
            .collect();
        targets.sort_unstable();
        let mut arcs = Vec::new();
        for target in targets {
            let first = target[0];
            let target = *state_ids.entry(target.to_vec()).or_insert_with_key(|target| {
                subsets.push(target.clone());
                subsets.len() - 1
            });
            let (symbol, guard) = get_arc_key(first);
            arcs.push(Arc { symbol, guard, target, span: positions.all[first].span });
        }
        states.push(State { rule, arcs, reduction });
    }
    minimize(states, base, name, budget)
}

/// Returns the reduction that applies if the rule ends after a position in `subset`.
fn merge_reductions(
    positions: &Positions,
    subset: &[usize],
    name: &SpannedName,
    symbols: &SymbolTable,
) -> GrammarResult<Option<Reduction>> {
    let mut merged: Option<Reduction> = None;
    for position in
        subset.iter().map(|&position| &positions.all[position]).filter(|position| position.is_last)
    {
        let (current, other) = (merged.get_or_insert(position.reduction), position.reduction);
        if current.collapses != other.collapses || !current.collapses && current.kind != other.kind
        {
            let format_reduction = |reduction: Reduction| {
                reduction.kind.map_or(name.text.clone(), |kind| symbols.format_kind(kind))
            };
            let kind = GrammarDiagnosticKind::AmbiguousEnd {
                rule: name.text.clone(),
                first: format_reduction(*current),
                second: format_reduction(other),
            };
            return Err(vec![position.span.to_diagnostic(kind)]);
        }
        current.kind = current.kind.or(other.kind);
    }
    Ok(merged)
}

/// Moore's algorithm: splits classes of states until no two in a class are distinguishable.
fn minimize(
    states: Vec<State>,
    base: StateId,
    name: &SpannedName,
    budget: &Budget,
) -> GrammarResult<Vec<State>> {
    let mut classes = vec![0; states.len()];
    loop {
        budget.consume_steps(states.iter().map(|state| 1 + state.arcs.len()).sum(), name.span)?;
        let mut class_ids = HashMap::new();
        let refine = |state: &State| {
            let mut arcs: Vec<_> =
                state.arcs.iter().map(|arc| (arc.symbol, arc.guard, classes[arc.target])).collect();
            // Only guarded arcs have an order that matters.
            arcs.sort_by_key(|&(symbol, guard, _)| guard.is_none().then_some(symbol));
            let next_class = class_ids.len();
            *class_ids.entry((state.reduction, arcs)).or_insert(next_class)
        };
        let refined: Vec<usize> = states.iter().map(refine).collect();
        if refined == classes {
            break;
        }
        classes = refined;
    }
    let mut minimal: Vec<State> = Vec::new();
    for (mut state, &class) in states.into_iter().zip(&classes) {
        if class == minimal.len() {
            state.arcs.iter_mut().for_each(|arc| arc.target = base + classes[arc.target]);
            minimal.push(state);
        }
    }
    Ok(minimal)
}
