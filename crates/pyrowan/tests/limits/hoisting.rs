//! A rowan tree hoists the nodes deeper than `MAX_GREEN_DEPTH`, and `adopt` restores their nesting.

use std::iter;

use pyrowan::{
    Kind, Node, Parsed, Parser, SyntaxNode, WalkEvent,
    rowan::{GreenNode, GreenToken, SyntaxKind},
    toolkit::MAX_GREEN_DEPTH,
};

use crate::{repeat_around, run_on_small_stack};

fn measure_depth(tree: &SyntaxNode) -> usize {
    let depths = tree.preorder().scan(0, |depth, event| {
        *depth = if matches!(event, WalkEvent::Enter(_)) { *depth + 1 } else { *depth - 1 };
        Some(*depth)
    });
    depths.max().unwrap()
}

fn count_markers(tree: &SyntaxNode) -> usize {
    tree.descendants_with_tokens().filter(|element| element.kind() == Kind::NODE_END).count()
}

fn list_kinds_and_ranges(parsed: &Parsed) -> Vec<(Kind, pyrowan::TextRange)> {
    parsed.root().descendants().map(|node| (node.kind(), node.range())).collect()
}

#[test]
fn hoisting_starts_at_the_limit() {
    // The root, the statement and the name take a level each.
    for (operator_count, hoisted_count) in [(1021, 0), (1022, 1), (1023, 2)] {
        let tree = pyrowan::parse(&repeat_around("-", "x", "", operator_count)).syntax();
        assert_eq!((measure_depth(&tree), count_markers(&tree)), (MAX_GREEN_DEPTH, hoisted_count));
    }
}

#[test]
fn adopting_restores_hoisted_nodes() {
    let sum = repeat_around("", "x", " +  # a\n (x)", 1500);
    let texts = [
        format!("({sum})\n"),
        format!("({})", repeat_around("- ", &format!("({sum}) ** x.a"), "", 1020)),
        format!("if x:\n  y = [{sum}, {sum}]\n  # a\nz\n"),
        format!("({sum}) x\n"),
        repeat_around("lambda a, b=x: ", "x", "", 1500),
    ];
    run_on_small_stack(|| {
        for text in &texts {
            let parsed = pyrowan::parse(text);
            let tree = parsed.syntax();
            assert!(measure_depth(&tree) <= MAX_GREEN_DEPTH && count_markers(&tree) > 0);
            assert_eq!(tree.to_string(), *text);
            assert!(
                list_kinds_and_ranges(&Parser::new().adopt(&tree))
                    == list_kinds_and_ranges(&parsed)
            );
        }
    });
}

/// Markers allow a tree of any depth, regardless of the tokenizer's limits.
#[test]
fn a_built_tree_of_any_depth_lowers() {
    let texts = [
        "[x] = [x]",
        "del (x)",
        "f'{x}'",
        "def f((a,)): print x",
        "class A:\n pass",
        "match x:\n case [1]: pass",
    ];
    run_on_small_stack(|| {
        for parsed in texts.map(pyrowan::parse) {
            let parser = Parser::new().python(parsed.check().python);
            for outer in list_descendant_nodes(parsed.root()) {
                for inner in list_descendant_nodes(outer) {
                    let adopted = parser.adopt(&nest_in_itself(outer, inner, 3000));
                    assert!(adopted.root().descendants().count() > 3000);
                    assert!(adopted.ast().is_err() || adopted.check().is_ok());
                }
            }
        }
    });
}

fn list_descendant_nodes(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.descendants().skip(1).filter(|node| !node.is_token())
}

/// A flat tree of markers, in which `outer` replaces `inner` `depth` times.
fn nest_in_itself(outer: Node, inner: Node, depth: usize) -> SyntaxNode {
    let create_token = |kind: Kind, text: &str| GreenToken::new(SyntaxKind(kind.0), text).into();
    let root = outer.tree().root();
    // Before `outer`, up to `inner`, `inner`, the rest of `outer`, and after it.
    let (mut sections, mut section): ([Vec<_>; 5], usize) = Default::default();
    let count_boundary = |node| usize::from(node == outer || node == inner);
    for event in root.children().flat_map(Node::preorder) {
        match event {
            WalkEvent::Enter(element) => {
                section += count_boundary(element);
                sections[section].push(create_token(
                    element.kind(),
                    if element.is_token() { element.text() } else { "" },
                ));
            }
            WalkEvent::Leave(element) if !element.is_token() => {
                sections[section].push(create_token(Kind::NODE_END, ""));
                section += count_boundary(element);
            }
            WalkEvent::Leave(_) => {}
        }
    }
    let repeated = sections.iter().zip([1, depth, 1, depth, 1]);
    let children: Vec<_> = repeated
        .flat_map(|(section, count)| iter::repeat_n(section, count))
        .flatten()
        .cloned()
        .collect();
    SyntaxNode::new_root(GreenNode::new(SyntaxKind(root.kind().0), children))
}
