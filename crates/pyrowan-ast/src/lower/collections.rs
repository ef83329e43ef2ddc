//! Groups, starred expressions, and tuple, list, set and dict displays.

use pyrowan_parser::{Node, RepeatedField};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node, token};

use super::state::{Lowering, Mode};
use crate::nodes::{ExprContext::Load, *};

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_group(&mut self, node: Node<'a>) -> Expr<'a> {
        let GroupFields { value } = self.read_fields(node);
        if value.kind() == node::STARRED {
            self.report_error(ValidationErrorKind::Starred, value.range());
        }
        self.lower_expr(value)
    }

    pub(super) fn visit_starred(&mut self, node: Node<'a>) -> Expr<'a> {
        self.require_feature(Feature::Unpacking, node.range());
        self.lower_starred(node)
    }

    /// Lowers `*value` without recording a feature, which depends on where it stands.
    pub(super) fn lower_starred(&mut self, node: Node<'a>) -> Expr<'a> {
        let StarredFields { value } = self.read_fields(node);
        let value = self.lower_expr(value);
        self.build(|| Starred { range: node.range(), value, ctx: Load })
    }

    pub(super) fn visit_testlist(&mut self, node: Node<'a>) -> Expr<'a> {
        let TestlistFields { items } = self.read_fields(node);
        self.lower_tuple(node, items)
    }

    pub(super) fn visit_tuple(&mut self, node: Node<'a>) -> Expr<'a> {
        let TupleFields { items } = self.read_fields(node);
        if let Some(starred) = items.clone().next().filter(|item| item.kind() == node::STARRED) {
            self.check_star_operand(self.read_fields::<StarredFields>(starred).value);
        }
        self.lower_tuple(node, items)
    }

    #[inline(always)]
    fn lower_tuple(&mut self, node: Node<'a>, items: RepeatedField<'a>) -> Expr<'a> {
        let elts = self.lower_list(items, Self::lower_expr);
        self.build(
            #[inline(always)]
            || Tuple { range: node.range(), elts, ctx: Load },
        )
    }

    /// Where a comprehension could follow, the grammar lets a star take any expression, as in
    /// `(*a or b, c)`. A display allows only an `operand` that binds tighter than a comparison.
    fn check_star_operand(&mut self, operand: Node<'a>) {
        let has_low_precedence = match operand.kind() {
            node::UNARY_OP => operand.first_token_kind() == token::NOT_KW,
            kind => {
                matches!(kind, node::BOOL_OP | node::COMPARISON | node::CONDITIONAL | node::LAMBDEF)
            }
        };
        if has_low_precedence {
            self.report_error(ValidationErrorKind::LooseStarOperand, operand.range());
        }
    }

    pub(super) fn visit_list(&mut self, node: Node<'a>) -> Expr<'a> {
        let ListFields { items } = self.read_fields(node);
        let elts = self.lower_list(items, Self::lower_expr);
        self.build(|| List { range: node.range(), elts, ctx: Load })
    }

    pub(super) fn visit_set(&mut self, node: Node<'a>) -> Expr<'a> {
        let SetFields { items } = self.read_fields(node);
        self.record_bare_walrus(node);
        let elts = self.lower_list(items, Self::lower_expr);
        self.build(|| Set { range: node.range(), elts })
    }

    /// Records a `:=` without parentheses directly in `parent`, a set or a generator argument.
    pub(super) fn record_bare_walrus(&mut self, parent: Node<'a>) {
        if let Some(walrus) = parent.children().find(|item| item.kind() == node::NAMED_EXPR) {
            self.require_feature(Feature::WalrusInSet, walrus.range());
        }
    }

    pub(super) fn visit_dict(&mut self, node: Node<'a>) -> Expr<'a> {
        // The labels `keys`, `values` and `unpacked` are needed interleaved, in source order.
        let mut children = self.read_child_nodes(node);
        let entry_count = if self.is_building() {
            let get_half_entry_count =
                |child: Node| 1 + usize::from(child.kind() == node::DOUBLE_STARRED);
            children.clone().map(get_half_entry_count).sum::<usize>() / 2
        } else {
            0
        };
        let (mut keys, mut values) =
            (self.create_list(|| entry_count), self.create_list(|| entry_count));
        while let Some(first) = children.next() {
            let (key, value) = if first.kind() == node::DOUBLE_STARRED {
                let DoubleStarredFields { value } = self.read_fields(first);
                self.require_feature(Feature::Unpacking, first.range());
                self.check_star_operand(value);
                (None, value)
            } else {
                let Some(value) = children.next() else { break };
                self.reject_bare_walrus(first);
                (Some(self.lower_expr(first)), value)
            };
            let value = self.lower_expr(value);
            self.push_item(&mut keys, key);
            self.push_item(&mut values, value);
        }
        let (keys, values) = (keys.into_bump_slice(), values.into_bump_slice());
        self.build(|| Dict { range: node.range(), keys, values })
    }
}
