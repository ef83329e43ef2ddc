//! Functions, lambdas, classes, decorators and type parameters.

use std::iter::successors;

use pyrowan_parser::{Kind, Node, TextRange, TextSize};
use pyrowan_syntax::{Feature, fields::*, node};

use super::{
    arguments::is_keyword_argument,
    state::{Lowering, Mode},
};
use crate::nodes::*;

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_decorated(&mut self, node: Node<'a>) -> Stmt<'a> {
        let DecoratedFields { decorators, definition } = self.read_fields(node);
        let decorator_list = self.lower_list(decorators, Self::visit_decorator);
        match definition.kind() {
            node::FUNCDEF => self.lower_function(definition, decorator_list),
            _ => self.lower_class(definition, decorator_list),
        }
    }

    fn visit_decorator(&mut self, decorator: Node<'a>) -> Expr<'a> {
        if M::IS_CHECKED && decorator.kind() == Kind::ERROR {
            return self.lower_unsupported(decorator);
        }
        let DecoratorFields { value } = self.read_fields(decorator);
        let leftmost = successors(Some(value), |parent| parent.children().peek());
        let mut callee_chain =
            leftmost.skip(usize::from(value.kind() == node::CALL)).map(Node::kind);
        if callee_chain.find(|&kind| kind != node::ATTRIBUTE) != Some(node::NAME) {
            self.require_feature(Feature::AnyDecorator, value.range());
        }
        self.lower_expr(value)
    }

    pub(super) fn visit_funcdef(&mut self, node: Node<'a>) -> Stmt<'a> {
        self.lower_function(node, &[])
    }

    fn lower_function(&mut self, node: Node<'a>, decorator_list: &'a [Expr<'a>]) -> Stmt<'a> {
        let FuncdefFields { async_keyword, name, type_params, parameters, returns, body } =
            self.read_fields(node);
        let was_async = self.context.is_in_async_function;
        if let Some(keyword) = async_keyword {
            self.record_async_def(keyword);
            self.context.is_in_async_function = true;
        }
        let name = self.lower_bound_name(name);
        let type_params = self.visit_type_params(type_params);
        let args = self.visit_parameters(Some(parameters));
        let returns = self.lower_annotation(returns);
        let body = self.lower_block(body);
        self.context.is_in_async_function = was_async;

        if async_keyword.is_some() {
            self.build(|| {
                let range = node.code_range();
                AsyncFunctionDef { range, name, args, body, decorator_list, returns, type_params }
            })
        } else {
            self.build(|| {
                let range = node.code_range();
                FunctionDef { range, name, args, body, decorator_list, returns, type_params }
            })
        }
    }

    /// Up to 3.6, `async def` opens an async function only if both keywords are on one line.
    #[cold]
    fn record_async_def(&mut self, async_keyword: Node<'a>) {
        let following_text = &self.context.text[async_keyword.range().end().into()..];
        if following_text.trim_start_matches([' ', '\t', '\x0c']).starts_with('\\') {
            self.record_async_keyword(async_keyword);
        }
    }

    pub(super) fn visit_lambdef(&mut self, node: Node<'a>) -> Expr<'a> {
        let LambdefFields { parameters, body } = self.read_fields(node);
        let args = self.visit_parameters(parameters);
        let body = self.lower_expr(body);
        self.build(|| Lambda { range: node.range(), args, body })
    }

    pub(super) fn visit_classdef(&mut self, node: Node<'a>) -> Stmt<'a> {
        self.lower_class(node, &[])
    }

    fn lower_class(&mut self, node: Node<'a>, decorator_list: &'a [Expr<'a>]) -> Stmt<'a> {
        let ClassdefFields { name, type_params, arguments, body } = self.read_fields(node);
        let name = self.lower_bound_name(name);
        let type_params = self.visit_type_params(type_params);
        let (bases, keywords) = self.lower_arguments(node, arguments.clone());
        if let Some(argument) = (arguments.clone().find(|base| base.kind() == node::STARRED))
            .or_else(|| arguments.clone().find(|&argument| is_keyword_argument(argument)))
        {
            self.require_feature(Feature::ClassKeywords, argument.range());
        }
        let body = self.lower_block(body);
        self.build(|| {
            let range = node.code_range();
            ClassDef { range, name, bases, keywords, body, decorator_list, type_params }
        })
    }

    pub(super) fn visit_type_alias(&mut self, node: Node<'a>) -> Stmt<'a> {
        let TypeAliasFields { name, type_params, value } = self.read_fields(node);
        self.require_feature(Feature::TypeAlias, node.range());
        let id = self.lower_identifier(name);
        let name = self.build(|| Name { range: name.range(), id, ctx: ExprContext::Store });
        let type_params = self.visit_type_params(type_params);
        let value = self.lower_expr(value);
        self.build(|| TypeAlias { range: node.range(), name, type_params, value })
    }

    fn visit_type_params(&mut self, node: Option<Node<'a>>) -> &'a [TypeParam<'a>] {
        let Some(node) = node else { return &[] };
        let TypeParamsFields { params } = self.read_fields(node);
        self.require_feature(Feature::TypeParameters, node.range());
        self.lower_list(params, Self::visit_type_param)
    }

    fn visit_type_param(&mut self, node: Node<'a>) -> TypeParam<'a> {
        static PLACEHOLDER: ParamSpec =
            ParamSpec { range: TextRange::empty(TextSize::new(0)), name: "", default_value: None };
        let (name, bound, default) = match node.kind() {
            node::TYPE_VAR_TUPLE => {
                let TypeVarTupleFields { name, default } = self.read_fields(node);
                (name, None, default)
            }
            node::PARAM_SPEC => {
                let ParamSpecFields { name, default } = self.read_fields(node);
                (name, None, default)
            }
            _ => {
                let TypeVarFields { name, bound, default, .. } = self.read_fields(node);
                (name, bound, default)
            }
        };
        let name = self.lower_identifier(name);
        let bound = self.lower_optional_expr(bound);
        if let Some(default) = default {
            self.require_feature(Feature::TypeParameterDefaults, default.range());
        }
        let default_value = self.lower_optional_expr(default);
        let (arena, range) = (self.get_arena(), node.range());
        match node.kind() {
            _ if !self.is_building() => TypeParam::ParamSpec(&PLACEHOLDER),
            node::TYPE_VAR_TUPLE => {
                TypeParam::TypeVarTuple(arena.alloc(TypeVarTuple { range, name, default_value }))
            }
            node::PARAM_SPEC => {
                TypeParam::ParamSpec(arena.alloc(ParamSpec { range, name, default_value }))
            }
            _ => TypeParam::TypeVar(arena.alloc(TypeVar { range, name, bound, default_value })),
        }
    }
}
