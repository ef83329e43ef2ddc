//! Converts a syntax error to an instance of the built-in `SyntaxError`.

use std::fmt::Display;

use pyo3::{exceptions::PySyntaxError, intern, prelude::*, types::PyString};
use pyrowan::{SyntaxError, TextRange};
use pyrowan_bindings::{ErrorCategory, IndexedText};

use crate::exceptions::{IndentationError, TabError};

/// Builds the `SyntaxError`s of one text.
pub(crate) struct SyntaxErrorBuilder<'a, 'py> {
    text: &'a IndexedText,
    filename: &'a Bound<'py, PyString>,
    /// The number and text of the latest line. A copy for each error would take quadratic memory.
    cached_line: Option<(u32, Bound<'py, PyString>)>,
}

impl<'a, 'py> SyntaxErrorBuilder<'a, 'py> {
    pub(crate) fn new(text: &'a IndexedText, filename: &'a Bound<'py, PyString>) -> Self {
        SyntaxErrorBuilder { text, filename, cached_line: None }
    }

    pub(crate) fn build_instance(&mut self, error: &SyntaxError) -> PyResult<Bound<'py, PyAny>> {
        self.build_with_message(
            ErrorCategory::from(&error.kind),
            error.kind.name(),
            error,
            error.range,
        )
    }

    pub(crate) fn build_with_message(
        &mut self,
        category: ErrorCategory,
        kind_name: &str,
        message: impl Display,
        range: TextRange,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = self.filename.py();
        let [start, end] = [range.start(), range.end()]
            .map(|offset| self.text.with_line_index(|line_index| line_index.char_position(offset)));
        self.cached_line.take_if(|(line_number, _)| *line_number != start.line);
        let (_, line) = self.cached_line.get_or_insert_with(|| {
            (start.line, PyString::new(py, &format!("{}\n", self.text.get_line(start.line))))
        });
        let class = match category {
            ErrorCategory::Syntax => py.get_type::<PySyntaxError>(),
            ErrorCategory::Indentation => py.get_type::<IndentationError>(),
            ErrorCategory::Tab => py.get_type::<TabError>(),
        };
        let location =
            (self.filename, start.line, start.column + 1, &*line, end.line, end.column + 1);
        let instance = class.call1((message.to_string(), location))?;
        instance.setattr(intern!(py, "kind"), kind_name)?;
        Ok(instance)
    }

    pub(crate) fn build_error(mut self, error: &SyntaxError) -> PyErr {
        self.build_instance(error).map_or_else(|build_error| build_error, PyErr::from_value)
    }
}
