//! Patterns, through the crate that users depend on.

mod matching;
mod names;
mod rewriting;

use pyrowan::{Pattern, Rule, parse};

/// Returns each match's text, followed by its captures, as in `f(a) X=a`.
fn describe_matches(pattern: &Pattern, text: &str) -> Vec<String> {
    let parsed = parse(text);
    let matches = parsed.search(pattern);
    assert!(
        matches.is_empty() || pattern.may_match(text.as_bytes()),
        "the prefilter rejects {text:?}"
    );
    let describe_match = |pattern_match: &pyrowan::Match| {
        let captures =
            pattern_match.captures().map(|(name, capture)| format!(" {name}={}", capture.text()));
        pattern_match.text().to_owned() + &captures.collect::<String>()
    };
    matches.iter().map(describe_match).collect()
}

#[track_caller]
fn check_matches(pattern: &str, text: &str, expected: &[&str]) {
    assert_eq!(describe_matches(&Pattern::new(pattern).unwrap(), text), expected);
}

/// Checks that `pattern` matches each of `matching` once, and none of `others`.
#[track_caller]
fn check_pattern(pattern: &str, matching: &[&str], non_matching: &[&str]) {
    let pattern = Pattern::new(pattern).unwrap();
    for (texts, expected_count) in [(matching, 1), (non_matching, 0)] {
        for text in texts {
            assert_eq!(parse(text).errors(), [], "{text}");
            assert_eq!(
                describe_matches(&pattern, text).len(),
                expected_count,
                "{pattern:?} on {text:?}"
            );
        }
    }
}

fn build_rule(pattern: &str, replacement: &str) -> Rule {
    Rule::new(Pattern::new(pattern).unwrap(), replacement).unwrap()
}

#[track_caller]
fn check_rules(rules: &[Rule], text: &str, expected: &str) {
    for line_end in ["\n", "\r\n"] {
        let text = format!("{text}\n").replace('\n', line_end);
        let parsed = parse(&text);
        let rewritten = parsed.apply_rules(rules);
        assert_eq!(rewritten.skipped(), []);
        assert_eq!(rewritten.text(), format!("{expected}\n").replace('\n', line_end));
    }
}

/// Checks each pair of a text and its expected result.
#[track_caller]
fn check_rewrite(pattern: &str, replacement: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        check_rules(&[build_rule(pattern, replacement)], text, expected);
    }
}

/// Returns why the only match in `text` is left unchanged.
#[track_caller]
fn get_skip_reason(rule: Rule, text: &str) -> String {
    let parsed = parse(text);
    let rewritten = parsed.apply_rules(&[rule]);
    assert_eq!((rewritten.text(), rewritten.rewritten_count()), (text, 0));
    let [skipped] = rewritten.skipped() else { panic!("{rewritten:?}") };
    skipped.reason.to_string()
}
