//! Selects the arguments of a node: the children that a transformer gets, as in Lark.
//!
//! Punctuation and layout are omitted, an absent `[optional]` has a placeholder for each argument
//! that it would have given, and a node of a `~rule` with one argument stands for that argument.

use pyrowan_tokenizer::Kind;

use crate::{
    Element, Node,
    tables::{ArgumentStep, Tables},
};

/// The role of one child among its parent's arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChildRole {
    /// The number of placeholders between the previous child and this one.
    pub absent_before: u16,
    /// Whether the child is an argument.
    pub is_retained: bool,
}

/// The arguments of one node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arguments {
    /// The role of each child, in order.
    pub children: Vec<ChildRole>,
    /// The number of placeholders after the last child.
    pub absent_at_end: u16,
    /// Whether there is exactly one argument, child or placeholder, and it stands for the node.
    pub collapses: bool,
}

/// A point in the match of a program against the children.
#[derive(Clone, Copy, Default)]
struct MatchState {
    step_index: usize,
    child_index: usize,
    absent_count: u16,
}

/// Computes the [`Arguments`] of any number of nodes, and reuses its buffers.
pub struct ArgumentSelector<'a> {
    tables: &'a Tables,
    keep_all_tokens: bool,
    kinds: Vec<Kind>,
    arguments: Arguments,
    backtrack_stack: Vec<MatchState>,
    /// A bit for each pair of step and child that was tried, which keeps the match linear.
    visited: Vec<u64>,
}

impl<'a> ArgumentSelector<'a> {
    /// A selector for trees of `tables`. With `keep_all_tokens`, every token is an argument.
    pub fn new(tables: &'a Tables, keep_all_tokens: bool) -> ArgumentSelector<'a> {
        let (kinds, backtrack_stack, visited) = Default::default();
        let arguments = Arguments::default();
        ArgumentSelector { tables, keep_all_tokens, kinds, arguments, backtrack_stack, visited }
    }

    /// Returns the arguments of a node of kind `parent` whose children have `child_kinds`.
    ///
    /// A node whose children do not match its rule, because of an error, has no placeholders.
    pub fn select(&mut self, parent: Kind, child_kinds: impl Iterator<Item = Kind>) -> &Arguments {
        self.kinds.clear();
        self.kinds.extend(child_kinds);
        self.arguments.children.clear();
        self.arguments.children.resize(self.kinds.len(), ChildRole::default());
        let program = self.tables.arguments.get_program(parent);
        if program.is_empty() || !self.run_program(program) {
            self.select_by_kind(parent, program);
        }
        &self.arguments
    }

    /// Matches `self.kinds` against `program`, and writes the roles along the first path that fits.
    fn run_program(&mut self, program: &[ArgumentStep]) -> bool {
        let ArgumentSelector {
            tables,
            keep_all_tokens,
            kinds,
            arguments,
            backtrack_stack,
            visited,
        } = self;
        visited.clear();
        visited.resize((program.len() * (kinds.len() + 1)).div_ceil(64), 0);
        backtrack_stack.clear();
        backtrack_stack.push(MatchState::default());
        while let Some(mut state) = backtrack_stack.pop() {
            loop {
                let step = program[state.step_index];
                state.step_index += 1;
                match step {
                    ArgumentStep::Child(set_index, is_retained) => {
                        let allowed = &tables.arguments.kind_sets[set_index as usize];
                        if !kinds.get(state.child_index).is_some_and(|&kind| allowed.contains(kind))
                        {
                            break;
                        }
                        arguments.children[state.child_index] = ChildRole {
                            absent_before: std::mem::take(&mut state.absent_count),
                            is_retained: is_retained || *keep_all_tokens,
                        };
                        state.child_index += 1;
                    }
                    ArgumentStep::Fork(target) => {
                        let bit = state.child_index * program.len() + state.step_index - 1;
                        if visited[bit / 64] >> (bit % 64) & 1 != 0 {
                            break;
                        }
                        visited[bit / 64] |= 1 << (bit % 64);
                        backtrack_stack.push(MatchState { step_index: target as usize, ..state });
                    }
                    ArgumentStep::Jump(target) => state.step_index = target as usize,
                    ArgumentStep::Absent(count, count_with_punctuation) => {
                        let count = if *keep_all_tokens { count_with_punctuation } else { count };
                        state.absent_count = state.absent_count.saturating_add(count);
                    }
                    ArgumentStep::Accept(_) if state.child_index < kinds.len() => break,
                    ArgumentStep::Accept(can_collapse) => {
                        arguments.absent_at_end = state.absent_count;
                        arguments.collapses = can_collapse && arguments.count_arguments() == 1;
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Retains each child that is no punctuation, or that some step of `program` retains.
    fn select_by_kind(&mut self, parent: Kind, program: &[ArgumentStep]) {
        let ArgumentSelector { tables, keep_all_tokens, kinds, arguments, .. } = self;
        let is_lone_token_in_fragment =
            parent == Kind::FRAGMENT && kinds.iter().filter(|kind| !kind.is_layout()).count() == 1;
        let is_retained_by_rule = |kind| {
            program.iter().any(|step| {
                matches!(step, &ArgumentStep::Child(set_index, true)
                    if tables.arguments.kind_sets[set_index as usize].contains(kind))
            })
        };
        for (role, &kind) in arguments.children.iter_mut().zip(&*kinds) {
            let is_retained = if kind.is_layout() {
                *keep_all_tokens && parent != Kind::FRAGMENT
            } else {
                *keep_all_tokens
                    || !tables.is_literal(kind)
                    || parent == Kind::ERROR
                    || is_lone_token_in_fragment
                    || is_retained_by_rule(kind)
            };
            *role = ChildRole { absent_before: 0, is_retained };
        }
        (arguments.absent_at_end, arguments.collapses) = (0, false);
    }
}

impl Arguments {
    fn count_arguments(&self) -> usize {
        let count =
            |role: &ChildRole| usize::from(role.absent_before) + usize::from(role.is_retained);
        self.children.iter().map(count).sum::<usize>() + usize::from(self.absent_at_end)
    }
}

impl<'t> Node<'t> {
    /// The children that a transformer gets, with `None` for each one of an absent `[optional]`.
    pub fn arguments(self) -> Vec<Option<Node<'t>>> {
        let mut selector = ArgumentSelector::new(self.tree().tables(), false);
        let selected = selector.select(self.kind(), self.children().map(Node::kind));
        let mut arguments = Vec::new();
        for (child, role) in self.children().zip(&selected.children) {
            arguments.resize(arguments.len() + usize::from(role.absent_before), None);
            arguments.extend(role.is_retained.then_some(Some(child)));
        }
        arguments.resize(arguments.len() + usize::from(selected.absent_at_end), None);
        arguments
    }

    /// Returns the element that this one stands for: under `~atom: '(' sum ')'`, the `sum` in any
    /// number of brackets. Any other element stands for itself.
    pub fn skip_collapsed(self) -> Node<'t> {
        let find_argument = |node: &Node<'t>| find_collapsed_argument(self.tree().tables(), node);
        std::iter::successors(Some(self), find_argument).last().unwrap_or(self)
    }
}

/// Returns the child that `node`, an element of a tree of `tables`, collapses to in a transformer.
pub fn find_collapsed_argument<E: Element>(tables: &Tables, node: &E) -> Option<E> {
    if !tables.arguments.collapsible_kinds.contains(node.kind()) {
        return None;
    }
    let mut selector = ArgumentSelector::new(tables, false);
    let selected = selector.select(node.kind(), node.children().map(|child| child.kind()));
    let index = selected.children.iter().position(|role| role.is_retained)?;
    node.children().nth(index).filter(|_| selected.collapses)
}
