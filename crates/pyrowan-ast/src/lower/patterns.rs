//! `match` statements and their patterns.

use pyrowan_parser::{Kind, Node, RepeatedField};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node, token};

use super::{
    names::parse_singleton,
    state::{Lowering, Mode},
};
use crate::{generated::dispatch_pattern, nodes::*};

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_match_stmt(&mut self, node: Node<'a>) -> Stmt<'a> {
        let MatchStmtFields { subject, body } = self.read_fields(node);
        self.require_feature(Feature::Match, node.first_token_range());
        if subject.kind() == node::STARRED {
            self.report_error(ValidationErrorKind::Starred, subject.range());
        }
        let subject = self.lower_expr(subject);
        let CasesFields { clauses } = self.read_fields(body);
        let cases = self.lower_list(clauses, Self::visit_case_clause);
        self.build(|| Match { range: node.code_range(), subject, cases })
    }

    fn visit_case_clause(&mut self, clause: Node<'a>) -> MatchCase<'a> {
        if M::IS_CHECKED && clause.kind() == Kind::ERROR {
            let pattern = self.build_invalid(clause);
            return MatchCase { pattern, guard: None, body: self.lower_block(clause) };
        }
        let CaseClauseFields { pattern, guard, body } = self.read_fields(clause);
        let pattern = self.lower_pattern(pattern);
        let guard = self.lower_optional_expr(guard);
        MatchCase { pattern, guard, body: self.lower_block(body) }
    }

    /// Lowers a pattern that is not an item of a sequence pattern.
    pub(super) fn lower_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        if node.kind() == node::STAR_PATTERN {
            self.report_error(ValidationErrorKind::StarPattern, node.range());
        }
        self.lower_sequence_item(node)
    }

    fn lower_sequence_item(&mut self, node: Node<'a>) -> Pattern<'a> {
        let lowered = self.run_nested(node, |this| {
            macro_rules! call_method {
                ($method:ident) => {
                    this.$method(node)
                };
            }
            dispatch_pattern!(node.kind(), call_method, this.lower_unsupported(node))
        });
        lowered.unwrap_or_else(|| self.build_invalid(node))
    }

    fn visit_capture_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let CapturePatternFields { name } = self.read_fields(node);
        let name = self.lower_capture_name(name);
        self.build(|| MatchAs { range: node.range(), pattern: None, name })
    }

    fn visit_star_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let StarPatternFields { name } = self.read_fields(node);
        let name = self.lower_capture_name(name);
        self.build(|| MatchStar { range: node.range(), name })
    }

    fn visit_as_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let AsPatternFields { pattern, name } = self.read_fields(node);
        let pattern = Some(self.lower_pattern(pattern));
        self.reject_wildcard(name);
        let name = Some(self.lower_identifier(name));
        self.build(|| MatchAs { range: node.range(), pattern, name })
    }

    fn visit_or_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let OrPatternFields { patterns } = self.read_fields(node);
        let patterns = self.lower_list(patterns, Self::lower_pattern);
        self.build(|| MatchOr { range: node.range(), patterns })
    }

    fn visit_sequence_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let SequencePatternFields { patterns } = self.read_fields(node);
        let patterns = self.lower_list(patterns, Self::lower_sequence_item);
        self.build(|| MatchSequence { range: node.range(), patterns })
    }

    fn visit_group_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let GroupPatternFields { pattern } = self.read_fields(node);
        self.lower_pattern(pattern)
    }

    fn visit_value_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let ValuePatternFields { names } = self.read_fields(node);
        names.clone().next().inspect(|&name| self.reject_wildcard(name));
        let value = self.lower_dotted_value(node, names);
        self.build(|| MatchValue { range: node.range(), value })
    }

    fn visit_literal_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        if let Some(value) = parse_singleton(node.text()) {
            return self.build(|| MatchSingleton { range: node.range(), value });
        }
        let value = self.lower_literal_value(node);
        self.build(|| MatchValue { range: node.range(), value })
    }

    fn lower_literal_value(&mut self, pattern: Node<'a>) -> Expr<'a> {
        let LiteralPatternFields { value } = self.read_fields(pattern);
        if pattern.first_token_kind() == token::PLUS {
            self.require_feature(Feature::PlusInPattern, pattern.range());
        }
        if value.kind() == node::BINARY_OP {
            let BinaryOpFields { left, right, .. } = self.read_fields(value);
            let is_imaginary = |number: Node| number.text().ends_with(['j', 'J']);
            if is_imaginary(left) || !is_imaginary(right) {
                self.report_error(ValidationErrorKind::ComplexPattern, pattern.range());
            }
        }
        self.lower_expr(value)
    }

    fn visit_class_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let ClassPatternFields { names, patterns, keywords } = self.read_fields(node);
        names.clone().next().inspect(|&name| self.reject_wildcard(name));
        if let Some(first_keyword) = keywords.clone().next()
            && patterns.clone().next().is_some()
        {
            // After a positional pattern, CPython parses a `_` as one more positional pattern.
            self.reject_wildcard(self.read_fields::<KeywordPatternFields>(first_keyword).name);
            let keyword_start = first_keyword.range().start();
            if let Some(pattern) =
                patterns.clone().find(|pattern| pattern.range().start() > keyword_start)
            {
                self.report_error(
                    ValidationErrorKind::PositionalPatternAfterKeyword,
                    pattern.range(),
                );
            }
        }
        let cls = self.lower_dotted_value(node, names);
        let patterns = self.lower_list(patterns, Self::lower_pattern);
        let kwd_attrs = self.lower_list(keywords.clone(), |this, keyword| {
            this.lower_identifier(this.read_fields::<KeywordPatternFields>(keyword).name)
        });
        let kwd_patterns = self.lower_list(keywords, |this, keyword| {
            this.lower_pattern(this.read_fields::<KeywordPatternFields>(keyword).pattern)
        });
        self.build(|| MatchClass { range: node.range(), cls, patterns, kwd_attrs, kwd_patterns })
    }

    fn visit_mapping_pattern(&mut self, node: Node<'a>) -> Pattern<'a> {
        let MappingPatternFields { keys, patterns, mut rest } = self.read_fields(node);
        let keys = self.lower_list(keys, Self::lower_mapping_key);
        let patterns = self.lower_list(patterns, Self::lower_pattern);
        let rest = rest.next().map(|double_star| {
            if node.child_nodes().last() != Some(double_star) {
                self.report_error(ValidationErrorKind::RestNotLast, double_star.range());
            }
            let DoubleStarPatternFields { name } = self.read_fields(double_star);
            self.reject_wildcard(name);
            self.lower_identifier(name)
        });
        self.build(|| MatchMapping { range: node.range(), keys, patterns, rest })
    }

    fn lower_mapping_key(&mut self, key: Node<'a>) -> Expr<'a> {
        match key.kind() {
            node::LITERAL_PATTERN => self.lower_literal_value(key),
            node::VALUE_PATTERN => {
                self.lower_dotted_value(key, self.read_fields::<ValuePatternFields>(key).names)
            }
            _ => {
                self.report_error(ValidationErrorKind::PatternKey, key.range());
                self.build_invalid(key)
            }
        }
    }

    /// Lowers `a.b.c`, given as the `names` of `pattern`, to a chain of attributes.
    fn lower_dotted_value(&mut self, pattern: Node<'a>, mut names: RepeatedField<'a>) -> Expr<'a> {
        let Some(first_name) = names.next() else { return self.build_invalid(pattern) };
        let first_value = self.visit_name(first_name);
        names.fold(first_value, |value, name| {
            let attr = self.lower_identifier(name);
            let range = first_name.range().cover(name.range());
            self.build(|| Attribute { range, value, attr, ctx: ExprContext::Load })
        })
    }

    /// Returns the identifier that `name` binds, or `None` for the wildcard.
    fn lower_capture_name(&mut self, name: Node<'a>) -> Option<&'a str> {
        (name.text() != "_").then(|| self.lower_identifier(name))
    }

    fn reject_wildcard(&mut self, name: Node<'a>) {
        if name.text() == "_" {
            self.report_error(ValidationErrorKind::Wildcard, name.range());
        }
    }
}
