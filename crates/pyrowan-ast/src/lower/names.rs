//! Identifiers.

use pyrowan_parser::{Kind, Node, TextRange};
use pyrowan_syntax::{Feature, PythonVersion, ValidationErrorKind};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

use super::state::{Lowering, Mode};
use crate::nodes::{Constant, ConstantValue, Expr, ExprContext, Name, StringKind};

impl<'a, M: Mode> Lowering<'a, M> {
    /// Returns the first token of `name` in normal form NFKC, or `""` if `name` is an error node.
    #[inline(always)]
    pub(super) fn normalize_name(&mut self, name: Node<'a>) -> &'a str {
        if M::IS_CHECKED && name.kind() == Kind::ERROR {
            ""
        } else if self.context.has_verbatim_names {
            self.context.get_text(name.first_token_range())
        } else {
            self.normalize_slow_path(name.first_token_range())
        }
    }

    #[cold]
    fn normalize_slow_path(&mut self, range: TextRange) -> &'a str {
        let text = self.context.get_text(range);
        if text.is_ascii() || is_nfkc_quick(text.chars()) == IsNormalized::Yes {
            return text;
        }
        let normalized: String = text.nfkc().collect();
        if parse_singleton(&normalized).is_some() {
            self.require_feature(Feature::NameSpellsConstant, range);
        }
        self.get_arena().alloc_str(&normalized)
    }

    /// As [`Lowering::normalize_name`], for a result that only goes into the abstract tree.
    #[inline(always)]
    pub(super) fn lower_identifier(&mut self, name: Node<'a>) -> &'a str {
        if self.is_building() || !self.context.has_verbatim_names {
            self.normalize_name(name)
        } else {
            ""
        }
    }

    /// Lowers an identifier that is assigned a value.
    #[inline(always)]
    pub(super) fn lower_bound_name(&mut self, name: Node<'a>) -> &'a str {
        // From 3.9 on, the compiler rejects these names in place of the parser. No version runs
        // them, so they say nothing about which version a file needs.
        if self.diagnostics.version < PythonVersion::Py39 {
            self.lower_bound_name_slow_path(name)
        } else {
            self.lower_identifier(name)
        }
    }

    #[cold]
    fn lower_bound_name_slow_path(&mut self, name: Node<'a>) -> &'a str {
        let (identifier, range) = (self.normalize_name(name), name.first_token_range());
        match identifier {
            "None" if self.context.is_python2 => {
                self.report_error(ValidationErrorKind::Assignment("None"), range);
            }
            "__debug__" => self.require_feature(Feature::BindingDebug, range),
            _ => {}
        }
        identifier
    }

    #[inline(always)]
    pub(super) fn visit_name(&mut self, node: Node<'a>) -> Expr<'a> {
        if !self.context.has_verbatim_names {
            return self.visit_name_slow_path(node.first_token_range());
        }
        self.build(|| {
            let range = node.first_token_range();
            Name { range, id: self.context.get_text(range), ctx: ExprContext::Load }
        })
    }

    fn visit_name_slow_path(&mut self, range: TextRange) -> Expr<'a> {
        let id = self.normalize_slow_path(range);
        // In Python 2 these are names, but users of the tree expect one form for every version.
        match parse_singleton(id).filter(|_| self.context.is_python2) {
            Some(value) => self.build_constant(value, range),
            None => self.build(|| Name { range, id, ctx: ExprContext::Load }),
        }
    }

    #[inline(always)]
    pub(super) fn build_constant(&self, value: ConstantValue<'a>, range: TextRange) -> Expr<'a> {
        self.build(|| Constant { range, value, kind: StringKind::Plain })
    }
}

/// Returns the value of `text` if it is `None`, `True` or `False`.
pub(super) fn parse_singleton(text: &str) -> Option<ConstantValue<'static>> {
    match text {
        "None" => Some(ConstantValue::None),
        "True" => Some(ConstantValue::Bool(true)),
        "False" => Some(ConstantValue::Bool(false)),
        _ => None,
    }
}
