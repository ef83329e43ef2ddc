//! Rewrites the matches of a pattern with a template or a function.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyString},
};
use pyrowan::{NewCode, Rule, SkippedMatch};

use super::pattern::{convert_pattern, to_pattern_error};
use crate::{
    edits::convert_replacement,
    exceptions::{RewriteError, RewriteWarning},
    pattern_match::wrap_match,
    source::Source,
    tree_classes::Tree,
};

type Object<'py> = Bound<'py, PyAny>;

/// The implementation of `Tree.rewrite`.
pub(crate) fn rewrite_tree<'py>(
    tree: &Bound<'py, Tree>,
    pattern: &Object<'py>,
    replacement: &Object<'py>,
    add_import: Option<Object<'py>>,
    remove_unused_imports: bool,
) -> PyResult<Object<'py>> {
    let (py, parsed) = (tree.py(), tree.get().parsed());
    let rules =
        [build_rule(pattern, replacement, add_import)?
            .remove_unused_imports(remove_unused_imports)];
    let mut first_error = None;
    let rewritten = parsed.apply_rules_with(&rules, |pattern_match| {
        if replacement.is_instance_of::<PyString>() {
            return Some(NewCode::FromRule);
        }
        if first_error.is_some() {
            return None;
        }
        call_replacement(tree, replacement, pattern_match)
            .map_err(|error| first_error = Some(error))
            .ok()?
    });
    first_error.map_or(Ok(()), Err)?;
    for skipped in rewritten.skipped() {
        warn_of_skipped_match(tree, skipped)?;
    }
    match tree.get().source {
        Source::Str(_) => Ok(PyString::new(py, rewritten.text()).into_any()),
        Source::Bytes(_) => match rewritten.to_bytes() {
            Ok(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
            Err(error) => Err(RewriteError::new_err(error.to_string())),
        },
    }
}

fn build_rule(
    pattern: &Object,
    replacement: &Object,
    add_import: Option<Object>,
) -> PyResult<Rule> {
    let pattern = convert_pattern(pattern)?.into_owned();
    let rule = match replacement.cast::<PyString>() {
        Ok(template) => Rule::new(pattern, template.to_str()?).map_err(to_pattern_error)?,
        Err(_) if replacement.is_callable() => Rule::from(pattern),
        Err(_) => return Err(PyTypeError::new_err("replacement must be a str or a function")),
    };
    let statements: Vec<String> = match add_import {
        Some(statement) if statement.is_instance_of::<PyString>() => vec![statement.extract()?],
        Some(statements) => statements.extract()?,
        None => Vec::new(),
    };
    statements
        .iter()
        .try_fold(rule, |rule, statement| rule.add_import(statement))
        .map_err(to_pattern_error)
}

fn call_replacement(
    tree: &Bound<'_, Tree>,
    function: &Object,
    pattern_match: &pyrowan::Match,
) -> PyResult<Option<NewCode>> {
    let code = function.call1((wrap_match(tree, pattern_match)?,))?;
    Ok(match code.cast::<PyString>() {
        Ok(template) => Some(template.to_str()?.into()),
        Err(_) if code.is_none() => None,
        Err(_) => Some(NewCode::Fragments(convert_replacement(tree.get(), &code)?)),
    })
}

fn warn_of_skipped_match(tree: &Bound<'_, Tree>, skipped: &SkippedMatch) -> PyResult<()> {
    let (py, Tree { document, filename, .. }) = (tree.py(), tree.get());
    let line = document.text().with_line_index(|line_index| line_index.line(skipped.range.start()));
    let message = format!("{filename}:{line}: the match is left unchanged: {}", skipped.reason);
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<RewriteWarning>()))?;
    Ok(())
}
