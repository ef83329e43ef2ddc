use pyrowan_parser::{Node, NodeId, TextRange, Tree};

use crate::{compile_tables, parse_calculator};

#[test]
fn ids_resolve_to_their_nodes() {
    let tree = parse_calculator("1 + f(2, 3 - 4)");
    for node in tree.root().descendants() {
        assert_eq!(tree.get_node(NodeId::from_bits(node.id().to_bits())), Some(node));
    }
}

#[test]
fn ids_from_another_tree_do_not_panic() {
    let (small_tree, large_tree) =
        (parse_calculator("f(1)"), parse_calculator("1 + f(2, 3 - 4) + g()"));
    let ids = large_tree.root().descendants().map(Node::id).chain([NodeId::from_bits(u64::MAX)]);
    let resolved: Vec<_> = ids.map(|id| small_tree.get_node(id)).collect();
    assert!(resolved.contains(&None));
    for node in resolved.into_iter().flatten().flat_map(Node::descendants) {
        assert!(small_tree.text().contains(node.text()));
    }
}

#[test]
fn lookups_in_a_long_chain_match_a_linear_search() {
    let text = format!("f(1){}", " + g( 2 - 3 )".repeat(50));
    let tree = parse_calculator(&text);
    let elements: Vec<Node> = tree.root().descendants().collect();
    for parent in &elements {
        assert!(parent.children().all(|child| child.parent() == Some(*parent)));
    }
    let tokens = elements.iter().copied().filter(|element| element.is_token());
    assert!(tokens.eq((0..).map_while(|index| tree.get_token(index))));
    let length = text.len() as u32;
    for (start, end) in
        (0..30).flat_map(|start| (start + 1..=length).step_by(7).map(move |end| (start, end)))
    {
        let range = TextRange::new(start.into(), end.into());
        let innermost = elements.iter().rfind(|element| element.range().contains_range(range));
        assert_eq!(tree.covering(range).as_ref(), innermost, "{range:?}");
    }
}

#[test]
fn leading_comments_stop_at_a_blank_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "# a\n\n# b\n \t\n# c\n  # d\n1".replace('\n', line_end);
        let tree = parse_calculator(&text);
        let comments = tree.get_token(0).unwrap().leading_comments();
        assert_eq!(Vec::from_iter(comments.into_iter().map(|range| &text[range])), ["# c", "# d"]);
    }
}

#[test]
fn a_tree_survives_the_round_trip_through_rowan() {
    let tree = parse_calculator("f( 1 ,  # one\n 2) + 3\n");
    let restored = Tree::from_green(&tree.green(), compile_tables(crate::CALCULATOR));
    assert_eq!(format!("{restored:#?}"), format!("{tree:#?}"));
    assert!(restored.is_from_green() && !tree.is_from_green());
}
