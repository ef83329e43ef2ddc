//! The kinds of element that each symbol can leave in a tree.

use pyrowan_parser::KindSet;

use super::{Automata, RuleId, Symbol};

impl Automata {
    /// A rule collapses only to what it starts with, which `order` has before it.
    pub(super) fn find_yields(&mut self, order: &[RuleId]) {
        for &rule in order {
            let own_kinds: KindSet = self.rules[rule]
                .positions
                .all
                .iter()
                .filter_map(|position| position.reduction.kind)
                .collect();
            let collapsing_arcs = self.get_start_arcs(rule).filter(|arc| {
                self.states[arc.target].reduction.is_some_and(|reduction| reduction.collapses)
            });
            self.rules[rule].yields = collapsing_arcs
                .fold(own_kinds, |union, arc| union.union(&self.get_yielded_kinds(arc.symbol)));
        }
    }

    pub(crate) fn get_yielded_kinds(&self, symbol: Symbol) -> KindSet {
        match symbol {
            Symbol::Token(kind) => KindSet::new(&[kind]),
            Symbol::Rule(rule) => self.rules[rule].yields,
        }
    }
}
