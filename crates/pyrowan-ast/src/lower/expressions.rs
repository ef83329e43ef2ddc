//! The dispatch of expressions, and the expressions that have no module of their own.

use pyrowan_parser::{Kind, KindSet, Node};
use pyrowan_syntax::{
    Feature, ValidationErrorKind, fields::*, node, token, view_ext::find_bare_star,
};

use super::{
    state::{Lowering, Mode},
    targets::describe_expression,
};
use crate::{
    generated::dispatch_expr,
    literal,
    nodes::{ExprContext::Load, *},
};

/// An expression of up to this many tokens is too shallow to need a check of the stack.
const MAX_SHALLOW_TOKEN_COUNT: usize = 32;

type ExprVisitor<'a, M> = fn(&mut Lowering<'a, M>, Node<'a>) -> Expr<'a>;

impl<'a, M: Mode> Lowering<'a, M> {
    #[inline(always)]
    pub(super) fn lower_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        if node.token_indices().len() <= MAX_SHALLOW_TOKEN_COUNT && !self.needs_checks(node) {
            self.visit_expr(node)
        } else {
            self.lower_expr_slow_path(node)
        }
    }

    fn lower_expr_slow_path(&mut self, node: Node<'a>) -> Expr<'a> {
        let lowered = self.run_nested(node, |this| match M::as_checked(this) {
            Some(checked) => checked.lower_checked_expr(node),
            None => this.visit_expr(node),
        });
        lowered.unwrap_or_else(|| self.build_invalid(node))
    }

    #[inline(always)]
    pub(super) fn lower_optional_expr(&mut self, node: Option<Node<'a>>) -> Option<Expr<'a>> {
        Some(self.lower_expr(node?))
    }

    #[inline(always)]
    pub(super) fn visit_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        // A table gives each caller its own indirect jump, which the processor predicts better.
        Self::EXPR_VISITORS[usize::from(node.kind().0)](self, node)
    }

    const EXPR_VISITORS: &'a [ExprVisitor<'a, M>; KindSet::CAPACITY] = &{
        macro_rules! get_method {
            ($method:ident) => {
                Self::$method
            };
        }
        let mut visitors: [ExprVisitor<'a, M>; _] = [Self::lower_unsupported; _];
        let mut index = 0;
        while index < visitors.len() {
            visitors[index] = dispatch_expr!(Kind(index as u16), get_method, visitors[index]);
            index += 1;
        }
        visitors
    };

    fn visit_number(&mut self, node: Node<'a>) -> Expr<'a> {
        // The tokenizer has validated the literal.
        if !self.is_building() {
            return self.build_constant(ConstantValue::None, Default::default());
        }
        let range = node.first_token_range();
        match literal::number(self.get_arena(), self.context.get_text(range)) {
            Ok(value) => self.build_constant(value, range),
            Err(_) => self.reject_node(node, node),
        }
    }

    fn visit_constant(&mut self, node: Node<'a>) -> Expr<'a> {
        self.build(|| {
            let value = match node.first_token_kind() {
                token::NONE_KW => ConstantValue::None,
                keyword => ConstantValue::Bool(keyword == token::TRUE_KW),
            };
            Constant { range: node.first_token_range(), value, kind: StringKind::Plain }
        })
    }

    fn visit_ellipsis(&mut self, node: Node<'a>) -> Expr<'a> {
        self.require_feature(Feature::Ellipsis, node.range());
        self.build_constant(ConstantValue::Ellipsis, node.range())
    }

    #[cold]
    fn visit_spaced_ellipsis(&mut self, node: Node<'a>) -> Expr<'a> {
        self.require_feature(Feature::SpacedEllipsis, node.range());
        self.build_constant(ConstantValue::Ellipsis, node.range())
    }

    fn visit_attribute(&mut self, node: Node<'a>) -> Expr<'a> {
        self.lower_attribute(node, Load)
    }

    #[inline(always)]
    pub(super) fn lower_attribute(&mut self, node: Node<'a>, ctx: ExprContext) -> Expr<'a> {
        let AttributeFields { value, name } = self.read_fields(node);
        let value = self.lower_expr(value);
        let attr = match ctx {
            ExprContext::Store => self.lower_bound_name(name),
            _ => self.lower_identifier(name),
        };
        self.build(
            #[inline(always)]
            || Attribute { range: node.range(), value, attr, ctx },
        )
    }

    fn visit_subscript(&mut self, node: Node<'a>) -> Expr<'a> {
        self.lower_subscript(node, Load)
    }

    pub(super) fn lower_subscript(&mut self, node: Node<'a>, ctx: ExprContext) -> Expr<'a> {
        let SubscriptFields { value, index } = self.read_fields(node);
        let value = self.lower_expr(value);
        let slice = match index.kind() {
            node::TESTLIST | node::STARRED => self.lower_tuple_index(index),
            _ => self.lower_index(index),
        };
        self.build(|| Subscript { range: node.range(), value, slice, ctx })
    }

    /// Lowers the index of `a[b, c]` or `a[*b]`, which is a tuple in both.
    fn lower_tuple_index(&mut self, index: Node<'a>) -> Expr<'a> {
        let elts = if index.kind() == node::STARRED {
            self.lower_list(std::iter::once(index), Self::lower_index)
        } else {
            let TestlistFields { items } = self.read_fields(index);
            self.lower_list(items, Self::lower_index)
        };
        self.build(|| Tuple { range: index.range(), elts, ctx: Load })
    }

    #[inline(always)]
    fn lower_index(&mut self, index: Node<'a>) -> Expr<'a> {
        match index.kind() {
            node::ELLIPSIS if self.context.is_python2 => {
                return self.build_constant(ConstantValue::Ellipsis, index.range());
            }
            node::STARRED => self.require_feature(Feature::StarInSubscript, index.range()),
            node::NAMED_EXPR => self.require_feature(Feature::WalrusInSubscript, index.range()),
            _ => {}
        }
        self.lower_expr(index)
    }

    fn visit_slice(&mut self, node: Node<'a>) -> Expr<'a> {
        let SliceFields { lower, upper, step, .. } = self.read_fields(node);
        lower.inspect(|&lower| self.reject_bare_walrus(lower));
        let lower = self.lower_optional_expr(lower);
        let upper = self.lower_optional_expr(upper);
        let step = self.lower_optional_expr(step);
        self.build(|| Slice { range: node.range(), lower, upper, step })
    }

    fn visit_conditional(&mut self, node: Node<'a>) -> Expr<'a> {
        let ConditionalFields { body, test, orelse } = self.read_fields(node);
        let body = self.lower_expr(body);
        let test = self.lower_expr(test);
        let orelse = self.lower_expr(orelse);
        self.build(|| IfExp { range: node.range(), test, body, orelse })
    }

    fn visit_named_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        let NamedExprFields { target, value } = self.read_fields(node);
        self.require_feature(Feature::NamedExpressions, node.range());
        let target = if target.kind() == node::NAME {
            self.lower_target(target, ExprContext::Store)
        } else {
            self.reject_target(
                target,
                ValidationErrorKind::WalrusTarget(describe_expression(target)),
            )
        };
        let value = self.lower_expr(value);
        self.build(|| NamedExpr { range: node.range(), target, value })
    }

    #[inline(always)]
    pub(super) fn reject_bare_walrus(&mut self, node: Node<'a>) {
        if node.kind() == node::NAMED_EXPR {
            self.report_error(ValidationErrorKind::BareWalrus, node.range());
        }
    }

    fn visit_await_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        let AwaitExprFields { value } = self.read_fields(node);
        // Up to 3.6, `await(a)` outside an async function is a call, and `await[a]` a subscript.
        if matches!(value.first_token_kind(), Kind::LEFT_PAREN | Kind::LEFT_BRACKET) {
            self.require_feature(Feature::AsyncAwait, node.first_token_range());
        } else {
            self.record_async_keyword(node);
        }
        let value = self.lower_expr(value);
        self.build(|| Await { range: node.range(), value })
    }

    /// Records the feature that `node` needs because it starts with `async` or `await`.
    pub(super) fn record_async_keyword(&mut self, node: Node<'a>) {
        if self.context.is_in_async_function {
            self.require_feature(Feature::AsyncAwait, node.first_token_range());
        } else {
            self.require_feature(Feature::AwaitOutsideAsync, node.first_token_range());
        }
    }

    fn visit_yield_expr(&mut self, node: Node<'a>) -> Expr<'a> {
        let YieldExprFields { value } = self.read_fields(node);
        let value = self.lower_returned_value(value);
        self.build(|| Yield { range: node.range(), value })
    }

    /// Lowers the operand of `return` or `yield`.
    pub(super) fn lower_returned_value(&mut self, value: Option<Node<'a>>) -> Option<Expr<'a>> {
        if let Some(star) = value.and_then(find_bare_star) {
            self.require_feature(Feature::StarInReturn, star.range());
        }
        self.lower_optional_expr(value)
    }

    fn visit_yield_from(&mut self, node: Node<'a>) -> Expr<'a> {
        let YieldFromFields { value } = self.read_fields(node);
        self.require_feature(Feature::YieldFrom, node.range());
        let value = self.lower_expr(value);
        self.build(|| YieldFrom { range: node.range(), value })
    }

    #[cold]
    fn visit_repr(&mut self, node: Node<'a>) -> Expr<'a> {
        let ReprFields { values } = self.read_fields(node);
        self.require_feature(Feature::Backticks, node.range());
        let value = match self.lower_list(values, Self::lower_expr) {
            [value] => *value,
            elts => self.build(|| {
                let range = elts
                    .iter()
                    .map(|item| item.range())
                    .reduce(|covered, next| covered.cover(next));
                Tuple { range: range.unwrap_or(node.range()), elts, ctx: Load }
            }),
        };
        self.build(|| Repr { range: node.range(), value })
    }
}
