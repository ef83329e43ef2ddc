//! Plans one pass over a node's children that finds the children of every label.
//!
//! The planner tracks the *frontier*: the positions of the child automaton that the next child can
//! match. Each step consumes the part of the frontier that comes first in the node. A label that
//! no step can read is left out of the plan, and is found with its selector.

use pyrowan_parser::{Kind, KindSet};

use crate::child_automaton::ChildAutomaton;

/// A set of positions, as a bit mask. The highest bit is [`END`].
type PositionSet = u128;
/// The end of the node.
const END: PositionSet = 1 << (PositionSet::BITS - 1);

/// The `ChildTest` of the runtime, with owned lists.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum ChildTest {
    Any,
    IsNode,
    OneOf(Vec<Kind>),
    NoneOf(Vec<Kind>),
    NotLast,
}

#[derive(Debug)]
pub(super) enum Step<'a> {
    /// Skips one required token.
    SkipToken,
    /// Takes one child, or with a `condition` at most one.
    Take { label: Option<&'a str>, condition: Option<ChildTest> },
    /// Takes consecutive children among which labels repeat. Without a `condition`, takes the rest.
    Run { fields: Vec<RunField<'a>>, condition: Option<ChildTest> },
}

/// A label within a [`Step::Run`].
#[derive(Debug)]
pub(super) struct RunField<'a> {
    pub(super) label: &'a str,
    /// Distinguishes the label's children from the others in the run.
    pub(super) test: ChildTest,
    /// Whether each of its children is last, or is followed by a token that has no such label.
    pub(super) is_separated: bool,
}

pub(super) fn plan_steps<'a>(automaton: &ChildAutomaton<'a>) -> Vec<Step<'a>> {
    if automaton.positions.len() >= PositionSet::BITS as usize {
        return Vec::new();
    }
    let planner = Planner::new(automaton);
    let (mut steps, mut frontier) = (Vec::new(), to_set(&automaton.first));
    while planner.find_reachable(frontier) & planner.labelled != 0
        && let Some((step, next_frontier)) = planner.plan_step(frontier)
    {
        steps.push(step);
        frontier = next_frontier;
    }
    steps
}

struct Planner<'p, 'a> {
    automaton: &'p ChildAutomaton<'a>,
    /// The labels that occur at most once or in a loop, each with its positions.
    labels: Vec<(&'a str, PositionSet)>,
    /// The union of the positions in `labels`.
    labelled: PositionSet,
}

impl<'p, 'a> Planner<'p, 'a> {
    fn new(automaton: &'p ChildAutomaton<'a>) -> Planner<'p, 'a> {
        let mut planner = Planner { automaton, labels: Vec::new(), labelled: 0 };
        for label in automaton.iter_labels() {
            let name = label.text.as_str();
            let positions =
                planner.filter(!END, |index| automaton.positions[index].has_label(name));
            let is_in_loop = |index: usize| planner.find_later(1 << index) & 1 << index != 0;
            // The two `colons` of a slice have other labels between them.
            if !automaton.is_repeated(name) || planner.filter(positions, is_in_loop) != 0 {
                planner.labels.push((name, positions));
                planner.labelled |= positions;
            }
        }
        planner
    }

    /// Returns the next step and the frontier after it, or `None` if no test can decide the step.
    fn plan_step(&self, frontier: PositionSet) -> Option<(Step<'a>, PositionSet)> {
        for &(label, positions) in self.labels.iter().filter(|(_, set)| set & frontier != 0) {
            if self.find_later(positions) & positions != 0 {
                let run = self.find_run(positions);
                if self.find_reachable(frontier & !run) & run == 0 {
                    return self.plan_run(frontier, run);
                }
            } else if self.find_reachable(frontier & !positions) & positions == 0 {
                return self.plan_take(frontier, frontier & positions, Some(label));
            }
        }
        let earliest = frontier & !(self.labelled | END | self.find_later(frontier));
        (earliest != 0).then(|| self.plan_take(frontier, earliest, None))?
    }

    fn plan_take(
        &self,
        frontier: PositionSet,
        taken: PositionSet,
        label: Option<&'a str>,
    ) -> Option<(Step<'a>, PositionSet)> {
        let others = frontier & !taken;
        let step = if others != 0 {
            Step::Take { label, condition: Some(self.find_test(taken, others)?) }
        } else if label.is_none() && self.get_kinds(taken).iter().all(Kind::is_token) {
            Step::SkipToken
        } else {
            Step::Take { label, condition: None }
        };
        Some((step, others | self.get_successors(taken)))
    }

    /// Returns the positions from the first to the last occurrence of a repeated label, extended
    /// to cover every label in between. `seed` has the positions of that label.
    fn find_run(&self, seed: PositionSet) -> PositionSet {
        let reaches_seed = |index: usize| self.find_reachable(1 << index) & seed != 0;
        let run = self.filter(self.find_reachable(seed), reaches_seed);
        let overlapping = self.labels.iter().filter(|(_, positions)| positions & run != 0);
        let extended = overlapping.fold(seed, |union, (_, positions)| union | positions);
        if extended == seed { run } else { self.find_run(extended) }
    }

    fn plan_run(
        &self,
        frontier: PositionSet,
        mut run: PositionSet,
    ) -> Option<(Step<'a>, PositionSet)> {
        // A trailing comma looks like a separator, so the run takes the unlabelled children after it.
        while let trailing @ 1.. = self.get_successors(run) & !(run | self.labelled | END) {
            run |= trailing;
        }
        let exits = (frontier | self.get_successors(run)) & !run;
        let after_run = self.find_reachable(exits);
        let (condition, visible) = if after_run & self.labelled == 0 {
            (None, run | after_run)
        } else if self.get_successors(run) & END == 0
            && self.get_successors(exits) == END
            && exits & END == 0
        {
            (Some(ChildTest::NotLast), run)
        } else {
            (Some(self.find_test(run, exits)?), run)
        };
        let mut fields = Vec::new();
        for &(label, positions) in self.labels.iter().filter(|(_, set)| set & run != 0) {
            let is_repeated = self.find_later(positions) & positions != 0;
            if is_repeated && let Some(test) = self.find_test(positions, visible & !positions) {
                let successors = self.get_successors(positions);
                let is_separated = successors & positions == 0
                    && self.get_kinds(successors).iter().all(Kind::is_token);
                fields.push(RunField { label, test, is_separated });
            }
        }
        Some((Step::Run { fields, condition }, exits))
    }

    /// Returns a test that passes for children at `accepted` and fails for those at `rejected`.
    fn find_test(&self, accepted: PositionSet, rejected: PositionSet) -> Option<ChildTest> {
        let (accepted, rejected) = (self.get_kinds(accepted), self.get_kinds(rejected));
        Some(if accepted.intersects(&rejected) {
            return None;
        } else if rejected.is_empty() {
            ChildTest::Any
        } else if rejected.iter().all(Kind::is_token) && !accepted.iter().any(Kind::is_token) {
            ChildTest::IsNode
        } else if accepted.len() <= rejected.len() {
            // Listing the smaller set leaves error nodes and a dialect's nodes to the wider choice.
            ChildTest::OneOf(accepted.iter().collect())
        } else {
            ChildTest::NoneOf(rejected.iter().collect())
        })
    }

    fn get_kinds(&self, positions: PositionSet) -> KindSet {
        let kinds =
            self.iter_indices(positions).map(|index| &self.automaton.positions[index].kinds);
        kinds.fold(KindSet::default(), |union, kinds| union.union(kinds))
    }

    fn get_successors(&self, positions: PositionSet) -> PositionSet {
        self.iter_indices(positions).fold(0, |successors, index| {
            let position = &self.automaton.positions[index];
            successors | to_set(&position.follow) | if position.is_last { END } else { 0 }
        })
    }

    /// Returns the positions that can come after one of `positions`.
    fn find_later(&self, positions: PositionSet) -> PositionSet {
        self.find_reachable(self.get_successors(positions))
    }

    /// Returns `positions` and those that can come after them.
    fn find_reachable(&self, positions: PositionSet) -> PositionSet {
        let (mut reached, mut added) = (positions, positions);
        while added != 0 {
            added = self.get_successors(added) & !reached;
            reached |= added;
        }
        reached
    }

    fn filter(&self, positions: PositionSet, predicate: impl Fn(usize) -> bool) -> PositionSet {
        let indices = self.iter_indices(positions).filter(|&index| predicate(index));
        indices.fold(0, |set, index| set | 1 << index)
    }

    fn iter_indices(&self, positions: PositionSet) -> impl Iterator<Item = usize> + use<> {
        (0..self.automaton.positions.len()).filter(move |index| positions >> index & 1 != 0)
    }
}

fn to_set(indices: &[usize]) -> PositionSet {
    indices.iter().fold(0, |set, index| set | 1 << index)
}
