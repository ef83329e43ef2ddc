//! The children that a transformer gets: collapsing rules, and placeholders for absent optionals.

use std::convert::Infallible;

use pyrowan::{
    Folder, Grammar, Node, Parser, Part, Values, folder, node, toolkit::ArgumentSelector,
};

const CALCULATOR: &str = "
~start: sum
~sum: product | sum '+' product -> add | sum '-' product -> sub
~product: atom | product '*' atom -> mul | product '/' atom -> div
~atom: NUMBER -> number | '-' atom -> neg | '(' sum ')'
";

fn create_parser(grammar: &str) -> Parser {
    Parser::new().grammar(&Grammar::load(grammar).unwrap())
}

/// Prints each call, with `None` for a placeholder. It discards punctuation.
struct CallPrinter;

impl Folder<'_> for CallPrinter {
    type Value = String;
    type Error = Infallible;

    fn token(&mut self, token: Part) -> Result<Option<String>, Infallible> {
        Ok(matches!(token.name(), "NAME" | "NUMBER").then(|| token.text().into()))
    }

    fn node(&mut self, node: Part, values: Values<String>) -> Result<Option<String>, Infallible> {
        let values = values.as_slice().join(" ");
        Ok(Some(if node.name() == "fragment" {
            values
        } else {
            format!("{}({values})", node.name())
        }))
    }

    fn get_placeholder_factory(&self) -> Option<fn() -> String> {
        Some(|| "None".into())
    }
}

#[test]
fn the_calculator_needs_no_case_for_brackets() {
    fn create_calculator<'t>() -> impl Folder<'t, Value = i64, Error = String> {
        folder(|part, values| match (part.name(), values.as_slice()) {
            _ if part.is_token() => Ok(None),
            ("number", _) => Ok(part.text().parse().ok()),
            ("add", [left, right]) => Ok(Some(left + right)),
            ("mul", [left, right]) => Ok(Some(left * right)),
            ("fragment", &[value]) => Ok(Some(value)),
            (name, _) => Err(format!("unexpected node {name}")),
        })
    }
    let (parser, source) = (create_parser(CALCULATOR), "((2 + 3)) * 4");
    let parsed = parser.parse(source);
    assert_eq!(parsed.root().fold(create_calculator()), Ok(Some(20)));
    assert_eq!(parser.parse_fold(source, create_calculator()), Ok(Some(20)));
    let value = parsed.root().eval(|node, eval| match (node.name(), &node.arguments()[..]) {
        ("number", _) => node.text().parse::<i64>().unwrap(),
        ("add", &[Some(left), Some(right)]) => eval(left) + eval(right),
        ("mul", &[Some(left), Some(right)]) => eval(left) * eval(right),
        ("fragment", &[Some(only)]) => eval(only),
        (name, _) => panic!("unexpected node {name}"),
    });
    assert_eq!(value, 20);
    assert_eq!(parsed.syntax().to_string(), source);
}

#[test]
fn a_folder_that_keeps_the_brackets_gets_their_node() {
    let parsed = create_parser(CALCULATOR).parse("((2)) * 4");
    let count_elements = folder(|_, counts| Ok::<_, Infallible>(Some(1 + counts.sum::<usize>())));
    assert_eq!(parsed.root().fold(count_elements), Ok(Some(parsed.root().descendants().count())));
}

#[test]
fn an_absent_optional_gives_a_placeholder_for_each_argument() {
    for (grammar, source, expected) in [
        ("span: [NUMBER] ':' [NUMBER]", "5:", "span(5 None)"),
        ("span: [NUMBER] ':' [NUMBER]", ":5", "span(None 5)"),
        ("a: NAME ['=' NAME ',' NUMBER]", "x", "a(x None None)"),
        ("a: NAME ['=' NAME [',' NUMBER]]", "x = y", "a(x y None)"),
        ("a: NAME ['=' NAME [',' NUMBER]]", "x", "a(x None None)"),
        ("a: NAME ['=' NAME | '<' NAME NAME] ';' NUMBER", "x; 1", "a(x None None 1)"),
        ("a: NAME [';']", "x", "a(x)"),
        ("a: NAME NUMBER*", "x", "a(x)"),
        ("a: (NAME ['=' NUMBER])+", "x y = 1 z", "a(x None y 1 z None)"),
        ("a: '[' [NAME (',' NAME)*] ']'", "[]", "a(None)"),
        ("a: NAME [_pair]\n_pair: NUMBER NUMBER", "x", "a(x None None)"),
        ("a: '[' [_items] ']'\n_items: NAME (',' NAME)*", "[]", "a()"),
        ("~a: '(' NAME [NUMBER] ')'", "(x)", "a(x None)"),
        ("a: b ';'\n~b: '(' [NAME] ')'", "();", "a(None)"),
        ("a: b ';'\n~b: '(' NAME (',' NAME)* ')'", "(x);", "a(x)"),
        ("a: b ';'\n~b: '(' items=NAME (',' items=NAME)* ')'", "(x);", "a(b(x))"),
    ] {
        let parser = create_parser(grammar);
        let expected = Some(expected.to_owned());
        assert_eq!(
            parser.parse(source).root().fold(CallPrinter),
            Ok(expected.clone()),
            "{grammar}"
        );
        assert_eq!(parser.parse_fold(source, CallPrinter), Ok(expected), "{grammar}");
    }
}

#[test]
fn keeping_all_tokens_counts_absent_punctuation() {
    let parsed = create_parser("a: NAME ['=' NUMBER] ';'").parse("x;");
    let node = parsed.root().children().next().unwrap();
    let mut selector = ArgumentSelector::new(parsed.tree().tables(), true);
    let arguments = selector.select(node.kind(), node.children().map(Node::kind));
    let roles: Vec<_> =
        arguments.children.iter().map(|role| (role.absent_before, role.is_retained)).collect();
    assert_eq!(roles, [(0, true), (2, true)]);
}

#[test]
fn python_nodes_have_placeholders_and_never_collapse() {
    assert!(Parser::new().tables().arguments.collapsible_kinds.is_empty());
    let list_arguments = |source, kind| {
        let parsed = pyrowan::parse(source);
        let arguments = parsed.root().find_all(kind).next().unwrap().arguments();
        let texts = arguments.iter().map(|argument| argument.map_or("None", Node::text));
        texts.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(list_arguments("a,", node::TESTLIST), "a");
    assert_eq!(list_arguments("a + b", node::BINARY_OP), "a + b");
    assert_eq!(list_arguments("assert a", node::ASSERT_STMT), "a None");
    assert_eq!(list_arguments("f()", node::CALL), "f");
}

#[test]
fn the_arguments_of_a_long_ambiguous_list_take_linear_time() {
    let parser = create_parser("a: ([NAME] [NAME] [NUMBER])* ';' | NAME* '.'");
    let source = "x ".repeat(20_000) + ".";
    let parsed = parser.parse(&source);
    assert_eq!(parsed.root().children().next().unwrap().arguments().len(), 20_001);
}
