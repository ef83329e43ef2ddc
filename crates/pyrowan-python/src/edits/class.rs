//! The `Edits` class.

use pyo3::{
    prelude::*,
    types::{PyBytes, PyString},
};

use super::arguments::{convert_replacement, convert_statement, convert_target};
use crate::{exceptions::RewriteError, source::Source, tree_classes::Tree};

type Object<'py> = Bound<'py, PyAny>;

/// Changes to the source of `tree` that preserve every other byte.
///
/// A `place` is a node, token or comment of that tree, or a `(start, end)` range of its text. An
/// edit of a node keeps the tree around it, and an edit of a range is raw. New code is a `str`, a
/// node, or a list of both, and is given the file's line endings. The methods for statements also
/// accept a block or the root, for all of its statements.
#[pyclass(module = "pyrowan")]
pub(crate) struct Edits {
    tree: Py<Tree>,
    edits: pyrowan::Edits,
}

#[pymethods]
impl Edits {
    #[new]
    fn new(tree: Py<Tree>) -> Edits {
        Edits { tree, edits: pyrowan::Edits::new() }
    }

    /// Replace `place` with `text`, adding the parentheses and indentation that it needs.
    fn replace(&mut self, place: &Object, text: &Object) -> PyResult<()> {
        self.edits.replace(
            &convert_target(self.tree.get(), place)?,
            convert_replacement(self.tree.get(), text)?,
        );
        Ok(())
    }

    /// Remove `place`, and with a node its separator, such as the comma of an argument.
    fn remove(&mut self, place: &Object) -> PyResult<()> {
        self.edits.remove(&convert_target(self.tree.get(), place)?);
        Ok(())
    }

    /// Insert `text` directly before `place`.
    fn insert_before(&mut self, place: &Object, text: &Object) -> PyResult<()> {
        self.edits.insert_before(
            &convert_target(self.tree.get(), place)?,
            convert_replacement(self.tree.get(), text)?,
        );
        Ok(())
    }

    /// Insert `text` directly after `place`.
    fn insert_after(&mut self, place: &Object, text: &Object) -> PyResult<()> {
        self.edits.insert_after(
            &convert_target(self.tree.get(), place)?,
            convert_replacement(self.tree.get(), text)?,
        );
        Ok(())
    }

    /// Replace `statement` with unindented `code`, which is indented to match.
    fn replace_statement(&mut self, statement: &Object, code: &Object) -> PyResult<()> {
        self.edits.replace_statement(
            &convert_statement(self.tree.get(), statement)?,
            convert_replacement(self.tree.get(), code)?,
        );
        Ok(())
    }

    /// Insert `code` on new lines above `statement`, its decorators and its comments.
    fn insert_statement_before(&mut self, statement: &Object, code: &Object) -> PyResult<()> {
        self.edits.insert_statement_before(
            &convert_statement(self.tree.get(), statement)?,
            convert_replacement(self.tree.get(), code)?,
        );
        Ok(())
    }

    /// Insert `code` on new lines below `statement`.
    fn insert_statement_after(&mut self, statement: &Object, code: &Object) -> PyResult<()> {
        self.edits.insert_statement_after(
            &convert_statement(self.tree.get(), statement)?,
            convert_replacement(self.tree.get(), code)?,
        );
        Ok(())
    }

    /// Remove `statement` with its decorators and lines. An emptied block gets a `pass`.
    fn remove_statement(&mut self, statement: &Object) -> PyResult<()> {
        self.edits.remove_statement(&convert_statement(self.tree.get(), statement)?);
        Ok(())
    }

    /// Add `statement`, such as `"import re"`, to the file's imports, if it is not there.
    fn add_import(&mut self, statement: String) {
        self.edits.add_import(statement);
    }

    /// Return the new source: `str` for a `str`, and for `bytes` the file in its own encoding.
    ///
    /// Raises `RewriteError` if edits overlap, or one is invalid for its target or the encoding.
    fn apply<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (parsed, edits) = (self.tree.get().parsed(), &self.edits);
        let rewritten = match self.tree.get().source {
            Source::Str(_) => parsed.rewrite(edits).map(|text| PyString::new(py, &text).into_any()),
            Source::Bytes(_) => {
                parsed.rewrite_bytes(edits).map(|bytes| PyBytes::new(py, &bytes).into_any())
            }
        };
        rewritten.map_err(|error| RewriteError::new_err(error.to_string()))
    }
}
