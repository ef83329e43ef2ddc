//! The quirks of single CPython releases that pyrowan does not reproduce.
//!
//! `docs/conformance.md` has the same list. Each entry is limited to its versions and its symptom.

use std::ops::RangeInclusive;

use pyrowan::{
    Kind, Node, Parsed,
    PythonVersion::{self, *},
    node,
};

use crate::interpreter::Reply;

/// A source on which the parsers differ, with the first error of pyrowan (actual) and of CPython
/// (expected). A parser that accepts the source has an empty error.
struct Difference<'a> {
    parsed: &'a Parsed<'a>,
    actual_error: String,
    expected_error: &'a str,
}

type KnownDeviation = (&'static str, RangeInclusive<PythonVersion>, fn(&Difference) -> bool);

const KNOWN_DEVIATIONS: [KnownDeviation; 13] = [
    ("barry_as_FLUFL", Py314..=Py315, |case| {
        case.contains_text("barry_as_FLUFL")
            && (case.contains_text("<>") || case.contains_text("!="))
    }),
    ("'=' in a nested field", Py312..=Py315, |case| {
        case.expected_error.contains("is required for Constant")
    }),
    ("unicode strings read as Latin-1", Py27..=Py27, |case| {
        let has_unicode = case.contains_text("unicode_literals")
            || case.has_node(node::STRING, |string| string.text().starts_with(['u', 'U']));
        has_unicode
            && case.actual_error.is_empty()
            && case.expected_error.is_empty()
            && case.has_node(node::STRING, |string| !string.text().is_ascii())
    }),
    ("any dotted module taken for __future__", Py27..=Py27, |case| {
        case.has_node(node::IMPORT_FROM, |import| {
            import.field("module").is_some_and(|module| module.text().contains('.'))
                && ["print_function", "unicode_literals"]
                    .iter()
                    .any(|name| import.text().contains(name))
        })
    }),
    ("a bare generator beside a star", Py27..=Py27, |case| {
        case.actual_error.starts_with("a generator") && case.contains_text("*")
    }),
    ("a last line that is only a backslash", Py27..=Py37, |case| {
        case.parsed.text().lines().last().is_some_and(|line| line.trim() == "\\")
    }),
    ("older Unicode tables", Py36..=Py314, |case| {
        [case.expected_error, &case.actual_error]
            .iter()
            .any(|error| error.contains("unknown Unicode character name"))
            || !case.parsed.text().is_ascii()
                && case.expected_error.starts_with("invalid")
                && case.expected_error.contains("character")
    }),
    ("a bare generator as a base", Py36..=Py36, |case| {
        case.actual_error.starts_with("a generator") && case.contains_text("class")
    }),
    ("a bare generator in a field", Py36..=Py311, |case| {
        case.actual_error.starts_with("expected '}'")
            && case.actual_error.contains("deviation 'for'")
    }),
    ("a star that only the compiler rejects", Py36..=Py311, |case| {
        case.actual_error.starts_with("cannot")
            && case.actual_error.contains("a starred expression")
            || case.expected_error.starts_with("f-string")
                && case.expected_error.contains("starred")
    }),
    ("a target of ':=' in parentheses", Py38..=Py38, |case| {
        case.actual_error.ends_with("':=', not an expression in parentheses")
    }),
    ("a backslash in an indent", Py39..=Py39, |case| {
        case.parsed.text().lines().any(|line| line.trim_start().starts_with('\\'))
    }),
    ("braces, escapes and line breaks in a format specifier", Py36..=Py313, |case| {
        case.has_node(node::FORMAT_SPEC, |spec| {
            spec.text().contains("{{") || spec.text().contains('\\')
        }) || case.contains_text(":")
            && case.has_node(Kind::ERRORTOKEN, |token| token.text().starts_with('f'))
    }),
];

/// Returns the name of the deviation of `version` that explains why `parsed` and `reply` differ.
pub(crate) fn find_known_deviation(
    version: PythonVersion,
    parsed: &Parsed,
    reply: &Reply,
) -> Option<&'static str> {
    let actual_error = parsed.errors().first().map(ToString::to_string).unwrap_or_default();
    let expected_error = if let Reply::Rejected { message, .. } = reply { message } else { "" };
    let difference = Difference { parsed, actual_error, expected_error };
    let deviation = KNOWN_DEVIATIONS
        .iter()
        .find(|(_, versions, applies)| versions.contains(&version) && applies(&difference));
    deviation.map(|&(name, ..)| name)
}

impl Difference<'_> {
    fn contains_text(&self, text: &str) -> bool {
        self.parsed.text().contains(text)
    }

    fn has_node(&self, kind: Kind, predicate: fn(Node) -> bool) -> bool {
        self.parsed.root().find_all(kind).any(predicate)
    }
}
