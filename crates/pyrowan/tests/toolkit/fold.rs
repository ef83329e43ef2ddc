use std::{cell::Cell, convert::Infallible};

use pyrowan::{
    Folder, Grammar, Kind, Node, ParseFoldError, Parser, Part, PythonVersion, Source, Target,
    Values, folder, node,
};

/// Prints a tree with its ranges, discards commas and numbers, and logs each call.
#[derive(Default)]
struct Printer {
    calls: Vec<String>,
    collapses_rules: bool,
}

impl<'t> Folder<'t> for Printer {
    type Value = String;
    type Error = &'static str;

    fn token(&mut self, token: Part<'t>) -> Result<Option<String>, &'static str> {
        self.calls.push(format!("{token:?}"));
        if token.text() == "fail" {
            return Err("rejected token");
        }
        Ok((token.name() != ",").then(|| format!("{token:?}")))
    }

    fn node(
        &mut self,
        node: Part<'t>,
        children: Values<'_, String>,
    ) -> Result<Option<String>, &'static str> {
        self.calls.push(format!("{node:?} {:?}", node.token_indices()));
        let children = children.as_slice().join(" ");
        Ok((node.name() != "number").then(|| format!("{node:?}({children})")))
    }

    fn collapses_rules(&self) -> bool {
        self.collapses_rules
    }
}

#[track_caller]
pub(crate) fn assert_folds_match(parser: &Parser, text: &str) -> String {
    let parsed = parser.parse(text);
    assert_eq!(parsed.errors(), [], "{text:?}");
    let [_, (value, call_count)] = [true, false].map(|collapses_rules| {
        let [mut tree_printer, mut parse_printer] =
            [(); 2].map(|()| Printer { collapses_rules, ..Printer::default() });
        let value = parsed.root().fold(&mut tree_printer).unwrap();
        assert_eq!(parser.parse_fold(text, &mut parse_printer).as_ref(), Ok(&value), "{text:?}");
        assert_eq!(parse_printer.calls, tree_printer.calls, "{text:?}");
        (value, tree_printer.calls.len())
    });
    assert_eq!(call_count, parsed.root().descendants().count());
    value.unwrap_or_default()
}

#[test]
fn folds_discard_values_and_keep_ranges() {
    assert_eq!(
        assert_folds_match(&Parser::new(), "# a\nf(1, x)\n\n"),
        "file_input@0..13(expr_stmt@4..11(call@4..11(name@4..5(NAME@4..5) (@5..6 \
         name@9..10(NAME@9..10) )@10..11)) NEWLINE@11..12 ENDMARKER@13..13)"
    );
}

#[test]
fn folds_match_for_roots_and_fragments() {
    for text in ["", "# only\n", "\u{feff}x\r\n", &"match = f(a, b)\n".repeat(300)] {
        assert_folds_match(&Parser::new(), text);
    }
    for (rule, text) in [("expr", "a + b"), ("expr", "a"), ("stmt", "if a:\n  b\n"), ("slash", "/")]
    {
        let folded = assert_folds_match(&Parser::new().rule(rule).unwrap(), text);
        assert!(folded.starts_with(&format!("fragment@0..{}(", text.len())), "{folded}");
    }
    let nested_grammar = Grammar::load("outer: inner\ninner: NAME NEWLINE ENDMARKER\n").unwrap();
    let folded = assert_folds_match(&Parser::new().grammar(&nested_grammar), "\nx");
    assert!(folded.starts_with("outer@0..2(inner@1..2("), "{folded}");
}

#[test]
fn the_version_is_detected_before_the_first_call() {
    let legacy_lines = [
        "print 'a'",
        "print >>f, a",
        "print {}",
        "print (yield)",
        "exec 'a'",
        "a = 0777",
        "a = `b`",
        "a <> b",
        "import None.a",
        "import a, True",
        "from None import a",
        "from a import (b, False)",
        "global a, None",
        "def f(*True): pass",
        "lambda **False: 1",
        "raise E, 'a'",
        "def f(a, (b, c)): pass",
        "def f(True): pass",
        "lambda (a, b): 1",
        "[a for a in 1, 2]",
        "f((a)=1), 1L",
        "a[. . .]",
        "True = 1",
        "a.None",
        "nonlocal = 1",
        "a = '\\\\\\N'",
        "a = 'C:\\Users'",
        "try: pass\nexcept E, e: pass",
        "try: pass\nexcept E as a.b: pass",
        "async = await(1)",
        "f(async=1)",
        "[async for a in b]",
    ];
    for line in legacy_lines {
        let text = format!("x = None\nprint(x)\n{line}\n");
        assert!(pyrowan::parse(&text).check().python <= PythonVersion::Py36, "{line}");
        assert_folds_match(&Parser::new(), &text);
    }
    assert_folds_match(&Parser::new().python(Target::Python3), "async = None\n");
    let python2_result =
        assert_folds_match(&Parser::new().python(PythonVersion::Py27), "print(a)\n");
    assert!(python2_result.contains("print_stmt"));
}

#[test]
fn every_case_folds_equally_or_fails_with_a_syntax_error() {
    let (parser, mut valid_count) = (Parser::new(), 0);
    for line in include_str!("../../../../test-data/cases/syntax.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let Some(text) = case["source"].as_str() else { continue };
        if parser.parse(text).check().is_ok() {
            assert_folds_match(&parser, text);
            valid_count += 1;
        } else if parser.parse(text).root().find_all(Kind::ERROR).next().is_some() {
            let folded = parser.parse_fold(text, Printer::default());
            assert!(matches!(folded, Err(ParseFoldError::Syntax(_))), "{text:?}");
        }
    }
    assert!(valid_count > 100);
}

#[test]
fn an_error_of_the_folder_has_its_range_and_is_the_last_call() {
    let (text, parser) = ("a = fail + b\n)", Parser::new());
    let mut printer = Printer::default();
    let error = parser.parse(text).root().fold(&mut printer).unwrap_err();
    assert_eq!(error.to_string(), "rejected token (in 'NAME' at bytes 4..8)");
    assert_eq!(printer.calls.last().unwrap(), "NAME@4..8");

    let mut parse_printer = Printer::default();
    assert_eq!(
        parser.parse_fold("a = fail + b c", &mut parse_printer),
        Err(ParseFoldError::Fold(error))
    );
    assert_eq!(parse_printer.calls, printer.calls);
}

#[test]
fn a_syntax_error_ends_the_fold_with_the_usual_message() {
    let parser = Parser::new();
    for text in ["a = 1\nb = = 2\nfail\n", "a = (\n", "a = 'b\n", "if a:\nfail\n", "a\0\n"] {
        let error = parser.parse(text).errors()[0].clone();
        assert_eq!(parser.parse_fold(text, Printer::default()), Err(ParseFoldError::Syntax(error)));
    }
    let parser = Parser::new().python(Target::Python3);
    let error = parser.parse("a = 0777\n").errors()[0].clone();
    let folded = parser.parse_fold("a = 0777\n", Printer::default());
    assert_eq!(folded, Err(ParseFoldError::Syntax(error)));
}

#[test]
fn bytes_are_decoded_and_values_borrow_the_text() {
    let (parser, source) = (Parser::new(), Source::decode(b"# coding: latin-1\ncaf\xe9\n"));
    let first_name_folder = folder(|part, mut children| {
        Ok::<_, Infallible>(children.next().or((part.kind() == Kind::NAME).then(|| part.text())))
    });
    assert_eq!(parser.parse_fold_source(&source, first_name_folder), Ok(Some("café")));
    let error = parser.parse_fold_source(&Source::decode(b"'\xe9'"), Printer::default());
    assert_eq!(
        error.unwrap_err().to_string(),
        pyrowan::parse_bytes(b"'\xe9'").errors()[0].to_string()
    );
}

#[test]
fn deep_trees_do_not_overflow() {
    let text = format!("a{}\n", "+a".repeat(100_000));
    let (parser, parsed) = (Parser::new(), pyrowan::parse(&text));
    let create_height_folder = || {
        folder(|_, children| {
            Ok::<_, Infallible>(Some(children.max().map_or(0, |height: u32| height + 1)))
        })
    };
    assert_eq!(parsed.root().fold(create_height_folder()), Ok(Some(100_003)));
    assert_eq!(parser.parse_fold(&text, create_height_folder()), Ok(Some(100_003)));
    let evaluated = parsed
        .root()
        .eval(|node, eval| node.children().map(eval).max().map_or(0, |height| height + 1));
    assert_eq!(evaluated, 100_003);
}

#[test]
fn eval_visits_only_requested_children() {
    let parsed = pyrowan::parse("1 if 0 else 2");
    let number_count = Cell::new(0);
    let value = parsed.root().eval(|node: Node, eval| match node.kind() {
        node::NUMBER => {
            number_count.update(|count| count + 1);
            node.text().parse::<u8>().unwrap()
        }
        node::CONDITIONAL => {
            let branch = if eval(node.field("test").unwrap()) == 0 { "orelse" } else { "body" };
            eval(node.field(branch).unwrap())
        }
        _ => eval(node.children().next().unwrap()),
    });
    assert_eq!((value, number_count.get()), (2, 2));
}
