//! The list of a project's public names.

use std::borrow::Cow;

use super::{
    constructors::{Constructor, is_fully_variadic},
    members::{ApiMember, EntryKind},
};
use crate::{
    index::{ClassId, Object, ProjectIndex},
    layout::{ModuleId, get_unqualified_name, join_name},
    summary::{Parameter, ParameterKind},
};

/// One public name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApiEntry {
    /// The dotted name by which users reach it.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
    /// The parameters of a function, method or class, without `self` and without annotations.
    pub signature: Option<String>,
    /// The qualified name of its definition, which differs from `name` if it is re-exported or
    /// inherited. There is none if the source does not determine it.
    pub target: Option<String>,
}

impl ProjectIndex {
    /// Lists the public names of the project. Each module and class comes before its members.
    pub fn list_api(&self) -> Vec<ApiEntry> {
        let mut entries = Vec::new();
        for (name, module) in self.list_public_modules() {
            entries.push(self.create_entry(
                name.to_owned(),
                &ApiMember { object: Some(Object::Module(module)), owner: None, class: None },
            ));
            self.add_module_entries(name, module, &mut entries);
        }
        entries
    }

    fn add_module_entries(&self, prefix: &str, module: ModuleId, entries: &mut Vec<ApiEntry>) {
        for (name, member) in self.list_module_members(module) {
            let name = join_name(prefix, name);
            entries.push(self.create_entry(name.clone(), &member));
            match member.object {
                Some(Object::Class(class)) => self.add_class_entries(&name, class, entries),
                Some(Object::Module(aliased))
                    if self.is_exposed_private_module(prefix, module, aliased) =>
                {
                    self.add_module_entries(&name, aliased, entries);
                }
                _ => {}
            }
        }
    }

    /// Whether `aliased` is a private module that `module`, reached as `name`, makes public.
    pub(super) fn is_exposed_private_module(
        &self,
        name: &str,
        module: ModuleId,
        aliased: ModuleId,
    ) -> bool {
        let modules = &self.layout.modules;
        modules[module].name == name
            && modules[aliased].name.split('.').any(|component| component.starts_with('_'))
    }

    fn add_class_entries(&self, prefix: &str, class: ClassId, entries: &mut Vec<ApiEntry>) {
        for (name, member) in self.list_class_members(class) {
            let name = join_name(prefix, name);
            entries.push(self.create_entry(name.clone(), &member));
            if let Some(nested) = self.as_nested_class(class, &member) {
                self.add_class_entries(&name, nested, entries);
            }
        }
    }

    /// Returns `member` if it is a class that the body of `class` itself defines.
    pub(super) fn as_nested_class(&self, class: ClassId, member: &ApiMember) -> Option<ClassId> {
        let Some(Object::Class(nested)) = member.object else { return None };
        let (outer, inner) = (&self.get_class(class).qualname, &self.get_class(nested).qualname);
        let is_nested = inner.rsplit_once('.').is_some_and(|(parent, _)| parent == &**outer);
        (nested.file == class.file && is_nested).then_some(nested)
    }

    fn create_entry(&self, name: String, member: &ApiMember) -> ApiEntry {
        let member_name = get_unqualified_name(&name);
        let target = match (&member.object, member.owner) {
            (Some(object), _) => self.get_name(object),
            (None, owner) => owner.and_then(|owner| {
                Some(join_name(&self.get_name(&Object::Class(owner))?, member_name))
            }),
        };
        let signature = self
            .find_parameters(member_name, member)
            .map(|parameters| format_signature(&parameters));
        ApiEntry { name, kind: member.kind(), signature, target }
    }

    /// Returns the parameters that a call of the `member` called `name` takes, if the source shows them.
    pub(super) fn find_parameters<'a>(
        &'a self,
        name: &str,
        member: &ApiMember<'a>,
    ) -> Option<Cow<'a, [Parameter]>> {
        match *member.object.as_ref().filter(|object| !object.is_property())? {
            Object::Function(_, function) => {
                let parameters = function.parameters.as_deref()?;
                let class = member.class.filter(|_| is_fully_variadic(parameters));
                let forwarded = class.and_then(|class| self.find_forwarding_target(class, name));
                Some(forwarded.map_or(parameters, |(_, parameters)| parameters).into())
            }
            Object::Class(class)
                if let Constructor::Parameters(parameters) = self.find_constructor(class) =>
            {
                Some(parameters)
            }
            _ => None,
        }
    }
}

fn format_signature(parameters: &[Parameter]) -> String {
    let mut items = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let previous_kind = index.checked_sub(1).map(|index| parameters[index].kind);
        if parameter.kind == ParameterKind::KeywordOnly
            && previous_kind.is_none_or(ParameterKind::is_positional)
        {
            items.push("*".to_owned());
        }
        items.push(parameter.to_string());
        let is_positional_only =
            |parameter: &Parameter| parameter.kind == ParameterKind::PositionalOnly;
        if is_positional_only(parameter)
            && !parameters.get(index + 1).is_some_and(is_positional_only)
        {
            items.push("/".to_owned());
        }
    }
    format!("({})", items.join(", "))
}
