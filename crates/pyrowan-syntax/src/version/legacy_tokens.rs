//! Finds, without a tree, the tokens that may start syntax which the latest version rejects and an
//! older parse mode accepts.
//!
//! A fold during the parse needs its mode in advance. A false positive only costs it one more
//! parse.

use pyrowan_parser::Kind;
use pyrowan_tokenizer::Tokens;

use crate::{source_tokens::may_start_statement, token};

// The contexts in which a token can occur, as bits.
const ANYWHERE: u8 = 1;
const AFTER_DOT: u8 = 2;
const AFTER_PAREN: u8 = 4;

#[derive(Clone, Copy)]
struct TokenFlags {
    /// The contexts in which the token needs [`may_start_legacy_syntax`].
    checked_contexts: u8,
    /// The contexts that the next token is in.
    next_contexts: u8,
}

/// Indexed by token kind. With it, the scan does not branch on `.` and `=`, which are frequent and
/// rarely legacy syntax.
static TOKEN_FLAGS: [TokenFlags; 256] = {
    let mut flags = [TokenFlags { checked_contexts: 0, next_contexts: ANYWHERE }; _];
    let mut always_checked: &[Kind] = &[
        token::BACKTICK,
        token::LESS_GREATER,
        token::PRINT_KW,
        token::EXEC_KW,
        token::NONLOCAL_KW,
        token::ASYNC_KW,
        token::AWAIT_KW,
        token::TRUE_KW,
        token::FALSE_KW,
        token::RAISE_KW,
        token::EXCEPT_KW,
        token::DEF_KW,
        token::LAMBDA_KW,
        token::FOR_KW,
        token::FROM_KW,
        token::IMPORT_KW,
        token::GLOBAL_KW,
    ];
    while let [kind, rest @ ..] = always_checked {
        flags[kind.0 as usize].checked_contexts = ANYWHERE;
        always_checked = rest;
    }
    flags[token::NONE_KW.0 as usize].checked_contexts = AFTER_DOT;
    flags[token::DOT.0 as usize].checked_contexts = AFTER_DOT;
    flags[token::DOT.0 as usize].next_contexts |= AFTER_DOT;
    flags[token::EQUAL.0 as usize].checked_contexts = AFTER_PAREN;
    flags[Kind::RIGHT_PAREN.0 as usize].next_contexts |= AFTER_PAREN;
    flags
};

/// Whether any of `tokens` may start legacy syntax. `tokens` must have no lexical error, since the
/// limit on nested brackets is what keeps the scans linear.
pub(super) fn may_contain_legacy_syntax(tokens: &Tokens) -> bool {
    let mut contexts = ANYWHERE;
    tokens.kind_bytes().iter().enumerate().any(|(index, &kind)| {
        let flags = TOKEN_FLAGS[usize::from(kind)];
        std::mem::replace(&mut contexts, flags.next_contexts) & flags.checked_contexts != 0
            && may_start_legacy_syntax(tokens, index)
    })
}

#[inline(never)]
fn may_start_legacy_syntax(tokens: &Tokens, index: usize) -> bool {
    let (previous, next) = (tokens.kind_before(index), tokens.kind(index + 1));
    let is_constant =
        |index| matches!(tokens.kind(index), token::TRUE_KW | token::FALSE_KW | token::NONE_KW);
    let scan_from = |start| scan_at_same_depth(tokens, tokens.kind(index), start);
    let has_comma = |start| scan_from(start).any(|index| tokens.kind(index) == token::COMMA);
    let has_python2_parameter = |start| {
        scan_from(start).any(|index| {
            matches!(tokens.kind(index), Kind::LEFT_PAREN | token::TRUE_KW | token::FALSE_KW)
                && (index == start || tokens.kind_before(index) == token::COMMA)
        })
    };
    match tokens.kind(index) {
        // `print a`, `print(yield)`
        token::PRINT_KW | token::EXEC_KW => {
            may_start_statement(tokens, index)
                && (next != Kind::LEFT_PAREN || tokens.kind(index + 2) == token::YIELD_KW)
        }
        // `nonlocal = 1`, `await(a, b=1)`
        token::NONLOCAL_KW | token::AWAIT_KW => next != Kind::NAME,
        // `f(async=1)`, `[async for async in a]`
        token::ASYNC_KW => match next {
            token::DEF_KW | token::WITH_KW => false,
            token::FOR_KW => {
                !(previous.is_layout()
                    || previous == Kind::NAME
                    || previous.bracket_depth_delta() < 0)
            }
            _ => true,
        },
        // `f(True=1)`, `a.True`, `def f(*False)`
        token::TRUE_KW | token::FALSE_KW => {
            next == token::EQUAL
                || matches!(
                    previous,
                    token::DOT | token::DEF_KW | token::CLASS_KW | token::STAR | token::STAR_STAR
                )
        }
        // `from None import a`
        token::FROM_KW => is_constant(index + 1),
        // `import True`, `global a, False`
        token::IMPORT_KW | token::GLOBAL_KW => {
            scan_from(index + 1 + usize::from(next == Kind::LEFT_PAREN)).any(is_constant)
        }
        // `raise E, value`
        token::RAISE_KW => has_comma(index + 1),
        // `except E, e:`, or `except E as self.e:`
        token::EXCEPT_KW => scan_from(index + 1).any(|index| match tokens.kind(index) {
            token::AS_KW => tokens.kind(index + 2) != Kind::COLON,
            kind => kind == token::COMMA,
        }),
        // `def f((a, b), True)`
        token::DEF_KW => has_python2_parameter(index + 3),
        // `[a for a in lambda: b]`, `lambda (a, b): a`
        token::LAMBDA_KW => {
            matches!(previous, token::IN_KW | token::IF_KW) || has_python2_parameter(index + 1)
        }
        // `[x for x in 1, 2]`
        token::FOR_KW => {
            let mut header = scan_from(index + 1);
            !previous.is_layout()
                && header.any(|index| tokens.kind(index) == token::IN_KW)
                && header.any(|index| tokens.kind(index) == token::COMMA)
        }
        // `x[. . .]`
        token::DOT => next == token::DOT,
        // `f((name)=1)`
        token::EQUAL => tokens.kind(index.wrapping_sub(3)) == Kind::LEFT_PAREN,
        // A backtick, `<>`, or the `None` of `a.None`.
        _ => true,
    }
}

/// Yields the token indices from `start` to the end of the enclosing bracket, statement or clause,
/// skipping nested brackets. It also stops at the next token of `origin_kind`, the kind that
/// started this scan, so that no token is scanned twice for one kind.
fn scan_at_same_depth(
    tokens: &Tokens,
    origin_kind: Kind,
    start: usize,
) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    let indices = (start..tokens.len()).map_while(move |index| {
        let (kind, is_outermost) = (tokens.kind(index), depth == 0);
        depth += kind.bracket_depth_delta();
        let ends_clause = kind == origin_kind
            || kind == token::SEMICOLON
            || kind == Kind::COLON && origin_kind != token::FOR_KW;
        let has_ended = depth < 0 || kind.is_layout() || is_outermost && ends_clause;
        (!has_ended).then_some(is_outermost.then_some(index))
    });
    indices.flatten()
}
