use pyrowan::{Edits, Kind, RewriteError, node, parse, parse_bytes};

use crate::{
    create_range,
    statements::{check_edits, find_statement},
};

#[test]
fn invalid_targets_and_overlaps_are_rejected() {
    let parsed = parse("if x: a\nb: é\n");
    let get_error = |edits: &mut Edits| parsed.rewrite(edits).unwrap_err();
    assert_eq!(
        get_error(Edits::new().remove_statement(&create_range(11, 13))).to_string(),
        "the code at line 2, column 3 to 4 is not a statement or a block of statements"
    );
    for target in
        [create_range(3, 4), create_range(11, 13), create_range(14, 14), create_range(0, 0)]
    {
        let error = get_error(Edits::new().remove_statement(&target));
        assert!(matches!(error, RewriteError::NotAStatement(location) if location.range == target));
    }
    for target in [create_range(11, 12), create_range(3, 99)] {
        assert_eq!(get_error(Edits::new().remove(&target)), RewriteError::BadRange(target));
    }
    for other in [create_range(0, 4), create_range(3, 5), create_range(1, 1)] {
        let error = get_error(Edits::new().replace(&other, "z").remove(&create_range(0, 4)));
        let RewriteError::Overlap(first, second) = error else { panic!("{error}") };
        assert_eq!((first.range, second.range), (create_range(0, 4), other));
    }
}

#[test]
fn insertions_nest_like_their_targets() {
    let parsed = parse("a.b\n");
    let name = parsed.root().find_all(node::NAME).next().unwrap();
    let attribute = name.parent().unwrap();
    let mut edits = Edits::new();
    edits.insert_before(&name, "(").insert_after(&name, ")").replace(&name, "c");
    edits.insert_before(&attribute, "[").insert_after(&attribute, "]");
    assert_eq!(parsed.rewrite(&edits).unwrap(), "[(c).b]\n");
}

#[test]
fn targets_with_the_same_range_nest_too() {
    let parsed = parse("f()\n");
    let call = parsed.root().find_all(node::CALL).next().unwrap();
    let mut targets = [(call, "(", ")"), (call.parent().unwrap(), "y = ", ";")];
    for _ in 0..2 {
        let mut edits = Edits::new();
        for (target, before, after) in targets {
            edits.insert_before(&target, before).insert_after(&target, after);
        }
        assert_eq!(parsed.rewrite(&edits).unwrap(), "y = (f());\n");
        targets.reverse();
    }
    for (target, expected) in [(call.range(), "[(f())]\n"), (create_range(2, 2), "f([()])\n")] {
        let mut edits = Edits::new();
        edits.insert_before(&target, "(").insert_after(&target, ")");
        edits.insert_before(&target, "[").insert_after(&target, "]");
        assert_eq!(parsed.rewrite(&edits).unwrap(), expected);
    }
    check_edits("a\n", &["<a|b", "<a|c", ">a|d", ">a|e"], "b\nc\na\nd\ne\n");
}

#[test]
fn bom_and_coding_line_keep_their_effect() {
    check_edits("\n# coding: latin-1\na\n", &["<a|b"], "\n# coding: latin-1\nb\na\n");
    let (parsed, full_range) = (parse("\u{feff}a\n"), create_range(0, 5));
    let rewrite = |edits: &mut Edits| parsed.rewrite(edits).unwrap();
    assert_eq!(rewrite(Edits::new().insert_before(&full_range, "b\n")), "\u{feff}b\na\n");
    assert_eq!(rewrite(Edits::new().replace(&full_range, "b\n")), "\u{feff}b\n");
    assert_eq!(rewrite(Edits::new().replace(&full_range, "\u{feff}b\n")), "\u{feff}b\n");
    assert_eq!(rewrite(Edits::new().remove(&create_range(0, 3))), "a\n");

    let rewrite = |bytes, edits: &mut Edits| parse_bytes(bytes).rewrite_bytes(edits);
    let moved_coding_line =
        rewrite(b"# coding: latin-1\n'\xe9'", Edits::new().replace(&create_range(0, 0), "a\n"));
    assert_eq!(
        moved_coding_line.unwrap_err().to_string(),
        "the edits change the coding line, so a file in iso8859-1 would be read as utf-8"
    );
    let mut remove_first_statement = Edits::new();
    remove_first_statement.remove_statement(&create_range(0, 1));
    assert!(rewrite("a\n# coding: latin-1\n'é'".as_bytes(), &mut remove_first_statement).is_err());
    assert!(rewrite(b"a\n# coding: latin-1\n'e'", &mut remove_first_statement).is_ok());
}

#[test]
fn node_of_either_tree_means_its_code_range() {
    let parsed = parse("# head\nif a:\n    b  # tail\n\n# next\nc\n");
    let rowan_node = parsed.syntax().first_child().unwrap();
    let expected = "# head\npass  # tail\n\n# next\nc\n";
    assert_eq!(parsed.rewrite(Edits::new().replace(&rowan_node, "pass")).unwrap(), expected);
    let compact_node = find_statement(&parsed, "if");
    assert_eq!(parsed.rewrite(Edits::new().replace(&compact_node, "pass")).unwrap(), expected);
}

#[test]
fn bytes_keep_their_encoding() {
    let rename = |bytes: &[u8], name: &str| {
        let parsed = parse_bytes(bytes);
        let last = parsed.root().find_all(Kind::NAME).last().unwrap();
        parsed.rewrite_bytes(Edits::new().replace(&last, name))
    };
    let latin1_source = b"# coding: latin-1\r\n'\xe9'; a  # \xff\r\n";
    assert_eq!(
        rename(latin1_source, "ü\nb").unwrap(),
        b"# coding: latin-1\r\n'\xe9'\r\n\xfc\r\nb  # \xff\r\n"
    );
    assert_eq!(
        rename(latin1_source, "λ").unwrap_err().to_string(),
        "the text for line 2, column 5 to 6 has 'λ', which iso8859-1 lacks"
    );
    // Both pairs are U+2252, so encoding the text again would lose one.
    let cp932_source = b"# coding: cp932\n'\x87\x90\x81\xe0'; a\n";
    assert_eq!(rename(cp932_source, "b").unwrap(), b"# coding: cp932\n'\x87\x90\x81\xe0'; b\n");
    assert_eq!(rename(b"\xef\xbb\xbfa # \xff\n", "é").unwrap(), b"\xef\xbb\xbf\xc3\xa9 # \xff\n");
}

#[test]
fn thousands_of_edits_all_apply() {
    let text = format!("if x:\n{}", "    a; b\n    c\n".repeat(10_000));
    let (parsed, mut edits) = (parse(&text), Edits::new());
    for statement in parsed.root().find_all(node::EXPR_STMT) {
        match statement.text() {
            "a" => edits.replace(&statement, "z"),
            "b" => edits.remove_statement(&statement),
            _ => edits.insert_statement_before(&statement, "d"),
        };
    }
    let expected = format!("if x:\n{}", "    z\n    d\n    c\n".repeat(10_000));
    assert!(parsed.rewrite_bytes(&edits).unwrap() == expected.as_bytes());
}
