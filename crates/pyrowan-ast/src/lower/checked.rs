//! The extra steps for trees that have hooks, a dialect's nodes or syntax errors.
//!
//! A node whose children are not those of Python's grammar becomes an [`Invalid`] node, which keeps
//! the expressions and statements inside it.

use pyrowan_parser::{Kind, KindSet, Node, View, WalkEvent};
use pyrowan_syntax::{SyntaxError, ValidationErrorKind, fields::CHILD_AUTOMATA, node, token, view};

use super::state::{Hooks, Lowering, Mode, Trusted};
use crate::{
    generated::dispatch_expr,
    nodes::{Expr, Invalid, Stmt},
};

impl<'a, M: Mode> Lowering<'a, M> {
    /// Returns an [`Invalid`] node for `node`, which has no `visit_` method or no abstract form.
    #[cold]
    pub(super) fn lower_unsupported<Handle: From<&'a Invalid<'a>>>(
        &mut self,
        node: Node<'a>,
    ) -> Handle {
        match M::as_checked(self) {
            Some(checked) => checked.lower_contents(node),
            None => self.reject_node(node, node),
        }
    }

    /// Returns an [`Invalid`] node without children for `node`, and reports `offending_node`.
    #[cold]
    pub(super) fn reject_node<Handle: From<&'a Invalid<'a>>>(
        &mut self,
        node: Node<'a>,
        offending_node: Node<'a>,
    ) -> Handle {
        self.record_unsupported(offending_node);
        self.build_invalid(node)
    }

    #[cold]
    pub(super) fn record_unsupported(&mut self, node: Node<'a>) {
        self.checked.first_unsupported.get_or_insert_with(|| {
            let kind = ValidationErrorKind::NoLowering(node.name().into()).into();
            Box::new(SyntaxError { kind, range: node.code_range() })
        });
    }
}

impl<'a> Lowering<'a> {
    /// An intact statement is lowered in a trusted mode, which is about twice as fast.
    pub(super) fn lower_checked_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        if !(self.needs_checks(node) || self.context.is_in_damaged_statement)
            && view::Stmt::cast(node).is_some()
        {
            return if self.is_building() {
                self.run_in_mode::<Trusted<true>, _>(|trusted| trusted.visit_stmt(node))
            } else {
                self.run_in_mode::<Trusted<false>, _>(|trusted| trusted.visit_stmt(node))
            };
        }
        self.run_with_damage_check(node, |this| {
            let hook_result = this.call_hook(|hooks, this| hooks.stmt(this, node));
            hook_result.unwrap_or_else(|| this.verify_and_visit_stmt(node))
        })
    }

    pub(super) fn lower_checked_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        let hook_result = self.call_hook(|hooks, this| hooks.expr(this, node));
        hook_result.unwrap_or_else(|| self.verify_and_visit_expr(node))
    }

    pub(super) fn verify_and_visit_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        match self.find_unexpected_children(node) {
            Some(_) => self.lower_contents(node),
            None => self.visit_stmt(node),
        }
    }

    pub(super) fn verify_and_visit_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        match self.find_unexpected_children(node) {
            Some(_) => self.lower_contents(node),
            None => self.visit_expr(node),
        }
    }

    /// Returns the result of `call`, if there are hooks. They are not offered damaged statements.
    pub(super) fn call_hook<T>(
        &mut self,
        call: impl FnOnce(&dyn Hooks, &mut Self) -> Option<T>,
    ) -> Option<T> {
        call(self.checked.hooks.filter(|_| !self.context.is_in_damaged_statement)?, self)
    }

    /// Runs `lower_node`, without diagnostics if `node` has a syntax error outside its blocks.
    pub(super) fn run_with_damage_check<T>(
        &mut self,
        node: Node<'a>,
        lower_node: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if self.context.is_in_damaged_statement || !self.has_error_outside_blocks(node) {
            return lower_node(self);
        }
        // It may be an `async def`, so an `await` in its blocks is not an error.
        let was_async = std::mem::replace(&mut self.context.is_in_async_function, true);
        self.context.is_in_damaged_statement = true;
        let lowered = lower_node(self);
        self.context.is_in_damaged_statement = false;
        self.context.is_in_async_function = was_async;
        lowered
    }

    pub(super) fn has_error_outside_blocks(&self, node: Node<'a>) -> bool {
        let is_searched = |node: Node<'a>| !is_block(node) && node.has_error_start();
        is_searched(node) && find_descendant(node, is_searched, is_error).is_some()
    }

    /// Returns the first node with other children than Python's grammar allows, among `node` and
    /// the descendants that its `visit_` method destructures.
    pub(super) fn find_unexpected_children(&self, node: Node<'a>) -> Option<Node<'a>> {
        let is_searched = |descendant: Node<'a>| {
            (Kind::FIRST_RULE..=LAST_PYTHON_KIND).contains(&descendant.kind())
                && (self.context.has_unverified_nodes || descendant.has_error_start())
                && (descendant == node || !is_verified_separately(descendant, node))
        };
        let is_unexpected = |descendant: Node<'a>| {
            // Statements are read without regard to separators, which an edit or an error can lose.
            let is_exempt = is_block(descendant)
                && (self.context.tree.is_from_green() || descendant.children().any(is_error));
            !is_exempt && !has_python_children(descendant)
        };
        is_searched(node).then(|| find_descendant(node, is_searched, is_unexpected))?
    }

    /// Returns an [`Invalid`] node with the outermost expressions and statements inside `node`.
    #[cold]
    fn lower_contents<Handle: From<&'a Invalid<'a>>>(&mut self, node: Node<'a>) -> Handle {
        self.record_unsupported(self.find_unexpected_children(node).unwrap_or(node));
        self.checked.invalid_count += 1;
        let (mut values, mut body) = (Vec::new(), Vec::new());
        // It may be an `async def`, so an `await` in its blocks is not an error.
        let was_async = std::mem::replace(&mut self.context.is_in_async_function, true);
        self.run_nested(node, |this| {
            let mut walk = node.preorder();
            walk.next();
            while let Some(event) = walk.next() {
                if let WalkEvent::Enter(descendant) = event
                    && this.lower_if_self_contained(descendant, &mut values, &mut body)
                {
                    walk.skip_subtree();
                }
            }
        });
        self.context.is_in_async_function = was_async;
        self.build(|| Invalid {
            range: node.code_range(),
            values: self.get_arena().alloc_slice_copy(&values),
            body: self.get_arena().alloc_slice_copy(&body),
        })
    }

    /// Lowers `node` into `values` or `body` if its meaning does not depend on its parent.
    /// Returns whether it did.
    fn lower_if_self_contained(
        &mut self,
        node: Node<'a>,
        values: &mut Vec<Expr<'a>>,
        body: &mut Vec<Stmt<'a>>,
    ) -> bool {
        let is_damaged = self.context.is_in_damaged_statement;
        match node.kind() {
            node::SUITE => body.extend(self.lower_block(node)),
            kind if kind.is_token() => {}
            Kind::ERROR | node::STARRED => return false,
            _ if is_extension(node) || self.find_unexpected_children(node).is_some() => {
                return false;
            }
            node::PARAMETERS if !is_damaged => _ = self.visit_parameters(Some(node)),
            _ if view::Stmt::cast(node).is_some() => {
                let lowered = self.lower_stmt(node);
                body.extend(self.is_building().then_some(lowered));
            }
            _ if view::Expr::cast(node).is_some() => {
                let lowered = self.lower_expr(node);
                values.extend(self.is_building().then_some(lowered));
            }
            _ if view::Pattern::cast(node).is_some() => _ = self.lower_pattern(node),
            _ => return false,
        }
        true
    }
}

const LAST_PYTHON_KIND: Kind = Kind(Kind::FIRST_RULE.0 + CHILD_AUTOMATA.len() as u16 - 1);

/// Returns whether a dialect added the kind of `node`.
pub(super) fn is_extension(node: Node<'_>) -> bool {
    node.kind() > LAST_PYTHON_KIND
}

fn is_error(node: Node<'_>) -> bool {
    node.kind() == Kind::ERROR
}

fn is_block(node: Node<'_>) -> bool {
    matches!(node.kind(), node::SUITE | node::FILE_INPUT | node::SINGLE_INPUT)
}

/// Returns the first of `root` and its descendants that satisfies `predicate`. The search enters
/// only the nodes that satisfy `is_searched`, and no block: `lower_stmt` checks a block's children.
fn find_descendant<'t>(
    root: Node<'t>,
    is_searched: impl Fn(Node<'t>) -> bool,
    predicate: impl Fn(Node<'t>) -> bool,
) -> Option<Node<'t>> {
    let mut walk = root.preorder();
    while let Some(event) = walk.next() {
        match event {
            WalkEvent::Enter(node) if !is_searched(node) => walk.skip_subtree(),
            WalkEvent::Enter(node) if predicate(node) => return Some(node),
            WalkEvent::Enter(node) if is_block(node) => walk.skip_subtree(),
            _ => {}
        }
    }
    None
}

/// Returns whether `descendant` always goes through `lower_expr`, `lower_target` or `lower_stmt`,
/// which verify it, before the `visit_` method of `ancestor` or any other reads its children.
fn is_verified_separately(descendant: Node<'_>, ancestor: Node<'_>) -> bool {
    // An enclosing node reads through these, and has then verified them all. Verifying a chain of
    // them again from each link would take quadratic time.
    let is_transparent =
        |kind| matches!(kind, node::GROUP | node::STARRED | node::TESTLIST | node::GENERATOR);
    match descendant.kind() {
        node::NAME => false,
        node::STARRED | node::FPLIST => ancestor.kind() == descendant.kind(),
        kind if is_transparent(kind) => is_transparent(ancestor.kind()),
        node::STRING | node::FSTRING | node::TSTRING => ancestor.kind() != node::CONCATENATION,
        node::FUNCDEF | node::CLASSDEF => ancestor.kind() != node::DECORATED,
        _ => view::Expr::cast(descendant).is_some() || view::Stmt::cast(descendant).is_some(),
    }
}

fn has_python_children(node: Node<'_>) -> bool {
    /// A member of each choice that hooks can lower: expressions and both kinds of statement.
    const HOOKABLE_KINDS: KindSet = KindSet::new(&[node::CALL, node::PASS_STMT, node::IF_STMT]);
    /// A member of each set of kinds whose lowering accepts an error node.
    const ERROR_TOLERANT_KINDS: KindSet = KindSet::new(&[
        token::NAME,
        node::CALL,
        node::CAPTURE_PATTERN,
        node::PARAM,
        node::DECORATOR,
        node::CASE_CLAUSE,
        node::SUITE,
    ]);
    let is_match = |expected: &KindSet, kind: Kind| match kind {
        Kind::ERROR | Kind::ERRORTOKEN => expected.intersects(&ERROR_TOLERANT_KINDS),
        _ if kind > LAST_PYTHON_KIND => expected.intersects(&HOOKABLE_KINDS),
        // An edit can put an expression where the grammar would need parentheses around it.
        _ => expected.contains(kind) || expected.contains(node::CALL) && is_expression(kind),
    };
    CHILD_AUTOMATA[usize::from(node.kind().0 - Kind::FIRST_RULE.0)].accepts(node, is_match)
}

fn is_expression(kind: Kind) -> bool {
    macro_rules! has_method {
        ($method:ident) => {
            true
        };
    }
    dispatch_expr!(kind, has_method, false)
}
