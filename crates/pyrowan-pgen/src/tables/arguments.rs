//! Compiles each node's alternatives to the program that selects its arguments.
//!
//! Unlike the automata, a program keeps the brackets of each `[optional]`, which placeholders need.

use std::collections::{BTreeMap, HashMap, HashSet};

use pyrowan_parser::{
    Kind, KindSet,
    tables::{ArgumentStep, ArgumentTables},
};

use crate::{
    automata::{Automata, Symbol},
    notation::{Alternative, Atom, GrammarAst, Item, is_inline},
};

pub(super) fn build_argument_tables(
    grammar_ast: &GrammarAst,
    automata: &Automata,
) -> ArgumentTables {
    let symbols = &automata.symbols;
    let mut alternatives_by_node: HashMap<&str, Vec<(&Alternative, bool)>> = HashMap::new();
    for rule in automata.rules.iter().filter(|rule| !rule.is_inline) {
        let collapses = grammar_ast.get_definitions(&rule.name).any(|rule| rule.collapses);
        for alternative in grammar_ast.get_alternatives(&rule.name) {
            let node_name = alternative.alias.as_ref().map_or(&rule.name, |alias| &alias.text);
            let collapses = collapses && alternative.alias.is_none();
            alternatives_by_node.entry(node_name).or_default().push((alternative, collapses));
        }
    }
    let mut compiler = ProgramCompiler {
        grammar_ast,
        automata,
        rule_ids: automata.rules.iter().map(|rule| rule.name.as_str()).zip(0..).collect(),
        distinguishing_tokens: automata.find_distinguishing_tokens(),
        kind_sets: Vec::new(),
        node: Kind::ERROR,
        program: Vec::new(),
    };
    let mut tables = ArgumentTables::default();
    for (name, node) in symbols.nodes.iter().zip((Kind::ERROR.0..).map(Kind)) {
        if node >= Kind::FIRST_RULE
            && let Some(alternatives) = alternatives_by_node.get(name.text.as_str())
        {
            compiler.node = node;
            compiler.compile_node(alternatives);
            if can_collapse(&compiler.program) {
                tables.collapsible_kinds.insert(node);
            }
            tables.steps.to_mut().append(&mut compiler.program);
        }
        tables.program_ends.to_mut().push(tables.steps.len() as u32);
    }
    ArgumentTables { kind_sets: compiler.kind_sets.into(), ..tables }
}

struct ProgramCompiler<'a> {
    grammar_ast: &'a GrammarAst,
    automata: &'a Automata,
    rule_ids: HashMap<&'a str, usize>,
    distinguishing_tokens: BTreeMap<Kind, KindSet>,
    kind_sets: Vec<KindSet>,
    /// The kind of node whose program is being compiled.
    node: Kind,
    program: Vec<ArgumentStep>,
}

impl<'a> ProgramCompiler<'a> {
    /// `alternatives` produce `self.node`. Each has a flag for whether its rule collapses.
    fn compile_node(&mut self, alternatives: &[(&'a Alternative, bool)]) {
        self.compile_choice(alternatives, |this, &(alternative, collapses)| {
            alternative.items.iter().for_each(|item| this.compile_item(item, false));
            // With `items=a (',' items=a)* [',']`, the text `a,` is a list of one item.
            let is_list = this.has_repeated_label(alternative, false, false);
            this.program.push(ArgumentStep::Accept(collapses && !is_list));
        });
    }

    /// Emits each of `branches` with `compile_branch`, to be tried in order.
    fn compile_choice<T>(&mut self, branches: &[T], compile_branch: impl Fn(&mut Self, &T)) {
        let Some((last, others)) = branches.split_last() else { return };
        let mut exits = Vec::new();
        for branch in others {
            let fork = self.reserve_step();
            compile_branch(self, branch);
            exits.push(self.reserve_step());
            self.program[fork] = ArgumentStep::Fork(self.get_next_index());
        }
        compile_branch(self, last);
        for exit in exits {
            self.program[exit] = ArgumentStep::Jump(self.get_next_index());
        }
    }

    /// `is_labelled` is whether an enclosing group or inline rule has a label.
    fn compile_item(&mut self, item: &'a Item, is_labelled: bool) {
        let is_labelled = is_labelled || item.label.is_some();
        let optional_fork = item.is_optional.then(|| self.reserve_step());
        let body_start = self.get_next_index();
        if let Some(alternatives) = self.expand_item(item) {
            self.compile_choice(&alternatives, |this, alternative| {
                alternative.items.iter().for_each(|inner| this.compile_item(inner, is_labelled));
            });
        } else {
            let symbol = self.resolve_symbol(item);
            let set_index = self.intern_kinds(self.automata.get_yielded_kinds(symbol));
            self.program
                .push(ArgumentStep::Child(set_index, self.is_retained(symbol, is_labelled)));
        }
        if item.is_repeated {
            let loop_end = self.get_next_index() + 2;
            self.program.extend([ArgumentStep::Fork(loop_end), ArgumentStep::Jump(body_start)]);
        }
        let Some(fork) = optional_fork else { return };
        let [count, count_with_punctuation] = self.count_arguments(item, is_labelled);
        if count_with_punctuation > 0 {
            self.program.push(ArgumentStep::Jump(self.get_next_index() + 2));
        }
        self.program[fork] = ArgumentStep::Fork(self.get_next_index());
        if count_with_punctuation > 0 {
            self.program.push(ArgumentStep::Absent(count, count_with_punctuation));
        }
    }

    /// Returns the most arguments that `item` gives, without and with punctuation. As in Lark, a
    /// repetition counts as none, and so does an inline rule that contains one.
    fn count_arguments(&self, item: &'a Item, is_labelled: bool) -> [u16; 2] {
        let is_labelled = is_labelled || item.label.is_some();
        if item.is_repeated || matches!(item.atom, Atom::Rule(_)) && self.contains_repetition(item)
        {
            return [0, 0];
        }
        let Some(alternatives) = self.expand_item(item) else {
            return [self.is_retained(self.resolve_symbol(item), is_labelled).into(), 1];
        };
        alternatives.iter().fold([0, 0], |max, alternative| {
            let counts =
                alternative.items.iter().map(|inner| self.count_arguments(inner, is_labelled));
            let sum = counts.fold([0, 0], |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
            [max[0].max(sum[0]), max[1].max(sum[1])]
        })
    }

    fn contains_repetition(&self, item: &'a Item) -> bool {
        let alternatives = self.expand_item(item).unwrap_or_default();
        let mut inner_items = alternatives.iter().flat_map(|alternative| &alternative.items);
        item.is_repeated || inner_items.any(|inner| self.contains_repetition(inner))
    }

    /// Whether an item of `alternative` is both labelled and repeated. The flags say what its
    /// enclosing items are.
    fn has_repeated_label(
        &self,
        alternative: &'a Alternative,
        is_labelled: bool,
        is_repeated: bool,
    ) -> bool {
        alternative.items.iter().any(|item| {
            let (is_labelled, repeats) =
                (is_labelled || item.label.is_some(), is_repeated || item.is_repeated);
            let inner = self.expand_item(item).unwrap_or_default();
            is_labelled && repeats
                || inner.iter().any(|inner| self.has_repeated_label(inner, is_labelled, repeats))
        })
    }

    /// Returns the alternatives of `item` if it is a group or an inline rule.
    fn expand_item(&self, item: &'a Item) -> Option<Vec<&'a Alternative>> {
        match &item.atom {
            Atom::Group(alternatives) => Some(alternatives.iter().collect()),
            Atom::Rule(name) if is_inline(&name.text) => {
                Some(self.grammar_ast.get_alternatives(&name.text).collect())
            }
            _ => None,
        }
    }

    fn resolve_symbol(&self, item: &Item) -> Symbol {
        match &item.atom {
            Atom::Rule(name) => Symbol::Rule(self.rule_ids[name.text.as_str()]),
            Atom::Class(kind, _) => Symbol::Token(*kind),
            Atom::Literal { spelling, .. } | Atom::Token(spelling) => {
                Symbol::Token(self.automata.symbols.get_token_kind(&spelling.text))
            }
            Atom::Group(_) => unreachable!("expand_item handles groups"),
        }
    }

    fn is_retained(&self, symbol: Symbol, is_labelled: bool) -> bool {
        let Symbol::Token(token) = symbol else { return true };
        let distinguishing = self.distinguishing_tokens.get(&self.node);
        is_labelled
            || !(token.is_layout() || self.automata.symbols.is_literal(token))
            || distinguishing.is_some_and(|tokens| tokens.contains(token))
    }

    fn intern_kinds(&mut self, kinds: KindSet) -> u32 {
        let index =
            self.kind_sets.iter().position(|interned| *interned == kinds).unwrap_or_else(|| {
                self.kind_sets.push(kinds);
                self.kind_sets.len() - 1
            });
        index as u32
    }

    /// Adds a step whose target is not known yet, and returns its index.
    fn reserve_step(&mut self) -> usize {
        self.program.push(ArgumentStep::Jump(0));
        self.program.len() - 1
    }

    fn get_next_index(&self) -> u32 {
        self.program.len() as u32
    }
}

/// Whether `program` has a collapsing path with several children and exactly one argument.
fn can_collapse(program: &[ArgumentStep]) -> bool {
    // A state is a step's index with the counts of children and arguments, each at most 2.
    let (mut pending, mut visited) = (vec![(0, 0, 0)], HashSet::new());
    if !program.contains(&ArgumentStep::Accept(true)) {
        return false;
    }
    while let Some(state @ (index, child_count, argument_count)) = pending.pop() {
        if argument_count > 1 || !visited.insert(state) {
            continue;
        }
        let continue_at = |target| (target, child_count, argument_count);
        match program[index as usize] {
            ArgumentStep::Child(_, is_retained) => {
                pending.push((
                    index + 1,
                    2.min(child_count + 1),
                    argument_count + u16::from(is_retained),
                ));
            }
            ArgumentStep::Fork(target) => pending.extend([index + 1, target].map(continue_at)),
            ArgumentStep::Jump(target) => pending.push(continue_at(target)),
            ArgumentStep::Absent(count, _) => {
                pending.push((index + 1, child_count, argument_count + count))
            }
            ArgumentStep::Accept(true) if (child_count, argument_count) == (2, 1) => return true,
            ArgumentStep::Accept(_) => {}
        }
    }
    false
}
