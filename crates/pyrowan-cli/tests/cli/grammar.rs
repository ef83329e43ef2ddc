use expect_test::expect;
use pyrowan::Grammar;

use crate::TestDirectory;

const PAIRS: &str = "pair: key '=>' NUMBER\nkey: NAME | STRING\nunused: unused '!' | NAME\n";

#[test]
fn first_sets_and_automata_are_shown() {
    let directory = TestDirectory::from_file("g.txt", format!("@start pair\n{PAIRS}"));
    directory.check(
        "grammar g.txt --first key --automaton pair",
        0,
        expect![[r#"
        key: NAME STRING
        state 0
          key -> 1
        state 1
          '=>' -> 2
        state 2
          NUMBER -> 3
        state 3 (can end as pair)
        ! g.txt:4:1: warning: rule 'unused' cannot be reached from a start rule
        !   |
        ! 4 | unused: unused '!' | NAME
        !   | ^^^^^^
        !
        ! rules: 3, warnings: 1
    "#]],
    );
    assert_eq!(directory.run("grammar g.txt --automaton pear").status.code(), Some(2));
}

#[test]
fn conflict_is_reported_with_its_line() {
    let directory = TestDirectory::from_file("g.txt", "b: c\nc: d | e\nd: NAME\ne: NAME '!'\n")
        .with_file("a", "a");
    directory.check(
        "grammar g.txt",
        1,
        expect![[r#"
        ! g.txt:2:8: error: conflict in rule 'c': NAME can start both d and e
        !   |
        ! 2 | c: d | e
        !   |        ^
        !
        ! error: g.txt: the grammar has errors
    "#]],
    );
    assert_eq!(directory.run("parse a --grammar g.txt").status.code(), Some(2));
}

#[test]
fn loaded_grammar_parses() {
    let directory = TestDirectory::from_file("g.txt", PAIRS).with_file("a", "size=>3");
    directory.check(
        "parse a --grammar g.txt",
        0,
        expect![[r#"
        fragment@0..7
          pair@0..7
            key@0..4
              NAME@0..4 "size"
            '=>'@4..6
            NUMBER@6..7 "3"
          NEWLINE@7..7 ""
          ENDMARKER@7..7 ""
    "#]],
    );
}

#[test]
fn the_grammar_parses_itself() {
    let directory = TestDirectory::from_file("g.txt", Grammar::PYTHON_TEXT);
    let output = directory.run("parse --grammar g.txt --rule grammar_input g.txt");
    assert!(output.status.success() && output.stdout.starts_with(b"grammar_input@"));
}

#[test]
fn dialect_is_warned_where_a_base_rule_takes_its_token() {
    let dialect = "\
@base python
compound_stmt |= 'unless' expr ':' suite -> unless
compound_stmt |= 'until' test ':' suite ['else' ':' suite] -> until
small_stmt |= 'show' test 'if' NAME -> show
";
    TestDirectory::from_file("g.txt", dialect).check("grammar g.txt", 0, expect![[r#"
        ! g.txt:2:27: warning: ':' can both continue rule 'expr' and follow it; it will always continue it
        !   |
        ! 2 | compound_stmt |= 'unless' expr ':' suite -> unless
        !   |                           ^^^^
        !
        ! g.txt:4:22: warning: 'if' can both continue rule 'test' and follow it; it will always continue it
        !   |
        ! 4 | small_stmt |= 'show' test 'if' NAME -> show
        !   |                      ^^^^
        !
        ! rules: 153, warnings: 2
    "#]]);
}
