//! The properties of a logical line that indicate which block it belongs in.

use std::ops::Range;

use pyrowan_parser::{Kind, TextSize};
use pyrowan_tokenizer::{IndentWidth, Tokens};

use crate::{
    recovery::{
        classifier::LineClassifier, logical_lines::LogicalLine, physical_lines::PhysicalLine,
    },
    token,
};

/// A logical line: a simple statement, a header or a decorator.
#[derive(Clone, Copy)]
pub(in crate::recovery) struct Statement<'a> {
    pub(super) start: TextSize,
    pub(super) width: IndentWidth,
    pub(super) kind: StatementKind,
    pub(super) previous_opens_block: OpensBlock,
    code: &'a str,
    /// The text between the previous statement and this one.
    gap: &'a str,
}

/// Properties of a statement that make some blocks more likely than others.
#[derive(Clone, Copy)]
pub(super) struct LineFeatures {
    /// The number of blank lines before the statement, up to two.
    pub(super) blank_line_count: u8,
    /// Whether `self` or `cls` is among the first four words: `def f(self)`, `self.a = 1`.
    pub(super) has_self: bool,
    /// `if __name__ == "__main__":`
    pub(super) is_main_guard: bool,
}

impl Statement<'_> {
    pub(super) fn with_width(self, width: IndentWidth) -> Self {
        Statement { width, ..self }
    }

    pub(super) fn compute_features(&self) -> LineFeatures {
        let words =
            self.code.as_bytes().split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        LineFeatures {
            blank_line_count: count_blank_lines(self.gap),
            has_self: words
                .filter(|word| !word.is_empty())
                .take(4)
                .any(|word| matches!(word, b"self" | b"cls")),
            is_main_guard: self.code.starts_with("if __name__"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OpensBlock {
    Yes,
    No,
    /// The line may be a header that lacks its colon or its keyword.
    Maybe,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatementKind {
    Def,
    Class,
    Decorator,
    If,
    Elif,
    Loop,
    Else,
    Try,
    Except,
    Finally,
    With,
    Return,
    /// `raise`, `break`, `continue` and `pass`, which usually end a block.
    Jump,
    Simple,
    /// A template's `{{ name }}`, which is valid Python too.
    TemplateVariable,
    /// Any of the other kinds.
    Unknown,
}

impl StatementKind {
    /// The kind of the statement that starts with `line`, in a grammar that has Python's kinds.
    fn from_line(tokens: &Tokens, line: &PhysicalLine) -> StatementKind {
        let keyword = match line.class.first_kind {
            token::ASYNC_KW => tokens.kind(line.token_indices.start + 1),
            first_kind => first_kind,
        };
        match keyword {
            token::DEF_KW => StatementKind::Def,
            token::CLASS_KW => StatementKind::Class,
            token::IF_KW => StatementKind::If,
            token::ELIF_KW => StatementKind::Elif,
            token::FOR_KW | token::WHILE_KW => StatementKind::Loop,
            token::ELSE_KW => StatementKind::Else,
            token::TRY_KW => StatementKind::Try,
            token::EXCEPT_KW => StatementKind::Except,
            token::FINALLY_KW => StatementKind::Finally,
            token::WITH_KW => StatementKind::With,
            token::RETURN_KW => StatementKind::Return,
            token::RAISE_KW | token::BREAK_KW | token::CONTINUE_KW | token::PASS_KW => {
                StatementKind::Jump
            }
            token::AT => StatementKind::Decorator,
            _ if line.code.starts_with("{{") || line.code.starts_with("${") => {
                StatementKind::TemplateVariable
            }
            _ => StatementKind::Simple,
        }
    }

    pub(super) fn is_clause(self) -> bool {
        matches!(
            self,
            StatementKind::Elif
                | StatementKind::Else
                | StatementKind::Except
                | StatementKind::Finally
        )
    }

    pub(super) fn is_definition(self) -> bool {
        matches!(self, StatementKind::Def | StatementKind::Class | StatementKind::Decorator)
    }

    fn is_header(self) -> bool {
        use StatementKind::*;
        self.is_clause() || matches!(self, Def | Class | If | Loop | Try | With)
    }

    /// Whether a block cannot end with this kind of statement.
    pub(super) fn requires_continuation(self) -> bool {
        matches!(self, StatementKind::Try | StatementKind::Decorator)
    }

    /// Whether this kind of statement can directly follow `last_kind` in a block.
    pub(super) fn can_follow(self, last_kind: Option<StatementKind>) -> bool {
        use StatementKind::*;
        match (last_kind, self) {
            (Some(Unknown | TemplateVariable), _) | (_, Unknown | TemplateVariable) => true,
            (Some(Decorator), _) => matches!(self, Decorator | Def | Class),
            (Some(Try), _) => matches!(self, Except | Finally),
            (Some(If | Elif), Elif | Else) | (Some(Loop), Else) | (Some(Else), Finally) => true,
            (Some(Except), Except | Else | Finally) => true,
            _ => !self.is_clause(),
        }
    }
}

/// The statement of each of `lines`. In a custom grammar, every kind is `Unknown`. With
/// `starts_in_block`, the first line follows a header that is not among them.
pub(in crate::recovery) fn collect_statements<'a>(
    classifier: &LineClassifier<'a>,
    tokens: &Tokens,
    lines: &[LogicalLine<'a>],
    starts_in_block: bool,
) -> Vec<Statement<'a>> {
    let text = classifier.text;
    let mut previous_opens_block = if starts_in_block { OpensBlock::Yes } else { OpensBlock::No };
    let mut previous_end = None;
    let build_statement = |&LogicalLine { first, last }: &LogicalLine<'a>| {
        let start = first.range.start();
        let indices = first.token_indices.start..last.token_indices.end;
        let kind = StatementKind::from_line(tokens, first);
        let (kind, opens_block) = match (kind.is_header(), last.ends_with_colon()) {
            _ if !classifier.has_python_kinds => (StatementKind::Unknown, OpensBlock::Maybe),
            (true, true) => (kind, OpensBlock::Yes),
            (true, false) if has_inline_body(text, tokens, indices) => (kind, OpensBlock::No),
            (true, false) => (kind, OpensBlock::Maybe),
            (false, true) => (StatementKind::Unknown, OpensBlock::Maybe),
            (false, false) if may_be_other_header(first) => (kind, OpensBlock::Maybe),
            (false, false) => (kind, OpensBlock::No),
        };
        let gap_start = previous_end.replace(last.range.end()).unwrap_or(start);
        Statement {
            start,
            width: first.indent_width,
            kind,
            previous_opens_block: std::mem::replace(&mut previous_opens_block, opens_block),
            code: &text[first.range.cover(last.range)],
            gap: &text[gap_start.into()..start.into()],
        }
    };
    lines.iter().map(build_statement).collect()
}

/// Whether the header at `indices` has its body on the same line: `if a: b`.
fn has_inline_body(text: &str, tokens: &Tokens, mut indices: Range<usize>) -> bool {
    let mut bracket_depth = 0;
    indices.any(|index| {
        bracket_depth += tokens.kind(index).bracket_depth_delta();
        let suffix = &text[tokens.range(index).end().into()..];
        bracket_depth == 0 && tokens.kind(index) == Kind::COLON && !suffix.starts_with("{%")
    })
}

/// Whether `line` may be a `match`, a `case` or a dialect's header without its colon: `match a`,
/// but not `match = a` or `match(a)`.
fn may_be_other_header(line: &PhysicalLine) -> bool {
    let suffix = line.code.trim_start_matches(char::is_alphabetic);
    line.class.starts_header
        && line.class.first_kind != token::ASYNC_KW
        && suffix.strip_prefix(' ').is_some_and(|suffix| !suffix.starts_with('='))
}

fn count_blank_lines(gap: &str) -> u8 {
    let line_break = if gap.as_bytes().contains(&b'\n') { b'\n' } else { b'\r' };
    // The first item ends a line of code, and the last is the next statement's indentation.
    let mut lines = gap.as_bytes().split(|&byte| byte == line_break);
    lines.next();
    lines.next_back();
    lines.filter(|line| line.trim_ascii().is_empty()).take(2).count() as u8
}
