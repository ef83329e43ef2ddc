//! The attributes that a module assigns, calls, or reads from `super()`.

use foldhash::HashSet;
use pyrowan::{
    Tree, node,
    semantic::{Scope, ScopeKind, Scopes},
    token,
    view_ext::ungroup,
};

use super::{
    class::{Class, InstanceAttribute},
    value::Value,
    value_builder::ValueBuilder,
};

/// An assignment `owner.name = value` whose owner is not `self` or `cls`.
#[derive(Clone, Debug)]
pub(crate) struct AttributeAssignment {
    /// The last token of the owner.
    pub(crate) owner: Box<str>,
    pub(crate) name: Box<str>,
}

/// Sets the `instance_attributes` and `super_attributes` of `classes`, and returns the module's
/// assignments to the attributes of other objects.
pub(super) fn collect_attributes(
    scopes: Scopes,
    classes: &mut [Class],
) -> Vec<AttributeAssignment> {
    let tree = scopes.tree();
    let (mut assignments, mut called_names) = (Vec::new(), HashSet::default());
    for dot_index in tree.tokens().indices_of(token::DOT) {
        let (Some(owner_index), Some(&next_kind)) =
            (dot_index.checked_sub(1), tree.tokens().kind_bytes().get(dot_index + 2))
        else {
            continue;
        };
        let get_name = || get_token_text(tree, dot_index + 1);
        if next_kind == token::LEFT_PAREN.0 as u8 && !classes.is_empty() {
            called_names.insert(get_name());
        } else if next_kind == token::EQUAL.0 as u8 {
            let owner = get_token_text(tree, owner_index);
            if !matches!(owner, "self" | "cls") {
                assignments
                    .push(AttributeAssignment { owner: owner.into(), name: get_name().into() });
            }
        }
        if let Some(class) = find_super_class(scopes, dot_index)
            && let Some(class) = find_class(classes, class)
        {
            class.super_attributes.insert(get_name().into());
        }
    }

    for attribute in scopes.instance_attributes() {
        let Some(class) = find_class(classes, attribute.class) else { continue };
        let summary =
            class.instance_attributes.entry(attribute.mangled_name().into()).or_insert_with(|| {
                let is_callable = called_names.contains(attribute.name.text());
                InstanceAttribute { value: Value::Unknown, is_callable }
            });
        if let (Value::Unknown, Some(value)) = (&summary.value, attribute.binding.value()) {
            summary.is_callable |= ungroup(value).kind() == node::LAMBDEF;
            summary.value = ValueBuilder::new(scopes).for_summary().convert_expression(value);
        }
    }
    assignments
}

/// Returns the enclosing class, if `super()` or `super(Class, self)` precedes `dot_index`.
fn find_super_class(scopes: Scopes<'_>, dot_index: usize) -> Option<Scope<'_>> {
    let tree = scopes.tree();
    let starts_call = |token_count| {
        dot_index
            .checked_sub(token_count)
            .is_some_and(|index| get_token_text(tree, index) == "super")
    };
    if tree.tokens().kind_before(dot_index) != token::RIGHT_PAREN
        || !(starts_call(3) || starts_call(6))
    {
        return None;
    }
    let scope = scopes.find_scope(tree.elements_at(dot_index).next()?);
    scope.ancestors().find(|scope| scope.kind() == ScopeKind::Class)
}

fn find_class<'a>(classes: &'a mut [Class], scope: Scope) -> Option<&'a mut Class> {
    let index = classes.binary_search_by_key(&scope.id(), |class| class.scope).ok()?;
    Some(&mut classes[index])
}

fn get_token_text<'t>(tree: &'t Tree, token_index: usize) -> &'t str {
    &tree.text()[tree.tokens().range(token_index)]
}
