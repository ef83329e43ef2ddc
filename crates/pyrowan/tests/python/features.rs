//! Checks that the feature table agrees with the grammar and with lowering.

use std::collections::BTreeSet;

use pyrowan::{ErrorKind, Feature, Parser, PythonVersion, Target};

use crate::cases;

/// Syntax of all versions that no portable case has.
const PORTABLE_SOURCE: &str =
    "def f(**a):\n    global b\n    assert {1: None}, [c for c in a if c]\n";

fn expand_sample(feature: Feature) -> String {
    let segments = feature.get_sample().split(['«', '»']).enumerate();
    segments.map(|(index, segment)| segment.repeat(if index % 2 == 1 { 1500 } else { 1 })).collect()
}

#[test]
fn exactly_the_versions_of_a_feature_accept_its_sample() {
    let mut failures = Vec::new();
    for &feature in Feature::ALL {
        let source = expand_sample(feature);
        let check = |target: Target| Parser::new().python(target).parse(&source).check().clone();
        // From 3.14 on, the text of this sample is a tuple of exception types.
        let is_ambiguous = feature == Feature::ExceptWithComma;
        for version in PythonVersion::ALL {
            let result = check(version.into());
            // `except A, B:` binds `B` in 2.7.
            let has_other_meaning = is_ambiguous
                || feature == Feature::BareExceptTuple && version == PythonVersion::Py27;
            if result.is_ok() != feature.versions().contains(version) && !has_other_meaning {
                failures.push(format!("{feature:?} in {version}: {:?}", result.errors.first()));
            }
        }
        let targets = PythonVersion::ALL.map(Target::Only).into_iter().chain([Target::Python3]);
        let mut errors = targets.flat_map(|target| check(target).errors);
        // Older versions see other blocks in this sample, and so report an indentation error.
        let is_reported = feature == Feature::BackslashInIndent
            || errors.any(|error| error.kind == ErrorKind::Unsupported(feature));
        if !is_reported {
            failures
                .push(format!("{feature:?} is never reported; require it in its visit_* method"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_kind_of_node_is_in_all_versions_or_in_the_sample_of_a_feature() {
    let portable_cases = cases::load_cases()
        .into_iter()
        .filter(|case| case.accepts.len() == PythonVersion::ALL.len());
    let samples = Feature::ALL.iter().map(|&feature| expand_sample(feature).into_bytes());
    let parser = Parser::new();
    let accepts = |version| Parser::new().python(version).parse(PORTABLE_SOURCE).check().is_ok();
    assert!(PythonVersion::ALL.into_iter().all(accepts));
    let mut uncovered_kinds: BTreeSet<&str> =
        parser.tables().nodes.iter().map(|name| &**name).collect();
    for source in
        portable_cases.map(|case| case.source).chain(samples).chain([PORTABLE_SOURCE.into()])
    {
        for node in parser.parse_bytes(&source).root().descendants() {
            uncovered_kinds.remove(node.name());
        }
    }
    let other_roots = ["error", "eval_input", "single_input", "fragment"];
    uncovered_kinds.retain(|name| !other_roots.contains(name));
    assert!(uncovered_kinds.is_empty(), "add a row to version/features.rs for {uncovered_kinds:?}");
}

#[test]
fn a_source_lists_its_features_and_the_versions_that_accept_it() {
    let list_names = |source| {
        pyrowan::parse(source).find_features().into_iter().map(Feature::name).collect::<Vec<_>>()
    };
    assert_eq!(list_names("a = 1\n"), [""; 0]);
    assert_eq!(list_names("print 0777\n"), ["print_statement", "old_octal"]);
    assert_eq!(
        list_names("(a := f'{1_0}')\n"),
        ["digit_separators", "fstrings", "named_expressions"]
    );
    for case in
        cases::load_cases().iter().step_by(7).filter(|case| case.known_deviations.is_empty())
    {
        let actual = pyrowan::parse_bytes(&case.source).find_accepting_versions();
        assert_eq!(actual, case.accepts, "{}", case.name);
    }
}
