//! Compiles a grammar's text to tables for the engine, and to Rust: kinds, typed views and visitors.
//!
//! ```
//! use pyrowan_pgen::Grammar;
//!
//! let grammar = Grammar::compile("sum: NUMBER ('+' NUMBER)*\n").unwrap();
//! assert_eq!(grammar.first_set("sum").unwrap(), ["NUMBER"]);
//! let rust = grammar.languages()[0].to_rust("pyrowan::toolkit").unwrap().into_one_file();
//! assert!(rust.contains("visit_sum"));
//! ```
//!
//! | Module | Step |
//! |---|---|
//! | `notation` | Text to rules, with the tables that this crate made from `grammar_input` |
//! | `automata` | Rules to one minimal automaton each, with first sets and conflicts |
//! | `child_automaton` | Rules to the lists of children that each kind of node can have |
//! | `schema` | Those lists to a language-neutral description of the nodes |
//! | `tables` | Automata to the engine's rows, recovery points and labels |
//! | `rust` | Tables to source code |

mod automata;
mod budget;
mod child_automaton;
mod error;
mod generated;
mod notation;
mod python;
mod report;
mod rust;
mod schema;
mod tables;

use std::sync::{Arc, LazyLock};

use pyrowan_parser::{Kind, tables::Tables};

use crate::{automata::Automata, budget::Budget, notation::GrammarAst};
pub use crate::{
    error::{GrammarDiagnostic, GrammarDiagnosticKind, GrammarErrors},
    python::{PythonViewOptions, generate_python_views},
    rust::Rust,
    schema::{
        Cardinality, ChoiceSchema, FieldSchema, FieldType, NodeKindSchema, NodeSchema, TokenSchema,
    },
};

/// The text of Python's grammar, which `@base python` extends.
pub const PYTHON_GRAMMAR: &str = include_str!("generated/Grammar.txt");

/// A checked grammar, with its tables.
#[derive(Debug)]
pub struct Grammar {
    languages: Vec<Language>,
    warnings: Vec<GrammarDiagnostic>,
}

/// Rules that refer to one another, and so share their keywords and operators. Most grammars are
/// one language.
#[derive(Debug)]
pub struct Language {
    automata: Automata,
    tables: Arc<Tables>,
}

impl Grammar {
    /// Parses and checks the grammar `text`, and builds its tables. Any guard name is accepted.
    ///
    /// # Errors
    /// If the text is not a grammar, or the grammar cannot be parsed with one token of look-ahead.
    pub fn compile(text: &str) -> Result<Grammar, GrammarErrors> {
        Grammar::compile_with(text, None, None)
    }

    /// Returns Python's grammar, which is compiled on first use.
    pub fn python() -> &'static Grammar {
        static PYTHON: LazyLock<Grammar> =
            LazyLock::new(|| Grammar::compile(PYTHON_GRAMMAR).expect("Python's grammar is valid"));
        &PYTHON
    }

    /// As [`Grammar::compile`], for a parser that has only these `guards`.
    ///
    /// # Errors
    /// Also if the grammar names another guard.
    pub fn compile_for_guards(text: &str, guards: &[&str]) -> Result<Grammar, GrammarErrors> {
        Grammar::compile_with(text, Some(guards), None)
    }

    /// As [`Grammar::compile_for_guards`], and treats `text` as a dialect if it is an edited copy of
    /// the grammar of `python`, Python's tables: its kinds then keep their numbers. A copy that lacks
    /// some of those kinds gets a warning instead.
    ///
    /// # Errors
    /// As [`Grammar::compile_for_guards`].
    pub fn compile_for_python(
        text: &str,
        guards: &[&str],
        python: &Tables,
    ) -> Result<Grammar, GrammarErrors> {
        let mut grammar = Grammar::compile_for_guards(text, guards)?;
        let Language { tables, automata } = &grammar.languages[0];
        let missing_node_count =
            python.nodes.iter().filter(|node| !tables.nodes.contains(node)).count();
        let is_copy = missing_node_count * 10 < python.nodes.len();
        if !is_copy
            || tables.tokens.starts_with(&python.tokens) && tables.nodes.starts_with(&python.nodes)
        {
            return Ok(grammar);
        }
        if missing_node_count == 0
            && tables.token_patterns.is_empty()
            && python.tokens.iter().all(|token| tables.tokens.contains(token))
        {
            return Grammar::compile_with(text, Some(guards), Some(python));
        }
        let warning =
            automata.rules[0].span.to_diagnostic(GrammarDiagnosticKind::UnvalidatedPythonCopy);
        grammar.warnings.insert(0, warning);
        Ok(grammar)
    }

    /// The first language numbers the kinds of `base_kinds` as those tables do.
    fn compile_with(
        text: &str,
        guards: Option<&[&str]>,
        mut base_kinds: Option<&Tables>,
    ) -> Result<Grammar, GrammarErrors> {
        let mut compile = || {
            let grammar_ast = GrammarAst::read(text)?;
            grammar_ast.check(guards)?;
            let mut warnings = grammar_ast.find_unreachable_rules();
            let (mut languages, budget) = (Vec::new(), Budget::default());
            for rules in grammar_ast.split_languages() {
                let automata = Automata::new(&grammar_ast, &rules, base_kinds.take(), &budget)?;
                let tables = Arc::new(tables::build(&grammar_ast, &automata, &budget)?);
                warnings.extend(automata.find_greedy_choices());
                languages.push(Language { automata, tables });
            }
            // A dialect's author cannot act on warnings about the base grammar.
            warnings.retain(|warning| !warning.range.is_empty());
            warnings.sort_by_key(|warning| warning.range.start());
            Ok(Grammar { languages, warnings })
        };
        compile().map_err(GrammarErrors::new)
    }

    /// Returns the languages. The first has the first rule, which is the default start.
    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    /// Returns the language that has `rule`.
    pub fn find_language(&self, rule: &str) -> Option<&Language> {
        self.languages.iter().find(|language| language.tables.rule(rule).is_some())
    }

    /// Returns the warnings about constructs that are valid but probably unintended.
    pub fn warnings(&self) -> &[GrammarDiagnostic] {
        &self.warnings
    }

    /// Returns the names of the rules, grouped by language.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.languages
            .iter()
            .flat_map(|language| language.tables.rules.iter().map(|rule| &*rule.name))
    }

    /// Returns the tokens that `rule` can start with, as the grammar spells them.
    pub fn first_set(&self, rule: &str) -> Option<Vec<String>> {
        report::format_first_set(&self.find_language(rule)?.automata, rule)
    }

    /// Formats the automaton of `rule`, with one arc per line.
    pub fn automaton(&self, rule: &str) -> Option<String> {
        report::format_automaton(&self.find_language(rule)?.automata, rule)
    }
}

impl Language {
    /// Returns the tables that the engine runs.
    pub fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    /// Describes the language's tokens, nodes and labels, for a code generator.
    pub fn build_schema(&self) -> NodeSchema {
        NodeSchema::new(&self.automata)
    }

    /// The rules that have an alternative which makes this kind of node.
    pub fn find_rules_producing(&self, node: Kind) -> impl Iterator<Item = &str> {
        let rules = self.automata.rules.iter();
        let produces_node = move |rule: &&automata::Rule| {
            rule.positions.all.iter().any(|position| position.reduction.kind == Some(node))
        };
        rules.filter(produces_node).map(|rule| &*rule.name)
    }

    /// Generates the language as Rust. `runtime` is the path of the `pyrowan-parser` crate where the code
    /// will be compiled: `pyrowan::toolkit`, for a crate that depends on `pyrowan`.
    ///
    /// # Errors
    /// If a name in the grammar cannot be a name in Rust.
    pub fn to_rust(&self, runtime: &str) -> Result<Rust, GrammarErrors> {
        rust::generate(&self.automata, &self.tables, runtime).map_err(GrammarErrors::new)
    }
}
