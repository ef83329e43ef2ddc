//! The summary of a class.

use foldhash::{HashMap, HashSet};
use pyrowan::{
    Node, node,
    semantic::{Scope, ScopeId, Scopes},
    token,
    view_ext::ungroup,
};

use super::{
    dataclass::{parse_dataclass_fields, parse_fields},
    function::{Parameter, get_final_name},
    member::{Member, summarize_members},
    value::Value,
    value_builder::ValueBuilder,
};

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub(crate) scope: ScopeId,
    pub(crate) qualname: Box<str>,
    pub(crate) bases: Vec<Value>,
    pub(crate) members: HashMap<Box<str>, Member>,
    /// The attributes that its methods assign on `self` or `cls`.
    pub(crate) instance_attributes: HashMap<Box<str>, InstanceAttribute>,
    /// The attributes that its methods read from `super()`.
    pub(crate) super_attributes: HashSet<Box<str>>,
    /// The fields of a dataclass or a `NamedTuple`, which are the parameters of its constructor.
    pub(crate) fields: Option<Box<[Parameter]>>,
    pub(crate) is_decorated: bool,
    /// Whether a decorator or metaclass may give it any member, such as a constructor.
    pub(crate) may_have_generated_members: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct InstanceAttribute {
    /// The first assigned value that is not unknown.
    pub(crate) value: Value,
    /// Whether it is assigned a lambda, or its module calls an attribute of that name.
    pub(crate) is_callable: bool,
}

impl Class {
    /// Summarizes `class`, without its `instance_attributes` and `super_attributes`.
    pub(super) fn new<'t>(scopes: Scopes<'t>, class: Scope<'t>) -> Class {
        let children = class.node().children();
        let arguments = children
            .skip_while(|child| child.kind() != token::LEFT_PAREN)
            .take_while(|child| child.kind() != token::RIGHT_PAREN)
            .filter(|child| !child.is_token());
        let is_keyword = |argument: &Node| {
            matches!(argument.kind(), node::KEYWORD_ARGUMENT | node::DOUBLE_STARRED)
        };
        let bases = arguments.clone().filter(|argument| !is_keyword(argument)).map(ungroup);
        let convert_base = |base: Node<'t>| {
            // `Base[T]` derives from `Base`.
            let generic_base = base.children().next().filter(|_| base.kind() == node::SUBSCRIPT);
            ValueBuilder::new(scopes).convert_expression(generic_base.unwrap_or(base))
        };
        let is_named_tuple = bases
            .clone()
            .any(|base| base.kind() != node::CALL && get_final_name(base) == "NamedTuple");
        let is_known_decorator = |decorator| {
            matches!(get_final_name(decorator), "dataclass" | "final" | "total_ordering")
        };
        Class {
            scope: class.id(),
            qualname: class.qualname().into(),
            bases: bases.map(convert_base).collect(),
            members: summarize_members(scopes, class),
            instance_attributes: HashMap::default(),
            super_attributes: HashSet::default(),
            fields: if is_named_tuple {
                parse_fields(class, false)
            } else {
                parse_dataclass_fields(class)
            },
            is_decorated: class.decorated().is_some(),
            may_have_generated_members: !class.decorators().all(is_known_decorator)
                || arguments.filter(is_keyword).any(|keyword| !keyword.text().ends_with("ABCMeta")),
        }
    }
}
