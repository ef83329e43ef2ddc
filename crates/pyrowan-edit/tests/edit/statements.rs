use pyrowan::{Edits, Grammar, Node, Parsed, Parser, RewriteError, node, parse};

use crate::create_range;

/// The innermost node whose code starts with `start` and is a child of a block. `:` is the first
/// block.
pub(crate) fn find_statement<'t>(parsed: &'t Parsed, start: &str) -> Node<'t> {
    if start == ":" {
        return parsed.root().find_all(node::SUITE).next().unwrap();
    }
    let blocks = [node::FILE_INPUT, node::SUITE, node::DECORATED];
    let is_statement =
        |node: &Node| node.parent().is_some_and(|parent| blocks.contains(&parent.kind()));
    let statements =
        parsed.root().descendants().filter(|node| !node.is_token()).filter(is_statement);
    statements.filter(|node| node.text().starts_with(start)).last().unwrap()
}

/// Each edit is an operator (`-` remove, `<` before, `>` after, `=` replace), a statement's
/// start, and after a `|` the new code. It runs with each kind of line end.
#[track_caller]
pub(crate) fn check_edits(text: &str, edits: &[&str], expected: &str) {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        let (parsed, mut edit_list) = (parse(&text), Edits::new());
        for edit in edits {
            let (start, code) = edit[1..].split_once('|').unwrap_or((&edit[1..], ""));
            let statement = &find_statement(&parsed, start);
            match &edit[..1] {
                "-" => edit_list.remove_statement(statement),
                "<" => edit_list.insert_statement_before(statement, code),
                ">" => edit_list.insert_statement_after(statement, code),
                _ => edit_list.replace_statement(statement, code),
            };
        }
        let rewritten = parsed.rewrite(&edit_list).unwrap();
        assert_eq!(rewritten, expected.replace('\n', line_end));
        assert_eq!(parse(&rewritten).errors(), []);
    }
}

#[test]
fn removal_includes_the_line_or_semicolon() {
    check_edits("a\n# note\nb  # gone\nc\n", &["-b"], "a\n# note\nc\n");
    check_edits("\u{feff}a\nb\n", &["-a"], "\u{feff}b\n");
    check_edits("a\nb  # last", &["-b"], "a\n");
    check_edits("a; b; c\n", &["-a"], "b; c\n");
    check_edits("a; b; c  # stays\n", &["-c", "-b"], "a  # stays\n");
    check_edits("a; b;\nc\n", &["-a", "-b"], "c\n");
    check_edits("@d\ndef f():\n    a\n\n# next\nb\n", &["-def"], "\n# next\nb\n");
}

#[test]
fn emptied_block_gets_pass() {
    check_edits("if x:\n    a\n    b\nc\n", &["-a", "-b"], "if x:\n    pass\nc\n");
    check_edits("if x:\n    a\n    b\nc\n", &["-b"], "if x:\n    a\nc\n");
    check_edits("if x: a; b\n", &["-a", "-b"], "if x: pass\n");
    check_edits("if x:\n  while y:\n    a\n  b\n", &["-while"], "if x:\n  b\n");
    check_edits("if x:\n  while y:\n    a\n  b\n", &["-while", "-b"], "if x:\n  pass\n");
    check_edits("if x:\n    a\n", &["-a", ">a|b"], "if x:\n    b\n");
    check_edits("if x:\n    a\n", &["-a", "<a|# gone"], "if x:\n    # gone\n    pass\n");
    check_edits("if x:\n    a\n", &["-a", ">a|# gone"], "if x:\n    pass\n    # gone\n");
    check_edits("if x:\n    a\n", &["=a|# gone"], "if x:\n    # gone\n    pass\n");
    check_edits("if x:\n    a\n    b\n", &["=a|# gone"], "if x:\n    # gone\n    b\n");
    check_edits("if x: a\n", &["=a|"], "if x: pass\n");
}

#[test]
fn new_statements_are_indented() {
    check_edits("if x:\n\t# why\n\ta\n", &["<a|b"], "if x:\n\tb\n\t# why\n\ta\n");
    check_edits("if x:\n  a\n# why\nb\n", &["<b|c"], "if x:\n  a\nc\n# why\nb\n");
    check_edits("#!/bin/python\na\n", &["<a|b"], "#!/bin/python\nb\na\n");
    check_edits("@d\ndef f(): pass\n", &["<def|a"], "a\n@d\ndef f(): pass\n");
    check_edits("if x:\n  a  # end", &[">a|b\n"], "if x:\n  a  # end\n  b");
    check_edits("if x:\n  a\nb\n", &["<b|e", ">if|d", ">a|c"], "if x:\n  a\n  c\nd\ne\nb\n");
    check_edits("if x:\n  a\n", &["=a|if y:\n  b\n\nc"], "if x:\n  if y:\n    b\n\n  c\n");
    check_edits(
        "if x:\n  a\n",
        &[">a|b = '''\none\n''' + f'''\n{c}\n'''\nd"],
        "if x:\n  a\n  b = '''\none\n''' + f'''\n{c}\n'''\n  d\n",
    );
    check_edits("if x: a\n", &["<a|b", ">a|c", "=a|d"], "if x: b; d; c\n");
}

#[test]
fn fstring_fields_are_not_indented() {
    let code = "f\'\'\'{b\n=}{f\'{c\n=}\'\n}\'\'\'";
    check_edits("if x:\n  a\n", &[&format!("=a|{code}\nd")], &format!("if x:\n  {code}\n  d\n"));
}

#[test]
fn block_target_means_its_statements() {
    let text = "if x:  # why\n    a\n    b;\nc\n";
    check_edits(text, &["=:|y\nz"], "if x:  # why\n    y\n    z\nc\n");
    check_edits(text, &["-:"], "if x:  # why\n    pass;\nc\n");
    check_edits(text, &["<:|y", ">:|z"], "if x:  # why\n    y\n    a\n    b;\n    z\nc\n");
    check_edits("if x: a; b\n", &["=:|y", "<:|z"], "if x: z; y\n");
    check_edits("if x: a; b;  # why\n", &["=:|y\nz", ">if|c"], "if x:  # why\n    y\n    z\nc\n");
    check_edits("class A:\n\tdef f(): a", &["=a|if y: z"], "class A:\n\tdef f():\n\t\tif y: z");
}

#[test]
fn decorators_stay_only_before_a_definition() {
    let text = "@d\ndef f(): pass\n";
    for code in ["async def g(): pass", "class G: pass", "@e\ndef g(): pass"] {
        check_edits(text, &[&format!("=def|{code}")], &format!("@d\n{code}\n"));
    }
    for code in ["f = g", "async with a: pass", "# gone"] {
        check_edits(text, &[&format!("=def|{code}")], &format!("{code}\n"));
    }
}

#[test]
fn comments_at_the_end_of_a_block_belong_to_its_statement() {
    let text = "def f():\n    x\n    # end of f\n\n# about y\ny\n";
    check_edits(text, &[">def|z"], "def f():\n    x\n    # end of f\nz\n\n# about y\ny\n");
    check_edits(text, &[">x|z"], "def f():\n    x\n    z\n    # end of f\n\n# about y\ny\n");
    check_edits(text, &["-def"], "\n# about y\ny\n");
    check_edits(text, &["=def|z"], "z\n\n# about y\ny\n");
    check_edits("if a:\n  x\n  # end", &[">if|z"], "if a:\n  x\n  # end\nz");
    check_edits(
        "if a:\n  for b in c:\n    x\n    # for\n  # if\n",
        &["-for"],
        "if a:\n  pass\n  # if\n",
    );
}

#[test]
fn clauses_and_decorators_are_not_statements() {
    let parsed = parse(
        "@d\nclass A: a\ntry: a\nexcept: b\nelse: c\nfinally: d\nif a: b\nelif c: d\n\
         match a:\n  case b: c\nx: int\nlambda: y\n",
    );
    let is_rejected = |node: &Node| {
        let result = parsed.rewrite(Edits::new().insert_statement_before(node, "z"));
        result.as_ref().inspect(|text| assert_eq!(parse(text).errors(), [], "{text}")).is_err()
    };
    let rejected: Vec<_> =
        parsed.root().descendants().filter(is_rejected).map(Node::name).collect();
    for name in ["decorator", "except_clause", "else_clause", "cases", "case_clause"] {
        assert!(rejected.contains(&name), "{name}");
    }
}

#[test]
fn statement_edits_apply_to_broken_source_and_other_grammars() {
    check_edits("if x:\n  a = = 1\n  b\n", &["-a"], "if x:\n  b\n");
    let create_parser = |text| Parser::new().grammar(&Grammar::load(text).unwrap());
    let parsed = create_parser("@base python\nsmall_stmt |= 'stop' -> stop\n").parse("a\nstop\n");
    let last_statement = parsed.root().fields("body").last().unwrap();
    assert_eq!(parsed.rewrite(Edits::new().remove_statement(&last_statement)).unwrap(), "a\n");

    let outline_parser =
        create_parser("all: item+ ENDMARKER\nitem: NAME NEWLINE [INDENT item+ DEDENT]\n");
    let parsed = outline_parser.parse("a\n  b\nc\n");
    let remove = |target| parsed.rewrite(Edits::new().remove_statement(&target)).ok();
    assert_eq!(remove(create_range(0, 5)).unwrap(), "c\n");
    assert_eq!(
        [create_range(0, 1), create_range(1, 5), create_range(4, 7)].map(remove),
        [None, None, None]
    );
}

#[test]
fn insertion_into_a_removed_block_is_rejected() {
    for text in ["if x:\n  a\nb\n", "if x: a\nb\n"] {
        let parsed = parse(text);
        let (outer, inner) = (find_statement(&parsed, "if"), find_statement(&parsed, "a"));
        let mut edit_lists: [Edits; 3] = Default::default();
        edit_lists[0].remove_statement(&outer);
        edit_lists[1].replace_statement(&outer, "y");
        edit_lists[2].replace(&outer, "y");
        for edits in &mut edit_lists {
            let result = parsed.rewrite(edits.insert_statement_after(&inner, "z"));
            assert!(matches!(result, Err(RewriteError::Overlap(..))), "{result:?}");
        }
    }
}

#[test]
fn random_statement_edits_give_valid_python_with_the_expected_names() {
    let text =
        "a; b; c;\nif 1: d; e\nelse:\n  # note\n  f  # note\n  while 1:\n\n    g; h\n    i\n  j\nk";
    let (parsed, mut rng) = (parse(text), fastrand::Rng::with_seed(7));
    for _ in 0..500 {
        let (mut edits, mut expected) = (Edits::new(), String::new());
        for statement in parsed.root().find_all(node::EXPR_STMT) {
            let name = statement.text();
            let (_, names) = match rng.u8(..7) {
                0 => (edits.insert_statement_before(&statement, "x"), format!("x{name}")),
                1 => (edits.insert_statement_after(&statement, "y"), format!("{name}y")),
                2 => (edits.replace_statement(&statement, "z"), "z".into()),
                3 => (&mut edits, name.into()),
                _ => (edits.remove_statement(&statement), String::new()),
            };
            expected += &names;
        }
        let rewritten = parsed.rewrite(&edits).unwrap();
        let reparsed = parse(&rewritten);
        assert_eq!(reparsed.errors(), [], "{rewritten}");
        assert_eq!(
            reparsed.root().find_all(node::NAME).map(Node::text).collect::<String>(),
            expected
        );
    }
}

#[test]
fn no_statement_edit_of_any_element_breaks_valid_python() {
    let parsed = parse(include_str!("../../../pyrowan/tests/toolkit/every_node.py"));
    for element in parsed.root().descendants() {
        let mut edit_lists: [Edits; 5] = Default::default();
        edit_lists[0].remove_statement(&element);
        edit_lists[1].replace_statement(&element, "z");
        edit_lists[2].replace_statement(&element, "if y:\n    z");
        edit_lists[3].insert_statement_before(&element, "z");
        edit_lists[4].insert_statement_after(&element, "z");
        for rewritten in edit_lists.iter().filter_map(|edits| parsed.rewrite(edits).ok()) {
            assert_eq!(parse(&rewritten).errors(), [], "{element:?}");
        }
    }
}

#[test]
fn indentation_of_new_code_is_replaced() {
    let body = "if a:\n        b\n    else:\n        '''\n    c'''";
    for (code, lines) in [
        (body, body),
        ("@d\n    def g():\n        b", "@d\n    def g():\n        b"),
        ("        b()\n        if c:\n            d\n", "b()\n    if c:\n        d"),
        ("if a:\n    b\n    c", "if a:\n        b\n        c"),
    ] {
        let parsed = pyrowan::parse("def f():\n    pass\n");
        let mut edits = Edits::new();
        edits.replace_statement(&parsed.root().find_all(node::PASS_STMT).next().unwrap(), code);
        assert_eq!(parsed.rewrite(&edits).unwrap(), format!("def f():\n    {lines}\n"));
    }
}

#[test]
fn shared_line_is_split_for_code_that_cannot_share_it() {
    check_edits(
        "if a: old(a)  # why\n",
        &["<old|b\nc"],
        "if a:\n    b\n    c\n    old(a)  # why\n",
    );
    check_edits("if x: a  # why\n", &[">a|if y: b"], "if x:\n    a  # why\n    if y: b\n");
    check_edits("if x: a\n", &["=a|if y: b", ">a|c"], "if x:\n    if y: b\n    c\n");
    check_edits("if x:\n  a; b; c;\n", &["=b|d  # why", "-c"], "if x:\n  a\n  d  # why\n");
    check_edits("a; b\n", &[">a|c\nd", "<a|e"], "e\na\nc\nd\nb\n");
    check_edits(
        "if x: a\nelse: b\n",
        &["<b|c\nd", ">if|e"],
        "if x: a\nelse:\n    c\n    d\n    b\ne\n",
    );
}

#[test]
fn new_block_has_the_indent_of_the_file() {
    check_edits(
        "if x:\n\ta\n",
        &["=a|if y:\n    # why\n    b"],
        "if x:\n\tif y:\n\t\t# why\n\t\tb\n",
    );
    check_edits(
        "if x:\n  a\nb\n",
        &[">b|if y:\n\tif z:\n\t\tc"],
        "if x:\n  a\nb\nif y:\n  if z:\n    c\n",
    );
}

#[test]
fn code_from_the_same_position_keeps_its_indentation() {
    let text = "class A:\n    def f():\n        g(\n            a,\n        )\n";
    check_edits(
        text,
        &["=def|def h():\n        g(\n            a,\n        )"],
        &text.replace(" f(", " h("),
    );
    check_edits(text, &["=g|h(\n            a,\n        )"], &text.replace("g(", "h("));
    check_edits(text, &["=g|h(\n    a,\n)"], &text.replace("g(", "h("));
}
