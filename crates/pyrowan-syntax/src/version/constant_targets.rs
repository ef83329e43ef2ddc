//! Finds `True`, `False` and `None` as targets, which only Python 2 allows.

use std::ops::Range;

use pyrowan_parser::Kind;
use pyrowan_tokenizer::Tokens;

use crate::{source_tokens::any_line_matches, token};

/// Whether `True` or `False` may be assigned to, or `None` deleted, as in `True, False = 1, 0`.
pub(super) fn may_bind_constant(tokens: &Tokens) -> bool {
    let is_operand = |index: usize| match tokens.kind_before(index) {
        token::EQUAL => match tokens.kind(index + 1) {
            // `f(a=True, b)` is frequent, and `a = True, b = c` is rare.
            token::COMMA => tokens.range(index - 1).end() == tokens.range(index).start(),
            next => next != token::EQUAL,
        },
        previous => previous == token::RETURN_KW,
    };
    let constants = tokens
        .indices_of_either(token::TRUE_KW, token::FALSE_KW)
        .filter(|&index| !is_operand(index));
    any_line_matches(tokens, constants, binds_constant)
        || any_line_matches(tokens, tokens.indices_of(token::DEL_KW), binds_constant)
}

/// Whether the tokens of `line` have a constant before an assignment operator (`True = 1`), or
/// after a keyword that binds it (`for True in a`, `with a as True`, `del None`).
fn binds_constant(tokens: &Tokens, mut line: Range<usize>) -> bool {
    // The brackets of a call, a subscript or a dict contain operands, even in a target.
    let (mut operand_depth, mut follows_binding_keyword, mut has_constant) = (0, false, false);
    line.any(|index| {
        let (kind, previous) = (tokens.kind(index), tokens.kind_before(index));
        match kind {
            token::FOR_KW => (operand_depth, follows_binding_keyword) = (0, true),
            _ if operand_depth > 0 => operand_depth += kind.bracket_depth_delta(),
            _ if kind.bracket_depth_delta() > 0 => {
                let is_trailer = previous == Kind::NAME || previous.bracket_depth_delta() < 0;
                operand_depth = i32::from(kind == Kind::LEFT_BRACE || is_trailer);
            }
            token::TRUE_KW | token::FALSE_KW | token::NONE_KW if follows_binding_keyword => {
                return true;
            }
            token::TRUE_KW | token::FALSE_KW => has_constant = true,
            token::AS_KW | token::DEL_KW => follows_binding_keyword = true,
            token::IN_KW | Kind::COLON | token::SEMICOLON => {
                (follows_binding_keyword, has_constant) = (false, false);
            }
            _ => return has_constant && is_assignment_operator(kind),
        }
        false
    })
}

/// Whether `kind` is `=` or an augmented assignment such as `+=`.
fn is_assignment_operator(kind: Kind) -> bool {
    crate::TABLES.name(kind).is_some_and(|operator| {
        operator.ends_with('=') && !matches!(operator, "==" | "!=" | "<=" | ">=" | ":=")
    })
}
