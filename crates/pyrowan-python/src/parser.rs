//! The options of a parse, and the names of its grammar's kinds as Python strings.

use std::hash::{BuildHasher, RandomState};

use pyo3::{
    prelude::*,
    types::{PyFrozenSet, PyString},
};
use pyrowan::{Kind, RecoveryMode};
use pyrowan_bindings::ParserContext;

use crate::{exceptions::to_value_error, grammar::Grammar};

/// The prefix of the name of a visitor's method.
pub(crate) const METHOD_PREFIX: &str = "visit_";

/// A version, a start rule and a grammar.
#[pyclass(frozen, module = "pyrowan._pyrowan")]
pub(crate) struct Parser {
    pub(crate) context: ParserContext,
    pub(crate) python: String,
    pub(crate) rule: Option<String>,
    /// The grammar, or `None` for Python's.
    #[pyo3(get)]
    pub(crate) grammar: Option<Py<Grammar>>,
    /// Whether a damaged statement is one `error` node, as in a pickle of format 1.
    pub(crate) recovers_whole_statements: bool,
    /// The name of each kind, and the name of its method.
    names_by_kind: Vec<[Py<PyString>; 2]>,
    /// The names of the grammar's nodes.
    #[pyo3(get)]
    node_names: Py<PyFrozenSet>,
    /// The names of the grammar's tokens, without trivia.
    #[pyo3(get)]
    token_names: Py<PyFrozenSet>,
    /// A random number. Unlike its `id`, no later parser has it, in this process or another.
    #[pyo3(get)]
    unique_id: u64,
}

#[pymethods]
impl Parser {
    #[new]
    #[pyo3(signature = (python, rule, grammar, recovers_whole_statements = false))]
    fn new(
        py: Python<'_>,
        python: String,
        rule: Option<String>,
        grammar: Option<Py<Grammar>>,
        recovers_whole_statements: bool,
    ) -> PyResult<Parser> {
        let compiled_grammar = grammar.as_ref().map(|grammar| &grammar.get().grammar);
        let mut context = ParserContext::new(&python, rule.as_deref(), compiled_grammar)
            .map_err(to_value_error)?;
        if recovers_whole_statements {
            context = context.with_recovery(RecoveryMode::WholeStatement);
        }
        let intern_names = |name: &str| {
            [name, &format!("{METHOD_PREFIX}{name}")]
                .map(|name| PyString::intern(py, name).unbind())
        };
        let names_by_kind = context.kind_names().map(intern_names).collect();
        let node_names = PyFrozenSet::new(py, context.node_names())?.unbind();
        let token_names = PyFrozenSet::new(py, context.token_names())?.unbind();
        Ok(Parser {
            context,
            python,
            rule,
            grammar,
            recovers_whole_statements,
            names_by_kind,
            node_names,
            token_names,
            unique_id: RandomState::new().hash_one(()),
        })
    }

    /// Raise `ValueError` unless `name` is a kind. The message has `prefix` before each name.
    fn check_kind_name(&self, name: &str, prefix: &str) -> PyResult<()> {
        self.context.find_kind(name, prefix).map(drop).map_err(to_value_error)
    }
}

impl Parser {
    /// Returns one more than the highest kind.
    pub(crate) fn kind_count(&self) -> usize {
        self.names_by_kind.len()
    }

    pub(crate) fn get_kind_name(&self, kind: Kind) -> &Py<PyString> {
        &self.names_by_kind[usize::from(kind.0)][0]
    }

    pub(crate) fn get_method_name(&self, kind: Kind) -> &Py<PyString> {
        &self.names_by_kind[usize::from(kind.0)][1]
    }
}
