//! Runs a `Transformer` on a tree, or during a parse.

use std::sync::Arc;

use pyo3::{IntoPyObjectExt, prelude::*, pybacked::PyBackedStr, types::PyString};
use pyrowan::{Kind, ParseFoldError, TextRange, Values};
use pyrowan_bindings::{IndexedText, Transformer, transform_node, transform_source};

use super::{
    callbacks::{Callbacks, StyledMethod},
    method_table::MethodTable,
    values::ValueClasses,
};
use crate::{
    parser::Parser, source::Source, span::Span, syntax_error::SyntaxErrorBuilder, text::Text,
    tree_classes::Element,
};

type Object<'py> = Bound<'py, PyAny>;

/// Transform the subtree of `start` with `callbacks`.
#[pyfunction]
pub(crate) fn fold_element<'py>(
    py: Python<'py>,
    start: &Element,
    callbacks: Callbacks<'py>,
) -> PyResult<Option<Object<'py>>> {
    let (tree, parser) = (start.tree.get(), start.tree.get().parser.get());
    let transformer = PythonTransformer::new(parser, tree.decoded.bind(py), callbacks)?;
    transform_node(&parser.context, start.node(), transformer)
}

/// Transform `source` with `callbacks` while `parser` parses it, without building a tree.
#[pyfunction]
pub(crate) fn parse_and_fold<'py>(
    parser: &Bound<'py, Parser>,
    source: &Object<'py>,
    filename: &Bound<'py, PyString>,
    callbacks: Callbacks<'py>,
) -> PyResult<Option<Object<'py>>> {
    let (py, source) = (source.py(), Source::new(source)?);
    // The conversion rejects a text that is too large.
    source.to_owned_source(py)?;
    let (decoded, text) = match &source {
        Source::Str(text) => (pyrowan::Source::from_text(text), text.clone_ref(py)),
        Source::Bytes(bytes) => {
            let decoded = pyrowan::Source::decode(bytes);
            let text = PyBackedStr::try_from(PyString::new(py, decoded.text()))?;
            (decoded, text)
        }
    };
    let indexed = Arc::new(IndexedText::new(text));
    let text = Bound::new(py, Text { indexed, parser: Some(parser.clone().unbind()) })?;
    let transformer = PythonTransformer::new(parser.get(), &text, callbacks)?;
    transform_source(&parser.get().context, &decoded, transformer).map_err(|error| match error {
        ParseFoldError::Fold(fold_error) => fold_error.error,
        ParseFoldError::Syntax(error) => {
            SyntaxErrorBuilder::new(&text.get().indexed, filename).build_error(&error)
        }
    })
}

struct PythonTransformer<'a, 'py> {
    parser: &'a Parser,
    text: &'a Bound<'py, Text>,
    methods: MethodTable<StyledMethod<'py>>,
    callbacks: Callbacks<'py>,
}

impl<'a, 'py> PythonTransformer<'a, 'py> {
    fn new(
        parser: &'a Parser,
        text: &'a Bound<'py, Text>,
        callbacks: Callbacks<'py>,
    ) -> PyResult<Self> {
        let methods = MethodTable::new(parser, &callbacks.methods)?;
        Ok(PythonTransformer { parser, text, methods, callbacks })
    }
}

impl<'py> Transformer for PythonTransformer<'_, 'py> {
    type Value = Object<'py>;
    type Error = PyErr;

    fn keeps_all_tokens(&self) -> bool {
        self.callbacks.keep_all_tokens
    }

    fn has_method(&self, kind: Kind) -> bool {
        self.methods.get(kind).is_some()
    }

    fn create_placeholder(&mut self) -> Object<'py> {
        self.text.py().None().into_bound(self.text.py())
    }

    fn transform_token(&mut self, kind: Kind, range: TextRange) -> PyResult<Option<Object<'py>>> {
        let (py, span) = (self.text.py(), Span::new(self.text, self.parser, kind, range));
        let text = &self.text.get().indexed.as_str()[range];
        let leaf = ValueClasses::get(py)?.create_leaf(py, text, span)?;
        self.callbacks.call_for_token(self.methods.get(kind), leaf)
    }

    fn transform_node(
        &mut self,
        kind: Kind,
        range: TextRange,
        children: Values<Object<'py>>,
    ) -> PyResult<Option<Object<'py>>> {
        let py = self.text.py();
        let name = self.parser.get_kind_name(kind).bind(py);
        let create_meta = || Span::new(self.text, self.parser, kind, range).into_bound_py_any(py);
        self.callbacks.call_for_node(self.methods.get(kind), name, children.as_slice(), create_meta)
    }
}
