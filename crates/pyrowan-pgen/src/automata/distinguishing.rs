//! The keywords and operators that distinguish otherwise identical nodes.

use std::collections::{BTreeMap, HashSet};

use pyrowan_parser::{Kind, KindSet};

use super::{Automata, Rule, StateId, Symbol};

impl Automata {
    /// Returns, for each kind of node, its unlabelled literals that either replace a collapsed
    /// rule or are the only difference between two alternatives.
    pub(crate) fn find_distinguishing_tokens(&self) -> BTreeMap<Kind, KindSet> {
        let mut distinguishing: BTreeMap<Kind, KindSet> = BTreeMap::new();
        for rule in &self.rules {
            let alternative_tokens = self.find_alternative_tokens(rule);
            for position in rule.positions.all.iter().filter(|position| position.label.is_none()) {
                let Some(node) = position.reduction.kind else { continue };
                let is_distinguishing = |&token: &Kind| match position.symbol {
                    Symbol::Rule(_) => self.symbols.is_literal(token),
                    Symbol::Token(_) => alternative_tokens.contains(&(node, token)),
                };
                let tokens: KindSet = self
                    .get_yielded_kinds(position.symbol)
                    .iter()
                    .filter(is_distinguishing)
                    .collect();
                let node_tokens = distinguishing.entry(node).or_default();
                *node_tokens = node_tokens.union(&tokens);
            }
        }
        distinguishing
    }

    /// Each node and token where another token leads to the same state. The automaton is minimal,
    /// so nothing that comes later shows which it was.
    fn find_alternative_tokens(&self, rule: &Rule) -> HashSet<(Kind, Kind)> {
        let id = self.states[rule.start].rule;
        let mut tokens_by_arc: BTreeMap<(StateId, StateId), KindSet> = BTreeMap::new();
        for (state, from) in
            self.states[rule.start..].iter().take_while(|state| state.rule == id).zip(0..)
        {
            for arc in &state.arcs {
                if let Symbol::Token(token) = arc.symbol
                    && self.symbols.is_literal(token)
                {
                    tokens_by_arc.entry((from, arc.target)).or_default().insert(token);
                }
            }
        }
        let mut alternative_tokens = HashSet::new();
        for ((_, target), tokens) in
            tokens_by_arc.into_iter().filter(|(_, tokens)| tokens.len() > 1)
        {
            for node in self.find_reachable_nodes(target).iter() {
                alternative_tokens.extend(tokens.iter().map(|token| (node, token)));
            }
        }
        alternative_tokens
    }

    /// Returns the kinds of node that the rule can still produce from `state`.
    fn find_reachable_nodes(&self, state: StateId) -> KindSet {
        let (mut pending, mut seen) = (vec![state], HashSet::from([state]));
        while let Some(state) = pending.pop() {
            let targets = self.states[state].arcs.iter().map(|arc| arc.target);
            pending.extend(targets.filter(|&target| seen.insert(target)));
        }
        seen.into_iter().filter_map(|state| self.states[state].reduction?.kind).collect()
    }
}
