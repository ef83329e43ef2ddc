//! The columns for filtering.

use expect_test::expect;
use pyrowan_extract::RecordKind::{Definitions, Files};

use crate::check;

#[test]
fn summary_and_leading_comment() {
    let source = "\
#!/usr/bin/env python
def a():
    '''
    First
    paragraph.

    Second.'''
    # The end of a.
# About b,
# in two lines.
@decorator
class b:
    # About c.
    def c(): 'One line.'
    # Detached.

    def d(): pass
";
    check(
        Definitions,
        "name summary leading_comment",
        source,
        expect![[r##"
        "a" "First\nparagraph." -
        "b" - "# About b,\n# in two lines."
        "c" "One line." "# About c."
        "d" - -
    "##]],
    );
}

#[test]
fn a_stub_has_only_placeholders() {
    let source = "\
def stub(): pass
def stub(): 'Doc.'
def stub(): 'Doc.'; ...
def stub(): raise NotImplementedError
def stub(): raise NotImplementedError('why')
def real(): return
def real(): raise
def real(): raise ValueError
def real(): pass; a()
class real:
    def stub(): pass
";
    let rows = crate::format_rows(&crate::create_extractor(Definitions, "name is_stub"), source);
    assert_eq!(rows.lines().count(), 11);
    assert!(rows.lines().all(|row| matches!(row, "\"stub\" true" | "\"real\" false")), "{rows}");
}

#[test]
fn tokens_and_decision_points_are_counted() {
    let source = "\
class A:
    def straight(self): return 1  # Eight tokens.
    def branching(self, a=b if c else d):
        if a and b: pass
        elif [c for c in d if c]: case = 1
        else:
            def nested(): return a or b
        try: pass
        except E: pass
        while a:
            match a:
                case 1: pass
                case _: pass
";
    check(
        Definitions,
        "name complexity token_count",
        source,
        expect![[r#"
        "A" 11 77
        "straight" 1 8
        "branching" 9 66
        "nested" 2 9
    "#]],
    );
    check(
        Files,
        "complexity token_count",
        source,
        expect![[r#"
        11 77
    "#]],
    );
}
