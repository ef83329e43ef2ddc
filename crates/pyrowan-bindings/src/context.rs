//! The options of a parse as a binding receives them, and the look-up of kinds by name.

use std::sync::OnceLock;

use pyrowan::{
    Grammar, Kind, Parser, RecoveryMode, Target, UnknownRule, UnknownVersion,
    toolkit::{KindSet, tables::Tables},
};
use pyrowan_pgen::NodeSchema;

use crate::suggestions::format_suggestions;

/// A [`Parser`] together with what a binding needs to know about its grammar.
pub struct ParserContext {
    parser: Parser,
    grammar: Grammar,
    schema: OnceLock<Option<NodeSchema>>,
}

/// An invalid argument of [`ParserContext::new`].
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    /// `python` names no version.
    #[error(transparent)]
    Version(#[from] UnknownVersion),
    /// `rule` names no rule of the grammar.
    #[error(transparent)]
    Rule(#[from] UnknownRule),
}

/// A name that is not a kind of node or token.
#[derive(Debug, thiserror::Error)]
#[error("'{name}' names no node or token of the grammar{hint}")]
pub struct NameError {
    name: String,
    hint: String,
}

impl ParserContext {
    /// Configures a parser for the version `python`, such as `auto` or `3.12`. `rule` defaults to
    /// the grammar's first rule, and `grammar` to Python's.
    ///
    /// # Errors
    /// If `python` or `rule` is unknown.
    pub fn new(
        python: &str,
        rule: Option<&str>,
        grammar: Option<&Grammar>,
    ) -> Result<ParserContext, OptionError> {
        let grammar = grammar.cloned().unwrap_or_else(Grammar::python);
        let mut parser = Parser::new().python(python.parse::<Target>()?).grammar(&grammar);
        if let Some(rule) = rule {
            parser = parser.rule(rule)?;
        }
        Ok(ParserContext { parser, grammar, schema: OnceLock::new() })
    }

    /// Sets how much of a damaged statement keeps its structure.
    pub fn with_recovery(self, mode: RecoveryMode) -> ParserContext {
        ParserContext { parser: self.parser.recovery(mode), ..self }
    }

    /// The configured parser.
    pub fn parser(&self) -> &Parser {
        &self.parser
    }

    /// The name of every kind, indexed by [`Kind`]. An unused kind has an empty name.
    pub fn kind_names(&self) -> impl Iterator<Item = &str> {
        let kind_count = Kind::ERROR.0 + self.tables().nodes.len() as u16;
        (0..kind_count).map(|index| self.tables().name(Kind(index)).unwrap_or_default())
    }

    /// The names of the grammar's nodes.
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.tables().nodes.iter().map(|name| &**name)
    }

    /// The names of the grammar's tokens, without trivia.
    pub fn token_names(&self) -> impl Iterator<Item = &str> {
        let tokens = (0..).map(Kind).zip(self.tables().tokens.iter());
        tokens.filter(|(kind, _)| !kind.is_trivia()).map(|(_, name)| &**name)
    }

    /// Returns the kind of node called `name`, or else the kind of token.
    ///
    /// # Errors
    /// If there is neither. The message writes `prefix`, such as `visit_`, before each name.
    pub fn find_kind(&self, name: &str, prefix: &str) -> Result<Kind, NameError> {
        let tables = self.tables();
        let find_token = || tables.token_kind(name).filter(|kind| !kind.is_trivia());
        tables.node_kind(name).or_else(find_token).ok_or_else(|| {
            let hint = if tables.token_kind(name).is_some() {
                "; trivia is in Tree.comments and Tree.tokens_with_trivia()".to_owned()
            } else if tables.rule(name).is_some() {
                ": it is a rule that makes no node, so name one of its alternatives".to_owned()
            } else {
                format_suggestions(prefix, name, self.node_names().chain(self.token_names()))
            };
            NameError { name: format!("{prefix}{name}"), hint }
        })
    }

    /// Returns the kinds that `names` select. A name may also be a category: a rule such as `stmt`
    /// that yields one of several kinds.
    ///
    /// # Errors
    /// As [`ParserContext::find_kind`].
    pub fn find_kinds<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<KindSet, NameError> {
        names.into_iter().try_fold(KindSet::default(), |kinds, name| {
            match self.find_kind(name, "") {
                Ok(kind) => Ok(kinds.union(&KindSet::new(&[kind]))),
                Err(error) => {
                    self.find_category(name).map(|category| kinds.union(category)).ok_or(error)
                }
            }
        })
    }

    fn find_category(&self, name: &str) -> Option<&KindSet> {
        self.tables().rule(name)?;
        let build_schema = || self.grammar.build_schema(&self.tables().rules[0].name);
        let choices = &self.schema.get_or_init(build_schema).as_ref()?.choices;
        choices.iter().find(|choice| choice.name == name).map(|choice| &choice.kinds)
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.parser.tables()
    }
}
