//! Compares the ancestors of a class in two releases.

use foldhash::HashSet;

use crate::{
    index::{Ancestor, AttributeSource, ClassId, Object, ProjectIndex},
    layout::get_unqualified_name,
    stdlib,
    summary::Value,
};

/// Bases whose removal affects no user of the class.
const MARKER_BASES: [&str; 4] =
    ["abc.ABC", "typing.Generic", "typing.Protocol", stdlib::OBJECT_CLASS];

pub(super) struct HierarchyComparison<'a> {
    pub(super) old: &'a ProjectIndex,
    pub(super) new: &'a ProjectIndex,
    /// The classes of the old release that have a public name.
    pub(super) public_classes: HashSet<ClassId>,
}

impl HierarchyComparison<'_> {
    /// Whether `new` can get `name` from an ancestor whose source is not in the project.
    pub(super) fn may_inherit(&self, old: ClassId, new: ClassId, name: &str) -> bool {
        let is_outside_project = |ancestor: &&Ancestor| ancestor.as_local_class().is_none();
        let get_name = |ancestor: &Ancestor| match ancestor {
            Ancestor::External(name) => Some(name.clone()),
            _ => None,
        };
        match self.new.find_attribute_source(new, name, false) {
            AttributeSource::Standard(stdlib::OBJECT_CLASS) => {
                self.has_default_method(old, new, name)
            }
            AttributeSource::Standard(_) => true,
            AttributeSource::Uncertain(_)
                if self
                    .old
                    .list_local_classes(old)
                    .any(|class| self.old.get_class(class).super_attributes.contains(name)) =>
            {
                true
            }
            // If the old class had the same ancestors, the member was most likely its own.
            AttributeSource::Uncertain(_) => {
                let old_names: Vec<_> = self
                    .old
                    .get_ancestors(old)
                    .iter()
                    .filter(is_outside_project)
                    .map(get_name)
                    .collect();
                self.new
                    .get_ancestors(new)
                    .iter()
                    .filter(is_outside_project)
                    .any(|ancestor| !old_names.contains(&get_name(ancestor)))
            }
            AttributeSource::Member(..) | AttributeSource::Absent => false,
        }
    }

    /// Whether `new` behaves as `old` without a special method `name` of its own, which `object` has.
    fn has_default_method(&self, old: ClassId, new: ClassId, name: &str) -> bool {
        let mut summaries = self.new.list_local_classes(new).map(|class| self.new.get_class(class));
        match name {
            // A decorator such as `dataclass` or `total_ordering` can generate these.
            "__eq__" | "__ge__" | "__gt__" | "__le__" | "__lt__" => {
                summaries.any(|class| class.is_decorated || class.may_have_generated_members)
            }
            // The default calls `__repr__`.
            "__str__" => summaries.any(|class| {
                class.may_have_generated_members || class.members.contains_key("__repr__")
            }),
            // A class that defines `__eq__` and not `__hash__` is unhashable.
            "__hash__" => {
                let is_method = matches!(self.old.find_attribute_source(old, name, false), AttributeSource::Member(_, member) if matches!(member.value, Value::Function(_)));
                !is_method
                    || !summaries
                        .any(|class| !class.is_decorated && class.members.contains_key("__eq__"))
            }
            "__format__" => false,
            _ => true,
        }
    }

    /// Returns the names of the public ancestors of `old` that `new` does not have.
    pub(super) fn list_removed_bases(&self, old: ClassId, new: ClassId) -> Vec<String> {
        let mut removed_names = Vec::new();
        let new_ancestors = self.new.get_ancestors(new);
        if new_ancestors.iter().any(|ancestor| matches!(ancestor, Ancestor::Unknown(..))) {
            return removed_names;
        }
        // A class that moved to another module keeps its unqualified name.

        let mut new_names: HashSet<&str> =
            HashSet::from_iter([get_unqualified_name(&self.new.get_class(new).qualname)]);
        for ancestor in new_ancestors {
            match ancestor {
                Ancestor::Class(class) => {
                    new_names.insert(get_unqualified_name(&self.new.get_class(*class).qualname));
                }
                Ancestor::External(base) => new_names.extend(
                    stdlib::list_ancestors(base).chain([&**base]).map(get_unqualified_name),
                ),
                Ancestor::Unknown(..) => {}
            }
        }
        // A public class that remains an ancestor reports its own bases.
        let is_retained = |base: &ClassId| {
            self.public_classes.contains(base)
                && new_names.contains(get_unqualified_name(&self.old.get_class(*base).qualname))
        };
        let retained_bases = self.old.list_local_classes(old).skip(1).filter(is_retained);
        let inherited: Vec<_> =
            retained_bases.flat_map(|base| self.old.get_ancestors(base)).collect();
        for ancestor in
            self.old.get_ancestors(old).iter().filter(|ancestor| !inherited.contains(ancestor))
        {
            let base_name = match ancestor {
                Ancestor::Class(base)
                    if self.public_classes.contains(base)
                        && !self.is_aliased_ancestor(*base, new) =>
                {
                    self.old.get_name(&Object::Class(*base)).unwrap_or_default()
                }
                Ancestor::External(base)
                    if matches!(&**base, "builtins.IOError" | "builtins.EnvironmentError") =>
                {
                    "builtins.OSError".to_owned()
                }
                Ancestor::External(base) if !MARKER_BASES.contains(&&**base) => base.clone(),
                _ => continue,
            };
            if !new_names.contains(get_unqualified_name(&base_name)) {
                removed_names.push(base_name);
            }
        }
        removed_names
    }

    /// Whether the name of `old_base` is an alias of an ancestor of `class` in the new release.
    fn is_aliased_ancestor(&self, old_base: ClassId, class: ClassId) -> bool {
        let module = self.new.layout.find_module(self.old.layout.get_module_name(old_base.file));
        let member = module.map(|module| {
            self.new.get_module_member(module, &self.old.get_class(old_base).qualname)
        });
        matches!(member.and_then(|member| member.object), Some(Object::Class(base))
            if self.new.list_local_classes(class).any(|ancestor| ancestor == base))
    }
}
