//! The construction and the methods of a `Tree`.

use std::sync::Arc;

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyString, PyTuple},
};
use pyrowan::{CheckResult, Kind, TextSize, semantic::CompileError};
use pyrowan_bindings::{Document, ErrorCategory, NodeReference, find_node_at};

use super::node_methods::find_descendants;
use crate::{
    ast::lower_tree,
    exceptions::to_value_error,
    gil::detach_unless_short,
    grammar::Grammar,
    parser::Parser,
    pattern_match::Match,
    pickling::{ReduceResult, build_restore_call},
    scopes::Scopes,
    search::{rewrite_tree, search_tree},
    source::Source,
    span::Span,
    text::Text,
    tree_classes::{
        Element, Elements, OptionalElement, Tree, wrap_element, wrap_elements,
        wrap_optional_element,
    },
};

/// The source, `filename`, `python`, `rule`, `grammar` and `recovers_whole_statements`.
type PickleArguments<'a, 'py> =
    (Bound<'py, PyAny>, &'a Py<PyString>, &'a str, Option<&'a str>, Option<&'a Py<Grammar>>, bool);

/// Parse `source` with `parser`.
#[pyfunction]
pub(crate) fn parse_tree(
    parser: Py<Parser>,
    source: &Bound<'_, PyAny>,
    filename: Py<PyString>,
) -> PyResult<Tree> {
    let (py, source) = (source.py(), Source::new(source)?);
    let (owned_source, context) = (source.to_owned_source(py)?, &parser.get().context);
    let document =
        detach_unless_short(py, source.byte_count(), || Document::parse(owned_source, context));
    let decoded = Text { indexed: Arc::clone(document.text()), parser: Some(parser.clone_ref(py)) };
    let decoded = Py::new(py, decoded)?;
    Ok(Tree { document, source, decoded, cached_text: PyOnceLock::new(), parser, filename })
}

#[pymethods]
impl Tree {
    /// The node that covers the whole text.
    #[getter]
    fn root<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Element>> {
        wrap_element(slf, slf.get().parsed().root())
    }

    /// The source that was passed to `parse`.
    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.source.to_object(py)
    }

    /// The decoded source, which offsets index. A byte order mark is retained as U+FEFF.
    #[getter]
    fn text(&self, py: Python<'_>) -> &Py<PyString> {
        self.cached_text.get_or_init(py, || match &self.source {
            Source::Str(text) => text.as_py_str().clone_ref(py),
            Source::Bytes(_) => PyString::new(py, self.parsed().text()).unbind(),
        })
    }

    /// The name of the encoding that the source was decoded from.
    #[getter]
    fn encoding(&self) -> &str {
        self.parsed().encoding().name()
    }

    /// Whether the source is valid.
    #[getter]
    fn ok(&self, py: Python<'_>) -> bool {
        self.check_source(py).is_ok()
    }

    /// Whether the source is invalid only because it ends too early.
    #[getter]
    fn incomplete(&self, py: Python<'_>) -> bool {
        detach_unless_short(py, self.source.byte_count(), || self.parsed().is_incomplete())
    }

    /// The first 1,000 syntax errors, in source order. Each has a stable `kind`.
    #[getter]
    fn errors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut builder = self.create_error_builder(py);
        self.check_source(py).errors.iter().map(|error| builder.build_instance(error)).collect()
    }

    /// The errors that `compile()` reports and `ast.parse` does not.
    #[getter]
    fn compile_errors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut builder = self.create_error_builder(py);
        let errors =
            detach_unless_short(py, self.source.byte_count(), || self.parsed().compile_errors());
        let build_instance = |error: &CompileError| {
            builder.build_with_message(ErrorCategory::Syntax, error.kind.name(), error, error.range)
        };
        errors.iter().map(build_instance).collect()
    }

    /// The version of Python that the source was parsed as, such as `"3.15"` or `"2.7"`.
    #[getter]
    fn version(&self, py: Python<'_>) -> String {
        self.check_source(py).python.to_string()
    }

    /// The oldest version of Python 3 that accepts the source, or `None`.
    #[getter]
    fn requires(&self, py: Python<'_>) -> Option<String> {
        self.check_source(py).requires.map(|version| version.to_string())
    }

    /// The tokens, without comments and whitespace. Each access builds a new list.
    #[getter]
    fn tokens<'py>(slf: &Bound<'py, Self>) -> Elements<'py> {
        let elements = slf.get().parsed().root().descendants();
        wrap_elements(slf, elements.filter(|element| element.is_token()))
    }

    /// The comments. Each access builds a new list.
    #[getter]
    fn comments(&self, py: Python<'_>) -> Vec<Span> {
        let tokens = self.parsed().tree().tokens_with_trivia();
        let comments = tokens.filter(|&(kind, _)| kind == Kind::COMMENT);
        comments.map(|(kind, range)| self.create_span(py, kind, range)).collect()
    }

    /// The scopes, with their variables and references.
    #[getter]
    fn scopes(slf: Bound<'_, Self>) -> Scopes {
        let parsed = slf.get().parsed();
        detach_unless_short(slf.py(), parsed.text().len(), || _ = parsed.scopes());
        Scopes::new(slf.unbind())
    }

    /// The matches of `pattern` in source order, each before the matches inside it.
    fn search<'py>(
        slf: &Bound<'py, Self>,
        pattern: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, Match>>> {
        search_tree(slf, pattern)
    }

    /// Return the source with each match of `pattern` replaced, in the type of `source`.
    ///
    /// `replacement` is code with the pattern's metavariables, or a function of the `Match` that
    /// returns such code, a list of text and nodes, or `None` for no change. A match that cannot
    /// be rewritten is left unchanged, and gives a `RewriteWarning`.
    #[pyo3(signature = (pattern, replacement, *, add_import = None, remove_unused_imports = false))]
    fn rewrite<'py>(
        slf: &Bound<'py, Self>,
        pattern: &Bound<'py, PyAny>,
        replacement: &Bound<'py, PyAny>,
        add_import: Option<Bound<'py, PyAny>>,
        remove_unused_imports: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        rewrite_tree(slf, pattern, replacement, add_import, remove_unused_imports)
    }

    /// Every token, including comments and whitespace. Their concatenation is `text`.
    fn tokens_with_trivia(&self, py: Python<'_>) -> Vec<Span> {
        let tokens = self.parsed().tree().tokens_with_trivia();
        tokens.map(|(kind, range)| self.create_span(py, kind, range)).collect()
    }

    /// The same as `root.find_all(*names)`.
    #[pyo3(signature = (*names))]
    fn find_all<'py>(
        slf: &Bound<'py, Self>,
        names: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        find_descendants(slf, slf.get().parsed().root(), names)
    }

    /// The token that covers the character at `offset`, or `None` in trivia.
    fn token_at<'py>(slf: &Bound<'py, Self>, offset: usize) -> OptionalElement<'py> {
        let (tree, byte_offset) = (slf.get().parsed().tree(), slf.get().to_byte_offset(offset));
        wrap_optional_element(slf, byte_offset.and_then(|offset| tree.token_at(offset)))
    }

    /// The innermost node that covers the character at `offset`.
    fn node_at<'py>(slf: &Bound<'py, Self>, offset: usize) -> OptionalElement<'py> {
        let (tree, byte_offset) = (slf.get().parsed().tree(), slf.get().to_byte_offset(offset));
        wrap_optional_element(slf, byte_offset.and_then(|offset| find_node_at(tree, offset)))
    }

    /// Build the abstract syntax tree from the standard library's `ast` classes.
    ///
    /// Syntax that this interpreter lacks has the classes in `pyrowan.nodes`. The `visit_<node>`
    /// methods of `lowering` return the AST of their nodes. With `type_comments`, the fields
    /// `type_comment` and `type_ignores` are filled. Raises the first of `errors`, unless `recover`
    /// is set: each damaged part is then a `pyrowan.nodes.Invalid`.
    #[pyo3(signature = (*, recover = false, lowering = None, type_comments = false))]
    fn ast<'py>(
        slf: &Bound<'py, Self>,
        recover: bool,
        lowering: Option<Bound<'py, PyAny>>,
        type_comments: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        match lowering {
            Some(_) if recover => Err(to_value_error("recover cannot be combined with lowering")),
            Some(lowering) => (slf.py().import("pyrowan._lowering")?)
                .call_method1("lower_tree_with", (slf, lowering, type_comments)),
            None => lower_tree(slf, None, type_comments, recover),
        }
    }

    /// Return the pickled element that has `name`, at `depth` among those at `token_index`.
    fn _restore_element<'py>(
        slf: &Bound<'py, Self>,
        token_index: usize,
        depth: usize,
        name: &str,
    ) -> PyResult<Bound<'py, Element>> {
        match slf.get().document.resolve_reference(NodeReference { token_index, depth, name }) {
            Some(node) => wrap_element(slf, node),
            None => Err(to_value_error(format!("the tree no longer has the pickled '{name}'"))),
        }
    }

    fn __str__(&self, py: Python<'_>) -> &Py<PyString> {
        self.text(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let CheckResult { python, error_count, .. } = self.check_source(py);
        let error_count = match error_count {
            0 => String::new(),
            1 => ", 1 error".into(),
            count => format!(", {count} errors"),
        };
        Ok(format!("<Tree {}, Python {python}{error_count}>", self.filename.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> ReduceResult<'py, PickleArguments<'_, 'py>> {
        let Parser { python, rule, grammar, recovers_whole_statements, .. } = self.parser.get();
        let arguments = (
            self.source(py)?,
            &self.filename,
            &**python,
            rule.as_deref(),
            grammar.as_ref(),
            *recovers_whole_statements,
        );
        build_restore_call(py, "tree", arguments)
    }
}

impl Tree {
    fn check_source(&self, py: Python<'_>) -> &CheckResult {
        detach_unless_short(py, self.source.byte_count(), || self.parsed().check())
    }

    fn to_byte_offset(&self, char_offset: usize) -> Option<TextSize> {
        self.document.text().with_line_index(|line_index| line_index.offset_of_char(char_offset))
    }
}
