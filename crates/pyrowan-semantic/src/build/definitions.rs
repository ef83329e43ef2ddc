//! Functions, lambdas, classes, type aliases and type parameters.

use std::borrow::Cow;

use pyrowan_parser::Node;
use pyrowan_syntax::{PythonVersion, node, token};

use super::builder::{BindingSite, Builder, Context, PassMode};
use crate::{
    error::CompileErrorKind,
    identifier::{find_child, find_name, get_identifier, get_start_index, is_class_private},
    table::{BindingKind, ScopeId, ScopeKind},
};

impl<'t> Builder<'t> {
    pub(super) fn visit_decorated(&mut self, decorated: Node<'t>) {
        for child in decorated.child_nodes() {
            match child.kind() {
                node::FUNCDEF => self.visit_function(child, Some(decorated)),
                node::CLASSDEF => self.visit_class(child, Some(decorated)),
                _ => self.visit(child),
            }
        }
    }

    pub(super) fn visit_function(&mut self, function: Node<'t>, decorated: Option<Node<'t>>) {
        self.record_names_if(function, [token::GLOBAL_KW, token::NONLOCAL_KW], |builder| {
            builder.visit_function_children(function, decorated)
        });
    }

    fn visit_function_children(&mut self, function: Node<'t>, decorated: Option<Node<'t>>) {
        let name_binding_index = self.bind_definition(function, BindingKind::Function);
        let header_context = self.visit_type_parameters(function, self.context);
        let scope =
            self.add_definition(function, decorated, name_binding_index, header_context.scope);
        let body = find_body(function);
        for child in function.child_nodes() {
            match child.kind() {
                node::TYPE_PARAMS => {}
                node::PARAMETERS => self.visit_parameters(child, scope, header_context.scope),
                _ if Some(child) == body => self.visit_body(child, self.get_inner_context(scope)),
                _ => self.visit_annotation(child, header_context.scope, true),
            }
        }
    }

    pub(super) fn visit_lambda(&mut self, lambda: Node<'t>) {
        let outer_scope = self.context.scope;
        let scope = self.add_scope(ScopeKind::Lambda, lambda, Some(outer_scope));
        for child in lambda.child_nodes() {
            if child.kind() == node::PARAMETERS {
                self.with_context(self.context, child, |builder| {
                    builder.visit_parameters(child, scope, outer_scope);
                });
            } else {
                self.visit_body(child, self.get_inner_context(scope));
            }
        }
    }

    pub(super) fn visit_class(&mut self, class: Node<'t>, decorated: Option<Node<'t>>) {
        if find_child(class, node::TYPE_PARAMS).is_none() {
            return self.visit_class_children(class, decorated);
        }
        // A `nonlocal` in a method can refer to a type parameter of the class.
        self.record_names_if(class, [token::NONLOCAL_KW; 2], |builder| {
            builder.visit_class_children(class, decorated)
        });
    }

    fn visit_class_children(&mut self, class: Node<'t>, decorated: Option<Node<'t>>) {
        let name_binding_index = self.bind_definition(class, BindingKind::Class);
        let class_name_token_index = find_name(class.children()).map(get_start_index);
        let mangles_only_type_parameters = self.version >= PythonVersion::Py313;
        let generic_context =
            Context { class_name_token_index, mangles_only_type_parameters, ..self.context };
        self.private_type_parameters.clear();
        let header_context = self.visit_type_parameters(class, generic_context);
        let scope = self.add_definition(class, decorated, name_binding_index, header_context.scope);
        self.check_keywords(class);
        let body = find_body(class);
        for child in class.child_nodes().filter(|child| child.kind() != node::TYPE_PARAMS) {
            if Some(child) == body {
                let context = Context { class_name_token_index, ..self.get_inner_context(scope) };
                self.visit_body(child, context);
            } else {
                self.with_context(header_context, child, |builder| builder.visit(child));
            }
        }
    }

    /// `type Name[T] = value`
    pub(super) fn visit_type_alias(&mut self, statement: Node<'t>) {
        self.bind_definition(statement, BindingKind::TypeAlias);
        let header_context = self.visit_type_parameters(statement, self.context);
        let scope = self.add_scope(ScopeKind::TypeAlias, statement, Some(header_context.scope));
        for value in statement.child_nodes().filter(|child| child.kind() != node::TYPE_PARAMS) {
            self.visit_body(value, self.get_inner_context(scope));
        }
    }

    fn bind_definition(&mut self, definition: Node<'t>, kind: BindingKind) -> Option<u32> {
        self.bind_name(find_name(definition.children())?, BindingSite::new(kind, definition))
    }

    fn add_definition(
        &mut self,
        node: Node,
        decorated: Option<Node>,
        name_binding_index: Option<u32>,
        parent: ScopeId,
    ) -> ScopeId {
        let kind =
            if node.kind() == node::CLASSDEF { ScopeKind::Class } else { ScopeKind::Function };
        let scope = self.add_scope(kind, node, Some(parent));
        self.table.scopes[scope].decorated = decorated.map(Node::id);
        self.table.scopes[scope].name_binding_index = name_binding_index;
        if let Some(index) = name_binding_index {
            self.table.bindings[index as usize].definition = Some(scope);
        }
        scope
    }

    /// Visits the code that the new scope of `context` evaluates.
    fn visit_body(&mut self, body: Node<'t>, context: Context) {
        let outer_checks = std::mem::take(&mut self.deferred_checks);
        self.with_context(context, body, |builder| {
            builder.visit(body);
            builder.finish_scope();
        });
        self.deferred_checks = outer_checks;
    }

    /// Binds the parameters in `scope`. Their defaults are evaluated in the current scope, and
    /// their annotations in `annotation_scope`.
    fn visit_parameters(
        &mut self,
        parameters: Node<'t>,
        scope: ScopeId,
        annotation_scope: ScopeId,
    ) {
        if self.mode == PassMode::Outline {
            return;
        }
        let mut names = Vec::new();
        let mut bind = |builder: &mut Self, name: Node<'t>, parameter: Node<'t>| {
            builder.bind_name_in(scope, name, BindingSite::new(BindingKind::Parameter, parameter));
            if builder.mode == PassMode::Errors {
                names.push((builder.get_mangled_name(name), name));
            }
        };
        for parameter in parameters.child_nodes() {
            let mut follows_colon = false;
            for child in parameter.children() {
                match child.kind() {
                    token::NAME if parameter.kind() != node::ERROR => bind(self, child, parameter),
                    kind if kind.is_token() => follows_colon = kind == token::COLON,
                    node::FPLIST => {
                        child.find_all(node::NAME).for_each(|name| bind(self, name, parameter))
                    }
                    _ if follows_colon => self.visit_annotation(child, annotation_scope, true),
                    _ => self.visit(child),
                }
            }
        }
        self.check_duplicates(names, CompileErrorKind::DuplicateParameter);
    }

    /// Visits the type parameters of `definition` with the mangling rules of `context`. Returns
    /// the context of the rest of its header, which is the current one if it is not generic.
    fn visit_type_parameters(&mut self, definition: Node<'t>, context: Context) -> Context {
        let Some(parameters) = find_child(definition, node::TYPE_PARAMS) else {
            return self.context;
        };
        let scope = self.add_scope(ScopeKind::TypeParameters, definition, Some(context.scope));
        let header_context = Context { scope, ..context };
        self.with_context(header_context, parameters, |builder| {
            let (mut names, mut follows_default) = (Vec::new(), false);
            for parameter in parameters.child_nodes() {
                let has_default = find_child(parameter, token::EQUAL).is_some();
                if let Some(name) = find_name(parameter.children()) {
                    let identifier = builder.bind_type_parameter(name, parameter);
                    if follows_default && !has_default {
                        let error =
                            CompileErrorKind::MissingTypeParameterDefault(name.text().into());
                        builder.report(error, name.range());
                    }
                    names.push((identifier, name));
                }
                follows_default |= has_default;
                for value in parameter.child_nodes() {
                    let scope = builder.add_scope(ScopeKind::TypeVariable, parameter, Some(scope));
                    builder.visit_body(value, builder.get_inner_context(scope));
                }
            }
            builder.check_duplicates(names, CompileErrorKind::DuplicateTypeParameter);
        });
        header_context
    }

    /// Binds `name`, and returns its mangled form.
    fn bind_type_parameter(&mut self, name: Node<'t>, parameter: Node<'t>) -> Cow<'t, str> {
        let identifier = get_identifier(self.tree, get_start_index(name));
        if is_class_private(&identifier) {
            self.private_type_parameters.insert(identifier);
        }
        self.bind_name(name, BindingSite::new(BindingKind::TypeParameter, parameter));
        self.get_mangled_name(name)
    }
}

/// Returns the `suite` of a definition, or the error node that replaces it.
fn find_body(definition: Node<'_>) -> Option<Node<'_>> {
    definition.children().last().filter(|body| matches!(body.kind(), node::SUITE | node::ERROR))
}
