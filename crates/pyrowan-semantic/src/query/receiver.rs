//! The first parameter of a method, and the attributes that are set on it.

use std::borrow::Cow;

use pyrowan_parser::Node;
use pyrowan_syntax::node;

use super::handles::{Binding, Scope, Scopes, Symbol};
use crate::{
    identifier::{find_child, normalize_identifier},
    table::{BindingKind, ScopeKind},
};

/// The first parameter of a method, whatever its name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receiver<'t> {
    /// The class whose body defines the method.
    pub class: Scope<'t>,
    /// Whether it receives the class, as `cls` does, and not an instance.
    pub is_class: bool,
}

/// An assignment to an attribute of a method's first parameter, as in `self.name = value`.
#[derive(Clone, Copy, Debug)]
pub struct InstanceAttribute<'t> {
    /// The class whose body defines the method.
    pub class: Scope<'t>,
    /// The `NAME` token of the attribute.
    pub name: Node<'t>,
    /// The assignment. Its occurrence is that of `self`.
    pub binding: Binding<'t>,
}

impl<'t> InstanceAttribute<'t> {
    /// The attribute's name, normalized and mangled.
    pub fn mangled_name(&self) -> Cow<'t, str> {
        self.binding.occurrence().scope().mangle(normalize_identifier(self.name.text()))
    }
}

impl<'t> Scope<'t> {
    /// Whether a decorator is the name `decorator_name`, or an attribute with that name.
    pub fn has_decorator(self, decorator_name: &str) -> bool {
        let (text, tokens) = (self.scopes.tree.text(), self.scopes.tree.tokens());
        self.decorators().any(|decorator| {
            &text[tokens.range(decorator.token_indices().end - 1)] == decorator_name
        })
    }
}

impl<'t> Symbol<'t> {
    /// Returns what it receives, if it is the first parameter of a method that is not static, and
    /// is never rebound.
    pub fn as_receiver(self) -> Option<Receiver<'t>> {
        let method = Some(self.scope()).filter(|scope| scope.kind() == ScopeKind::Function)?;
        let class = method.defining_scope().filter(|scope| scope.kind() == ScopeKind::Class)?;
        let mut bindings = self.bindings();
        let binding = bindings.next().filter(|binding| binding.kind() == BindingKind::Parameter)?;
        let first_parameter = find_child(method.node(), node::PARAMETERS)?.child_nodes().next()?;
        let is_first =
            binding.statement() == first_parameter && first_parameter.kind() == node::PARAM;
        if !is_first || bindings.len() > 0 {
            return None;
        }
        let is_class =
            matches!(&*method.name(), "__new__" | "__init_subclass__" | "__class_getitem__")
                || method.has_decorator("classmethod");
        (is_class || !method.has_decorator("staticmethod")).then_some(Receiver { class, is_class })
    }
}

impl<'t> Scopes<'t> {
    /// Every assignment to an attribute of `self` or `cls`, in source order.
    pub fn instance_attributes(self) -> impl Iterator<Item = InstanceAttribute<'t>> {
        // Consecutive assignments usually have one receiver.
        let mut previous: Option<(Symbol, Option<Receiver>)> = None;
        self.table.attribute_stores.iter().filter_map(move |(name, row)| {
            let binding = Binding { scopes: self, row };
            let symbol = binding.occurrence().symbol();
            previous.take_if(|(previous_symbol, _)| *previous_symbol != symbol);
            let (_, receiver) = previous.get_or_insert_with(|| (symbol, symbol.as_receiver()));
            Some(InstanceAttribute {
                class: (*receiver)?.class,
                name: self.get_node(*name),
                binding,
            })
        })
    }
}
