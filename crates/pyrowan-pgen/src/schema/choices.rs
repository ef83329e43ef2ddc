//! Decides which rules get a sum type.
//!
//! A choice is a rule that has no node of its own name and yields several kinds. Each precedence
//! level of an expression grammar is one, and a type for each would force users to convert between
//! them. So a choice that does more than list single symbols shares the type of a wider choice.

use std::cmp::Reverse;

use pyrowan_parser::KindSet;

use crate::automata::{Automata, Rule};

pub(super) struct Choice<'a> {
    pub(super) rule: &'a Rule,
    /// Whether each alternative is one symbol.
    is_symbol_list: bool,
    pub(super) has_own_type: bool,
}

pub(super) fn find_choices(automata: &Automata) -> Vec<Choice<'_>> {
    let is_node_name = |name: &str| automata.symbols.nodes.iter().any(|node| node.text == name);
    let is_choice =
        |rule: &&Rule| !rule.is_inline && rule.yields.len() > 1 && !is_node_name(&rule.name);
    let mut choices: Vec<Choice> = (automata.rules.iter().filter(is_choice))
        .map(|rule| {
            let is_symbol_list =
                rule.positions.all.iter().all(|position| position.follow.is_empty());
            Choice { rule, is_symbol_list, has_own_type: is_symbol_list }
        })
        .collect();
    let mut widest_first: Vec<usize> = (0..choices.len()).collect();
    widest_first.sort_by_key(|&index| Reverse(choices[index].rule.yields.len()));
    for index in widest_first {
        let is_covered = find_covering_choice(&choices, &choices[index].rule.yields).is_some();
        choices[index].has_own_type |= !is_covered;
    }
    choices
}

/// Returns the smallest choice with its own type that has all of `kinds`. A list of symbols wins.
pub(super) fn find_covering_choice<'c, 'a>(
    choices: &'c [Choice<'a>],
    kinds: &KindSet,
) -> Option<&'c Choice<'a>> {
    let candidates =
        choices.iter().filter(|choice| choice.has_own_type && kinds.is_subset(&choice.rule.yields));
    candidates.min_by_key(|choice| (!choice.is_symbol_list, choice.rule.yields.len()))
}
