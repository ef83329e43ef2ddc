//! A grammar to parse with: Python's, a generated one, or one loaded at run time.

use std::{fmt, sync::Arc};

use pyrowan_parser::{
    find_similar_names,
    tables::{SharedTables, Tables},
};
use pyrowan_pgen::{GrammarDiagnostic, GrammarErrors};
use pyrowan_syntax::{GUARDS, TABLES};

/// A grammar, over Python's tokens or its own. It is cheap to clone.
///
/// ```
/// use pyrowan::{Grammar, Parser};
///
/// let grammar = Grammar::load("pair: key=NAME '=>' value=NUMBER\n").unwrap();
/// let parsed = Parser::new().grammar(&grammar).parse("size => 3");
/// let pair = parsed.root().children().next().unwrap();
/// assert_eq!(pair.field("value").unwrap().text(), "3");
/// ```
#[derive(Clone, Debug)]
pub struct Grammar(GrammarSource);

#[derive(Clone, Debug)]
enum GrammarSource {
    Generated(&'static Tables),
    Loaded(Arc<pyrowan_pgen::Grammar>),
}

impl Grammar {
    /// The text of Python's grammar.
    pub const PYTHON_TEXT: &str = pyrowan_pgen::PYTHON_GRAMMAR;

    /// Python's built-in grammar.
    pub fn python() -> Grammar {
        Grammar::generated(&TABLES)
    }

    /// The grammar whose generated `tables::TABLES` these are.
    pub fn generated(tables: &'static Tables) -> Grammar {
        Grammar(GrammarSource::Generated(tables))
    }

    /// Reads and checks a grammar, and builds its tables.
    ///
    /// # Errors
    /// If the text is not a grammar, or has conflicts.
    pub fn load(text: &str) -> Result<Grammar, GrammarErrors> {
        Ok(Grammar(GrammarSource::Loaded(Arc::new(pyrowan_pgen::Grammar::compile_for_python(
            text, GUARDS, &TABLES,
        )?))))
    }

    /// The Rust for a grammar's tables, kinds, views and visitors, for a build script to write.
    ///
    /// # Errors
    /// As [`Grammar::load`], or if a name in the grammar cannot be one in Rust.
    pub fn generate(text: &str) -> Result<String, GrammarErrors> {
        let grammar = pyrowan_pgen::Grammar::compile_for_python(text, GUARDS, &TABLES)?;
        Ok(grammar.languages()[0].to_rust("::pyrowan::toolkit")?.into_one_file())
    }

    /// The names of its rules. The first is the default start.
    pub fn rules(&self) -> Vec<&str> {
        match &self.0 {
            GrammarSource::Generated(tables) => {
                tables.rules.iter().map(|rule| &*rule.name).collect()
            }
            GrammarSource::Loaded(grammar) => grammar.rules().collect(),
        }
    }

    /// Returns the kinds, labels and categories of the language that has `rule`. There is none for
    /// an unknown rule, or for a generated grammar other than Python's.
    pub fn build_schema(&self, rule: &str) -> Option<pyrowan_pgen::NodeSchema> {
        Some(self.get_analysis()?.find_language(rule)?.build_schema())
    }

    /// The warnings for a loaded grammar: what is legal, but may be unintended.
    pub fn warnings(&self) -> &[GrammarDiagnostic] {
        self.get_loaded().map_or(&[], pyrowan_pgen::Grammar::warnings)
    }

    /// The tokens that a rule can start with, as the grammar spells them.
    ///
    /// # Errors
    /// If there is no such rule, or the grammar is a generated one other than Python's.
    pub fn first_set(&self, rule: &str) -> Result<Vec<String>, NoAnalysis> {
        self.find_rule(rule)?;
        self.get_analysis().and_then(|grammar| grammar.first_set(rule)).ok_or(NoAnalysis::Generated)
    }

    /// A rule's automaton, one arc to a line.
    ///
    /// # Errors
    /// As [`Grammar::first_set`].
    pub fn automaton(&self, rule: &str) -> Result<String, NoAnalysis> {
        self.find_rule(rule)?;
        self.get_analysis().and_then(|grammar| grammar.automaton(rule)).ok_or(NoAnalysis::Generated)
    }

    /// Returns pgen's analysis. Generated tables keep none, so Python's is computed again.
    fn get_analysis(&self) -> Option<&pyrowan_pgen::Grammar> {
        match self.0 {
            GrammarSource::Generated(tables) if std::ptr::eq(tables, &TABLES) => {
                Some(pyrowan_pgen::Grammar::python())
            }
            _ => self.get_loaded(),
        }
    }

    fn get_loaded(&self) -> Option<&pyrowan_pgen::Grammar> {
        match &self.0 {
            GrammarSource::Generated(_) => None,
            GrammarSource::Loaded(grammar) => Some(grammar),
        }
    }

    pub(crate) fn default_tables(&self) -> SharedTables {
        match &self.0 {
            GrammarSource::Generated(tables) => SharedTables::Generated(tables),
            GrammarSource::Loaded(grammar) => {
                SharedTables::Loaded(grammar.languages()[0].tables().clone())
            }
        }
    }

    /// The tables that have this rule, and its index in them.
    pub(crate) fn find_rule(&self, name: &str) -> Result<(SharedTables, usize), UnknownRule> {
        let language = self.get_loaded().and_then(|grammar| grammar.find_language(name));
        let tables = language.map_or_else(
            || self.default_tables(),
            |language| SharedTables::Loaded(language.tables().clone()),
        );
        match tables.rules.iter().position(|rule| rule.name == name) {
            Some(index) => Ok((tables, index)),
            None => Err(self.build_unknown_rule_error(name, &tables)),
        }
    }

    fn build_unknown_rule_error(&self, name: &str, tables: &Tables) -> UnknownRule {
        let node = tables.node_kind(name);
        let producers = node
            .and_then(|node| Some(self.get_analysis()?.languages()[0].find_rules_producing(node)));
        let near = match producers {
            Some(rules) => rules.map(String::from).collect(),
            None => find_similar_names(name, self.rules()).into_iter().map(String::from).collect(),
        };
        UnknownRule { name: name.into(), near, is_node: node.is_some() }
    }
}

/// A start rule that the grammar does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRule {
    /// The requested name.
    pub name: String,
    /// The rules with names like it, best first. For a node, those that make it, if they are known.
    pub near: Vec<String>,
    /// Whether it is the name of a node, such as an alias gives.
    pub is_node: bool,
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_node {
            write!(f, "{:?} is a kind of node, not a rule", self.name)?;
        } else {
            write!(f, "the grammar has no rule {:?}", self.name)?;
        }
        if self.near.is_empty() {
            return Ok(());
        }
        write!(f, "; did you mean '{}'?", self.near.join("' or '"))
    }
}

impl std::error::Error for UnknownRule {}

/// Why a [`Grammar`] cannot show a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoAnalysis {
    /// It has no such rule.
    #[error(transparent)]
    UnknownRule(#[from] UnknownRule),
    /// Generated tables keep only what a parse needs.
    #[error("generated tables do not keep their rules; pass the grammar's text to Grammar::load")]
    Generated,
}
