//! Lowers one node of a tree, for a binding's `node.ast()`.

use pyrowan::{
    Node, Parsed, SyntaxError, ValidationErrorKind, View,
    ast::{Arena, ExprContext, Hooks, reflect},
    node, view,
};

/// The AST of one concrete node.
pub enum LoweredNode<'a> {
    /// A statement, an expression, a pattern or a parameter list.
    Single(reflect::Node<'a>),
    /// The statements of a block.
    Block(Vec<reflect::Node<'a>>),
}

/// Lowers `node` of `parsed`, which is not its root, into `arena`. `hooks` is offered the descendants of `node`, but not
/// `node` itself. `context` applies to an expression, and defaults to the one that it has in Python.
///
/// # Errors
/// The first error in `node`, or an error that names a node that has no AST.
pub fn lower_node<'a>(
    parsed: &'a Parsed,
    arena: &'a Arena,
    node: Node<'a>,
    context: Option<ExprContext>,
    hooks: &'a dyn Hooks,
) -> Result<LoweredNode<'a>, SyntaxError> {
    let mut lowering = parsed.lowering(arena).with_hooks(hooks);
    let result = match node.kind() {
        _ if node.is_token() || !parsed.grammar_kind().has_python_kinds() => None,
        node::PARAMETERS => {
            lowering.parameters(node).map(|parameters| LoweredNode::Single(parameters.into()))
        }
        node::SUITE => Some(LoweredNode::Block(
            lowering.block(node).iter().map(|&statement| statement.into()).collect(),
        )),
        _ if view::Expr::cast(node).is_some() => {
            let expression = match context.unwrap_or_else(|| find_context(node)) {
                ExprContext::Load => lowering.expr_without_hook(node),
                context => lowering.target(node, context),
            };
            expression.map(|expression| LoweredNode::Single(expression.into()))
        }
        _ if view::Stmt::cast(node).is_some() => {
            lowering.stmt_without_hook(node).map(|statement| LoweredNode::Single(statement.into()))
        }
        _ if view::Pattern::cast(node).is_some() => {
            lowering.pattern(node).map(|pattern| LoweredNode::Single(pattern.into()))
        }
        _ => None,
    };
    // A feature error is reported only if the tree has it: the node alone lacks its context.
    let is_confirmed = |error: &&SyntaxError| {
        !matches!(error.kind, pyrowan::ErrorKind::Unsupported(_)) || parsed.errors().contains(error)
    };
    let errors = lowering.errors().iter().filter(is_confirmed);
    match errors.min_by_key(|error| error.range.start()).or(lowering.first_unsupported()) {
        Some(error) => Err(error.clone()),
        None => result.ok_or_else(|| SyntaxError {
            kind: ValidationErrorKind::NoLowering(node.name().into()).into(),
            range: node.code_range(),
        }),
    }
}

/// Returns whether Python's own syntax reads, assigns or deletes `expression`.
fn find_context(expression: Node) -> ExprContext {
    let mut target = expression;
    for parent in expression.ancestors().skip(1) {
        let is_first_child = parent.children().next() == Some(target);
        let is_target = match parent.kind() {
            node::TESTLIST | node::TUPLE | node::LIST | node::GROUP | node::STARRED => {
                target = parent;
                continue;
            }
            node::DEL_STMT => return ExprContext::Del,
            node::ASSIGN => target.next_sibling().is_some(),
            node::AUG_ASSIGN | node::ANN_ASSIGN | node::NAMED_EXPR => is_first_child,
            node::FOR_STMT
            | node::COMP_FOR
            | node::OLD_COMP_FOR
            | node::WITH_ITEM
            | node::EXCEPT_CLAUSE
            | node::OLD_EXCEPT_CLAUSE => parent.field("target") == Some(target),
            _ => false,
        };
        return if is_target { ExprContext::Store } else { ExprContext::Load };
    }
    ExprContext::Load
}
