//! Maps an abstract node back to the concrete one. Nothing is stored: the range is the key.

use pyrowan_ast::reflect::{self, Class, Value};
use pyrowan_parser::{Kind, Node, TextRange, Tree, View};
use pyrowan_syntax::{node, view};

pub(crate) fn find_origin<'t>(
    abstract_node: reflect::Node<'_>,
    tree: &'t Tree<'t>,
) -> Option<Node<'t>> {
    let class = abstract_node.class();
    if matches!(class, Class::Module | Class::Expression | Class::Interactive) {
        return Some(tree.root());
    }
    let Some(range) = abstract_node.range() else {
        return find_origin_by_first_child(abstract_node, tree);
    };
    if range.is_empty() {
        return find_placeholder(range, tree);
    }
    // The text of `f"{ a = }"` starts with trivia.
    let innermost = tree.covering(range)?;
    let first_token = tree.token_at(range.start()).unwrap_or(innermost);
    // Several nodes can have the same range.
    let mut enclosing =
        innermost.ancestors().filter(|node| node.code_range().contains_range(range));
    let has_kind_in = |kinds: &'static [Kind]| move |node: &Node| kinds.contains(&node.kind());
    match class {
        // The range of an `elif` extends to the end of its statement.
        Class::If if first_token.parent()?.kind() == node::ELIF_CLAUSE => first_token.parent(),
        Class::Expr => enclosing.find(has_kind_in(&[node::EXPR_STMT])),
        Class::Name => {
            first_token.parent().filter(has_kind_in(&[node::NAME])).or(Some(first_token))
        }
        Class::Alias => enclosing
            .find(has_kind_in(&[node::DOTTED_AS_NAME, node::IMPORT_AS_NAME]))
            .or(Some(first_token)),
        Class::Arg => enclosing.find(|node| view::Parameter::cast(*node).is_some()),
        Class::MatchValue | Class::MatchSingleton => {
            enclosing.find(|node| view::Pattern::cast(*node).is_some())
        }
        // A call's only argument has the call's parentheses in its range.
        Class::GeneratorExp if first_token.parent()?.kind() == node::CALL => {
            first_token.next_sibling()
        }
        Class::Constant
            if matches!(first_token.kind(), Kind::FSTRING_MIDDLE | Kind::TSTRING_MIDDLE) =>
        {
            enclosing.next()
        }
        _ => enclosing.find(|node| !node.is_token()),
    }
}

/// Returns the error node that recovery inserted at the empty `range` for a missing child.
fn find_placeholder<'t>(range: TextRange, tree: &'t Tree<'t>) -> Option<Node<'t>> {
    let ranges = tree.tokens().ranges();
    let first_index = ranges.partition_point(|token| token.start() < range.start());
    let empty_indices = (first_index..ranges.len()).take_while(|&index| ranges[index] == range);
    let mut elements = empty_indices.flat_map(|index| tree.elements_at(index));
    elements.find(|element| element.kind() == Kind::ERROR)
}

/// Finds the origin of a node without a position from that of its first child.
fn find_origin_by_first_child<'t>(
    abstract_node: reflect::Node<'_>,
    tree: &'t Tree<'t>,
) -> Option<Node<'t>> {
    let kinds: &[Kind] = match abstract_node.class() {
        Class::Arguments => &[node::PARAMETERS],
        Class::Comprehension => &[node::COMP_FOR, node::OLD_COMP_FOR],
        Class::MatchCase => &[node::CASE_CLAUSE],
        Class::WithItem => &[node::WITH_ITEM],
        _ => return None,
    };
    let first_child = abstract_node.fields().find_map(|(_, value)| {
        let first = if let Value::List(items) = value { items.get(0)? } else { value };
        if let Value::Node(child) = first { Some(child) } else { None }
    })?;
    find_origin(first_child, tree)?.ancestors().find(|node| kinds.contains(&node.kind()))
}
