//! Compares the kinds of one member in two releases, such as a method and a property.

use super::members::{ApiMember, EntryKind};
use crate::{
    index::{AttributeSource, Evaluator, InstanceClass, Object, ProjectIndex},
    stdlib,
    summary::{FunctionKind, ReturnForm},
};

/// The search for a coroutine follows at most this many `return` statements.
const MAX_RETURN_DEPTH: usize = 8;

/// A member with its name and its release.
#[derive(Clone, Copy)]
pub(super) struct ReleaseMember<'a> {
    pub(super) index: &'a ProjectIndex,
    pub(super) name: &'a str,
    pub(super) member: &'a ApiMember<'a>,
}

/// Returns whether the change of kind from `old` to `new` is breaking, and its message.
pub(super) fn find_kind_change(old: ReleaseMember, new: ReleaseMember) -> Option<(bool, String)> {
    let (old_kind, new_kind) = (old.member.kind(), new.member.kind());
    if old_kind != new_kind {
        let (old_name, new_name) = (old_kind.get_display_name(), new_kind.get_display_name());
        let message = format!("it was a {old_name}, and is now a {new_name}");
        return Some((is_kind_change_breaking(old, new), message));
    }
    let (Some(Object::Function(_, old_function)), Some(Object::Function(_, new_function))) =
        (&old.member.object, &new.member.object)
    else {
        return None;
    };
    let (is_breaking, message) = match (old_function.kind, new_function.kind) {
        (FunctionKind::Plain, FunctionKind::InstanceMethod) => (true, "it now needs an instance"),
        (FunctionKind::Property { is_writable: true }, _) if new.is_read_only() => {
            (true, "the property is now read-only")
        }
        _ if old_function.is_async != new_function.is_async => {
            // A different decorator or an assignment can replace the function with either kind.
            let is_comparable = old_function.unknown_decorators == new_function.unknown_decorators
                && !old.is_monkey_patched()
                && !new.is_monkey_patched();
            let is_breaking = is_comparable && old.returns_coroutine() != new.returns_coroutine();
            let is_async = new_function.is_async;
            (is_breaking, if is_async { "it is now async" } else { "it is no longer async" })
        }
        _ => return None,
    };
    Some((is_breaking, message.into()))
}

fn is_kind_change_breaking(old: ReleaseMember, new: ReleaseMember) -> bool {
    use EntryKind::*;
    match (old.member.kind(), new.member.kind()) {
        // An instance attribute holds data, unless the source shows that it is callable.
        (Variable, Function | Method | Class) => {
            !old.is_callable().unwrap_or_else(|| !old.is_instance_attribute())
        }
        (Function | Method | Class, Variable) => new.is_callable() == Some(false),
        (Variable, Property) => new.is_read_only() && old.is_instance_attribute(),
        (Method, Property) => new.is_callable() != Some(true),
        (Property, Method) => old.is_callable() != Some(true),
        (Variable | External, _) | (_, Variable | External) | (Function, Class) => false,
        _ => true,
    }
}

impl ReleaseMember<'_> {
    fn is_read_only(self) -> bool {
        matches!(self.member.object, Some(Object::Function(_, function))
            if function.kind == FunctionKind::Property { is_writable: false })
    }

    fn is_instance_attribute(self) -> bool {
        self.member.class.is_some_and(|class| self.index.has_instance_attribute(class, self.name))
    }

    fn is_monkey_patched(self) -> bool {
        self.member.owner.is_some_and(|owner| self.index.is_monkey_patched(owner, self.name))
    }

    /// Whether its value can be called, or `None` if the source does not show that.
    fn is_callable(self) -> Option<bool> {
        let is_object_callable = |object: &Object| match *object {
            Object::Function(_, function) if object.is_property() => {
                (function.return_form == ReturnForm::Lambda).then_some(true)
            }
            Object::Function(..) | Object::Class(_) => Some(true),
            Object::Instance(class) | Object::Variable { class: Some(class), .. } => {
                let is_data = ["__call__", "__get__"].iter().all(|name| match class {
                    InstanceClass::Local(class) => matches!(
                        self.index.find_attribute_source(class, name, false),
                        AttributeSource::Absent
                    ),
                    InstanceClass::Standard(class) => {
                        stdlib::find_attribute_owner(class, name).is_none()
                    }
                });
                is_data.then_some(false)
            }
            _ => None,
        };
        self.member.object.as_ref().and_then(is_object_callable).or_else(|| {
            self.index.list_local_classes(self.member.class?).find_map(|owner| {
                let attribute = self.index.get_class(owner).instance_attributes.get(self.name)?;
                let object = Evaluator::for_api(self.index).evaluate(owner.file, &attribute.value);
                let is_callable = object.as_ref().and_then(is_object_callable);
                is_callable.or(attribute.is_callable.then_some(true))
            })
        })
    }

    /// Whether it is an `async def`, or returns the result of calling one.
    fn returns_coroutine(self) -> bool {
        let find_callee = |object: &Object| {
            let &Object::Function(file, function) = object else { return None };
            let (owner, name) = match &function.return_form {
                ReturnForm::MethodCall(name) => (Object::Class(self.member.class?), name),
                ReturnForm::FunctionCall(name) => {
                    (Object::Module(self.index.layout.files[file].module?), name)
                }
                ReturnForm::Lambda | ReturnForm::Unknown => return None,
            };
            Evaluator::for_api(self.index).get_attribute(&owner, name)
        };
        std::iter::successors(self.member.object.clone(), find_callee)
            .take(MAX_RETURN_DEPTH)
            .any(|object| matches!(object, Object::Function(_, function) if function.is_async))
    }
}
