//! The classes of a tree and its elements. The object for an element is created on demand.

use pyo3::{prelude::*, sync::PyOnceLock, types::PyString};
use pyrowan::{Kind, NodeId, Parsed, SyntaxError, TextRange};
use pyrowan_bindings::{Document, get_visible_range};

use crate::{
    parser::Parser, source::Source, span::Span, syntax_error::SyntaxErrorBuilder, text::Text,
};

/// A source with its lossless syntax tree, as `parse` returns it.
#[pyclass(frozen, weakref, module = "pyrowan")]
pub(crate) struct Tree {
    pub(crate) document: Document,
    pub(crate) source: Source,
    pub(crate) decoded: Py<Text>,
    /// The value of `Tree.text`. It is cached, since callers slice it once for each node.
    pub(crate) cached_text: PyOnceLock<Py<PyString>>,
    pub(crate) parser: Py<Parser>,
    /// The file name in error messages.
    #[pyo3(get)]
    pub(crate) filename: Py<PyString>,
}

/// A node or a token. It keeps its tree alive.
///
/// Two elements are equal if they refer to the same node or token of the same tree.
#[pyclass(frozen, subclass, extends = Span, module = "pyrowan")]
pub(crate) struct Element {
    /// The tree that contains the element.
    #[pyo3(get)]
    pub(crate) tree: Py<Tree>,
    pub(crate) id: NodeId,
}

/// A node of a tree.
///
/// Each label that the grammar gives its children is an attribute too: `call.function` is an
/// element or `None`, and `call.arguments` a list. Where the class has the attribute already, such
/// as `name` or `start`, write `field("name")`.
#[pyclass(frozen, extends = Element, module = "pyrowan")]
pub(crate) struct Node;

/// A token of a tree.
#[pyclass(frozen, extends = Element, module = "pyrowan")]
pub(crate) struct Token;

impl Tree {
    pub(crate) fn parsed(&self) -> &Parsed<'_> {
        self.document.parsed()
    }

    pub(crate) fn create_span(&self, py: Python<'_>, kind: Kind, range: TextRange) -> Span {
        Span::new(self.decoded.bind(py), self.parser.get(), kind, range)
    }

    pub(crate) fn create_error_builder<'a, 'py: 'a>(
        &'a self,
        py: Python<'py>,
    ) -> SyntaxErrorBuilder<'a, 'py> {
        SyntaxErrorBuilder::new(self.document.text(), self.filename.bind(py))
    }

    pub(crate) fn convert_error(&self, py: Python<'_>, error: &SyntaxError) -> PyErr {
        self.create_error_builder(py).build_error(error)
    }
}

impl Element {
    pub(crate) fn node(&self) -> pyrowan::Node<'_> {
        let tree = self.tree.get().parsed().tree();
        tree.get_node(self.id).expect("an element's id is from its own tree")
    }
}

/// Returns the `Node` or `Token` for `node`, which must belong to `tree`.
pub(crate) fn wrap_element<'py>(
    tree: &Bound<'py, Tree>,
    node: pyrowan::Node,
) -> PyResult<Bound<'py, Element>> {
    let py = tree.py();
    let span = tree.get().create_span(py, node.kind(), get_visible_range(node));
    let element = Element { tree: tree.clone().unbind(), id: node.id() };
    let initializer = PyClassInitializer::from(span).add_subclass(element);
    Ok(if node.is_token() {
        Bound::new(py, initializer.add_subclass(Token))?.into_super()
    } else {
        Bound::new(py, initializer.add_subclass(Node))?.into_super()
    })
}

pub(crate) type OptionalElement<'py> = PyResult<Option<Bound<'py, Element>>>;
pub(crate) type Elements<'py> = PyResult<Vec<Bound<'py, Element>>>;

pub(crate) fn wrap_optional_element<'py>(
    tree: &Bound<'py, Tree>,
    node: Option<pyrowan::Node>,
) -> OptionalElement<'py> {
    node.map(|node| wrap_element(tree, node)).transpose()
}

pub(crate) fn wrap_elements<'t, 'py>(
    tree: &Bound<'py, Tree>,
    nodes: impl Iterator<Item = pyrowan::Node<'t>>,
) -> Elements<'py> {
    nodes.map(|node| wrap_element(tree, node)).collect()
}
