//! Converts expressions and bindings to values.

use pyrowan::{
    Node, node,
    semantic::{Binding, BindingKind, Import, Occurrence, ScopeKind, Scopes, split_dotted_name},
    view_ext::ungroup,
};

use super::{
    function::Function,
    value::{END_OF_MODULE, Value},
};

/// A value has at most this many nodes. That bounds its size and its depth, and ends a cycle.
const MAX_VALUE_SIZE: usize = 64;

/// Converts one expression or variable to a [`Value`].
pub(crate) struct ValueBuilder<'t> {
    scopes: Scopes<'t>,
    remaining_size: usize,
    includes_details: bool,
    /// Whether the index has a summary of the file, in which to look up its globals and classes.
    has_summary: bool,
}

impl<'t> ValueBuilder<'t> {
    pub(crate) fn new(scopes: Scopes<'t>) -> ValueBuilder<'t> {
        ValueBuilder {
            scopes,
            remaining_size: MAX_VALUE_SIZE,
            includes_details: false,
            has_summary: true,
        }
    }

    /// Makes the values include the parameters of functions and the classes of literals.
    pub(super) fn for_summary(self) -> ValueBuilder<'t> {
        ValueBuilder { includes_details: true, ..self }
    }

    /// Sets whether values may refer to the file's summary.
    pub(crate) fn with_summary(self, has_summary: bool) -> ValueBuilder<'t> {
        ValueBuilder { has_summary, ..self }
    }

    pub(crate) fn convert_expression(&mut self, expression: Node<'t>) -> Value {
        self.try_convert_expression(expression).unwrap_or(Value::Unknown)
    }

    fn try_convert_expression(&mut self, expression: Node<'t>) -> Option<Value> {
        let (operand, attributes) = split_dotted_name(expression)?;
        self.reserve_size(attributes.len() + 1)?;
        let value = match operand.kind() {
            node::NAME => self.convert_occurrence(self.scopes.resolve(operand)?),
            node::CALL => self.convert_call(operand)?,
            _ => Value::Literal(get_literal_class(operand).filter(|_| self.includes_details)?),
        };
        Some(attributes.into_iter().fold(value, |owner, name| {
            let is_private = name.starts_with("__");
            owner.with_attribute(&if is_private {
                self.scopes.find_scope(operand).mangle(name)
            } else {
                name
            })
        }))
    }

    fn convert_call(&mut self, call: Node<'t>) -> Option<Value> {
        let mut operands = call.children().filter(|child| !child.is_token());
        match self.try_convert_expression(operands.next()?)? {
            Value::Unknown => None,
            Value::Global { name, is_bound: false, .. } if &*name == "super" => {
                // `super(Class, self)` is `super()` if it names the enclosing class.
                let mut ancestors = self.scopes.find_scope(call).ancestors().skip(1);
                let class = ancestors.find(|scope| scope.kind() == ScopeKind::Class)?;
                let is_own_class = operands.next().is_none_or(|first| first.text() == class.name());
                is_own_class.then_some(Value::Super(class.id()))
            }
            callee => Some(Value::Call(Box::new(callee))),
        }
    }

    /// Returns the value that `occurrence` reads.
    pub(crate) fn convert_occurrence(&mut self, occurrence: Occurrence<'t>) -> Value {
        let symbol = occurrence.symbol();
        if let Some(receiver) = symbol.as_receiver() {
            let create_value = if receiver.is_class { Value::Class } else { Value::Instance };
            return create_value(receiver.class.id());
        }
        let (bindings, owner) = (occurrence.find_reaching_bindings(), symbol.scope());
        let is_bound = bindings.len() > 0;
        let is_global = match owner.kind() {
            ScopeKind::Class if symbol.name() == "__class__" && !is_bound => {
                return Value::Class(owner.id());
            }
            ScopeKind::Class => !is_bound,
            ScopeKind::Module => {
                let final_bindings = symbol.find_final_bindings();
                !is_bound
                    || bindings.len() == final_bindings.len()
                        && bindings.clone().next() == { final_bindings }.next()
            }
            _ => false,
        };
        if !is_global || is_bound && !self.has_summary {
            return self.convert_bindings(bindings);
        }
        let is_builtin = occurrence.has_builtin_name();
        // If no binding is certain to have run, the name may still be the builtin.
        if is_builtin
            && is_bound
            && !occurrence.is_sequential()
            && bindings.clone().take(MAX_VALUE_SIZE).all(Binding::is_conditional)
        {
            return Value::Unknown;
        }
        let token_index = occurrence.node().token_indices().start as u32;
        Value::Global {
            name: symbol.name().into(),
            token_index: if occurrence.is_sequential() { token_index } else { END_OF_MODULE },
            is_bound,
            is_builtin: is_builtin && !is_bound,
        }
    }

    /// Returns the value of a variable that is bound by one of `bindings`.
    pub(crate) fn convert_bindings(
        &mut self,
        bindings: impl ExactSizeIterator<Item = Binding<'t>> + Clone,
    ) -> Value {
        if self.reserve_size(bindings.len()).is_none() {
            return Value::Unknown;
        }
        let has_value = !bindings.clone().all(Binding::is_placeholder);
        let bindings = bindings.filter(|binding| !(has_value && binding.is_placeholder()));
        let mut values = bindings.map(|binding| self.convert_binding(binding));
        match (values.next(), values.next()) {
            (Some(first), Some(second)) => {
                Value::OneOf([first, second].into_iter().chain(values).collect())
            }
            (only, _) => only.unwrap_or(Value::Unknown),
        }
    }

    pub(crate) fn convert_binding(&mut self, binding: Binding<'t>) -> Value {
        if let Some(Import { level, module, name }) = binding.import() {
            let module = Value::Module { level, name: module.into() };
            return name.iter().fold(module, |module, name| module.with_attribute(name));
        }
        match binding.definition() {
            Some(scope) if !self.has_summary => Value::Variable {
                qualname: scope.qualname().into(),
                value: Box::new(Value::Unknown),
            },
            Some(scope) if binding.kind() == BindingKind::Class => Value::Class(scope.id()),
            Some(scope) => Value::Function(Box::new(Function::new(scope, self.includes_details))),
            None => {
                let value =
                    binding.value().map_or(Value::Unknown, |value| self.convert_expression(value));
                let symbol = binding.occurrence().symbol();
                match symbol.scope().kind() {
                    ScopeKind::Class
                        if let Some(call) =
                            binding.value().filter(|_| is_property_call(&value)) =>
                    {
                        Value::Function(Box::new(Function::from_property_call(
                            symbol.qualname().into(),
                            ungroup(call),
                        )))
                    }
                    ScopeKind::Module | ScopeKind::Class => Value::Variable {
                        qualname: symbol.qualname().into(),
                        value: Box::new(value),
                    },
                    _ => value,
                }
            }
        }
    }

    fn reserve_size(&mut self, count: usize) -> Option<()> {
        self.remaining_size = self.remaining_size.checked_sub(count)?;
        Some(())
    }
}

fn is_property_call(value: &Value) -> bool {
    matches!(value, Value::Call(callee)
        if matches!(&**callee, Value::Global { name, is_builtin: true, .. } if &**name == "property"))
}

fn get_literal_class(literal: Node) -> Option<&'static str> {
    Some(match literal.kind() {
        node::STRING if literal.text().starts_with(['"', '\'']) => "builtins.str",
        node::NUMBER if literal.text().parse::<u64>().is_ok() => "builtins.int",
        node::NUMBER if literal.text().contains('.') && literal.text().parse::<f64>().is_ok() => {
            "builtins.float"
        }
        node::CONSTANT if matches!(literal.text(), "True" | "False") => "builtins.bool",
        node::LIST | node::LIST_COMP => "builtins.list",
        node::DICT | node::DICT_COMP => "builtins.dict",
        node::SET | node::SET_COMP => "builtins.set",
        node::TUPLE | node::TESTLIST => "builtins.tuple",
        _ => return None,
    })
}
