//! The modules of the standard library, and the attributes of its common base classes.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
pub(crate) use pyrowan::semantic::is_standard_module as is_module;

pub(crate) const OBJECT_CLASS: &str = "builtins.object";

struct StandardClass {
    base: &'static str,
    own_attributes: HashSet<&'static str>,
}

static CLASSES: LazyLock<HashMap<&str, StandardClass>> = LazyLock::new(|| {
    let rows = parse_rows(include_str!("generated/classes.txt")).filter_map(|mut fields| {
        let (name, base) = (fields.next()?, fields.next()?);
        Some((name, StandardClass { base, own_attributes: fields.collect() }))
    });
    rows.collect()
});

/// Returns the fields of each line after the header.
fn parse_rows(table: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    table.lines().skip(1).map(str::split_whitespace)
}

/// Whether the dotted `name` is a standard module of any version.
pub(crate) fn is_module_of_any_version(name: &str) -> bool {
    is_module(name, false) || is_module(name, true)
}

/// Returns `class` and its ancestors, as far as the table has them.
pub(crate) fn list_ancestors<'a>(class: &str) -> impl Iterator<Item = &'a str> {
    let find_name = |name: &str| CLASSES.get_key_value(name).map(|(&name, _)| name);
    std::iter::successors(find_name(class), move |name| find_name(CLASSES[name].base))
}

/// Returns the class in the table that gives `class` its `attribute`, or `None` if `class` has no
/// such attribute or is not in the table.
pub(crate) fn find_attribute_owner(class: &str, attribute: &str) -> Option<&'static str> {
    list_ancestors(class).find(|name| CLASSES[name].own_attributes.contains(attribute))
}

/// Returns the class in the table whose instance a call of `callee` returns.
pub(crate) fn find_result_class(callee: &str) -> Option<&'static str> {
    match callee {
        "logging.getLogger" => Some("logging.Logger"),
        "re.compile" => Some("re.Pattern"),
        // These return a proxy or a class.
        "builtins.super" | "builtins.type" => None,
        _ if callee.starts_with("enum.") || callee == "abc.ABCMeta" => None,
        _ => list_ancestors(callee).next(),
    }
}

pub(crate) fn is_known_class(class: &str) -> bool {
    CLASSES.contains_key(class)
}

/// Returns the class that a subclass of `base` derives from: `builtins.list` for `typing.List`.
pub(crate) fn resolve_base_alias(base: String) -> String {
    let Some(("typing" | "typing_extensions", name)) = base.split_once('.') else { return base };
    let class = match name {
        "Dict" | "FrozenSet" | "List" | "Set" | "Tuple" => {
            format!("builtins.{}", name.to_lowercase())
        }
        "DefaultDict" | "Deque" => format!("collections.{}", name.to_lowercase()),
        "ChainMap" | "Counter" | "OrderedDict" => format!("collections.{name}"),
        "Generic" | "Protocol" => format!("typing.{name}"),
        "AbstractSet" => "collections.abc.Set".to_owned(),
        "NamedTuple" => "builtins.tuple".to_owned(),
        _ => format!("collections.abc.{name}"),
    };
    if is_known_class(&class) { class } else { base }
}

/// Whether the method `name` of the standard `class` is known to accept no keyword for a
/// positional parameter.
pub(crate) fn is_positional_only_method(class: &str, name: &str) -> bool {
    let is_container = matches!(
        class.strip_prefix("builtins."),
        Some("dict" | "frozenset" | "list" | "set" | "tuple")
    );
    is_container && name != "sort" || class.starts_with("io.") && name != "reconfigure"
}
