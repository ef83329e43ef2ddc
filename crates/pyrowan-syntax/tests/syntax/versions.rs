//! Targets, version markers and the prefilter.

use pyrowan_syntax::{
    GrammarKind, Python2Evidence,
    PythonVersion::{self, *},
    Target, VersionMarkers, find_candidate_modes, may_contain_python3_syntax,
};

use crate::create_parser;

fn find_markers(source: &str) -> VersionMarkers {
    let tokenized = create_parser(PythonVersion::LATEST).tokenize(source);
    VersionMarkers::find(source, &tokenized, GrammarKind::Python)
}

#[test]
fn every_target_parses_from_its_own_text() {
    for target in
        PythonVersion::ALL.map(Target::Only).into_iter().chain([Target::Auto, Target::Python3])
    {
        assert_eq!(target.to_string().parse(), Ok(target));
    }
    assert_eq!("3.4".parse(), Ok(Target::Only(Py36)));
    assert!("2.6".parse::<Target>().unwrap_err().to_string().contains("\"2.6\""));
}

#[test]
fn python_2_evidence_is_the_same_in_short_and_long_sources() {
    for (source, expected) in [
        ("print(a)\n", Python2Evidence::None),
        ("a = print >> f\n", Python2Evidence::None),
        ("try: a\nexcept A, B: b\n", Python2Evidence::None),
        ("#!/usr/bin/python2\n", Python2Evidence::Ambiguous),
        ("print >>f\n", Python2Evidence::Ambiguous),
        ("try: a\nexcept A, (b, c): d\n", Python2Evidence::Ambiguous),
        ("print a\n", Python2Evidence::Definite),
        ("raise A, b\n", Python2Evidence::Definite),
        ("10L\n", Python2Evidence::Definite),
    ] {
        for source in [source.to_owned(), source.to_owned() + &"pass\n".repeat(100)] {
            assert_eq!(find_markers(&source).python2_evidence, expected, "{source:.30?}");
        }
    }
}

#[test]
fn the_prefilter_selects_only_modes_that_the_source_may_need() {
    for (source, expected) in [
        ("print(a, b=True)\n", &[][..]),
        ("f(None, a b)\n", &[]),
        ("a <> b\n", &[Py27]),
        ("True = 1\n", &[Py27]),
        ("def f((a, b)): pass\n", &[Py27]),
        ("f(async=1)\n", &[Py27, Py36]),
        ("await(a)\n", &[Py27, Py36]),
        ("if a:\n  \\\n  b\n", &[Py27, Py36, Py39]),
    ] {
        let latest = create_parser(PythonVersion::LATEST).parse(source);
        let modes = find_candidate_modes(&find_markers(source), &latest);
        assert_eq!(modes.iter().collect::<Vec<_>>(), expected, "{source:?}");
    }
}

#[test]
fn unpacking_is_a_python_3_marker_only_where_python_2_rejects_it() {
    let has_marker = |source| may_contain_python3_syntax(&create_parser(Py27).parse(source));
    for source in ["f(a, *b.c, d=1, **e)", "def f(*a, **b): pass", "lambda *a: a * 2", "a[0, ...]"]
    {
        assert!(!has_marker(source), "{source}");
    }
    for source in ["(a, *b)", "*a, b = c", "f(*a, b)", "{**a}", "def f(*, a): pass", "f(...)"] {
        assert!(has_marker(source), "{source}");
    }
}
