//! The lowering, its printers, and the check result.

use pyrowan::{
    Ast, ErrorKind, Feature, Parsed, Parser, PythonVersion, SyntaxError, Target,
    ast::{
        Arena, DumpOptions, Hooks, JsonOptions, dump_json, dump_to_string,
        reflect::{self, Value},
    },
};

use super::{assert_in_text, concrete_tree::check_errors};

pub(crate) fn check_lowering(parser: &Parser, bytes: &[u8]) {
    let parsed = parser.parse_bytes(bytes);
    let lowered = parsed.ast();
    check_errors(&parsed);
    check_intact_statements(&parsed);
    assert_eq!(
        parsed.check(),
        parser.parse_bytes(bytes).check(),
        "lowering changes the check result"
    );
    let ast = match lowered {
        Ok(ast) => ast,
        Err(errors) => {
            assert!(parsed.check().is_ok() || *errors == *parsed.errors());
            return errors.iter().for_each(|error| assert_in_text(error.range, parsed.text()));
        }
    };
    assert!(parsed.check().is_ok());
    check_printers(&parsed, &ast);
    check_origins(&parsed, &ast);

    // A rowan tree does not know its file's encoding, which Python 2's strings depend on.
    if !parsed.is_python2() || parsed.encoding() == pyrowan::Encoding::UTF_8 {
        let adopted = parser.clone().python(parsed.check().python).adopt(&parsed.syntax());
        assert_eq!(adopted.ast().unwrap().root(), ast.root());
    }
}

/// Intact statements are lowered in a trusted mode, unless there are hooks. The results are equal.
fn check_intact_statements(parsed: &Parsed) {
    struct DecliningHooks;
    impl Hooks for DecliningHooks {}

    if parsed.root().kind() == pyrowan::node::FILE_INPUT {
        let arena = Arena::new();
        let mut trusted = parsed.lowering(&arena);
        let mut checked = parsed.lowering(&arena).with_hooks(&DecliningHooks);
        assert_eq!(trusted.block(parsed.root()), checked.block(parsed.root()));
        assert_eq!(trusted.errors(), checked.errors());
    }
}

/// A version is chosen if any accepts the text, and the reported versions do accept it.
pub(crate) fn check_version_detection(bytes: &[u8]) {
    let check_as = |target: Target| Parser::new().python(target).parse_bytes(bytes).check().clone();
    let mut accepting_versions = PythonVersion::ALL.to_vec();
    accepting_versions.retain(|&version| check_as(version.into()).is_ok());
    for target in [Target::Auto, Target::Python3] {
        let mut allowed = accepting_versions
            .iter()
            .copied()
            .filter(|&version| target.versions().contains(version));
        let (newest, result) = (allowed.next_back(), check_as(target));
        if target == Target::Python3
            && !result.is_ok()
            && check_as(Target::Auto).python == PythonVersion::Py27
        {
            // This target rejects `print >>f` and `except E, e:`, although some versions accept
            // them.
            continue;
        }
        assert_eq!(
            result.is_ok(),
            newest.is_some(),
            "{target} says {result:?} for {accepting_versions:?}"
        );
        if result.is_ok() {
            assert!(
                accepting_versions.contains(&result.python),
                "{result:?} for {accepting_versions:?}"
            );
            let errors =
                result.requires.map(|version| check_as(version.into()).errors).unwrap_or_default();
            assert!(
                errors.iter().all(is_compile_error_in_newer_versions),
                "{result:?}, but {errors:?}"
            );
            assert!(result.python == PythonVersion::Py27 || Some(result.python) == newest);
        }
    }
}

/// Newer versions report `error` in the compiler instead, so it does not affect `requires`.
fn is_compile_error_in_newer_versions(error: &SyntaxError) -> bool {
    matches!(error.kind, ErrorKind::Unsupported(Feature::BindingDebug | Feature::RepeatedKeyword))
}

pub(super) fn check_printers(parsed: &Parsed, ast: &Ast) {
    let lines = parsed.lines();
    let dump = dump_to_string(ast.root(), DumpOptions { indent: None, positions: Some(&lines) });
    assert!(!dump.contains(char::is_control), "the dump has a control character");
    let mut json = Vec::new();
    dump_json(ast.root(), JsonOptions { positions: Some(&lines) }, &mut json).unwrap();
    if let Err(error) = serde_json::from_slice::<serde_json::Value>(&json) {
        assert!(error.to_string().starts_with("recursion limit"), "the JSON is broken: {error}");
    }
}

fn check_origins(parsed: &Parsed, ast: &Ast) {
    let mut pending = vec![Value::Node(reflect::Node::from(ast.root()))];
    while let Some(value) = pending.pop() {
        match value {
            Value::List(items) => pending.extend(items.iter()),
            Value::Node(node) => {
                let origin = ast.origin(node);
                if let Some(range) = node.range() {
                    assert_in_text(range, parsed.text());
                    let origin = origin.unwrap_or_else(|| panic!("{node:?} has no origin"));
                    assert!(origin.range().intersect(range).is_some(), "{node:?}: {origin:?}");
                }
                pending.extend(node.fields().map(|(_, value)| value));
            }
            _ => {}
        }
    }
}
