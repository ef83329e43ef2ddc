//! The arguments of a call or a class, and their order.

use std::collections::HashSet;

use pyrowan_parser::{Kind, Node, RepeatedField, TextRange};
use pyrowan_syntax::{
    Feature, PythonVersion, ValidationErrorKind, fields::*, node, token, view_ext::ungroup,
};

use super::{
    state::{Lowering, Mode},
    targets::describe_expression,
};
use crate::nodes::{Call, Expr, Keyword};

/// The maximum number of arguments or parameters before Python 3.7.
pub(super) const LEGACY_MAX_ARGUMENTS: usize = 255;

/// The arguments that precede the current one.
#[derive(Default)]
struct PrecedingArguments {
    count: usize,
    /// Whether one is `name=value` or `**value`.
    has_keyword: bool,
    has_star: bool,
    has_double_star: bool,
}

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_call(&mut self, node: Node<'a>) -> Expr<'a> {
        let CallFields { function, arguments } = self.read_fields(node);
        let func = self.lower_expr(function);
        let (args, keywords) = self.lower_arguments(node, arguments);
        self.build(|| Call { range: node.range(), func, args, keywords })
    }

    /// Returns the positional and the keyword `arguments` of `call_or_class`.
    #[inline(always)]
    pub(super) fn lower_arguments(
        &mut self,
        call_or_class: Node<'a>,
        arguments: RepeatedField<'a>,
    ) -> (&'a [Expr<'a>], &'a [Keyword<'a>]) {
        let (mut argument_count, mut keyword_count, mut has_no_star_or_generator) =
            (0, 0, self.is_building());
        if self.is_building() {
            for argument in arguments.clone() {
                argument_count += 1;
                keyword_count += usize::from(is_keyword_argument(argument));
                has_no_star_or_generator &=
                    !matches!(argument.kind(), node::STARRED | node::GENERATOR);
            }
        }
        if has_no_star_or_generator && keyword_count == 0 && argument_count <= LEGACY_MAX_ARGUMENTS
        {
            return (self.lower_counted_list(arguments, argument_count, Self::lower_expr), &[]);
        }

        let mut args = self.create_list(|| argument_count - keyword_count);
        let mut keywords = self.create_list(|| keyword_count);
        let mut preceding = PrecedingArguments::default();
        for argument in arguments.clone() {
            match argument.kind() {
                node::KEYWORD_ARGUMENT | node::DOUBLE_STARRED | node::OLD_KEYWORD_ARGUMENT => {
                    self.check_keyword_order(call_or_class, argument, &mut preceding);
                    let keyword = self.lower_keyword(argument);
                    self.push_item(&mut keywords, keyword);
                }
                _ => {
                    let value = self.lower_positional(call_or_class, argument, &mut preceding);
                    self.push_item(&mut args, value);
                }
            }
            preceding.count += 1;
        }
        if preceding.count > LEGACY_MAX_ARGUMENTS
            || self.diagnostics.version < PythonVersion::Py39 && preceding.has_keyword
        {
            self.check_legacy_limits(call_or_class, arguments);
        }
        (args.into_bump_slice(), keywords.into_bump_slice())
    }

    #[inline(always)]
    fn check_keyword_order(
        &mut self,
        call_or_class: Node<'a>,
        argument: Node<'a>,
        preceding: &mut PrecedingArguments,
    ) {
        if preceding.has_double_star {
            self.require_feature(Feature::Unpacking, argument.range());
        } else if argument.kind() == node::DOUBLE_STARRED {
            if !preceding.has_star {
                self.record_comma_after_star(call_or_class, 1);
            }
            preceding.has_double_star = true;
        }
        preceding.has_keyword = true;
    }

    /// Lowers an `argument` that is not a keyword, and checks it against the `preceding` ones.
    #[inline(always)]
    fn lower_positional(
        &mut self,
        call_or_class: Node<'a>,
        argument: Node<'a>,
        preceding: &mut PrecedingArguments,
    ) -> Expr<'a> {
        if is_bare_generator(argument) {
            return self.lower_bare_generator(call_or_class, argument);
        }
        let PrecedingArguments { has_keyword, has_star, has_double_star, .. } = *preceding;
        let is_starred = argument.kind() == node::STARRED;
        if has_keyword | has_star {
            let range = argument.range();
            if has_double_star && is_starred {
                self.report_error(ValidationErrorKind::StarAfterDoubleStar, range);
            } else if has_double_star {
                self.report_error(ValidationErrorKind::PositionalAfterDoubleStar, range);
            } else if has_keyword && !is_starred {
                self.report_error(ValidationErrorKind::PositionalAfterKeyword, range);
            } else if has_star {
                self.require_feature(Feature::Unpacking, range);
            }
        }
        if !is_starred {
            return self.lower_expr(argument);
        }
        if !has_star && !has_double_star {
            self.record_comma_after_star(call_or_class, 1);
        }
        preceding.has_star = true;
        self.lower_starred(argument)
    }

    /// Records a trailing comma in `list`, which has a starred item and ends with
    /// `closing_token_count` closing brackets.
    pub(super) fn record_comma_after_star(&mut self, list: Node<'a>, closing_token_count: usize) {
        let tokens = self.context.tree.tokens();
        let last_index = list.token_indices().end.saturating_sub(1 + closing_token_count);
        if tokens.kind(last_index) == token::COMMA {
            self.require_feature(Feature::CommaAfterStar, tokens.range(last_index));
        }
    }

    #[inline(always)]
    fn lower_keyword(&mut self, argument: Node<'a>) -> Keyword<'a> {
        let (arg, value) = match argument.kind() {
            node::KEYWORD_ARGUMENT => {
                let KeywordArgumentFields { name, value } = self.read_fields(argument);
                (Some(self.lower_bound_name(name)), value)
            }
            node::DOUBLE_STARRED => (None, self.read_fields::<DoubleStarredFields>(argument).value),
            _ => {
                let OldKeywordArgumentFields { name, value } = self.read_fields(argument);
                (Some(self.lower_keyword_expression(name)), value)
            }
        };
        let value = self.lower_expr(value);
        Keyword { range: self.get_range_if_building(argument), arg, value }
    }

    /// Lowers what precedes the `=` in `f((a)=1)` or `f(a.b=1)`. Returns `""` unless it is a name.
    #[cold]
    fn lower_keyword_expression(&mut self, expression: Node<'a>) -> &'a str {
        let (name, range) = (ungroup(expression), expression.range());
        let create_error = match name.kind() {
            node::NAME => {
                self.require_feature(Feature::ParenthesizedKeyword, range);
                return self.lower_bound_name(name);
            }
            node::CONSTANT => ValidationErrorKind::Assignment,
            _ => ValidationErrorKind::KeywordName,
        };
        self.report_error(create_error(describe_expression(name)), range);
        ""
    }

    /// Lowers the argument of `f(a for a in b)`, whose range includes the parentheses of
    /// `call_or_class`.
    fn lower_bare_generator(&mut self, call_or_class: Node<'a>, generator: Node<'a>) -> Expr<'a> {
        let (tokens, token_indices) = (self.context.tree.tokens(), generator.token_indices());
        let has_comma = tokens.kind(token_indices.end) == token::COMMA;
        let is_only_argument = call_or_class.kind() == node::CALL
            && tokens.kind_before(token_indices.start) == Kind::LEFT_PAREN
            && tokens.kind(token_indices.end + usize::from(has_comma)) == Kind::RIGHT_PAREN;
        let mut range = generator.range();
        if is_only_argument {
            if has_comma {
                self.require_feature(Feature::CommaAfterGenerator, range);
            }
            range = TextRange::new(
                tokens.range(token_indices.start - 1).start(),
                call_or_class.range().end(),
            );
        } else {
            self.report_error(ValidationErrorKind::BareGenerator, range);
        }
        self.record_bare_walrus(generator);
        self.lower_generator(generator, range)
    }

    /// Records the features of `arguments` that the parsers before 3.7 or 3.9 reject.
    fn check_legacy_limits(&mut self, call_or_class: Node<'a>, arguments: RepeatedField<'a>) {
        let is_unpacked =
            |argument: &Node| matches!(argument.kind(), node::STARRED | node::DOUBLE_STARRED);
        if arguments.clone().filter(|argument| !is_unpacked(argument)).count()
            > LEGACY_MAX_ARGUMENTS
            && let Some(paren) =
                call_or_class.children().find(|child| child.kind() == Kind::LEFT_PAREN)
        {
            self.require_feature(Feature::ManyArguments, paren.range());
        }
        if self.diagnostics.version >= PythonVersion::Py39 {
            return;
        }
        let mut seen_names = HashSet::new();
        for argument in
            arguments.filter(|argument| is_keyword_argument(*argument) && !is_unpacked(argument))
        {
            if let Some(name) = argument.children().next().map(ungroup)
                && matches!(name.kind(), token::NAME | node::NAME)
                && !seen_names.insert(self.normalize_name(name))
            {
                self.require_feature(Feature::RepeatedKeyword, argument.range());
            }
        }
    }
}

/// Returns whether `argument` is lowered to a `keyword`: `name=value` or `**value`.
#[inline(always)]
pub(super) fn is_keyword_argument(argument: Node<'_>) -> bool {
    matches!(
        argument.kind(),
        node::KEYWORD_ARGUMENT | node::DOUBLE_STARRED | node::OLD_KEYWORD_ARGUMENT
    )
}

/// Returns whether `argument` is a generator expression without parentheses of its own.
#[inline(always)]
fn is_bare_generator(argument: Node<'_>) -> bool {
    argument.kind() == node::GENERATOR && !argument.children().peek().is_some_and(Node::is_token)
}
