//! Derives, from a grammar's lines and blocks, where a parse can resume after an error.

use std::collections::VecDeque;

use pyrowan_parser::{
    Kind, KindSet,
    tables::{RecoveryAction, Row},
};

use crate::automata::{Arc, Automata, RuleId, StateId, Symbol};

/// A variant of [`RecoveryAction`], before the row of its state is known.
type ActionConstructor = fn(Row) -> RecoveryAction;

/// How a grammar's rules relate to lines, blocks and brackets.
pub(super) struct LayoutAnalysis<'a> {
    automata: &'a Automata,
    /// For each rule, whether it always ends at the end of a line.
    rule_ends_line: Vec<bool>,
    /// For each state, whether it is between an `INDENT` and a `DEDENT` of its own rule.
    pub(super) is_in_block: Vec<bool>,
}

impl<'a> LayoutAnalysis<'a> {
    pub(super) fn new(automata: &'a Automata) -> LayoutAnalysis<'a> {
        let is_in_block = find_nested_states(automata, |token| {
            i32::from(token == Kind::INDENT) - i32::from(token == Kind::DEDENT)
        });
        let rule_ends_line = vec![true; automata.rules.len()];
        let mut analysis = LayoutAnalysis { automata, rule_ends_line, is_in_block };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for state in &automata.states {
                let ends_mid_line = |arc: &Arc| {
                    automata.states[arc.target].reduction.is_some() && !analysis.ends_line(arc)
                };
                if analysis.rule_ends_line[state.rule] && state.arcs.iter().any(ends_mid_line) {
                    (analysis.rule_ends_line[state.rule], has_changed) = (false, true);
                }
            }
        }
        analysis
    }

    /// The first recovery point that is a block, and its state that expects the `INDENT`.
    pub(super) fn find_first_block(&self) -> Option<(RuleId, StateId)> {
        let rules = self.automata.rules.iter().enumerate();
        rules
            .filter(|(_, rule)| rule.is_recovery_point && !rule.is_inline)
            .find_map(|(id, rule)| Some((id, self.find_state_before_indent(rule.start)?)))
    }

    /// How the rule of `state` resumes after an error, and in which state.
    pub(super) fn find_recovery_action(
        &self,
        state: StateId,
    ) -> Option<(ActionConstructor, StateId)> {
        let rule = &self.automata.rules[self.automata.states[state].rule];
        if rule.is_inline {
            return None;
        }
        // A rule with a block of its own has to resume there, or its `DEDENT` would be unmatched.
        if !rule.is_recovery_point && !self.is_in_block[state] {
            return Some((RecoveryAction::AtBlock, self.find_state_before_block(state)?));
        }
        let is_list = |state| {
            [Kind::DEDENT, Kind::ENDMARKER]
                .iter()
                .any(|&end| self.automata.find_token_target(state, end).is_some())
        };
        let after_line = if is_list(state) {
            state
        } else {
            self.find_arc_on_line(state, |_, arc| self.ends_line(arc))?.1
        };
        let action =
            if is_list(after_line) { RecoveryAction::InList } else { RecoveryAction::AfterLine };
        Some((action, after_line))
    }

    /// The reserved keywords that no rule accepts inside brackets.
    pub(super) fn find_statement_keywords(&self) -> KindSet {
        let Automata { symbols, states, rules, .. } = self.automata;
        let is_in_brackets = find_nested_states(self.automata, Kind::bracket_depth_delta);
        let mut pending: Vec<&Arc> = (0..states.len())
            .filter(|&state| is_in_brackets[state])
            .flat_map(|state| &states[state].arcs)
            .collect();
        let mut is_rule_visited = vec![false; rules.len()];
        let mut excluded = symbols.soft_keywords;
        symbols.conditional_keywords.iter().for_each(|&(keyword, _)| excluded.insert(keyword));
        while let Some(arc) = pending.pop() {
            match arc.symbol {
                Symbol::Token(token) => excluded.insert(token),
                Symbol::Rule(rule) if !std::mem::replace(&mut is_rule_visited[rule], true) => {
                    let rule_states = states[rules[rule].start..].iter();
                    let rule_states = rule_states.take_while(|state| state.rule == rule);
                    pending.extend(rule_states.flat_map(|state| &state.arcs));
                }
                Symbol::Rule(_) => {}
            }
        }
        let literals = symbols.tokens.iter().zip(0..).skip(Kind::FIRST_LITERAL.0.into());
        literals
            .filter(|(spelling, _)| pyrowan_tokenizer::Lexicon::is_keyword(&spelling.text))
            .map(|(_, kind)| Kind(kind))
            .filter(|&keyword| !excluded.contains(keyword))
            .collect()
    }

    /// The first keywords of the rules that have a block after their first line.
    pub(super) fn find_header_starts(&self) -> KindSet {
        let rules = self.automata.rules.iter().filter(|rule| !rule.is_inline);
        rules
            .filter(|rule| {
                self.find_state_before_block(rule.start).is_some_and(|state| state != rule.start)
            })
            .flat_map(|rule| rule.first.iter())
            .filter(|&token| token >= Kind::FIRST_LITERAL)
            .collect()
    }

    /// The tokens that can follow a block within the block's own statement.
    pub(super) fn find_clause_starts(&self) -> KindSet {
        let states = &self.automata.states;
        states
            .iter()
            .flat_map(|state| &state.arcs)
            .filter(|arc| self.is_block_rule(arc) || arc.symbol == Symbol::Token(Kind::DEDENT))
            .flat_map(|arc| self.automata.transitions[arc.target].keys().copied())
            .filter(|&token| token >= Kind::FIRST_LITERAL)
            .collect()
    }

    /// The nearest state on the line of `start` that expects a block.
    fn find_state_before_block(&self, start: StateId) -> Option<StateId> {
        let starts_block = |state, arc: &Arc| {
            self.is_block_rule(arc) || self.find_state_before_indent(state).is_some()
        };
        Some(self.find_arc_on_line(start, starts_block)?.0)
    }

    /// The source and target of the nearest arc on the line of `start` that satisfies `predicate`.
    fn find_arc_on_line(
        &self,
        start: StateId,
        predicate: impl Fn(StateId, &Arc) -> bool,
    ) -> Option<(StateId, StateId)> {
        let (mut visited, mut pending) = (vec![start], VecDeque::from([start]));
        while let Some(state) = pending.pop_front() {
            for arc in &self.automata.states[state].arcs {
                if predicate(state, arc) {
                    return Some((state, arc.target));
                }
                if !self.ends_line(arc)
                    && arc.symbol != Symbol::Token(Kind::INDENT)
                    && !visited.contains(&arc.target)
                {
                    visited.push(arc.target);
                    pending.push_back(arc.target);
                }
            }
        }
        None
    }

    /// Whether `arc` is on a rule such as `suite`.
    fn is_block_rule(&self, arc: &Arc) -> bool {
        match arc.symbol {
            Symbol::Rule(rule) => {
                self.find_state_before_indent(self.automata.rules[rule].start).is_some()
            }
            Symbol::Token(_) => false,
        }
    }

    /// The state between `NEWLINE` and `INDENT`, if `state` accepts those two tokens.
    fn find_state_before_indent(&self, state: StateId) -> Option<StateId> {
        let after_newline = self.automata.find_token_target(state, Kind::NEWLINE)?;
        self.automata.find_token_target(after_newline, Kind::INDENT).map(|_| after_newline)
    }

    fn ends_line(&self, arc: &Arc) -> bool {
        match arc.symbol {
            Symbol::Token(token) => matches!(token, Kind::NEWLINE | Kind::DEDENT),
            Symbol::Rule(rule) => self.rule_ends_line[rule],
        }
    }
}

/// For each state, whether `get_depth_delta` has a positive sum over the tokens on a path to it
/// from the start of its rule.
fn find_nested_states(automata: &Automata, get_depth_delta: impl Fn(Kind) -> i32) -> Vec<bool> {
    let mut depths = vec![None; automata.states.len()];
    let mut pending: Vec<_> = automata.rules.iter().map(|rule| (rule.start, 0)).collect();
    while let Some((state, depth)) = pending.pop() {
        if depths[state].is_none() {
            depths[state] = Some(depth);
            pending.extend(automata.states[state].arcs.iter().map(|arc| match arc.symbol {
                Symbol::Token(token) => (arc.target, depth + get_depth_delta(token)),
                Symbol::Rule(_) => (arc.target, depth),
            }));
        }
    }
    depths.into_iter().map(|depth| depth > Some(0)).collect()
}
