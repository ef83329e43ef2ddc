use pyrowan::{Kind, Node, Parsed, Position, TextRange, WalkEvent, node, parse};

fn find_node<'t>(parsed: &'t Parsed, kind: Kind, prefix: &str) -> Node<'t> {
    parsed.root().find_all(kind).find(|node| node.text().starts_with(prefix)).unwrap()
}

#[test]
fn traversals_and_lookups_are_consistent() {
    for text in [include_str!("every_node.py"), "", "if a b:\n  c d\n    e\n)\n"] {
        let parsed = parse(text);
        let (root, tree) = (parsed.root(), parsed.tree());
        assert_eq!(
            (root.parent(), root.next_sibling(), root.previous_sibling()),
            (None, None, None)
        );
        for parent in root.descendants() {
            let children: Vec<_> = parent.children().collect();
            for (index, &child) in children.iter().enumerate() {
                assert_eq!(child.parent(), Some(parent));
                assert_eq!(child.ancestors().last(), Some(root));
                assert_eq!(child.next_sibling(), children.get(index + 1).copied());
                assert_eq!(child.previous_sibling(), children.get(index.wrapping_sub(1)).copied());
            }
        }
        let (mut entered, mut exited) = (Vec::new(), Vec::new());
        root.preorder().for_each(|event| match event {
            WalkEvent::Enter(node) => entered.push(node),
            WalkEvent::Leave(node) => exited.push(node),
        });
        assert!(root.descendants().eq(entered.iter().copied()) && root.postorder().eq(exited));
        for offset in (0..=text.len() as u32).map(Into::into) {
            let iter_covering =
                || entered.iter().copied().filter(|element| element.range().contains(offset));
            assert_eq!(tree.token_at(offset), iter_covering().find(|element| element.is_token()));
            assert_eq!(
                tree.node_at(offset),
                iter_covering().rfind(|element| !element.is_token()),
                "{offset:?}"
            );
        }
    }
}

#[test]
fn preorder_skips_a_subtree() {
    let parsed = parse("def f(): a\nb\n");
    let (mut cursor, mut names) = (parsed.root().preorder(), Vec::new());
    while let Some(event) = cursor.next() {
        match event {
            WalkEvent::Enter(element) if element.kind() == node::FUNCDEF => cursor.skip_subtree(),
            WalkEvent::Leave(element) if !element.is_token() => {
                names.push((element.name(), cursor.depth()))
            }
            _ => {}
        }
    }
    assert_eq!(names, [("funcdef", 1), ("name", 2), ("expr_stmt", 1), ("file_input", 0)]);
}

#[test]
fn comments_attach_to_adjacent_code() {
    let text = "\
# apart

# one
# two
def f(  # open
    # about a
    a,  # after a
):  # header
    # about b
    b  # after b
    if c:
        d
    # about e
    e; g  # after g
# about h
h
";
    for text in [text.to_owned(), text.replace('\n', "\r\n"), format!("\u{feff}{text}")] {
        let parsed = parse(&text);
        let describe_comments = |kind, prefix| {
            let (node, text) = (find_node(&parsed, kind, prefix), |range: TextRange| &text[range]);
            let leading: Vec<_> = node.leading_comments().into_iter().map(text).collect();
            format!("{} / {}", leading.join(" "), node.trailing_comment().map_or("", text))
        };
        assert_eq!(describe_comments(node::FUNCDEF, "def"), "# one # two / # after g");
        assert_eq!(describe_comments(node::PARAM, "a"), "# about a / # after a");
        assert_eq!(describe_comments(node::PARAMETERS, "("), " / # header");
        assert_eq!(describe_comments(node::EXPR_STMT, "b"), "# about b / # after b");
        assert_eq!(describe_comments(node::IF_STMT, "if"), " / ");
        assert_eq!(describe_comments(node::EXPR_STMT, "e"), "# about e / ");
        assert_eq!(describe_comments(node::EXPR_STMT, "g"), " / # after g");
        assert_eq!(describe_comments(node::EXPR_STMT, "h"), "# about h / ");
    }
}

#[test]
fn positions_convert_between_bytes_and_characters() {
    let parsed = parse("'é'\r\n'😀'; x\n");
    let (offset, lines) = (find_node(&parsed, node::NAME, "x").range().start(), parsed.lines());
    assert_eq!((u32::from(offset), lines.char_offset(offset)), (14, 10));
    assert_eq!(lines.byte_position(offset), Position { line: 2, column: 8 });
    assert_eq!(lines.char_position(offset), Position { line: 2, column: 5 });
}
