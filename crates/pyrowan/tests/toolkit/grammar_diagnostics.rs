use expect_test::expect;
use pyrowan::{Grammar, GrammarDiagnosticKind};

fn format_report(grammars: &[&str], format_diagnostics: impl Fn(&str) -> String) -> String {
    grammars.iter().map(|text| format!("{text:?}\n    {}\n", format_diagnostics(text))).collect()
}

fn format_load_errors(text: &str) -> String {
    Grammar::load(text).map(drop).expect_err(text).to_string().replace('\n', "\n    ")
}

#[test]
fn each_error_has_its_line() {
    let grammars = [
        "# nothing\n",
        "a: NAME\nb: (NAME\n",
        "a: NAME\nb: 'x\n",
        "a: NAME\nb NAME\n",
        "a: NAME\nb: NAME |\n",
        "a: NAME\n@begin a\n",
        "a: NAME\n@base ruby\n",
        "a: 'x'\n@reserve python2\n",
        "a: 'x'\n@reserve python2 'y'\n",
        "a: NAME\na: NUMBER\n",
        "a: NAME\nNAME: NUMBER\n",
        "list: item\nitem: lsit | NUMBRE\n",
        "a: NAME\n@start b\n",
        "a: NAME\nstmt |= a\n",
        "a: b\nb: &pyhton2 NAME\n",
        "a: b\nb: 'x+' | '' | '\\x1b' | f'x'\n",
        "a: 'x' b\nb: \"x\"\n",
        "a: b\nb: &peek (NAME)\n",
        "a: b\nb: (NAME -> c)\n",
        "a: _b\n_b: '(' [_b] ')'\n",
        "a: b\nb: NAME*\n",
        "a: b\nb: '(' b ')'\n",
        "a: b\nb: b NAME\n",
        "a: b\nb: NAME | b\n",
        "a: b '+' | NAME\nb: a '-'\n",
        "a: b\nb: c | d\nc: NAME '+' | NUMBER\nd: NAME '-' | NUMBER '-'\n",
        "a: b\nb: '+' (c | NAME)\nc: NAME '-'\n",
        "a: b\nb: NAME -> c | NAME -> d\n",
        "a: b\nb: NAME* second_last=NAME NAME\n",
        "@base python\nsmall_stmt |= goto\ngoto: NAME NAME\n",
    ];
    expect![[r##"
        "# nothing\n"
            line 1: the grammar has no rules
        "a: NAME\nb: (NAME\n"
            line 2: '(' was never closed
        "a: NAME\nb: 'x\n"
            line 2: unterminated string literal
        "a: NAME\nb NAME\n"
            line 2: expected ':' or '|=', found 'NAME'
        "a: NAME\nb: NAME |\n"
            line 2: expected '(', '[', '&', a name or a string, found the end of the line
        "a: NAME\n@begin a\n"
            line 2: unknown directive '@begin'; there are @base, @start, @recover, @reserve, @token and @ignore
        "a: NAME\n@base ruby\n"
            line 2: expected one '@base python'
        "a: 'x'\n@reserve python2\n"
            line 2: expected a guard and then quoted keywords
        "a: 'x'\n@reserve python2 'y'\n"
            line 2: "y" is not a keyword of any rule
        "a: NAME\na: NUMBER\n"
            line 2: rule 'a' is already defined; use '|=' to add alternatives to it
        "a: NAME\nNAME: NUMBER\n"
            line 2: 'NAME' is a class of tokens, and cannot be the name of a rule
        "list: item\nitem: lsit | NUMBRE\n"
            line 2: undefined rule 'lsit'; did you mean 'list'?
            line 2: undefined rule 'NUMBRE'; did you mean 'NUMBER'?
        "a: NAME\n@start b\n"
            line 2: undefined rule 'b'
        "a: NAME\nstmt |= a\n"
            line 2: there is no rule 'stmt' to add to; a dialect of Python starts with '@base python'
        "a: b\nb: &pyhton2 NAME\n"
            line 2: unknown guard 'pyhton2'; did you mean 'python2' or 'python3'?
        "a: b\nb: 'x+' | '' | '\\x1b' | f'x'\n"
            line 2: "x+" is neither a keyword nor an operator
            line 2: "" is neither a keyword nor an operator
            line 2: "\\x1b" is neither a keyword nor an operator
            line 2: "'x" is neither a keyword nor an operator
        "a: 'x' b\nb: \"x\"\n"
            line 2: 'x' is a soft keyword in one place and a reserved one in another
        "a: b\nb: &peek (NAME)\n"
            line 2: a guard stands before a token or a rule that is not inline, and '&peek' before a token
        "a: b\nb: (NAME -> c)\n"
            line 2: an alias names a whole alternative of a rule that is not inline
        "a: _b\n_b: '(' [_b] ')'\n"
            line 2: inline rule '_b' contains itself
        "a: b\nb: NAME*\n"
            line 2: rule 'b' can match nothing; make it optional where it is used, or make it inline
        "a: b\nb: '(' b ')'\n"
            line 2: rule 'b' can never end: each of its alternatives leads back to it
        "a: b\nb: b NAME\n"
            line 2: rule 'b' can never end: each of its alternatives leads back to it
        "a: b\nb: NAME | b\n"
            line 2: rule 'b' has an alternative that can be just the rule itself
        "a: b '+' | NAME\nb: a '-'\n"
            line 2: indirect left recursion: a -> b -> a
        "a: b\nb: c | d\nc: NAME '+' | NUMBER\nd: NAME '-' | NUMBER '-'\n"
            line 2: conflict in rule 'b': NAME can start both c and d
        "a: b\nb: '+' (c | NAME)\nc: NAME '-'\n"
            line 2: conflict in rule 'b': NAME can start both c and NAME
        "a: b\nb: NAME -> c | NAME -> d\n"
            line 2: conflict in rule 'b': the same text can be both c and d
        "a: b\nb: NAME* second_last=NAME NAME\n"
            line 2: label 'second_last' cannot be told from the other children of 'b' by its position; give it a rule of its own
        "@base python\nsmall_stmt |= goto\ngoto: NAME NAME\n"
            line 2: conflict in rule 'small_stmt': NAME can start both assignment and goto
    "##]].assert_eq(&format_report(&grammars, format_load_errors));
}

#[test]
fn each_warning_has_its_line() {
    let grammars = [
        "a: NAME\nb: NUMBER\n",
        "a: NAME\nb: NUMBER\n@start b\n",
        "a: b '+'\nb: NAME ['+']\n",
        "a: NAME+ | a NAME '+'\n",
        "@base python\nsmall_stmt |= 'skip' -> skip\n",
    ];
    let format_warnings = |text: &str| {
        let grammar = Grammar::load(text).unwrap();
        format!("{:?}", grammar.warnings().iter().map(ToString::to_string).collect::<Vec<_>>())
    };
    expect![[r#"
        "a: NAME\nb: NUMBER\n"
            ["line 2: rule 'b' cannot be reached from a start rule"]
        "a: NAME\nb: NUMBER\n@start b\n"
            []
        "a: b '+'\nb: NAME ['+']\n"
            ["line 2: '+' can both continue rule 'b' and follow it; it will always continue it"]
        "a: NAME+ | a NAME '+'\n"
            ["line 1: NAME can both continue rule 'a' and follow it; it will always continue it"]
        "@base python\nsmall_stmt |= 'skip' -> skip\n"
            []
    "#]]
    .assert_eq(&format_report(&grammars, format_warnings));
}

#[test]
fn invalid_rust_names_are_rejected_only_when_generating() {
    let grammars = [
        "a: b\nb: self=NAME span=NUMBER clone=STRING\n",
        "a_1: a1\na1: NAME\n",
        "a: token\ntoken: NAME\n",
        "a: 'x' b\nb: 'X'\n",
        "a: b\nb: NAME -> _1\n",
    ];
    let format_errors = |text: &str| {
        Grammar::load(text).unwrap();
        Grammar::generate(text).unwrap_err().to_string().replace('\n', "\n    ")
    };
    expect![[r#"
        "a: b\nb: self=NAME span=NUMBER clone=STRING\n"
            line 2: 'self' would be 'self' in Rust, which is already in use; rename it
            line 2: 'span' would be 'span' in Rust, which is already in use; rename it
            line 2: 'clone' would be 'clone' in Rust, which is already in use; rename it
        "a_1: a1\na1: NAME\n"
            line 2: 'a1' would be 'A1' in Rust, which is already in use; rename it
        "a: token\ntoken: NAME\n"
            line 2: 'token' would be 'Token' in Rust, which is already in use; rename it
        "a: 'x' b\nb: 'X'\n"
            line 2: 'X' would be 'X_KW' in Rust, which is already in use; rename it
        "a: b\nb: NAME -> _1\n"
            line 2: '_1' would be '1' in Rust, which is not an identifier; rename it
    "#]]
    .assert_eq(&format_report(&grammars, format_errors));
}

#[test]
fn oversized_grammars_are_rejected() {
    let concatenate = |count: usize, format_item: &dyn Fn(usize) -> String| {
        (0..count).map(format_item).collect::<String>()
    };
    let keywords = concatenate(200, &|index| format!("'k{index}' | "));
    let grammars = [
        ("bytes", "#".repeat(2 << 20)),
        ("rules", concatenate(1001, &|index| format!("r{index}: NAME\n"))),
        (
            "keywords and operators",
            format!("a: {}", concatenate(300, &|index| format!("'k{index}' "))),
        ),
        (
            "kinds of node",
            concatenate(900, &|index| format!("r{index}: NAME [r{}]\n", (index + 1) % 900)),
        ),
        (
            "symbols in one rule",
            concatenate(40, &|index| format!("_r{index}: _r{0} _r{0}\n", index + 1)) + "_r40: NAME",
        ),
        ("states in one rule", format!("a: ('x' | 'y')* 'x' {}", "('x' | 'y') ".repeat(30))),
        (
            "levels of groups and inline rules in one rule",
            format!("a: {}NAME{}", "(".repeat(150), ")".repeat(150)),
        ),
        (
            "steps in its analysis",
            concatenate(900, &|index| format!("r{index}: _all\n"))
                + "_all: NUMBER "
                + &"[NAME] ".repeat(900),
        ),
        (
            "steps in its analysis",
            concatenate(900, &|index| format!("~r{index}: r{}\n", index + 1))
                + &format!("r900: {keywords} NAME"),
        ),
        ("steps in its analysis", format!("a: ({keywords} NAME)* second_last=NAME NAME")),
    ];
    for (limit, text) in grammars {
        let errors = Grammar::load(&text).map(drop).expect_err(limit);
        let kind = &errors.diagnostics()[0].kind;
        assert!(
            matches!(kind, GrammarDiagnosticKind::TooLarge { resource, .. } if *resource == limit),
            "{limit}: {kind}"
        );
    }
    Grammar::load(&format!("a: ({keywords} NAME)+")).unwrap();
    let undefined = format!("a: {}", concatenate(5000, &|index| format!("b{index} ")));
    assert_eq!(Grammar::load(&undefined).unwrap_err().diagnostics().len(), 100);
}

#[test]
fn a_mutated_grammar_loads_or_has_an_error_range_in_its_text() {
    let text = "@recover s\n~s: s op=('+' | \"é\") _t -> n | &peek NAME\n_t:\n    | [x=u]* NUMBER\nu: '('\n";
    let (mut rng, mut rejected_count) = (fastrand::Rng::with_seed(6), 0);
    let characters: Vec<char> = text.chars().chain("\0\r\t\\#`\u{feff}".chars()).collect();
    Grammar::generate(text).unwrap();
    for _ in 0..3000 {
        let mut mutated: Vec<char> = text.chars().collect();
        for _ in 0..rng.u8(1..3) {
            let index = rng.usize(..mutated.len());
            mutated.splice(
                index..index + rng.usize(..2),
                rng.choice(&characters).copied().filter(|_| rng.bool()),
            );
        }
        let mutated = String::from_iter(mutated);
        if let Err(errors) = Grammar::generate(&mutated) {
            let diagnostic = &errors.diagnostics()[0];
            assert!(mutated.get(std::ops::Range::from(diagnostic.range)).is_some(), "{mutated:?}");
            assert!(!diagnostic.to_string().contains(char::is_control), "{diagnostic:?}");
            rejected_count += 1;
        }
    }
    assert!(rejected_count > 1000);
}
