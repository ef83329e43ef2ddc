//! A rule as a position automaton (Glushkov's construction), with its inline rules expanded.
//!
//! Each symbol in the rule's text is one state, and there are no empty transitions. A label stays
//! with its symbol, which is what compiling labels to selectors needs.

use std::collections::HashMap;

use pyrowan_parser::tables::Tables;

use super::{Guard, Reduction, RuleId, Symbol, SymbolTable};
use crate::{
    budget::Budget,
    error::{GrammarDiagnosticKind, GrammarResult, Span},
    notation::{Alternative, Atom, Definition, GrammarAst, Item, PEEK, SpannedName, is_inline},
};

const MAX_POSITIONS: usize = 1000;
const MAX_NESTING: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Positions {
    pub(crate) all: Vec<Position>,
    pub(crate) first: Vec<usize>,
    pub(crate) is_nullable: bool,
}

#[derive(Debug)]
pub(crate) struct Position {
    pub(crate) symbol: Symbol,
    pub(crate) guard: Option<Guard>,
    pub(crate) label: Option<SpannedName>,
    pub(crate) span: Span,
    pub(crate) follow: Vec<usize>,
    pub(crate) is_last: bool,
    /// The reduction of the alternative that contains this position.
    pub(crate) reduction: Reduction,
}

/// The positions of each of `rules`, and the names that they use.
pub(super) fn expand_rules(
    grammar_ast: &GrammarAst,
    rules: &[&Definition],
    base_kinds: Option<&Tables>,
    budget: &Budget,
) -> GrammarResult<(SymbolTable, Vec<Positions>)> {
    let rule_ids: HashMap<&str, RuleId> =
        rules.iter().map(|rule| rule.name.text.as_str()).zip(0..).collect();
    let definitions = grammar_ast
        .definitions
        .iter()
        .filter_map(|definition| Some((*rule_ids.get(definition.name.text.as_str())?, definition)));
    // Number every literal first and in the text's order, wherever inlining will put it.
    let mut symbols = SymbolTable::new();
    if let Some(tables) = base_kinds {
        symbols.copy_kinds(tables);
    }
    for item in definitions
        .clone()
        .flat_map(|(_, definition)| &definition.alternatives)
        .flat_map(Alternative::list_all_items)
    {
        if let Atom::Literal { spelling, is_soft } = &item.atom {
            symbols.add_literal(spelling, *is_soft)?;
        }
    }
    for (keyword, guard) in &grammar_ast.reserved {
        symbols.add_conditional_keyword(keyword, guard)?;
    }

    let mut expanded: Vec<Positions> = rules.iter().map(|_| Positions::default()).collect();
    for (id, definition) in definitions {
        let (rule, positions) = (rules[id], &mut expanded[id]);
        let rule_stack = vec![rule.name.text.as_str()];
        let mut builder = PositionBuilder {
            grammar_ast,
            rule_ids: &rule_ids,
            symbols: &mut symbols,
            positions,
            rule,
            rule_stack,
            budget,
        };
        definition
            .alternatives
            .iter()
            .try_for_each(|alternative| builder.add_alternative(alternative))?;
    }
    for position in expanded.iter_mut().flat_map(|positions| &mut positions.all) {
        position.follow.sort_unstable();
        position.follow.dedup();
    }
    Ok((symbols, expanded))
}

/// Part of a rule, by the positions that it can start and end with.
#[derive(Default)]
struct Fragment {
    first: Vec<usize>,
    last: Vec<usize>,
    is_nullable: bool,
}

struct PositionBuilder<'a, 'b> {
    grammar_ast: &'a GrammarAst,
    rule_ids: &'b HashMap<&'a str, RuleId>,
    symbols: &'b mut SymbolTable,
    positions: &'b mut Positions,
    rule: &'a Definition,
    /// The rules being expanded, and an empty name for each open group.
    rule_stack: Vec<&'a str>,
    budget: &'b Budget,
}

impl<'a> PositionBuilder<'a, '_> {
    fn add_alternative(&mut self, alternative: &'a Alternative) -> GrammarResult<()> {
        let start = self.positions.all.len();
        let combined = self.expand_sequence(alternative, None)?;
        let is_one_child =
            self.positions.all[start..].iter().all(|position| position.follow.is_empty());
        let (name, collapses) = (&self.rule.name, self.rule.collapses);
        let reduction = match &alternative.alias {
            Some(alias) => {
                Reduction { kind: Some(self.symbols.add_node(alias)?), collapses: false }
            }
            None if is_inline(&name.text) => Reduction::default(),
            None if collapses && is_one_child => Reduction { kind: None, collapses },
            None => Reduction { kind: Some(self.symbols.add_node(name)?), collapses },
        };
        self.positions.all[start..].iter_mut().for_each(|position| position.reduction = reduction);
        combined.last.iter().for_each(|&last| self.positions.all[last].is_last = true);
        self.positions.first.extend(combined.first);
        self.positions.is_nullable |= combined.is_nullable;
        Ok(())
    }

    fn expand_choice(
        &mut self,
        name: &'a str,
        alternatives: impl Iterator<Item = &'a Alternative>,
        label: Option<&'a SpannedName>,
    ) -> GrammarResult<Fragment> {
        self.rule_stack.push(name);
        if self.rule_stack.len() > MAX_NESTING {
            return Err(self
                .build_limit_error("levels of groups and inline rules in one rule", MAX_NESTING));
        }
        let mut combined = Fragment::default();
        for alternative in alternatives {
            let fragment = self.expand_sequence(alternative, label)?;
            combined.first.extend(fragment.first);
            combined.last.extend(fragment.last);
            combined.is_nullable |= fragment.is_nullable;
        }
        self.rule_stack.pop();
        Ok(combined)
    }

    fn expand_sequence(
        &mut self,
        alternative: &'a Alternative,
        label: Option<&'a SpannedName>,
    ) -> GrammarResult<Fragment> {
        let mut combined = Fragment { is_nullable: true, ..Fragment::default() };
        for item in &alternative.items {
            let fragment = self.expand_item(item, item.label.as_ref().or(label))?;
            self.connect_positions(&combined.last, &fragment.first)?;
            if combined.is_nullable {
                combined.first.extend(fragment.first);
            }
            if !fragment.is_nullable {
                (combined.last, combined.is_nullable) = (Vec::new(), false);
            }
            combined.last.extend(fragment.last);
        }
        Ok(combined)
    }

    fn expand_item(
        &mut self,
        item: &'a Item,
        label: Option<&'a SpannedName>,
    ) -> GrammarResult<Fragment> {
        let mut fragment = match &item.atom {
            Atom::Group(alternatives) => self.expand_choice("", alternatives.iter(), label)?,
            Atom::Rule(name) if is_inline(&name.text) => {
                if self.rule_stack.contains(&name.text.as_str()) {
                    return Err(vec![name.span.to_diagnostic(
                        GrammarDiagnosticKind::RecursiveInline(name.text.clone()),
                    )]);
                }
                self.expand_choice(
                    &name.text,
                    self.grammar_ast.get_alternatives(&name.text),
                    label,
                )?
            }
            Atom::Rule(name) => self.add_position(
                Symbol::Rule(self.rule_ids[name.text.as_str()]),
                name.span,
                item,
                label,
            )?,
            Atom::Class(kind, span) => {
                self.add_position(Symbol::Token(*kind), *span, item, label)?
            }
            Atom::Token(name) => {
                let kind = self.symbols.add_declared_token(name)?;
                self.add_position(Symbol::Token(kind), name.span, item, label)?
            }
            Atom::Literal { spelling, is_soft } => {
                let kind = self.symbols.add_literal(spelling, *is_soft)?;
                self.add_position(Symbol::Token(kind), spelling.span, item, label)?
            }
        };
        if item.is_repeated {
            self.connect_positions(&fragment.last, &fragment.first)?;
        }
        fragment.is_nullable |= item.is_optional;
        Ok(fragment)
    }

    fn add_position(
        &mut self,
        symbol: Symbol,
        span: Span,
        item: &Item,
        label: Option<&SpannedName>,
    ) -> GrammarResult<Fragment> {
        let index = self.positions.all.len();
        if index == MAX_POSITIONS {
            return Err(self.build_limit_error("symbols in one rule", MAX_POSITIONS));
        }
        let guard = match &item.guard {
            Some(guard) if guard.text == PEEK => Some(Guard::Peek),
            Some(guard) => Some(Guard::Named(self.symbols.add_guard(guard)?)),
            None => None,
        };
        let (label, reduction) = (label.cloned(), Reduction::default());
        self.positions.all.push(Position {
            symbol,
            guard,
            label,
            span,
            follow: Vec::new(),
            is_last: false,
            reduction,
        });
        Ok(Fragment { first: vec![index], last: vec![index], is_nullable: false })
    }

    fn connect_positions(&mut self, from: &[usize], to: &[usize]) -> GrammarResult<()> {
        self.budget.consume_steps(1 + from.len() * to.len(), self.rule.name.span)?;
        from.iter().for_each(|&position| self.positions.all[position].follow.extend(to));
        Ok(())
    }

    fn build_limit_error(
        &self,
        resource: &'static str,
        limit: usize,
    ) -> Vec<crate::error::GrammarDiagnostic> {
        vec![self.rule.name.span.to_diagnostic(GrammarDiagnosticKind::TooLarge { resource, limit })]
    }
}
