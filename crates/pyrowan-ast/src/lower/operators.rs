//! Unary, binary, boolean and comparison operators.

use pyrowan_parser::Node;
use pyrowan_syntax::{
    Feature,
    fields::{BinaryOpFields, BoolOpFields, ComparisonFields, UnaryOpFields},
    node, token,
};

use super::state::{Lowering, Mode};
use crate::nodes::*;

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_binary_op(&mut self, node: Node<'a>) -> Expr<'a> {
        let BinaryOpFields { left, operator, right } = self.read_fields(node);
        let Some(op) = self.lower_operator(operator) else { return self.lower_unsupported(node) };
        let left = self.lower_expr(left);
        let right = self.lower_expr(right);
        self.build(|| BinOp { range: node.range(), left, op, right })
    }

    /// Lowers the token of a binary operation or an augmented assignment, unless it is missing.
    #[inline(always)]
    pub(super) fn lower_operator(&mut self, operator: Node<'a>) -> Option<Operator> {
        Some(match operator.kind() {
            token::PLUS | token::PLUS_EQUAL => Operator::Add,
            token::MINUS | token::MINUS_EQUAL => Operator::Sub,
            token::STAR | token::STAR_EQUAL => Operator::Mult,
            token::SLASH | token::SLASH_EQUAL => Operator::Div,
            token::SLASH_SLASH | token::SLASH_SLASH_EQUAL => Operator::FloorDiv,
            token::PERCENT | token::PERCENT_EQUAL => Operator::Mod,
            token::STAR_STAR | token::STAR_STAR_EQUAL => Operator::Pow,
            token::LESS_LESS | token::LESS_LESS_EQUAL => Operator::LShift,
            token::GREATER_GREATER | token::GREATER_GREATER_EQUAL => Operator::RShift,
            token::PIPE | token::PIPE_EQUAL => Operator::BitOr,
            token::CARET | token::CARET_EQUAL => Operator::BitXor,
            token::AMP | token::AMP_EQUAL => Operator::BitAnd,
            token::AT | token::AT_EQUAL => {
                self.require_feature(Feature::MatrixOperator, operator.range());
                Operator::MatMult
            }
            _ => return None,
        })
    }

    pub(super) fn visit_unary_op(&mut self, node: Node<'a>) -> Expr<'a> {
        let UnaryOpFields { operator, operand } = self.read_fields(node);
        let op = match operator.kind() {
            token::NOT_KW => UnaryOperator::Not,
            token::MINUS => UnaryOperator::USub,
            token::PLUS => UnaryOperator::UAdd,
            token::TILDE => UnaryOperator::Invert,
            _ => return self.lower_unsupported(node),
        };
        let operand = self.lower_expr(operand);
        self.build(|| UnaryOp { range: node.range(), op, operand })
    }

    pub(super) fn visit_bool_op(&mut self, node: Node<'a>) -> Expr<'a> {
        let BoolOpFields { values, mut operators } = self.read_fields(node);
        let op = match operators.next().map(Node::kind) {
            Some(token::AND_KW) => BoolOperator::And,
            Some(token::OR_KW) => BoolOperator::Or,
            _ => return self.lower_unsupported(node),
        };
        let values = self.lower_list(values, Self::lower_expr);
        self.build(|| BoolOp { range: node.range(), op, values })
    }

    pub(super) fn visit_comparison(&mut self, node: Node<'a>) -> Expr<'a> {
        let ComparisonFields { left, operators, comparators } = self.read_fields(node);
        let mut operator_count = 0;
        for operator in operators.clone() {
            if get_comparison_operator(operator).is_none() {
                return self.lower_unsupported(node);
            }
            if operator.kind() == token::LESS_GREATER {
                self.require_feature(Feature::LessGreater, operator.range());
            }
            operator_count += 1;
        }
        let left = self.lower_expr(left);
        let comparators = self.lower_counted_list(comparators, operator_count, Self::lower_expr);
        self.build(|| {
            let mut ops = operators.filter_map(get_comparison_operator);
            let ops = self.get_arena().alloc_slice_fill_with(operator_count, |_| {
                ops.next().expect("every operator was recognised above")
            });
            Compare { range: node.range(), left, ops, comparators }
        })
    }
}

fn get_comparison_operator(operator: Node<'_>) -> Option<CmpOperator> {
    Some(match operator.kind() {
        token::EQUAL_EQUAL => CmpOperator::Eq,
        token::BANG_EQUAL | token::LESS_GREATER => CmpOperator::NotEq,
        token::LESS => CmpOperator::Lt,
        token::LESS_EQUAL => CmpOperator::LtE,
        token::GREATER => CmpOperator::Gt,
        token::GREATER_EQUAL => CmpOperator::GtE,
        token::IN_KW => CmpOperator::In,
        token::IS_KW => CmpOperator::Is,
        node::COMP_OP if operator.first_token_kind() == token::IS_KW => CmpOperator::IsNot,
        node::COMP_OP => CmpOperator::NotIn,
        _ => return None,
    })
}
