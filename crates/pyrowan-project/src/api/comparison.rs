//! Compares the public names of two releases.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{
    changes::{ApiChange, ChangeKind},
    constructors::Constructor,
    hierarchies::HierarchyComparison,
    kinds::{ReleaseMember, find_kind_change},
    members::{ApiMember, EntryKind, is_dunder},
    parameters::compare_parameters,
};
use crate::{
    index::{AttributeSource, ClassId, Object, ProjectIndex},
    layout::{ModuleId, get_unqualified_name, join_name},
    stdlib,
    summary::{Parameter, ParameterKind},
};

/// The defining class and the name of a member, with a change's `message` and `is_breaking`.
type ChangeKey = (ClassId, String, String, bool);

struct Comparison<'a> {
    old: &'a ProjectIndex,
    new: &'a ProjectIndex,
    hierarchies: HierarchyComparison<'a>,
    /// Each change, with the class that defines the member if the changed class inherits it.
    changes: Vec<(ApiChange, Option<ClassId>)>,
    /// Each change to a member that its class defines.
    defining_class_changes: HashSet<ChangeKey>,
}

impl ProjectIndex {
    /// Lists the changes from this release's public API to that of `new`, in order of name.
    pub fn compare_api(&self, new: &ProjectIndex) -> Vec<ApiChange> {
        let (old_modules, new_modules) = (self.list_public_modules(), new.list_public_modules());
        let old_members: Vec<_> =
            old_modules.values().map(|&module| self.list_module_members(module)).collect();
        let public_classes = old_members.iter().flat_map(BTreeMap::values).filter_map(|member| {
            match member.object {
                Some(Object::Class(class)) => Some(class),
                _ => None,
            }
        });
        let mut comparison = Comparison {
            old: self,
            new,
            hierarchies: HierarchyComparison {
                old: self,
                new,
                public_classes: public_classes.collect(),
            },
            changes: Vec::new(),
            defining_class_changes: HashSet::default(),
        };
        // The submodules of a package that is added or removed are not reported.
        let is_outermost_difference =
            |name: &str, own: &BTreeMap<&str, _>, other: &BTreeMap<&str, _>| {
                name.rsplit_once('.').is_none_or(|(parent, _)| {
                    !own.contains_key(parent) || other.contains_key(parent)
                })
            };
        for ((&name, &old_module), members) in old_modules.iter().zip(old_members) {
            match new.layout.find_module(name) {
                Some(new_module) => {
                    comparison.compare_modules(name, (old_module, new_module), members)
                }
                None if is_outermost_difference(name, &old_modules, &new_modules) => {
                    comparison.report_removal(name, EntryKind::Module)
                }
                None => {}
            }
        }
        for name in new_modules.keys().filter(|name| self.layout.find_module(name).is_none()) {
            if is_outermost_difference(name, &new_modules, &old_modules) {
                comparison.report_addition(name, EntryKind::Module);
            }
        }
        comparison.into_changes()
    }
}

impl<'a> Comparison<'a> {
    fn compare_modules(
        &mut self,
        prefix: &str,
        (old, new): (ModuleId, ModuleId),
        old_members: BTreeMap<&str, ApiMember<'a>>,
    ) {
        // The members of an extension module are unknown.
        let Some((new_file, new_summary)) = self.new.get_module_summary(new) else {
            let is_namespace = self.new.layout.modules[new].file.is_none();
            for (name, member) in old_members.iter().filter(|_| is_namespace) {
                self.report_removal(&join_name(prefix, name), member.kind());
            }
            return;
        };
        let mut new_members = self.new.list_module_members(new);
        let old_module = self.old.get_module_summary(old);
        let old_exports = old_module.and_then(|(file, _)| self.old.get_exports(file));
        for name in old_module.iter().flat_map(|(_, summary)| &summary.getattr_names) {
            if (!name.starts_with('_') || &**name == "__version__")
                && !old_members.contains_key(&**name)
                && !new_summary.possible_getattr_names.contains(name)
                && !self.new.has_module_attribute(new, name)
            {
                let message = "__getattr__ no longer provides it".into();
                self.report(&join_name(prefix, name), ChangeKind::Removed, true, message);
            }
        }
        for (member_name, old_member) in old_members {
            let name = join_name(prefix, member_name);
            let public_member = new_members.remove(member_name);
            let is_public = public_member.is_some();
            let new_member =
                public_member.unwrap_or_else(|| self.new.get_module_member(new, member_name));
            // A name in `__all__` can be bound dynamically, or not at all.
            let may_be_dynamic = || {
                is_public
                    && (new_summary.may_have_other_globals
                        || !self.old.has_module_attribute(old, member_name))
            };
            if !self.new.has_module_attribute(new, member_name) && !may_be_dynamic() {
                // A deprecated name is often returned by the module's `__getattr__`.
                if new_summary.possible_getattr_names.contains(member_name) {
                    self.report(
                        &name,
                        ChangeKind::Unexported,
                        false,
                        "only __getattr__ provides it".into(),
                    );
                } else {
                    self.report_removal(&name, old_member.kind());
                }
                continue;
            }
            let new_exports = self.new.get_exports(new_file).filter(|exports| !exports.is_partial);
            if new_exports.is_some_and(|exports| !is_public && !exports.names.contains(member_name))
            {
                let was_listed =
                    old_exports.is_some_and(|exports| exports.names.contains(member_name));
                let message = if was_listed {
                    "it was removed from __all__"
                } else {
                    "it is not in the new __all__"
                };
                self.report(&name, ChangeKind::Unexported, was_listed, message.into());
            }
            match (&old_member.object, &new_member.object) {
                (&Some(Object::Class(old)), &Some(Object::Class(new))) => {
                    self.compare_classes(&name, old, new)
                }
                (&Some(Object::Module(old_alias)), &Some(Object::Module(new_alias))) => {
                    if self.old.is_exposed_private_module(prefix, old, old_alias) {
                        self.compare_modules(
                            &name,
                            (old_alias, new_alias),
                            self.old.list_module_members(old_alias),
                        );
                    }
                }
                _ => self.compare_members(&name, &old_member, &new_member),
            }
        }
        for (name, member) in new_members {
            self.report_addition(&join_name(prefix, name), member.kind());
        }
    }

    fn compare_classes(&mut self, prefix: &str, old: ClassId, new: ClassId) {
        for base_name in self.hierarchies.list_removed_bases(old, new) {
            self.report(
                prefix,
                ChangeKind::BaseRemoved,
                true,
                format!("it no longer derives from {base_name}"),
            );
        }
        self.compare_constructors(prefix, old, new);

        let is_constructor = |name: &str| matches!(name, "__init__" | "__new__" | "__post_init__");
        let mut new_members = self.new.list_class_members(new);
        for (member_name, old_member) in self.old.list_class_members(old) {
            let new_member = new_members.remove(member_name);
            if is_constructor(member_name) {
                continue;
            }
            let (name, first_change_index) = (join_name(prefix, member_name), self.changes.len());
            match (new_member, self.old.as_nested_class(old, &old_member)) {
                (Some(ApiMember { object: Some(Object::Class(new)), .. }), Some(old)) => {
                    self.compare_classes(&name, old, new)
                }
                // A class that is only referred to is compared under its own name.
                (Some(_), None) if old_member.kind() == EntryKind::Class => {}
                (Some(new_member), _) => self.compare_members(&name, &old_member, &new_member),
                (None, _) if self.hierarchies.may_inherit(old, new, member_name) => {
                    self.compare_with_builtin_method(&name, &old_member, new)
                }
                (None, _) => self.report_removal(&name, old_member.kind()),
            }
            if self.changes.len() > first_change_index {
                let target =
                    self.old.find_forwarding_target(old, member_name).map(|(owner, _)| owner);
                self.record_defining_class(
                    first_change_index,
                    old,
                    target.or(old_member.owner).unwrap_or(old),
                );
            }
        }
        for (name, member) in new_members {
            let is_from_public_base = member.owner.is_some_and(|owner| {
                owner != new && !self.new.get_class(owner).qualname.starts_with('_')
            });
            if !is_constructor(name) && !is_from_public_base {
                self.report_addition(&join_name(prefix, name), member.kind());
            }
        }
    }

    fn compare_members(&mut self, name: &str, old: &ApiMember<'a>, new: &ApiMember<'a>) {
        let member_name = get_unqualified_name(name);
        let wrap = |index, member| ReleaseMember { index, name: member_name, member };
        if let Some((is_breaking, message)) =
            find_kind_change(wrap(self.old, old), wrap(self.new, new))
        {
            self.report(name, ChangeKind::KindChanged, is_breaking, message);
        }
        if let Some(old) = self.old.find_parameters(member_name, old)
            && let Some(new) = self.new.find_parameters(member_name, new)
        {
            self.report_parameter_changes(name, &old, &new);
        }
    }

    /// Reports the keywords that `old` loses if `class` now inherits it from a builtin.
    fn compare_with_builtin_method(&mut self, name: &str, old: &ApiMember<'a>, class: ClassId) {
        let member_name = get_unqualified_name(name);
        if let AttributeSource::Standard(base) =
            self.new.find_attribute_source(class, member_name, false)
            && !is_dunder(member_name)
            && stdlib::is_positional_only_method(base, member_name)
            && let Some(old_parameters) = self.old.find_parameters(member_name, old)
        {
            let mut new_parameters = old_parameters.to_vec();
            for parameter in
                new_parameters.iter_mut().filter(|parameter| parameter.kind.is_positional())
            {
                parameter.kind = ParameterKind::PositionalOnly;
            }
            self.report_parameter_changes(name, &old_parameters, &new_parameters);
        }
    }

    fn compare_constructors(&mut self, class_name: &str, old: ClassId, new: ClassId) {
        let Constructor::Parameters(old_parameters) = self.old.find_constructor(old) else {
            return;
        };
        let (name, first_change_index) = (join_name(class_name, "__init__"), self.changes.len());
        match self.new.find_constructor(new) {
            Constructor::Parameters(new_parameters) => {
                self.report_parameter_changes(&name, &old_parameters, &new_parameters)
            }
            Constructor::External(base)
                if !old_parameters.iter().all(|parameter| parameter.kind.is_variadic()) =>
            {
                let message = format!("the constructor was removed, and is inherited from {base}");
                self.report(&name, ChangeKind::Removed, true, message);
            }
            Constructor::External(_) | Constructor::Unknown => {}
        }
        if let AttributeSource::Member(owner, _) =
            self.old.find_attribute_source(old, "__init__", false)
        {
            self.record_defining_class(first_change_index, old, owner);
        }
    }

    fn report_parameter_changes(&mut self, name: &str, old: &[Parameter], new: &[Parameter]) {
        self.changes
            .extend(compare_parameters(name, old, new).into_iter().map(|change| (change, None)));
    }

    /// Records that the changes from index `first_change_index` on concern a member that `owner` defines.
    fn record_defining_class(&mut self, first_change_index: usize, class: ClassId, owner: ClassId) {
        for (change, inherited_from) in &mut self.changes[first_change_index..] {
            if owner == class {
                self.defining_class_changes.insert(get_change_key(owner, change));
            } else {
                *inherited_from = Some(owner);
            }
        }
    }

    fn report(&mut self, name: &str, change: ChangeKind, is_breaking: bool, message: String) {
        self.changes.push((ApiChange::new(name, change, is_breaking, message), None));
    }

    fn report_removal(&mut self, name: &str, kind: EntryKind) {
        self.report(
            name,
            ChangeKind::Removed,
            true,
            format!("the {} was removed", kind.get_display_name()),
        );
    }

    fn report_addition(&mut self, name: &str, kind: EntryKind) {
        self.report(
            name,
            ChangeKind::Added,
            false,
            format!("the {} was added", kind.get_display_name()),
        );
    }

    /// Drops the changes that a class inherits from a public class, which reports them itself.
    fn into_changes(self) -> Vec<ApiChange> {
        let is_reported_by_base = |(change, owner): &(ApiChange, Option<ClassId>)| {
            owner.is_some_and(|owner| {
                self.defining_class_changes.contains(&get_change_key(owner, change))
            })
        };
        let changes = self.changes.iter().filter(|change| !is_reported_by_base(change));
        let mut changes: Vec<_> = changes.map(|(change, _)| change.clone()).collect();
        changes.sort_by(|left, right| left.name.cmp(&right.name));
        changes
    }
}

fn get_change_key(owner: ClassId, change: &ApiChange) -> ChangeKey {
    (
        owner,
        get_unqualified_name(&change.name).to_owned(),
        change.message.clone(),
        change.is_breaking,
    )
}
