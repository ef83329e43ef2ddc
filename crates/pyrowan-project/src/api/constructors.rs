//! The parameters of constructors, and of methods that forward their arguments to a base class.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::{
    index::{Ancestor, ClassId, Evaluator, Object, ProjectIndex},
    stdlib,
    summary::{DefaultValue, Parameter, ParameterKind},
};

/// What the source shows about the call of a class.
pub(super) enum Constructor<'a> {
    Parameters(Cow<'a, [Parameter]>),
    /// It is inherited from this class outside the project, and its parameters are unknown.
    External(&'a str),
    Unknown,
}

/// Whether `parameters` is `*args, **kwargs`.
pub(super) fn is_fully_variadic(parameters: &[Parameter]) -> bool {
    matches!(parameters, [first, second] if first.kind.is_variadic() && second.kind.is_variadic())
}

impl ProjectIndex {
    pub(super) fn find_constructor(&self, class: ClassId) -> Constructor<'_> {
        let (mut has_new_method, mut forwarding_parameters) = (false, None);
        for owner in self.list_classes_before_external(class, "__init__") {
            let summary = self.get_class(owner);
            if summary.members.contains_key("__init__") {
                // A constructor that takes only `*args, **kwargs` passes them to the next one.
                match self.find_declared_parameters(owner, "__init__") {
                    Some(parameters) if is_fully_variadic(parameters) => {
                        forwarding_parameters = Some(parameters);
                    }
                    parameters => return parameters.into(),
                }
            } else if summary.fields.is_some() {
                return Constructor::Parameters(self.list_fields(owner).into());
            } else if summary.may_have_generated_members {
                return Constructor::Unknown;
            }
            has_new_method |= summary.members.contains_key("__new__");
        }
        if has_new_method {
            return self.find_declared_parameters(class, "__new__").into();
        }
        let mut ancestors = self.get_ancestors(class).iter();
        match ancestors.find(|ancestor| self.is_external_source(ancestor, "__init__")) {
            None => Constructor::Parameters(forwarding_parameters.unwrap_or_default().into()),
            Some(Ancestor::External(base))
                if let Some(parameters) = list_builtin_parameters(base) =>
            {
                Constructor::Parameters(parameters.into())
            }
            Some(Ancestor::External(base)) if forwarding_parameters.is_none() => {
                Constructor::External(base)
            }
            Some(_) => forwarding_parameters.into(),
        }
    }

    /// Returns the class and the parameters of the first method `name` along the ancestors of
    /// `class` that does not forward `*args, **kwargs` to `super()`.
    pub(super) fn find_forwarding_target(
        &self,
        class: ClassId,
        name: &str,
    ) -> Option<(ClassId, &[Parameter])> {
        let owners = self.list_classes_before_external(class, name);
        for owner in owners.filter(|&owner| self.get_class(owner).members.contains_key(name)) {
            let parameters = self.find_declared_parameters(owner, name)?;
            if !is_fully_variadic(parameters)
                || !self.get_class(owner).super_attributes.contains(name)
            {
                return Some((owner, parameters));
            }
        }
        None
    }

    fn find_declared_parameters(&self, class: ClassId, name: &str) -> Option<&[Parameter]> {
        match Evaluator::for_api(self).get_attribute(&Object::Class(class), name)? {
            Object::Function(_, function) => function.parameters.as_deref(),
            _ => None,
        }
    }

    /// Returns the fields of `class`, with those that it inherits.
    fn list_fields(&self, class: ClassId) -> Vec<Parameter> {
        let owners = self.list_local_classes(class).rev();
        let mut fields: Vec<Parameter> = Vec::new();
        let mut field_indices = HashMap::default();
        for field in owners.filter_map(|owner| self.get_class(owner).fields.as_deref()).flatten() {
            let index = *field_indices.entry(&field.name).or_insert(fields.len());
            match fields.get_mut(index) {
                Some(overridden) => overridden.clone_from(field),
                None => fields.push(field.clone()),
            }
        }
        fields.sort_by_key(|field| field.kind == ParameterKind::KeywordOnly);
        fields
    }
}

impl<'a> From<Option<&'a [Parameter]>> for Constructor<'a> {
    fn from(parameters: Option<&'a [Parameter]>) -> Constructor<'a> {
        parameters
            .map_or(Constructor::Unknown, |parameters| Constructor::Parameters(parameters.into()))
    }
}

/// Returns the parameters of the constructor of `class`, if it is a builtin exception or container.
fn list_builtin_parameters(class: &str) -> Option<Vec<Parameter>> {
    let create_variadic = |name: &str, kind| Parameter { name: name.into(), kind, default: None };
    let iterable = Parameter {
        name: "iterable".into(),
        kind: ParameterKind::PositionalOnly,
        default: Some(DefaultValue { text: "()".into(), is_literal: false }),
    };
    let is_subclass = |base| stdlib::list_ancestors(class).any(|ancestor| ancestor == base);
    let exceptions_with_keywords =
        ["builtins.AttributeError", "builtins.ImportError", "builtins.NameError"];
    Some(match class.strip_prefix("builtins.")? {
        "frozenset" | "list" | "set" | "tuple" => vec![iterable],
        "dict" => vec![iterable, create_variadic("kwargs", ParameterKind::VariadicKeyword)],
        _ if is_subclass("builtins.BaseException")
            && !exceptions_with_keywords.into_iter().any(is_subclass) =>
        {
            vec![create_variadic("args", ParameterKind::VariadicPositional)]
        }
        _ => return None,
    })
}
