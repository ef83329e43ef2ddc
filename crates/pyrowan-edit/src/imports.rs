//! Finds which of the requested imports are missing, and where they go.

use pyrowan_parser::{Kind, Node, TextSize};
use pyrowan_syntax::node;

use crate::{
    edits::InsertionSide,
    layout::Layout,
    source::{EditableSource, VersionFamily},
    statements::is_statement,
};

/// One name of an import statement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImportedName {
    /// The module after `from`, with its leading dots. `None` in a plain `import`.
    pub from_module: Option<String>,
    /// The name after `import`, which may be dotted or `*`.
    pub name: String,
    /// The name after `as`.
    pub alias: Option<String>,
    /// Whether the statement starts with `lazy`.
    pub is_lazy: bool,
}

impl ImportedName {
    /// Returns each name of `statement` with its node, or `None` if `statement` is not an import.
    pub fn collect(statement: Node<'_>) -> Option<Vec<(ImportedName, Node<'_>)>> {
        let join_tokens = |node: Node| -> String {
            node.descendants().filter(|token| token.is_token()).map(Node::text).collect()
        };
        let from_module = match statement.kind() {
            node::IMPORT_NAME => None,
            node::IMPORT_FROM => Some(
                statement
                    .fields("dots")
                    .chain(statement.field("module"))
                    .map(join_tokens)
                    .collect(),
            ),
            _ => return None,
        };
        let to_imported_name = |item: Node| ImportedName {
            from_module: from_module.clone(),
            name: join_tokens(item.field("name").unwrap_or(item)),
            alias: item.field("alias").map(join_tokens),
            is_lazy: statement.field("lazy").is_some(),
        };
        let items = statement.fields("names").chain(statement.field("star"));
        Some(items.map(|item| (to_imported_name(item), item)).collect())
    }

    /// Returns the name that it binds: `os` for `import os.path`.
    pub fn get_bound_name(&self) -> &str {
        self.alias.as_deref().or(self.name.split('.').next()).unwrap_or_default()
    }

    /// Whether it makes `other` redundant, as `import os.path` does `import os`.
    pub fn provides(&self, other: &ImportedName) -> bool {
        let is_submodule = self.alias.is_none()
            && self.name.strip_prefix(&other.name).is_some_and(|rest| rest.starts_with('.'));
        self.from_module == other.from_module
            && self.get_bound_name() == other.get_bound_name()
            && (self.name == other.name || is_submodule && other.alias.is_none())
    }

    fn is_future(&self) -> bool {
        self.from_module.as_deref() == Some("__future__")
    }
}

/// Returns the names of `text`, or `None` unless it is one or more valid import statements.
pub(crate) fn parse_imports(source: &dyn EditableSource, text: &str) -> Option<Vec<ImportedName>> {
    let snippet = source.parse_snippet(text.trim(), Some("file_input"), VersionFamily::Same)?;
    let statements = snippet.tree.root().children().filter(|child| !child.is_token());
    let names: Vec<_> = statements.map(ImportedName::collect).collect::<Option<_>>()?;
    let names: Vec<_> = names.into_iter().flatten().map(|(name, _)| name).collect();
    (source.has_python_kinds() && snippet.error_count == 0 && !names.is_empty()).then_some(names)
}

/// The imports at the top level of a module.
pub(crate) struct ModuleImports<'a> {
    root: Node<'a>,
    available_names: Vec<ImportedName>,
}

/// A new import statement.
pub(crate) struct NewImport<'a> {
    pub(crate) code: String,
    /// The statement that it goes next to. `None` if the file has no statement.
    pub(crate) anchor: Option<(Node<'a>, InsertionSide)>,
}

impl<'a> ModuleImports<'a> {
    /// An import counts if it starts before `first_use`, and `is_changed` is false for its node.
    pub(crate) fn new(
        layout: &Layout<'a>,
        first_use: TextSize,
        is_changed: impl Fn(Node) -> bool,
    ) -> ModuleImports<'a> {
        let root = layout.tree.root();
        let header_end = find_header_end(root, true).map(|last| last.code_range().end());
        let end = first_use.max(header_end.unwrap_or_default());
        let statements = root.children().take_while(|child| child.range().start() < end);
        let names = statements.filter_map(ImportedName::collect).flatten();
        let available_names =
            names.filter(|&(_, item)| !is_changed(item)).map(|(name, _)| name).collect();
        ModuleImports { root, available_names }
    }

    /// Returns the statements that import those of `names` that are not yet available. Unless
    /// `follows_imports`, they go above the imports that start the file.
    pub(crate) fn add_missing(
        &mut self,
        mut names: Vec<ImportedName>,
        follows_imports: bool,
    ) -> Vec<NewImport<'a>> {
        names.retain(|name| {
            let is_missing = !self.available_names.iter().any(|available| available.provides(name));
            self.available_names.extend(is_missing.then(|| name.clone()));
            is_missing
        });
        let shares_statement = |left: &ImportedName, right: &ImportedName| {
            left.from_module.is_some()
                && (&left.from_module, left.is_lazy) == (&right.from_module, right.is_lazy)
                && left.name != "*"
                && right.name != "*"
        };
        let build_statement = |group: &[ImportedName]| {
            let header_end = find_header_end(self.root, follows_imports && !group[0].is_future());
            let first_statement = || self.root.children().find(|&child| is_statement(child));
            let anchor = header_end
                .map(|last| (last, InsertionSide::After))
                .or_else(|| first_statement().map(|first| (first, InsertionSide::Before)));
            NewImport { code: format_statement(group), anchor }
        };
        names.chunk_by(shares_statement).map(build_statement).collect()
    }
}

/// Returns the last statement of the docstring, the `__future__` imports and, with
/// `includes_imports`, the other imports that start the file.
fn find_header_end(root: Node<'_>, includes_imports: bool) -> Option<Node<'_>> {
    let is_header = |&(index, statement): &(usize, Node)| match ImportedName::collect(statement) {
        Some(names) => includes_imports || names.iter().any(|(name, _)| name.is_future()),
        None => {
            let mut tokens = statement.descendants().filter(|token| token.is_token());
            index == 0
                && statement.kind() == node::EXPR_STMT
                && tokens.all(|token| {
                    matches!(token.kind(), Kind::STRING | Kind::LEFT_PAREN | Kind::RIGHT_PAREN)
                })
        }
    };
    let statements = root.children().filter(|child| !child.is_token());
    statements.enumerate().take_while(is_header).last().map(|(_, statement)| statement)
}

fn format_statement(names: &[ImportedName]) -> String {
    let format_name = |name: &ImportedName| match &name.alias {
        Some(alias) => format!("{} as {alias}", name.name),
        None => name.name.clone(),
    };
    let lazy = if names[0].is_lazy { "lazy " } else { "" };
    let from = names[0].from_module.as_ref().map(|module| format!("from {module} "));
    let names: Vec<_> = names.iter().map(format_name).collect();
    format!("{lazy}{}import {}", from.unwrap_or_default(), names.join(", "))
}
