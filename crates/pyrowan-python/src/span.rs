//! A range of a text, with positions in Python's units.

use std::hash::BuildHasher;

use pyo3::{prelude::*, types::PyString};
use pyrowan::{Kind, Position, TextRange, TextSize};
use pyrowan_bindings::IndexedText;

use crate::{
    exceptions::to_value_error,
    parser::Parser,
    pickling::{ReduceResult, build_restore_call},
    text::Text,
};

/// The number of characters of text in a `repr`.
const MAX_REPR_CHARS: usize = 40;

/// A named range of a source: a node, a token, a comment or whitespace.
///
/// Lines count from 1. Offsets and columns count characters from 0. Two spans are equal if they
/// have the same name and range in one parse.
#[pyclass(frozen, subclass, module = "pyrowan")]
pub(crate) struct Span {
    pub(crate) source: Py<Text>,
    /// The name of the span's kind in the grammar, such as `funcdef`, `NAME` or `+`.
    #[pyo3(get)]
    pub(crate) name: Py<PyString>,
    pub(crate) range: TextRange,
}

#[pymethods]
impl Span {
    /// The exact source text of the span.
    #[getter]
    pub(crate) fn text(&self) -> &str {
        &self.get_indexed_text().as_str()[self.range]
    }

    /// The start offset in `Tree.text`.
    #[getter]
    fn start(&self) -> usize {
        self.to_char_offset(self.range.start())
    }

    /// The end offset in `Tree.text`, exclusive.
    #[getter]
    fn end(&self) -> usize {
        self.to_char_offset(self.range.end())
    }

    /// The start offset in the UTF-8 encoding of `Tree.text`.
    #[getter]
    fn start_byte(&self) -> u32 {
        self.range.start().into()
    }

    /// The end offset in the UTF-8 encoding of `Tree.text`, exclusive.
    #[getter]
    fn end_byte(&self) -> u32 {
        self.range.end().into()
    }

    /// The line of `start`.
    #[getter]
    fn line(&self) -> u32 {
        self.to_position(self.range.start()).line
    }

    /// The column of `start`.
    #[getter]
    fn column(&self) -> u32 {
        self.to_position(self.range.start()).column
    }

    /// The line of `end`.
    #[getter]
    fn end_line(&self) -> u32 {
        self.to_position(self.range.end()).line
    }

    /// The column of `end`.
    #[getter]
    fn end_column(&self) -> u32 {
        self.to_position(self.range.end()).column
    }

    /// The span's `lineno`, `col_offset`, `end_lineno` and `end_col_offset`, as in `ast`.
    #[getter]
    fn _ast_position(&self) -> [u32; 4] {
        let [start, end] = [self.range.start(), self.range.end()].map(|offset| {
            self.get_indexed_text().with_line_index(|line_index| line_index.byte_position(offset))
        });
        [start.line, start.column, end.line, end.column]
    }

    #[getter]
    fn _parser(&self) -> Option<&Py<Parser>> {
        self.source.get().parser.as_ref()
    }

    /// Construct a pickled span from the byte offsets `start` and `end`.
    #[staticmethod]
    fn _restore(source: Py<Text>, name: Py<PyString>, start: u32, end: u32) -> PyResult<Span> {
        if source.get().indexed.as_str().get(start as usize..end as usize).is_none() {
            return Err(to_value_error(format!("the text has no bytes {start}..{end}")));
        }
        Ok(Span { source, name, range: TextRange::new(start.into(), end.into()) })
    }

    /// A span never equals an `Element`, since two `DEDENT` tokens can have the same range.
    fn __eq__(&self, other: &Bound<'_, Self>) -> PyResult<bool> {
        let Span { source, name, range } = other.get();
        Ok(other.is_exact_instance_of::<Span>()
            && self.source.is(source)
            && self.range == *range
            && PyAnyMethods::eq(self.name.bind(other.py()).as_any(), name)?)
    }

    fn __hash__(&self) -> u64 {
        foldhash::fast::FixedState::default().hash_one((self.source.as_ptr(), self.range))
    }

    fn __str__(&self) -> &str {
        self.text()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (span, text) = (slf.get(), slf.get().text());
        let end = text.char_indices().nth(MAX_REPR_CHARS).map_or(text.len(), |(offset, _)| offset);
        let excerpt = PyString::new(slf.py(), &text[..end]).repr()?;
        let ellipsis = if end < text.len() { "..." } else { "" };
        let Position { line, column } = span.to_position(span.range.start());
        Ok(format!(
            "<{} {} {line}:{column} {excerpt}{ellipsis}>",
            slf.get_type().name()?,
            span.name
        ))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> ReduceResult<'py, (&Py<Text>, &Py<PyString>, u32, u32)> {
        let arguments = (&self.source, &self.name, self.start_byte(), self.end_byte());
        build_restore_call(py, "span", arguments)
    }
}

/// Returns the node of `object` if it is a view, or its span if it is a `Leaf`.
pub(crate) fn find_underlying_span<'py>(
    object: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, Span>>> {
    let attribute = if object.is_instance_of::<PyString>() { "meta" } else { "_node" };
    Ok(object.getattr_opt(attribute)?.and_then(|span| span.cast_into().ok()))
}

impl Span {
    /// Returns the span at `range` of `source`, named as `parser` names `kind`.
    pub(crate) fn new(
        source: &Bound<'_, Text>,
        parser: &Parser,
        kind: Kind,
        range: TextRange,
    ) -> Span {
        let name = parser.get_kind_name(kind).clone_ref(source.py());
        Span { source: source.clone().unbind(), name, range }
    }

    fn get_indexed_text(&self) -> &IndexedText {
        &self.source.get().indexed
    }

    fn to_char_offset(&self, offset: TextSize) -> usize {
        self.get_indexed_text().with_line_index(|line_index| line_index.char_offset(offset))
    }

    fn to_position(&self, offset: TextSize) -> Position {
        self.get_indexed_text().with_line_index(|line_index| line_index.char_position(offset))
    }
}
