//! The summary of a module.

use foldhash::{HashMap, HashSet};
use pyrowan::{
    Node, Parsed, node,
    semantic::{Export, ScopeKind, Scopes, Symbol},
};

use super::{
    attributes::{AttributeAssignment, collect_attributes},
    class::Class,
    member::{Member, summarize_members},
    results::summarize_results,
    value::Value,
    value_builder::ValueBuilder,
};

/// The builtins through which a module can bind globals that its source does not show.
const DYNAMIC_BINDING_BUILTINS: [&str; 5] = ["exec", "globals", "locals", "setattr", "vars"];

/// What a [`ProjectIndex`](crate::ProjectIndex) needs to know about one file: its globals, classes,
/// signatures and exports. It does not borrow the source.
#[derive(Clone, Debug)]
pub struct ModuleSummary {
    pub(crate) globals: HashMap<Box<str>, Member>,
    /// The values that a global function can return, if all are known.
    pub(crate) function_results: HashMap<Box<str>, Box<[Value]>>,
    /// In order of scope id.
    pub(crate) classes: Vec<Class>,
    pub(crate) star_imports: Vec<StarImport>,
    /// The items of `__all__`, if the module binds it.
    pub(crate) exports: Option<Vec<ExportItem>>,
    pub(crate) attribute_assignments: Vec<AttributeAssignment>,
    /// The names for which the module's `__getattr__` has a branch that returns.
    pub(crate) getattr_names: Vec<Box<str>>,
    /// The names that `__getattr__` may return: every string in a module that defines it.
    pub(crate) possible_getattr_names: HashSet<Box<str>>,
    /// Whether it can have attributes that are not in `globals`.
    pub(crate) may_have_other_globals: bool,
    pub(crate) has_implicit_relative_imports: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct StarImport {
    pub(crate) level: u32,
    pub(crate) module: Box<str>,
    pub(crate) token_index: u32,
    pub(crate) is_conditional: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum ExportItem {
    Name(String),
    /// A sequence of names, such as `other.__all__`.
    Computed(Value),
}

impl ModuleSummary {
    /// Summarizes a file. One with syntax errors contributes the parts that were parsed.
    pub fn new(parsed: &Parsed) -> ModuleSummary {
        let (scopes, module) = (parsed.scopes(), parsed.scopes().module());
        let class_scopes = scopes.iter().filter(|scope| scope.kind() == ScopeKind::Class);
        let mut classes: Vec<_> = class_scopes.map(|class| Class::new(scopes, class)).collect();
        let attribute_assignments = collect_attributes(scopes, &mut classes);

        let mut globals = summarize_members(scopes, module);
        if let Some(block) = find_main_block(parsed.root()) {
            let is_in_block = |symbol: Symbol| {
                symbol
                    .bindings()
                    .all(|binding| block.range().contains_range(binding.statement().range()))
            };
            for (name, member) in &mut globals {
                member.is_unbound_after_import |= module.find_symbol(name).is_some_and(is_in_block);
            }
        }

        let star_imports = summarize_star_imports(scopes);
        let getattr_symbol = module.find_symbol("__getattr__");
        let strings = getattr_symbol.into_iter().flat_map(|_| list_string_contents(parsed.root()));
        ModuleSummary {
            getattr_names: getattr_symbol.map(list_getattr_names).unwrap_or_default(),
            possible_getattr_names: strings.collect(),
            may_have_other_globals: getattr_symbol.is_some()
                || !star_imports.is_empty()
                || DYNAMIC_BINDING_BUILTINS.iter().any(|name| module.find_symbol(name).is_some()),
            globals,
            function_results: summarize_results(scopes),
            classes,
            star_imports,
            exports: summarize_exports(scopes),
            attribute_assignments,
            has_implicit_relative_imports: has_implicit_relative_imports(parsed),
        }
    }
}

fn summarize_star_imports(scopes: Scopes) -> Vec<StarImport> {
    let mut top_level_statements = scopes.tree().root().children().peekable();
    let imports = scopes.star_imports().map(|(statement, import)| {
        let token_index = statement.token_indices().start;
        let is_earlier = |other: &Node| other.token_indices().end <= token_index;
        while top_level_statements.next_if(is_earlier).is_some() {}
        StarImport {
            level: import.level,
            module: import.module.into(),
            token_index: token_index as u32,
            is_conditional: top_level_statements.peek() != Some(&statement),
        }
    });
    imports.collect()
}

/// Returns the items of `__all__`, with those of `from other import __all__`.
fn summarize_exports(scopes: Scopes) -> Option<Vec<ExportItem>> {
    let bindings = scopes.module().find_symbol("__all__")?.bindings();
    let mut items: Vec<_> = bindings
        .filter(|binding| binding.import().is_some())
        .map(|binding| ExportItem::Computed(ValueBuilder::new(scopes).convert_binding(binding)))
        .collect();
    let exports = scopes.exports().or((!items.is_empty()).then(Vec::new))?;
    items.extend(exports.into_iter().map(|export| match export {
        Export::Name(name) => ExportItem::Name(name),
        Export::Computed(sequence) => {
            ExportItem::Computed(ValueBuilder::new(scopes).convert_expression(sequence))
        }
    }));
    Some(items)
}

/// Returns the strings of each `if name == "a":` and `if name in ("a", "b"):` in the function
/// `getattr_symbol` whose block returns.
fn list_getattr_names(getattr_symbol: Symbol) -> Vec<Box<str>> {
    let definitions = getattr_symbol.bindings().filter_map(|binding| binding.definition());
    let branches = definitions
        .flat_map(|function| function.node().descendants())
        .filter(|branch| matches!(branch.kind(), node::IF_STMT | node::ELIF_CLAUSE));
    let conditions = branches.filter_map(|branch| {
        let mut children = branch.child_nodes();
        let (condition, block) = (children.next()?, children.next()?);
        let is_name_test = condition.kind() == node::COMPARISON
            && condition.children().next()?.kind() == node::NAME
            && matches!(condition.children().nth(1)?.text(), "==" | "in");
        let has_return = block.children().any(|statement| statement.kind() == node::RETURN_STMT);
        (is_name_test && has_return).then_some(condition)
    });
    conditions.flat_map(list_string_contents).collect()
}

/// Returns the text between the quotes of each string within `root` that has no space.
fn list_string_contents(root: Node<'_>) -> impl Iterator<Item = Box<str>> {
    let contents = root.find_all(node::STRING).map(get_unquoted_text);
    contents.filter(|content| !content.contains(' ')).map(Box::from)
}

fn get_unquoted_text(element: Node<'_>) -> &str {
    element.text().trim_matches(['"', '\''])
}

/// Whether `import a` looks in the importer's package first, as Python 2 does by default.
pub(crate) fn has_implicit_relative_imports(parsed: &Parsed) -> bool {
    let enables_absolute_import = |statement: Node| {
        let has_child = |text| statement.children().any(|child| child.text() == text);
        statement.kind() == node::IMPORT_FROM
            && has_child("__future__")
            && has_child("absolute_import")
    };
    parsed.is_python2() && !parsed.root().children().any(enables_absolute_import)
}

/// Returns the block of the last `if __name__ == "__main__":` statement.
fn find_main_block(root: Node<'_>) -> Option<Node<'_>> {
    let is_main_test = |test: Node| {
        test.kind() == node::COMPARISON
            && test.children().map(get_unquoted_text).eq(["__name__", "==", "__main__"])
    };
    let statements = root.children().filter(|statement| statement.kind() == node::IF_STMT);
    let statement = statements
        .filter(|statement| statement.children().nth(1).is_some_and(is_main_test))
        .last()?;
    statement.children().find(|child| child.kind() == node::SUITE)
}
