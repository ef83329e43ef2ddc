//! The fields of a dataclass or a `NamedTuple`, from which its constructor is generated.

use pyrowan::{
    Node, node,
    semantic::{Binding, Scope},
};

use super::function::{DefaultValue, Parameter, ParameterKind, find_keyword, get_final_name};

/// Returns the parameters that `class` adds to a generated `__init__`, or `None` if it is not a
/// dataclass or has no such method.
pub(super) fn parse_dataclass_fields(class: Scope) -> Option<Box<[Parameter]>> {
    let decorator =
        class.decorators().find(|&decorator| get_final_name(decorator) == "dataclass")?;
    if find_boolean_keyword(decorator, "init") == Some(false) {
        return None;
    }
    parse_fields(class, find_boolean_keyword(decorator, "kw_only") == Some(true))
}

/// Returns a parameter for each annotated variable of `class` that is a field.
pub(super) fn parse_fields(class: Scope, mut is_keyword_only: bool) -> Option<Box<[Parameter]>> {
    let has_annotation = |binding: Binding<'_>| binding.annotation().is_some();
    let mut bindings: Vec<_> = class
        .symbols()
        .filter_map(|symbol| symbol.bindings().find(|&binding| has_annotation(binding)))
        .collect();
    bindings.sort_by_key(|binding| binding.occurrence().index());

    let mut fields = Vec::new();
    for binding in bindings {
        let annotation = binding.annotation()?.text();
        let type_name = annotation.split('[').next()?.rsplit('.').next()?.trim_matches(['"', '\'']);
        is_keyword_only |= type_name == "KW_ONLY";
        let field_call = binding
            .value()
            .filter(|&value| value.kind() == node::CALL && get_final_name(value) == "field");
        let get_flag = |name| find_boolean_keyword(field_call?, name);
        if matches!(type_name, "KW_ONLY" | "ClassVar") || get_flag("init") == Some(false) {
            continue;
        }
        let default = match field_call {
            Some(call) => find_keyword(call, "default")
                .or(find_keyword(call, "default_factory").map(|_| call)),
            None => binding.value(),
        };
        let is_keyword_only = get_flag("kw_only").unwrap_or(is_keyword_only);
        fields.push(Parameter {
            name: binding.occurrence().symbol().name().into(),
            kind: if is_keyword_only {
                ParameterKind::KeywordOnly
            } else {
                ParameterKind::PositionalOrKeyword
            },
            default: default.map(DefaultValue::new),
        });
    }
    Some(fields.into())
}

fn find_boolean_keyword(call: Node, name: &str) -> Option<bool> {
    find_keyword(call, name).map(|value| value.text() == "True")
}
