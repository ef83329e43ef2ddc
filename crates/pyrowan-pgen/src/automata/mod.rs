//! One language as automata: a minimal one for each rule, all in one list of states.

mod dfa;
mod distinguishing;
mod first;
mod follow;
mod positions;
mod symbol_table;
mod transitions;
mod unproductive;
mod yields;

use pyrowan_parser::{Kind, KindSet, tables::Tables};

pub(crate) use self::{
    positions::Positions,
    symbol_table::SymbolTable,
    transitions::{ChainEntry, Transition, TransitionMap},
};
use crate::{
    budget::Budget,
    error::{GrammarDiagnosticKind, GrammarResult, Span, ok_if_no_errors},
    notation::{Definition, GrammarAst, is_inline},
};

pub(crate) type RuleId = usize;
pub(crate) type StateId = usize;

#[derive(Debug)]
pub(crate) struct Automata {
    pub(crate) symbols: SymbolTable,
    pub(crate) rules: Vec<Rule>,
    pub(crate) states: Vec<State>,
    /// For each state, what each token can start there.
    pub(crate) transitions: Vec<TransitionMap>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) name: String,
    pub(crate) span: Span,
    /// An inline rule has an automaton only so that a parse can start from it.
    pub(crate) is_inline: bool,
    pub(crate) is_recovery_point: bool,
    pub(crate) positions: Positions,
    pub(crate) start: StateId,
    /// In a left-recursive rule, the state after the rule itself.
    pub(crate) left_recursion_state: Option<StateId>,
    pub(crate) first: KindSet,
    /// The kinds that the rule's result can have: its own, and those that it collapses to.
    pub(crate) yields: KindSet,
}

#[derive(Debug)]
pub(crate) struct State {
    pub(crate) rule: RuleId,
    pub(crate) arcs: Vec<Arc>,
    /// The reduction that applies if the rule ends in this state.
    pub(crate) reduction: Option<Reduction>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) symbol: Symbol,
    pub(crate) guard: Option<Guard>,
    pub(crate) target: StateId,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Token(Kind),
    Rule(RuleId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Guard {
    Peek,
    Named(u16),
}

/// The node that one alternative produces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Reduction {
    /// There is none if the alternative never makes a node.
    pub(crate) kind: Option<Kind>,
    /// Whether a single child replaces the node.
    pub(crate) collapses: bool,
}

impl Automata {
    pub(crate) fn new(
        grammar_ast: &GrammarAst,
        definitions: &[&Definition],
        base_kinds: Option<&Tables>,
        budget: &Budget,
    ) -> GrammarResult<Automata> {
        let (symbols, all_positions) =
            positions::expand_rules(grammar_ast, definitions, base_kinds, budget)?;
        let mut automata =
            Automata { symbols, rules: Vec::new(), states: Vec::new(), transitions: Vec::new() };
        let mut diagnostics = Vec::new();
        for (id, (definition, positions)) in definitions.iter().zip(all_positions).enumerate() {
            let name = &definition.name;
            if positions.is_nullable && !is_inline(&name.text) {
                diagnostics.push(
                    name.span.to_diagnostic(GrammarDiagnosticKind::Nullable(name.text.clone())),
                );
            }
            let start = automata.states.len();
            automata.states.extend(dfa::build_dfa(
                &positions,
                id,
                name,
                start,
                &automata.symbols,
                budget,
            )?);
            let recursive_arc =
                automata.states[start].arcs.iter().find(|arc| arc.symbol == Symbol::Rule(id));
            if let Some(arc) =
                recursive_arc.filter(|arc| automata.states[arc.target].reduction.is_some())
            {
                diagnostics
                    .push(arc.span.to_diagnostic(GrammarDiagnosticKind::Cyclic(name.text.clone())));
            }
            if let Some(arc) = automata.states[start]
                .arcs
                .iter()
                .find(|arc| arc.symbol == Symbol::Rule(id) && arc.guard.is_some())
            {
                diagnostics.push(arc.span.to_diagnostic(GrammarDiagnosticKind::MisplacedGuard));
            }
            automata.rules.push(Rule {
                name: name.text.clone(),
                span: name.span,
                is_inline: is_inline(&name.text),
                is_recovery_point: grammar_ast.recovery_points.iter().any(|rule| rule.text == name.text)
                    // A dialect's own block must not lose the statements that Python's would keep.
                    || grammar_ast.has_base() && !name.span.is_in_base()
                        && positions.all.iter().any(|position| position.symbol == Symbol::Token(Kind::INDENT)),
                positions,
                start,
                left_recursion_state: recursive_arc.map(|arc| arc.target),
                first: KindSet::default(),
                yields: KindSet::default(),
            });
        }
        ok_if_no_errors(diagnostics, ())?;
        let order = automata.find_first_sets()?;
        automata.reject_unproductive_rules()?;
        automata.find_yields(&order);
        automata.transitions = automata.find_transitions(&order, budget)?;
        Ok(automata)
    }

    /// The arcs by which a rule can begin: all from its start but the one on itself.
    pub(crate) fn get_start_arcs(&self, rule: RuleId) -> impl Iterator<Item = &Arc> {
        self.states[self.rules[rule].start]
            .arcs
            .iter()
            .filter(move |arc| arc.symbol != Symbol::Rule(rule))
    }

    /// The state that `state` goes to on `token`, if it has an arc on that very token.
    pub(crate) fn find_token_target(&self, state: StateId, token: Kind) -> Option<StateId> {
        self.states[state]
            .arcs
            .iter()
            .find(|arc| arc.symbol == Symbol::Token(token))
            .map(|arc| arc.target)
    }

    /// A symbol as the grammar spells it.
    pub(crate) fn format_symbol(&self, symbol: Symbol) -> String {
        match symbol {
            Symbol::Token(kind) => self.symbols.format_kind(kind),
            Symbol::Rule(rule) => self.rules[rule].name.clone(),
        }
    }
}
