//! Checks that the prefilter and the early exits never change the detected version.

use pyrowan_syntax::{Feature, PARSE_MODES, PythonVersion, Target};
use pyrowan_tokenizer::Encoding;

use super::{VersionDetector, detect_version};
use crate::{Folder, Grammar, ParseFoldError, Parser, folder};

/// Lines that the modes treat differently, besides the samples of the features.
const LINES: &[&str] = &[
    "#!/usr/bin/python2",
    "#!/usr/bin/python3",
    "print >>f, a",
    "print(a, b)",
    "print(a, end='')",
    "print [a for a in b]",
    "print(f()=1, g()=2, end='')",
    "exec(a)",
    "True = 1",
    "del None",
    "a.None",
    "for False in a: pass",
    "nonlocal = 1",
    "await(a)",
    "await[a] = 1",
    "async = 1",
    "'C:\\Users'",
    "from __future__ import print_function",
    "try: pass\nexcept E, a.b: pass",
    "f() = 1",
    "a = = 1",
    "a = (",
    "if a\n  pass",
    "a = 'b",
];

fn load_sources() -> Vec<String> {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test-data/cases");
    let read_cases = |name| std::fs::read_to_string(format!("{directory}/{name}.jsonl")).unwrap();
    let cases = read_cases("syntax") + &read_cases("corners");
    let get_source = |line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        Some(case["source"].as_str().filter(|source| source.len() < 300)?.to_owned())
    };
    let sources: Vec<String> = cases.lines().filter_map(get_source).collect();
    assert!(sources.len() > 900, "only {} cases were loaded", sources.len());
    sources
}

/// Returns each case, each of `LINES` above each sample, and seeded combinations with a character
/// deleted.
fn generate_sources() -> Vec<String> {
    let cases = load_sources();
    let samples = Feature::ALL.iter().map(|feature| feature.get_sample());
    let samples: Vec<&str> = samples.chain(LINES.iter().copied()).collect();
    let mut sources = cases.clone();
    for first in LINES {
        sources.extend(samples.iter().map(|second| format!("{first}\n{second}\n")));
    }
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..1500 {
        let [first, last] = [(); 2].map(|()| random.choice(&samples).unwrap());
        let mut source = format!("{first}\n{}\n{last}\n", random.choice(&cases).unwrap());
        if random.bool() {
            source.remove(source.floor_char_boundary(random.usize(..source.len())));
        }
        sources.push(source);
    }
    sources
}

#[test]
fn detection_equals_the_lowest_rank_among_all_modes() {
    let mut detected_versions = Vec::new();
    for source in generate_sources() {
        for target in [Target::Auto, Target::Python3] {
            let options = Parser::new().python(target).options;
            let tokenized = options.at_version(PythonVersion::LATEST).tokenize(&source);
            let detector = VersionDetector::new(&options, &source, Encoding::UTF_8, &tokenized);
            let modes = PARSE_MODES[..1].iter().chain(detector.get_older_modes());
            let candidates: Vec<_> = modes.map(|mode| detector.parse_in_mode(mode)).collect();
            let ranks =
                candidates.iter().map(|candidate| detector.compute_rank(candidate, &candidates[0]));
            let expected = ranks.min().unwrap().version_order.0;
            let actual =
                detect_version(&options, &source, Encoding::UTF_8).output.diagnostics.version;
            assert_eq!(actual, expected, "{source:?} with target {target}");
            detected_versions.push(actual);
        }
    }
    assert!(PARSE_MODES.iter().all(|mode| detected_versions.contains(&mode.version)));
}

#[test]
fn parse_fold_detects_the_same_version_as_parse() {
    fn list_kinds<'t>() -> impl Folder<'t, Value = String, Error = ()> {
        folder(|part, children| {
            let children: Vec<String> = children.collect();
            Ok(Some(format!("{:?}({})", part.kind(), children.join(" "))))
        })
    }
    for source in generate_sources() {
        for target in [Target::Auto, Target::Python3] {
            let parser = Parser::new().python(target);
            let parsed = parser.parse(&source);
            let expected = match parsed.parse_errors().into_iter().next() {
                Some(error) => Err(ParseFoldError::Syntax(error)),
                None => parsed.root().fold(list_kinds()).map_err(ParseFoldError::Fold),
            };
            let actual = parser.parse_fold(&source, list_kinds());
            assert_eq!(actual, expected, "{source:?} with target {target}");
        }
    }
}

#[test]
fn adopt_detects_the_same_version_as_parse() {
    for source in generate_sources().iter().step_by(5) {
        let parsed = crate::parse(source);
        let adopted = Parser::new().adopt(&parsed.syntax());
        assert_eq!(adopted.is_python2(), parsed.is_python2(), "{source:?}");
    }
    let print_statement = Parser::new().python(PythonVersion::Py27).parse("print (a)\n").syntax();
    assert!(Parser::new().adopt(&print_statement).is_python2());
}

#[test]
fn typical_sources_are_not_validated_during_detection() {
    let python2 = "from ... import *\n@a\ndef f(a, b=2 * 3, *c, **d):\n    \
        print g(a ** 2, *c, e=1, **d), a[..., 1] / 2, lambda *a, **b: (a, b)\n";
    let python3 = "try:\n    print(f(a=True, b=None))\nexcept (A, B) as error:\n    del a\n";
    let dialect =
        Grammar::load("@base python\nsmall_stmt |= 'defer' test -> defer_stmt\n").unwrap();
    for parser in [Parser::new(), Parser::new().grammar(&dialect)] {
        for source in [python2, python3, "a = (\n", "a b\n"] {
            let candidate = detect_version(&parser.options, source, Encoding::UTF_8);
            assert!(candidate.validation.is_none(), "{source:?}");
        }
    }
}
