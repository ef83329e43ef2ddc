//! The methods that users call to lower single nodes, on their own or from a hook.

use bumpalo::Bump as Arena;
use pyrowan_parser::{Node, View};
use pyrowan_syntax::{Diagnostics, ParseOutput, SyntaxError};
use pyrowan_tokenizer::Encoding;

use super::{
    allocator::Allocator,
    context::Context,
    state::{Hooks, Lowering},
};
use crate::nodes::{Arguments, Expr, ExprContext, Pattern, Stmt};

impl<'a> Lowering<'a> {
    /// Returns a lowering for the nodes of the tree in `output`, whose source had `encoding`.
    pub fn new(arena: &'a Arena, output: &'a ParseOutput<'a>, encoding: Encoding) -> Lowering<'a> {
        let diagnostics = Diagnostics::new(output.diagnostics.version);
        Lowering::from_parts(Allocator::new(arena), diagnostics, Context::new(output, encoding))
    }

    /// Moves `node` to the arena, and returns the `Expr`, `Stmt` or `Pattern` that points to it.
    #[inline(always)]
    pub fn alloc<T: 'a, Handle: From<&'a T>>(&self, node: T) -> Handle {
        Handle::from(self.arena().alloc(node))
    }

    /// Returns the arena that holds the nodes.
    pub fn arena(&self) -> &'a Arena {
        self.get_arena()
    }

    /// Returns the validation errors so far.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.diagnostics.errors
    }

    /// Returns the error for the first node so far that has no abstract form, such as a dialect's.
    pub fn first_unsupported(&self) -> Option<&SyntaxError> {
        self.checked.first_unsupported.as_deref()
    }

    /// Offers each statement and expression to `hooks` first.
    pub fn with_hooks(mut self, hooks: &'a dyn Hooks) -> Lowering<'a> {
        self.checked.hooks = Some(hooks);
        self
    }

    /// Returns the text of the token `name` in normal form NFKC.
    pub fn identifier(&mut self, name: Node<'a>) -> &'a str {
        self.normalize_name(name)
    }

    /// Lowers the statements of a suite or a file. A damaged one can be [`Stmt::Invalid`].
    pub fn block(&mut self, block: impl View<Element = Node<'a>>) -> &'a [Stmt<'a>] {
        self.lower_element(*block.element(), Self::lower_block)
    }

    /// Lowers one statement. Returns `None` if `node` is unreadable or is not a statement.
    pub fn stmt(&mut self, node: impl View<Element = Node<'a>>) -> Option<Stmt<'a>> {
        let stmt = self.lower_element(*node.element(), Self::lower_stmt);
        (!matches!(stmt, Stmt::Invalid(_))).then_some(stmt)
    }

    /// As [`Lowering::stmt`], for a hook that needs the default result for its own `node`.
    pub fn stmt_without_hook(&mut self, node: Node<'a>) -> Option<Stmt<'a>> {
        let stmt = self.lower_element(node, Self::verify_and_visit_stmt);
        (!matches!(stmt, Stmt::Invalid(_))).then_some(stmt)
    }

    /// Lowers one expression. Returns `None` if `node` is damaged or is not an expression.
    pub fn expr(&mut self, node: impl View<Element = Node<'a>>) -> Option<Expr<'a>> {
        self.lower_if_valid(*node.element(), Self::lower_expr)
    }

    /// As [`Lowering::expr`], for a hook that needs the default result for its own `node`.
    pub fn expr_without_hook(&mut self, node: Node<'a>) -> Option<Expr<'a>> {
        self.lower_if_valid(node, Self::verify_and_visit_expr)
    }

    /// As [`Lowering::expr`], for an expression that is assigned to or deleted, as `ctx` says.
    pub fn target(
        &mut self,
        node: impl View<Element = Node<'a>>,
        ctx: ExprContext,
    ) -> Option<Expr<'a>> {
        self.lower_if_valid(*node.element(), |this, node| this.lower_target(node, ctx))
    }

    /// Lowers one pattern. Returns `None` if `node` is damaged or is not a pattern.
    pub fn pattern(&mut self, node: impl View<Element = Node<'a>>) -> Option<Pattern<'a>> {
        self.lower_if_valid(*node.element(), Self::lower_pattern)
    }

    /// Lowers a `parameters` node. Returns `None` if `node` is damaged or has another kind.
    pub fn parameters(&mut self, node: Node<'a>) -> Option<&'a Arguments<'a>> {
        let node = Some(node).filter(|node| node.kind() == pyrowan_syntax::node::PARAMETERS)?;
        self.lower_if_valid(node, |this, node| this.visit_parameters(Some(node)))
    }

    fn lower_element<T>(
        &mut self,
        node: Node<'a>,
        lower: impl FnOnce(&mut Self, Node<'a>) -> T,
    ) -> T {
        self.run_with_damage_check(node, |this| lower(this, node))
    }

    /// Within a whole tree, the result can hold `Invalid` nodes: a hook then still succeeds, and
    /// validation continues around them.
    fn lower_if_valid<T>(
        &mut self,
        node: Node<'a>,
        lower: impl FnOnce(&mut Self, Node<'a>) -> T,
    ) -> Option<T> {
        let invalid_count = self.checked.invalid_count;
        let lowered = self.lower_element(node, lower);
        let is_valid =
            self.checked.invalid_count == invalid_count && !self.has_error_outside_blocks(node);
        (is_valid || self.checked.is_lowering_whole_tree).then_some(lowered)
    }
}
