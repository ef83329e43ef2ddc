//! Lowering in which the host language supplies the AST of some nodes.
//!
//! Rust lowers each such node to a placeholder. The binding then calls the user's methods, and
//! substitutes their results while it converts the AST, so no host code runs inside [`Lowering`].

use std::{cell::RefCell, collections::BTreeMap};

use pyrowan::{
    Node, NodeId,
    ast::{self, ConstantValue, Expr, ExprContext, Hooks, Lowering, Stmt, reflect},
    toolkit::KindSet,
};

/// Starts the name in a placeholder, and cannot occur in an identifier.
const PLACEHOLDER_PREFIX: char = '\0';

/// What a user's method must return for a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeRole {
    /// Any number of statements.
    Statement,
    /// An expression that is read, assigned or deleted.
    Expression(ExprContext),
}

/// Lowers each node of the given kinds to a placeholder.
pub struct HostHooks {
    kinds: KindSet,
    deferred_nodes: RefCell<BTreeMap<NodeId, NodeRole>>,
}

impl HostHooks {
    /// Hooks for a user who has a method for each of `kinds`.
    pub fn new(kinds: KindSet) -> HostHooks {
        HostHooks { kinds, deferred_nodes: RefCell::default() }
    }

    /// Returns the nodes that were lowered to placeholders, in source order.
    pub fn take_deferred_nodes(&self) -> BTreeMap<NodeId, NodeRole> {
        self.deferred_nodes.take()
    }

    /// Returns the id of the concrete node that `node` is the placeholder of, if it is one.
    pub fn find_deferred_node(node: reflect::Node) -> Option<NodeId> {
        let name = match node {
            reflect::Node::Attribute(attribute) => attribute.attr,
            reflect::Node::Global(global) => global.names.first()?,
            _ => return None,
        };
        name.strip_prefix(PLACEHOLDER_PREFIX)?.parse().ok().map(NodeId::from_bits)
    }

    fn defer_node<'a>(
        &self,
        lowering: &Lowering<'a>,
        node: Node,
        role: NodeRole,
    ) -> Option<&'a str> {
        self.kinds.contains(node.kind()).then(|| {
            self.deferred_nodes.borrow_mut().insert(node.id(), role);
            &*lowering.arena().alloc_str(&format!("{PLACEHOLDER_PREFIX}{}", node.id().to_bits()))
        })
    }
}

impl Hooks for HostHooks {
    fn stmt<'a>(&self, lowering: &mut Lowering<'a>, node: Node<'a>) -> Option<Stmt<'a>> {
        let names =
            lowering.arena().alloc([self.defer_node(lowering, node, NodeRole::Statement)?]);
        Some(lowering.alloc(ast::Global { range: node.code_range(), names }))
    }

    fn expr<'a>(&self, lowering: &mut Lowering<'a>, node: Node<'a>) -> Option<Expr<'a>> {
        self.target(lowering, node, ExprContext::Load)
    }

    // An attribute is valid in every context, and is not treated as a plain name or a constant.
    fn target<'a>(
        &self,
        lowering: &mut Lowering<'a>,
        node: Node<'a>,
        ctx: ExprContext,
    ) -> Option<Expr<'a>> {
        let attr = self.defer_node(lowering, node, NodeRole::Expression(ctx))?;
        let (range, kind) = (node.code_range(), ast::StringKind::default());
        let value = lowering.alloc(ast::Constant { range, value: ConstantValue::None, kind });
        Some(lowering.alloc(ast::Attribute { range, value, attr, ctx }))
    }
}
