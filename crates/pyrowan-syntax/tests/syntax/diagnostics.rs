//! The collection of errors.

use pyrowan_parser::TextRange;
use pyrowan_syntax::{
    Diagnostics, ErrorClass, Feature,
    PythonVersion::{self, *},
    ValidationErrorKind, Versions,
};
use pyrowan_tokenizer::MAX_ERRORS;

use crate::create_parser;

#[test]
fn a_feature_narrows_the_versions_and_is_an_error_where_it_is_missing() {
    let mut diagnostics = Diagnostics::new(Py39);
    diagnostics.require_feature(Feature::NamedExpressions, TextRange::default());
    assert_eq!(diagnostics.errors, []);
    diagnostics.require_feature(Feature::Match, TextRange::default());
    assert_eq!(diagnostics.supported, Versions::between(Py310, PythonVersion::LATEST));
    assert_eq!(diagnostics.errors[0].to_string(), "match statements need Python 3.10");
}

#[test]
fn many_version_errors_do_not_displace_an_error_of_another_class() {
    let (mut diagnostics, count) = (Diagnostics::new(Py39), 50 * MAX_ERRORS as u32);
    diagnostics.add_error(ValidationErrorKind::Starred, TextRange::empty(count.into()));
    for offset in (0..count).rev() {
        diagnostics.require_feature(Feature::Match, TextRange::empty(offset.into()));
    }
    assert!(diagnostics.errors.len() <= 12 * MAX_ERRORS);
    assert_eq!(diagnostics.errors.len() + diagnostics.omitted_errors.len(), count as usize + 1);
    assert!(diagnostics.omitted_errors.iter().all(|error| usize::from(error.offset) >= MAX_ERRORS));
    diagnostics.remove_errors(ErrorClass::Version);
    assert_eq!((diagnostics.errors.len(), diagnostics.omitted_errors.len()), (1, 0));
}

#[test]
fn a_statement_of_another_version_is_reported_as_its_feature() {
    for (version, source, feature) in [
        (Py36, "print a", Feature::PrintStatement),
        (Py36, "if a: exec b", Feature::ExecStatement),
        (Py27, "nonlocal a", Feature::Nonlocal),
        (Py36, "await a", Feature::AwaitOutsideAsync),
        (Py37, "f(async=1)", Feature::AsyncAsName),
    ] {
        let errors = create_parser(version).parse(source).diagnostics.errors;
        assert_eq!(errors[0].to_string(), feature.to_string(), "{source}");
    }
}
