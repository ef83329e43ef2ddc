//! Recovery within a statement, truncated source, and which code counts as damaged.

use expect_test::expect;
use pyrowan::{Grammar, Kind, Node, Parsed, Parser, RecoveryMode, node};

use crate::{assert_lossless, format_errors};

/// Shows each node with several tokens as `kind(...)`, an error node as `«...»`, and an inserted
/// token as `^` and its kind.
fn format_tree(node: Node) -> String {
    let children = Vec::from_iter(node.children().map(format_tree).filter(|text| !text.is_empty()));
    match node.kind() {
        kind if kind.is_layout() => String::new(),
        Kind::ERRORTOKEN if node.range().is_empty() => "^".into(),
        _ if node.is_token() && node.range().is_empty() => format!("^{}", node.name()),
        _ if node.is_token() => node.text().into(),
        Kind::ERROR => format!("«{}»", children.join(" ")),
        _ if node.token_indices().len() == 1 || node.parent().is_none() => children.join(" "),
        _ => format!("{}({})", node.name(), children.join(" ")),
    }
}

fn list_callees<'a>(parsed: &'a Parsed) -> Vec<&'a str> {
    parsed
        .root()
        .find_all(node::CALL)
        .filter_map(|call| Some(call.field("function")?.text()))
        .collect()
}

/// The qualified name of each definition, with `?` for a missing name and `!` if it has errors.
fn list_definitions(parsed: &Parsed) -> String {
    let is_definition = |node: &Node| matches!(node.kind(), node::FUNCDEF | node::CLASSDEF);
    let describe_definition = |definition: Node| {
        let scopes = definition.ancestors().filter(is_definition);
        let names = scopes.map(|scope| scope.field("name").filter(|name| name.is_token()));
        let mut names = Vec::from_iter(names.map(|name| name.map_or("?", Node::text)));
        names.reverse();
        names.join(".") + if parsed.has_errors_in(definition.code_range()) { "!" } else { "" }
    };
    Vec::from_iter(parsed.root().descendants().filter(is_definition).map(describe_definition))
        .join(" ")
}

#[test]
fn damaged_statement_keeps_its_kind_and_expressions() {
    let mut actual = String::new();
    for text in [
        "x = f(a, g(b) h(c))",
        "return foo(bar(y), baz(",
        "x = f(a))",
        "x = a + b $",
        "x = ",
        "x = f(a, 'b",
        "x = k: f(a)}",
        "x = f(a) if b c",
        "x = f a, g(b))",
        "import a.",
        "def f(a, b",
        "class A(B",
        "if a f(b):\n    c",
        "for a g(b):\n    c",
        "if a is not: b\n    c",
        "f(a) g(b):\n    c",
        "pip install requests",
        "def",
    ] {
        let parsed = pyrowan::parse(text);
        assert_lossless(&parsed, text.as_bytes());
        assert_eq!(parsed.errors().len(), 1, "{text}\n{:?}", format_errors(&parsed));
        actual += &format!("{text:?}\n  {}\n", format_tree(parsed.root()));
    }
    expect![[r#"
        "x = f(a, g(b) h(c))"
          assign(x = call(f ( a , call(g ( b )) «^,» call(h ( c )) )))
        "return foo(bar(y), baz("
          return_stmt(return call(foo ( call(bar ( y )) , call(baz ( «^)») «^)»))
        "x = f(a))"
          assign(x = call(f ( a )) «)»)
        "x = a + b $"
          assign(x = binary_op(a + b) «$»)
        "x = "
          assign(x = «^»)
        "x = f(a, 'b"
          assign(x = call(f ( a , «'b ^» «^)»))
        "x = k: f(a)}"
          assign(x = dict(«^{» k : call(f ( a )) }))
        "x = f(a) if b c"
          assign(x = conditional(call(f ( a )) if b «^else» c))
        "x = f a, g(b))"
          assign(x = call(f «^(» a , call(g ( b )) )))
        "import a."
          import_name(import dotted_as_name(dotted_name(a . «^»)))
        "def f(a, b"
          funcdef(def f parameters(( a , b «^)») «^:» «»)
        "class A(B"
          classdef(class A ( B «^)» «^:» «»)
        "if a f(b):\n    c"
          if_stmt(if comparison(a «^in» call(f ( b ))) : suite(c))
        "for a g(b):\n    c"
          for_stmt(for a «^in» call(g ( b )) : suite(c))
        "if a is not: b\n    c"
          if_stmt(if comparison(a comp_op(is not) «:» b) «^:» suite(c))
        "f(a) g(b):\n    c"
          «testlist(call(f ( a )) «^,» call(g ( b ))) : suite(c)»
        "pip install requests"
          «pip install requests»
        "def"
          «def»
    "#]]
    .assert_eq(&actual);
}

#[test]
fn deleting_any_token_keeps_the_other_calls() {
    let tokens = Vec::from_iter(
        "x = [ a ( b , k = c ( ) ) for d in e ( f ) if { g ( 1 ) : h ( 2 ) } [ i ( ) ] ]"
            .split(' '),
    );
    for index in 0..tokens.len() {
        let text = [&tokens[..index], &tokens[index + 1..]].concat().join(" ");
        let parsed = pyrowan::parse(&text);
        let callees = list_callees(&parsed);
        for bracket_index in (0..tokens.len()).filter(|&bracket_index| tokens[bracket_index] == "(")
        {
            let callee = tokens[bracket_index - 1];
            let is_damaged = index == bracket_index || index == bracket_index - 1;
            assert!(is_damaged || callees.contains(&callee), "{text} lost {callee}");
        }
        assert!(parsed.errors().len() <= 1, "{text}\n{:?}", format_errors(&parsed));
    }
}

#[test]
fn every_prefix_is_incomplete_and_has_no_spurious_definitions() {
    let source = r#"class A(B, metaclass=M):
    @deco(0x1f, 1e-3)
    async def f(self, a: int = 1, *b) -> None:
        """Args:
            a (int): the size
        def example(x):
        class of values
        """
        try:
            v = g(a.isdigit(), "b(c) \
d(e)", k=[i for i in b if i != a])  # h(
            match v:
                case P(x=1): return f"{h(v['k'])!r:>{a}}" f"""
q(r) {s(
t)}"""
        except (E, F) as e:
            raise X from e
        else:
            del v
"#;
    let original = pyrowan::parse(source);
    assert_eq!(format_errors(&original), [""; 0]);
    let callees = list_callees(&original);
    let name_end = source.find("f(self").unwrap() + 1;
    for end in "class A".len()..source.len() {
        let text = &source[..end];
        let parsed = pyrowan::parse(text);
        assert!(parsed.errors().len() <= 1, "{text}\n{:?}", format_errors(&parsed));
        assert_eq!(parsed.is_incomplete(), !parsed.errors().is_empty(), "{text}");
        let expected = if end < name_end { "A" } else { "A A.f" };
        assert_eq!(list_definitions(&parsed).replace('!', ""), expected, "{text}");
        assert!(list_callees(&parsed).iter().all(|callee| callees.contains(callee)), "{text}");
    }
}

#[test]
fn source_that_no_text_can_complete_is_not_incomplete() {
    for text in [
        "x = 1 +\n",
        "x = 1 + # a",
        "f(a b",
        "x = 'a\n",
        "x = a 'b",
        "x = 1)",
        "del 1\nf(",
        "try:\n    del 1\n",
        "a b\nx = '''",
        "x = 0xg",
        "$",
    ] {
        let parsed = pyrowan::parse(text);
        assert!(!parsed.errors().is_empty() && !parsed.is_incomplete(), "{text}");
    }
}

#[test]
fn definitions_are_correct_or_marked_as_damaged() {
    for (text, expected) in [
        ("def f(a, b", "f!"),
        ("def f():\n    '''a\n    def g(): pass\n@d\ndef h(): pass\n", "f! h!"),
        ("class A:\n    def f(self):\n        '''a\n    def g(self): pass\n", "A! A.f! A.g!"),
        ("def f():\n    '''a\ndef g():\n    '''b'''\n", "f! g"),
        ("def f():\ndef g(): pass\n", "f! g"),
        ("def f(): a b\ndef g(): pass\n", "f! g"),
        ("cdef int f(int a):\n    def g(self): pass\ndef h(): pass\n", "g! h"),
        ("clas A:\n    def f(self): pass\n    def g(self): pass\n", "f! g!"),
        ("    def f(self):\n        a\n\n    def g(self):\n        b\n", "f! g!"),
        (
            "class A:\n\tdef f(self):\n\t\ta\n    def g(self):\n        b\n\tdef h(self):\n\t\tc\n",
            "A! A.f A.g! A.h",
        ),
        ("class {{ a }}B:\n    def f(self): pass\nclass C${d}: pass\n", "?! ?.f ?!"),
        ("def test_{{ a }}_runs(): pass\ndef {{ b }}(): pass\n", "?! ?!"),
    ] {
        assert_eq!(list_definitions(&pyrowan::parse(text)), expected, "{text}");
    }
}

#[test]
fn non_breaking_spaces_parse_as_spaces() {
    let text = "import json\nasync def load(path, mode):\n    return json.load(open(path)) # a\n";
    let non_breaking_text = text.replace(' ', "\u{a0}");
    let (parsed, plain) = (pyrowan::parse(&non_breaking_text), pyrowan::parse(text));
    assert_lossless(&parsed, non_breaking_text.as_bytes());
    assert_eq!(format_tree(parsed.root()), format_tree(plain.root()));
    assert_eq!(parsed.errors()[0].kind.name(), "invalid_character");
    assert!(parsed.tree().tokens_with_trivia().any(|(kind, _)| kind == Kind::COMMENT));
    assert_eq!(list_callees(&pyrowan::parse("f(“g(a)”)\n“””h(b)”””\n")), ["f"]);
}

#[test]
fn error_in_a_dialect_block_keeps_later_statements() {
    let rules = "@base python\ncompound_stmt |= enum_stmt\n\
                 enum_stmt: 'enum' NAME ':' NEWLINE INDENT members=member+ DEDENT\n\
                 member: NAME '=' value=test NEWLINE\n";
    let parser = Parser::new().grammar(&Grammar::load(rules).unwrap());
    for member in ["b = f(1 2)", "b", "= = =", "pass", "b = (1"] {
        let text = format!(
            "def f():\n    enum E:\n        a = 1\n        {member}\n        c = 3\n    def g(): pass\n"
        );
        let parsed = parser.parse(&text);
        assert_eq!(parsed.errors().len(), 1, "{text}\n{:?}", format_errors(&parsed));
        assert_eq!(list_definitions(&parsed), "f! f.g", "{text}");
        let statement = parsed.root().descendants().find(|node| node.name() == "enum_stmt");
        let last_member = statement.unwrap().fields("members").last().unwrap();
        assert_eq!(last_member.text(), "c = 3\n", "{text}");
    }
}

#[test]
fn whole_statement_mode_inserts_no_token() {
    let parsed = Parser::new().recovery(RecoveryMode::WholeStatement).parse("x = f(g(b) h(c))\n");
    assert_eq!(format_tree(parsed.root()), "«x = f ( call(g ( b )) h ( c ) )»");
}

#[test]
fn errors_have_stable_names() {
    for (text, expected) in [
        ("f(", "unclosed_bracket"),
        ("a b", "unexpected_token"),
        ("if a:", "missing_block"),
        ("'a", "unterminated_string"),
        ("del 1", "invalid_delete_target"),
        ("print 'a'\nx: int", "unsupported_feature"),
    ] {
        assert_eq!(pyrowan::parse(text).errors()[0].kind.name(), expected, "{text}");
    }
}

#[test]
fn damaged_header_keeps_its_block() {
    for header in [
        "class A(, B C):",
        "if a b . and c:",
        "def h(a, b None =):",
        ") def h():",
        "( for a in b:",
        "] if a:",
        ": while a:",
    ] {
        let text = format!("def f():\n    x = 1\n    {header}\n        def g(): pass\n    y = 2\n");
        let parsed = pyrowan::parse(&text);
        assert_eq!(parsed.errors().len(), 1, "{text}\n{:?}", format_errors(&parsed));
        let function = parsed.root().find_all(node::FUNCDEF).last().unwrap();
        let block_count = function.ancestors().filter(|node| node.kind() == node::SUITE).count();
        assert_eq!(block_count, 2, "{text}");
        assert!(!parsed.has_errors_in(function.code_range()), "{text}");
        let mut assignments = parsed.root().find_all(node::ASSIGN);
        assert!(assignments.all(|node| !parsed.has_errors_in(node.range())), "{text}");
    }
}
