//! The value of `__all__`, as far as the source shows it.

use foldhash::HashMap;
use pyrowan_ast::{Arena, literal};
use pyrowan_parser::Node;
use pyrowan_syntax::{node, token, view_ext::ungroup};

use super::handles::Scopes;
use crate::identifier::{find_child, split_dotted_name};

const EXPORT_LIST_NAME: &str = "__all__";

/// An item of `__all__`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export<'t> {
    /// A name that is listed as a string literal.
    Name(String),
    /// An expression that gives one or more names at run time, such as `other.__all__`.
    Computed(Node<'t>),
}

impl<'t> Scopes<'t> {
    /// Returns the items of `__all__`, or `None` if the module does not assign it. It follows `=`,
    /// `+=`, `+`, `*`, `append`, `extend`, `insert` and `remove`, in every branch.
    pub fn exports(self) -> Option<Vec<Export<'t>>> {
        let (tree, ranges) = (self.tree, self.tree.tokens().ranges());
        let (mut exports, mut is_assigned) = (Vec::new(), false);
        // For each removed name, the number of items at the time of its removal.
        let mut removal_indices = HashMap::default();
        for offset in memchr::memmem::find_iter(tree.text().as_bytes(), EXPORT_LIST_NAME) {
            let token_index = ranges.partition_point(|range| usize::from(range.start()) < offset);
            let is_statement = |element: &Node| {
                matches!(
                    element.kind(),
                    node::ASSIGN | node::ANN_ASSIGN | node::AUG_ASSIGN | node::EXPR_STMT
                )
            };
            let Some(statement) = tree.elements_at(token_index).find(is_statement) else {
                continue;
            };
            let first_token = statement.first_token_range();
            if usize::from(first_token.start()) != offset
                || &tree.text()[first_token] != EXPORT_LIST_NAME
                || self.find_scope(statement) != self.module()
            {
                continue;
            }
            let (Some(first_child), Some(last_child)) =
                (statement.children().next(), statement.children().last())
            else {
                continue;
            };
            if first_child.kind() == node::NAME && statement.kind() != node::EXPR_STMT {
                let is_plain_assignment = find_child(statement, token::EQUAL).is_some();
                if !is_plain_assignment && find_child(statement, token::PLUS_EQUAL).is_none() {
                    continue;
                }
                // An indented assignment is one alternative, so it adds to the others.
                let is_unconditional = tree.text()[..offset].ends_with(['\n', '\r']);
                if is_plain_assignment
                    && is_unconditional
                    && last_child.find_all(node::NAME).all(|name| name.text() != EXPORT_LIST_NAME)
                {
                    exports.clear();
                    removal_indices.clear();
                }
                is_assigned = true;
                add_sequence(last_child, &mut exports);
            } else if let Some((method, argument)) = match_method_call(first_child) {
                match (method, evaluate_item(argument)) {
                    ("append" | "insert", export) => exports.push(export),
                    ("extend", _) => add_sequence(argument, &mut exports),
                    ("remove", Export::Name(name)) => {
                        removal_indices.insert(name, exports.len());
                    }
                    _ => {}
                }
            }
        }
        let is_kept = |(index, export): &(usize, Export)| match export {
            Export::Name(name) => {
                removal_indices.get(name).is_none_or(|removal_index| index >= removal_index)
            }
            Export::Computed(_) => true,
        };
        is_assigned.then(|| {
            exports.into_iter().enumerate().filter(is_kept).map(|(_, export)| export).collect()
        })
    }
}

/// Returns the method name and the last argument of `__all__.method(...)`.
fn match_method_call(call: Node<'_>) -> Option<(&str, Node<'_>)> {
    let mut operands = call.child_nodes().filter(|_| call.kind() == node::CALL);
    let callee = operands.next().filter(|callee| callee.token_indices().len() == 3)?;
    Some((callee.children().last()?.text(), operands.last()?))
}

fn add_sequence<'t>(sequence: Node<'t>, exports: &mut Vec<Export<'t>>) {
    // Each pending node has a flag for whether it is one name, and not a sequence of names.
    let mut pending_expressions = vec![(sequence, false)];
    while let Some((expression, is_item)) = pending_expressions.pop() {
        let (expression, first_pending_index) = (ungroup(expression), pending_expressions.len());
        let mut operands = expression.child_nodes();
        match expression.kind() {
            node::STARRED => pending_expressions.extend(operands.map(|operand| (operand, false))),
            _ if is_item => exports.push(evaluate_item(expression)),
            node::LIST | node::TUPLE | node::TESTLIST | node::SET => {
                pending_expressions.extend(operands.map(|item| (item, true)));
            }

            node::BINARY_OP if find_child(expression, token::PLUS).is_some() => {
                pending_expressions.extend(operands.map(|operand| (operand, false)));
            }
            node::CALL
                if operands.next().is_some_and(|callee| {
                    matches!(callee.text(), "list" | "tuple" | "sorted" | "set")
                }) =>
            {
                pending_expressions.extend(operands.take(1).map(|operand| (operand, false)));
            }
            node::NAME if expression.text() == EXPORT_LIST_NAME => {}
            _ => match evaluate_split_call(expression) {
                Some(names) => {
                    exports.extend(names.split_whitespace().map(|name| Export::Name(name.into())))
                }
                None => exports.push(Export::Computed(expression)),
            },
        }
        pending_expressions[first_pending_index..].reverse();
    }
}

/// Returns the string of `"a b c".split()`.
fn evaluate_split_call(call: Node) -> Option<String> {
    let mut operands = call.child_nodes().filter(|_| call.kind() == node::CALL);
    let (operand, attributes) = split_dotted_name(operands.next()?)?;
    (attributes == ["split"] && operands.next().is_none()).then(|| evaluate_string(operand))?
}

fn evaluate_item(item: Node<'_>) -> Export<'_> {
    evaluate_string(ungroup(item)).map_or(Export::Computed(item), Export::Name)
}

fn evaluate_string(expression: Node) -> Option<String> {
    let evaluate_literal = |string: Node| {
        let arena = Arena::new();
        Some(literal::string(&arena, string.text()).ok()?.to_str_lossy()?.into_owned())
    };
    match expression.kind() {
        node::STRING => evaluate_literal(expression),
        node::CONCATENATION => expression.children().map(evaluate_literal).collect(),
        _ => None,
    }
}
