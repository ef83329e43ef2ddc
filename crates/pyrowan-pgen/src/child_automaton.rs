//! For each kind of node, an automaton that accepts the lists of children that it can have.
//!
//! It is the union of the position automata of every alternative that produces the node. Label
//! selectors, the schema, one-pass destructuring and the run-time check all derive from it.

use std::collections::{BTreeMap, HashSet};

use pyrowan_parser::{Kind, KindSet};

use crate::{
    automata::{Automata, Rule, Symbol},
    notation::SpannedName,
};

#[derive(Default)]
pub(crate) struct ChildAutomaton<'a> {
    pub(crate) positions: Vec<ChildPosition<'a>>,
    /// The positions that the first child can match.
    pub(crate) first: Vec<usize>,
    /// Whether recovery resumes in this node, which then has error nodes among its children.
    pub(crate) is_recovery_point: bool,
}

#[derive(Clone)]
pub(crate) struct ChildPosition<'a> {
    pub(crate) kinds: KindSet,
    /// Whether the symbol is a rule that yields several kinds, to which a dialect can add more.
    pub(crate) is_choice: bool,
    pub(crate) label: Option<&'a SpannedName>,
    /// The positions that the next child can match.
    pub(crate) follow: Vec<usize>,
    /// Whether the node can end after this position.
    pub(crate) is_last: bool,
}

impl ChildPosition<'_> {
    pub(crate) fn has_label(&self, name: &str) -> bool {
        self.label.is_some_and(|label| label.text == name)
    }
}

pub(crate) fn build_child_automata(automata: &Automata) -> BTreeMap<Kind, ChildAutomaton<'_>> {
    let mut by_kind: BTreeMap<Kind, ChildAutomaton> = BTreeMap::new();
    for rule in &automata.rules {
        let positions = rule.positions.all.iter();
        let kinds: KindSet = positions.filter_map(|position| position.reduction.kind).collect();
        for kind in kinds.iter() {
            by_kind.entry(kind).or_default().add_rule(automata, rule, kind);
        }
    }
    by_kind
}

impl<'a> ChildAutomaton<'a> {
    /// Adds the alternatives of `rule` that produce nodes of `kind`.
    fn add_rule(&mut self, automata: &Automata, rule: &'a Rule, kind: Kind) {
        let rule_positions = &rule.positions.all;
        let included: Vec<usize> = (0..rule_positions.len())
            .filter(|&index| rule_positions[index].reduction.kind == Some(kind))
            .collect();
        let offset = self.positions.len();
        let renumber = |index: &usize| Some(offset + included.binary_search(index).ok()?);
        self.is_recovery_point |= rule.is_recovery_point;
        self.positions.extend(included.iter().map(|&index| {
            let position = &rule_positions[index];
            let kinds = automata.get_yielded_kinds(position.symbol);
            ChildPosition {
                kinds,
                is_choice: matches!(position.symbol, Symbol::Rule(_)) && kinds.len() > 1,
                label: position.label.as_ref(),
                follow: position.follow.iter().filter_map(renumber).collect(),
                is_last: position.is_last,
            }
        }));
        for rule_index in &rule.positions.first {
            let Some(mut index) = renumber(rule_index) else { continue };
            // In `~pair: a [',' b]`, a lone `a` collapses, so the node cannot end after one child.
            if rule_positions[*rule_index].reduction.collapses && self.positions[index].is_last {
                let copy = ChildPosition { is_last: false, ..self.positions[index].clone() };
                index = self.positions.len();
                self.positions.push(copy);
            }
            self.first.push(index);
        }
    }

    /// Returns each label once, in the grammar's order.
    pub(crate) fn iter_labels(&self) -> impl Iterator<Item = &'a SpannedName> {
        let mut seen = HashSet::new();
        let labels = self.positions.iter().filter_map(|position| position.label);
        labels.filter(move |label| seen.insert(&label.text))
    }

    /// Returns the kinds that a child with the label `name` can have.
    pub(crate) fn get_label_kinds(&self, name: &str) -> KindSet {
        let labelled = self.positions.iter().filter(|position| position.has_label(name));
        labelled.fold(KindSet::default(), |kinds, position| kinds.union(&position.kinds))
    }

    /// Returns whether one node can have several children with the label `name`.
    pub(crate) fn is_repeated(&self, name: &str) -> bool {
        let labelled = self.positions.iter().filter(|position| position.has_label(name));
        let successors = labelled.flat_map(|position| position.follow.iter().copied()).collect();
        self.find_reachable(successors, |_| true).any(|position| position.has_label(name))
    }

    /// Returns whether every node has a child with the label `name`.
    pub(crate) fn is_required(&self, name: &str) -> bool {
        !self
            .find_reachable(self.first.clone(), |position| !position.has_label(name))
            .any(|position| position.is_last)
    }

    /// Returns the positions on paths from `pending` that pass only those for which `can_enter` holds.
    fn find_reachable(
        &self,
        mut pending: Vec<usize>,
        can_enter: impl Fn(&ChildPosition) -> bool,
    ) -> impl Iterator<Item = &ChildPosition<'a>> {
        let mut is_reached = vec![false; self.positions.len()];
        while let Some(index) = pending.pop() {
            let position = &self.positions[index];
            if can_enter(position) && !std::mem::replace(&mut is_reached[index], true) {
                pending.extend(&position.follow);
            }
        }
        let positions = self.positions.iter().zip(is_reached);
        positions.filter_map(|(position, is_reached)| is_reached.then_some(position))
    }
}
