//! The action table: a row for each state, and one for each unit chain of rules.
//!
//! [`pyrowan_parser::tables`] says what the two are. A rule gets a frame only when it is known to
//! make a node, so a state's row never has to test whether the rule collapses.

use std::collections::HashMap;

use pyrowan_parser::{
    Kind, KindSet,
    tables::{
        Action, Cell, Choice, ErrorBlockStates, MAX_ROWS, RecoveryAction, Row, RowInfo, Rule, Test,
    },
};

use super::{insertions::find_completion_tokens, recovery::LayoutAnalysis};
use crate::{
    automata::{
        Automata, ChainEntry, Reduction, RuleId, State, StateId, Symbol, Transition, TransitionMap,
    },
    error::{GrammarDiagnosticKind, GrammarResult},
};

#[derive(Default)]
pub(super) struct Rows {
    /// By row, and then by token.
    pub(super) cells: Vec<Vec<Cell>>,
    pub(super) info: Vec<RowInfo>,
    pub(super) choices: Vec<Choice>,
    pub(super) rules: Vec<Rule>,
    pub(super) peek_after_name: Option<Kind>,
    pub(super) end_state: Row,
    pub(super) error_block: Option<ErrorBlockStates>,
}

/// The key from which a row is built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RowSource {
    State(StateId),
    /// A rule with one child, inside the chain or state of another row.
    UnitChain(Row, ChainEntry),
    /// Expects this rule, and then goes to that row.
    Expect(RuleId, Row),
    /// After the start rule.
    End,
    /// Finishes an error node.
    EndOfError,
}

pub(super) fn build_rows(automata: &Automata, layout: &LayoutAnalysis) -> GrammarResult<Rows> {
    let mut builder = RowBuilder {
        automata,
        layout,
        completion_tokens: find_completion_tokens(automata),
        has_blocks: uses_token(automata, Kind::INDENT),
        sources: Vec::new(),
        row_indices: HashMap::new(),
        choice_indices: HashMap::new(),
        rows: Rows::default(),
    };
    builder.rows.end_state = builder.intern_row(RowSource::End);
    // The first rule's rows are filled before the next rule adds any, so they stay together.
    for (id, rule) in automata.rules.iter().enumerate() {
        let has_frame = rule.is_recovery_point
            && rule.left_recursion_state.is_none()
            && automata.get_start_arcs(id).all(|arc| {
                automata.states[arc.target].reduction.is_none_or(|reduction| !reduction.collapses)
            })
            && !rule.is_inline;
        let source = if has_frame || rule.is_inline {
            RowSource::State(rule.start)
        } else {
            RowSource::Expect(id, builder.rows.end_state)
        };
        let start = builder.intern_row(source);
        builder.rows.rules.push(Rule { name: rule.name.clone().into(), start, has_frame });
        builder.fill_pending_rows()?;
    }
    if let Some((block, before_indent)) = layout.find_first_block() {
        let after_block = builder.intern_row(RowSource::EndOfError);
        let (before_newline, before_indent) = (
            builder.intern_row(RowSource::Expect(block, after_block)),
            builder.intern_state(before_indent),
        );
        builder.rows.error_block =
            Some(ErrorBlockStates { before_newline, before_indent, after_block });
        builder.fill_pending_rows()?;
    }
    builder.rows.split_name_column();
    Ok(builder.rows)
}

/// Whether any rule has an arc on `token`.
pub(super) fn uses_token(automata: &Automata, token: Kind) -> bool {
    let mut arcs = automata.states.iter().flat_map(|state| &state.arcs);
    arcs.any(|arc| arc.symbol == Symbol::Token(token))
}

impl Rows {
    /// Precomputes the peeks after a name, if they all test for the same token.
    fn split_name_column(&mut self) {
        let find_peek = |cells: &[Cell]| match cells[usize::from(Kind::NAME.0)].action() {
            Action::Choose(index) => match self.choices[usize::from(index)] {
                Choice { test: Test::Peek(expected), then, otherwise } => {
                    Some((expected, [then, otherwise]))
                }
                _ => None,
            },
            _ => None,
        };
        let peeked_tokens = self
            .cells
            .iter()
            .filter_map(|cells| find_peek(cells))
            .fold(KindSet::default(), |union, (expected, _)| union.union(&expected));
        self.peek_after_name = peeked_tokens.iter().next().filter(|_| peeked_tokens.len() == 1);
        for cells in self.cells.iter_mut().filter(|_| self.peek_after_name.is_some()) {
            cells.extend(
                find_peek(cells)
                    .map_or([cells[usize::from(Kind::NAME.0)]; 2], |(_, outcomes)| outcomes),
            );
        }
    }
}

struct RowBuilder<'a> {
    automata: &'a Automata,
    layout: &'a LayoutAnalysis<'a>,
    completion_tokens: Vec<Kind>,
    has_blocks: bool,
    sources: Vec<RowSource>,
    row_indices: HashMap<RowSource, Row>,
    choice_indices: HashMap<Choice, u16>,
    rows: Rows,
}

impl RowBuilder<'_> {
    fn intern_row(&mut self, source: RowSource) -> Row {
        *self.row_indices.entry(source).or_insert_with(|| {
            self.sources.push(source);
            (self.sources.len() - 1) as Row
        })
    }

    fn intern_state(&mut self, state: StateId) -> Row {
        self.intern_row(RowSource::State(state))
    }

    /// Fills every row that has been interned, and the rows that those refer to.
    fn fill_pending_rows(&mut self) -> GrammarResult<()> {
        while let Some(&source) = self.sources.get(self.rows.cells.len()) {
            let row = self.rows.cells.len() as Row;
            let (cells, info) = match source {
                RowSource::State(state) => self.build_state_row(state),
                RowSource::UnitChain(outer, entry) => self.build_chain_row(row, outer, entry),
                RowSource::Expect(rule, then) => {
                    (self.build_start_row(row, rule, then), RowInfo::Synthetic)
                }
                RowSource::End => (self.build_end_row(row), RowInfo::Synthetic),
                RowSource::EndOfError => {
                    (self.fill_cells(Action::Reduce(Kind::ERROR)), RowInfo::Synthetic)
                }
            };
            self.rows.cells.push(cells);
            self.rows.info.push(info);
            if self.sources.len().max(self.rows.choices.len()) > MAX_ROWS {
                let kind = GrammarDiagnosticKind::TooLarge {
                    resource: "rows in its table",
                    limit: MAX_ROWS,
                };
                return Err(vec![self.automata.rules[0].span.to_diagnostic(kind)]);
            }
        }
        Ok(())
    }

    fn build_state_row(&mut self, id: StateId) -> (Vec<Cell>, RowInfo) {
        let automata = self.automata;
        let state = &automata.states[id];
        let mut cells = self.fill_cells(match state.reduction {
            Some(_) if automata.rules[state.rule].is_inline => Action::Goto(self.rows.end_state),
            reduction => {
                reduction.and_then(|reduction| reduction.kind).map_or(Action::Fail, Action::Reduce)
            }
        });
        self.apply_transitions(
            &mut cells,
            &automata.transitions[id],
            |builder, token, transition| {
                let then = builder.intern_state(transition.arc.target);
                builder.build_consume_action(token, then, &transition.chain)
            },
        );
        let action = self.layout.find_recovery_action(id);
        let info = RowInfo::State {
            rule: state.rule as u16,
            recovery: action.map_or(RecoveryAction::Unwind, |(build_action, target)| {
                build_action(self.intern_state(target))
            }),
            completion: self.completion_tokens[id],
            is_in_block: self.layout.is_in_block[id],
        };
        (cells, info)
    }

    fn build_chain_row(&mut self, row: Row, outer: Row, entry: ChainEntry) -> (Vec<Cell>, RowInfo) {
        let state = self.intern_state(entry.state);
        let return_state = if entry.is_loop { row } else { outer };
        let wrap = Action::Wrap { next: state, return_state };
        let mut cells = match self.automata.states[entry.state]
            .reduction
            .and_then(|reduction| reduction.kind)
        {
            _ if self.can_collapse(entry) => self.rows.cells[usize::from(outer)].clone(),
            Some(node) => self.fill_cells(Action::Promote { next: outer, node }),
            None => self.fill_cells(wrap),
        };
        // Errors are found in states, which know what they expect.
        for cell in cells.iter_mut().filter(|cell| cell.action() == Action::Fail) {
            *cell = Cell::new(Action::Goto(outer));
        }
        self.apply_transitions(
            &mut cells,
            &self.automata.transitions[entry.state],
            |builder, element, next| {
                if next.chain.is_empty() {
                    Action::Extend {
                        next: builder.intern_state(next.arc.target),
                        return_state,
                        element,
                    }
                } else {
                    wrap
                }
            },
        );
        (cells, RowInfo::UnitChain(outer, state))
    }

    fn build_start_row(&mut self, row: Row, rule: RuleId, then: Row) -> Vec<Cell> {
        let automata = self.automata;
        let mut cells = self.fill_cells(Action::Fail);
        if !self.has_blocks {
            cells[usize::from(Kind::INDENT.0)] =
                Cell::new(Action::Shift { next: row, element: Kind::INDENT });
        }
        let loop_entry = automata.rules[rule]
            .left_recursion_state
            .map(|state| ChainEntry { state, is_loop: true });
        self.apply_transitions(
            &mut cells,
            &automata.transitions[automata.rules[rule].start],
            |builder, token, transition| {
                let own_entry = ChainEntry { state: transition.arc.target, is_loop: false };
                builder.build_consume_action(
                    token,
                    then,
                    &Vec::from_iter(
                        loop_entry
                            .into_iter()
                            .chain([own_entry])
                            .chain(transition.chain.iter().copied()),
                    ),
                )
            },
        );
        cells
    }

    fn build_end_row(&self, row: Row) -> Vec<Cell> {
        let mut cells = self.fill_cells(Action::Fail);
        cells[usize::from(Kind::EOF.0)] = Cell::new(Action::Accept);
        for token in [Kind::NEWLINE, Kind::ENDMARKER]
            .into_iter()
            .chain((!self.has_blocks).then_some(Kind::DEDENT))
        {
            cells[usize::from(token.0)] = Cell::new(Action::Shift { next: row, element: token });
        }
        cells
    }

    fn fill_cells(&self, action: Action) -> Vec<Cell> {
        vec![Cell::new(action); self.automata.symbols.tokens.len()]
    }

    /// Writes `transitions` over `cells`, which remain the action if no test is true.
    fn apply_transitions(
        &mut self,
        cells: &mut [Cell],
        transitions: &TransitionMap,
        mut build_action: impl FnMut(&mut Self, Kind, &Transition) -> Action,
    ) {
        if transitions.contains_key(&Kind::NAME) {
            for keyword in self.automata.symbols.soft_keywords.iter() {
                cells[usize::from(keyword.0)] = Cell::new(Action::RemapToName);
            }
        }
        for (token, transitions) in transitions {
            let cell = &mut cells[usize::from(token.0)];
            for transition in transitions.iter().rev() {
                let (on_success, otherwise) =
                    (Cell::new(build_action(self, *token, transition)), *cell);
                *cell = transition.tests.iter().rfold(on_success, |then, &test| {
                    self.intern_choice(Choice { test, then, otherwise })
                });
            }
        }
    }

    fn intern_choice(&mut self, choice: Choice) -> Cell {
        let index = self.choice_indices.entry(choice).or_insert_with(|| {
            self.rows.choices.push(choice);
            (self.rows.choices.len() - 1) as u16
        });
        Cell::new(Action::Choose(*index))
    }

    /// Consumes `token`, which begins the rules of `chain`. After they end, the row is `then`.
    fn build_consume_action(&mut self, token: Kind, then: Row, chain: &[ChainEntry]) -> Action {
        let Some((&innermost, outer)) = chain.split_last() else {
            return self.build_shift_action(token, then);
        };
        let return_state =
            outer.iter().fold(then, |return_state, &entry| self.intern_chain(return_state, entry));
        let state = &self.automata.states[innermost.state];
        match state.reduction {
            _ if self.can_collapse(innermost) => {
                let next = self.intern_chain(return_state, innermost);
                self.build_shift_action(token, next)
            }
            Some(reduction) if state.arcs.is_empty() => {
                self.build_shift_action(reduction.kind.unwrap_or(token), return_state)
            }
            _ => Action::Enter {
                next: self.intern_state(innermost.state),
                return_state,
                element: token,
            },
        }
    }

    /// Consumes a token, and finishes the innermost node too if that is all that `next` could do.
    fn build_shift_action(&self, element: Kind, next: Row) -> Action {
        if let RowSource::State(state) = self.sources[usize::from(next)]
            && let State { arcs, reduction: Some(Reduction { kind: Some(node), .. }), .. } =
                &self.automata.states[state]
            && arcs.is_empty()
        {
            return Action::Close { node: *node, element };
        }
        Action::Shift { next, element }
    }

    fn intern_chain(&mut self, outer: Row, entry: ChainEntry) -> Row {
        let has_no_effect =
            self.can_collapse(entry) && self.automata.states[entry.state].arcs.is_empty();
        if has_no_effect { outer } else { self.intern_row(RowSource::UnitChain(outer, entry)) }
    }

    /// Whether the rule can end here without making a node.
    fn can_collapse(&self, entry: ChainEntry) -> bool {
        entry.is_loop
            || self.automata.states[entry.state]
                .reduction
                .is_some_and(|reduction| reduction.collapses)
    }
}
