//! Which versions accept each case.

use pyrowan::{ErrorKind, Feature, Parser, PythonVersion, SyntaxError, Target};

use crate::{assert_all_cases, cases};

#[test]
fn each_version_accepts_and_rejects_as_cpython_does() {
    let deviation_count: usize =
        cases::load_cases().iter().map(|case| case.known_deviations.len()).sum();
    assert_eq!(deviation_count, 235, "the pairs of case and version that are not compared");
    assert_all_cases(|case| {
        let is_ok = |version: PythonVersion| {
            Parser::new().python(version).parse_bytes(&case.source).check().is_ok()
        };
        let rejected: Vec<_> = case.accepts.iter().filter(|&&version| !is_ok(version)).collect();
        let accepted: Vec<_> = case.rejects.iter().filter(|&&version| is_ok(version)).collect();
        (rejected.len() + accepted.len() > 0)
            .then(|| format!("wrongly rejected by {rejected:?}, accepted by {accepted:?}"))
    });
}

#[test]
fn auto_detects_a_version_that_accepts_each_case() {
    assert_all_cases(|case| {
        let result = pyrowan::parse_bytes(&case.source).check().clone();
        let is_correct = match case.accepts.last() {
            _ if result.is_ok() && case.rejects.contains(&result.python) => false,
            Some(&newest) => {
                result.is_ok() && (result.python >= newest || result.python == PythonVersion::Py27)
            }
            None => true,
        };
        (!is_correct).then(|| format!("{result:?}"))
    });
}

#[test]
fn python_3_target_reports_the_oldest_required_version() {
    assert_all_cases(|case| {
        let result =
            Parser::new().python(Target::Python3).parse_bytes(&case.source).check().clone();
        let reports_python2 = |error: &SyntaxError| {
            matches!(
                error.kind,
                ErrorKind::Unsupported(Feature::PrintStatement | Feature::ExceptWithComma)
            )
        };
        if !result.is_ok()
            && result.errors.iter().all(reports_python2)
            && case.accepts.contains(&PythonVersion::Py27)
        {
            return None;
        }
        let oldest = case.accepts.iter().find(|&&version| version > PythonVersion::Py27);
        let is_correct = match (result.requires, oldest) {
            (Some(requires), _) => {
                result.is_ok()
                    && !case.rejects.contains(&requires)
                    && oldest.is_none_or(|&oldest| requires <= oldest)
            }
            (None, oldest) => !result.is_ok() && oldest.is_none(),
        };
        (!is_correct).then(|| format!("{result:?}"))
    });
}

#[test]
fn the_first_error_is_on_cpythons_line() {
    assert_all_cases(|case| {
        let parsed = Parser::new().python(PythonVersion::LATEST).parse_bytes(&case.source);
        // CPython looks at `__future__` imports only once the rest has parsed.
        let is_future =
            |error: &&SyntaxError| error.kind == ErrorKind::Unsupported(Feature::UnknownFuture);
        let (expected, error) =
            (case.error_line?, parsed.errors().iter().find(|error| !is_future(error))?);
        let line = parsed.lines().line(error.range.start());
        (line != expected).then(|| format!("line {line}, not {expected}: {error}"))
    });
}
