//! Grammars with `@token` and `@ignore`.

use pyrowan::{Grammar, Parsed, Parser};

use crate::format_tree;

const SETTINGS_GRAMMAR: &str = r#"
@token DURATION r'[0-9]+[smh]'
@token PATH r'(/[\w.-]+)+'
@token NEWLINE r'\r?\n'
@ignore r'[ \t]+'
@ignore r'//[^\n]*'
@ignore r'(?s)/\*.*?\*/'
@recover file
file: (setting | NEWLINE)* ENDMARKER
setting: key=NAME '=' value=(DURATION | NUMBER | PATH | STRING | 'off' | '#0') NEWLINE
"#;

fn create_parser(grammar: &str) -> Parser {
    Parser::new().grammar(&Grammar::load(grammar).unwrap())
}

/// Returns the name and text of each token and trivia of `parsed`.
fn list_tokens(parsed: &Parsed) -> String {
    let tables = parsed.tree().tables();
    let tokens = parsed.tree().tokens_with_trivia();
    let tokens = tokens
        .map(|(kind, range)| format!("{}<{}>", tables.name(kind).unwrap(), &parsed.text()[range]));
    tokens.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_longest_match_has_priority_and_a_literal_breaks_ties() {
    let parser = create_parser(SETTINGS_GRAMMAR);
    for (value, expected) in [
        ("10s", "DURATION"),
        ("10", "NUMBER"),
        ("off", "off"),
        ("/é/b.c", "PATH"),
        ("#0", "#0"),
        ("'a'", "STRING"),
    ] {
        let source = format!("offset = {value}");
        let parsed = parser.parse(&source);
        assert_eq!(parsed.errors(), [], "{source}");
        let setting = parsed.root().children().next().unwrap();
        assert_eq!(
            ["key", "value"].map(|label| setting.field(label).unwrap().name()),
            ["NAME", expected]
        );
    }
}

#[test]
fn ignored_text_is_trivia_of_both_trees() {
    let (parser, source) =
        (create_parser(SETTINGS_GRAMMAR), "\u{feff}a/* 1\n */=/* 2 */ 5m // b\n");
    let parsed = parser.parse(source);
    assert_eq!(
        list_tokens(&parsed),
        "BOM<\u{feff}> NAME<a> COMMENT</* 1\n */> =<=> COMMENT</* 2 */> WHITESPACE< > DURATION<5m> \
         WHITESPACE< > COMMENT<// b> NEWLINE<\n> ENDMARKER<>"
    );
    assert_eq!(parsed.syntax().to_string(), source);
    assert_eq!(list_tokens(&parser.adopt(&parsed.syntax())), list_tokens(&parsed));
}

#[test]
fn a_declared_token_is_an_argument_and_is_named_in_errors() {
    let parser = create_parser("@token WORD r'[a-z]+'\n@ignore r'\\s+'\npair: WORD ',' WORD\n");
    let parsed = parser.parse("a,\n b");
    let arguments = parsed.root().children().next().unwrap().arguments();
    assert_eq!(
        arguments.iter().map(|argument| argument.unwrap().text()).collect::<Vec<_>>(),
        ["a", "b"]
    );
    assert_eq!(parser.parse("a,,").errors()[0].to_string(), "expected WORD, found ','");
    assert_eq!(parser.parse("a,$").errors()[0].to_string(), "expected WORD, found '$'");
    assert!(
        Grammar::generate("@token WORD r'[a-z]+'\na: WORD '#'\n").unwrap().contains("const WORD:")
    );
}

#[test]
fn the_parse_recovers_at_the_next_line() {
    let source = "a = 1s\nb = = 2\nc = ¿¿\nd = 4h";
    let parsed = create_parser(SETTINGS_GRAMMAR).parse(source);
    let lines: Vec<_> =
        parsed.errors().iter().map(|error| parsed.lines().line(error.range.start())).collect();
    assert_eq!(lines, [2, 3]);
    assert!(
        format_tree(parsed.root()).ends_with("setting(d = 4h))"),
        "{}",
        format_tree(parsed.root())
    );
    assert_eq!(parsed.syntax().to_string(), source);
}

#[test]
fn any_text_gives_a_lossless_tree() {
    let (parser, mut random) = (create_parser(SETTINGS_GRAMMAR), fastrand::Rng::with_seed(1));
    let fragments =
        ["a", "=", "1", "s", " ", "\n", "\r", "/", "*", "'", "#0", "é", "\\", "(", "\0", "off"];
    for _ in 0..500 {
        let source: String =
            (0..random.usize(..20)).map(|_| random.choice(fragments).unwrap()).collect();
        let parsed = parser.parse(&source);
        assert_eq!(parsed.syntax().to_string(), source);
        assert!(
            parsed
                .errors()
                .iter()
                .all(|error| source.get(std::ops::Range::from(error.range)).is_some())
        );
    }
}

/// This would take minutes if each `/*` were scanned to the end of the text.
#[test]
fn a_pattern_that_fails_late_takes_linear_time() {
    let parser = create_parser("@ignore r'/\\*.*?\\*/'\na: ('/' | '*' | '.')+\n");
    assert_eq!(parser.parse(&"/*.".repeat(20_000)).errors(), []);
}

#[test]
fn an_invalid_directive_is_an_error_on_its_line() {
    for (directive, expected) in [
        ("@token A r'[a'", "line 2: invalid pattern: unclosed character class"),
        ("@token A r'a*'", "line 2: invalid pattern: it matches the empty string"),
        ("@token A '\\d'", "line 2: expected a name and a raw string"),
        ("@ignore WS", "line 2: expected one raw string"),
        ("@token a r'a'", "line 2: token 'a' is already declared"),
        ("@ignore r' '\nb: a INDENT", "line 3: INDENT needs Python's tokenizer"),
        ("@base python\n@ignore r' '", "line 1: '@base python' needs Python's tokenizer"),
    ] {
        let errors = Grammar::load(&format!("a: NAME\n{directive}\n")).unwrap_err().to_string();
        assert!(errors.starts_with(expected), "{errors}");
    }
}
