//! What the names of one file refer to. Most queries need only the tokens, so the scopes are
//! computed only for a file in which a candidate's name may be rebound.

use std::cell::{OnceCell, RefCell};

use pyrowan_edit::ImportedName;
use pyrowan_parser::{Kind, Node, Tree};
use pyrowan_semantic::{Binding, ScopeKind};
use pyrowan_syntax::{PythonVersion, node, token};

use crate::source::SearchableSource;

pub(crate) fn is_builtin_name(name: &str) -> bool {
    [PythonVersion::LATEST, PythonVersion::Py27]
        .into_iter()
        .any(|version| pyrowan_semantic::is_builtin(name, version))
}

/// Whether `name` before a dot means a standard module, whatever the file imports.
pub(crate) fn is_standard_module(name: &str) -> bool {
    // These modules are also common variables, as in `parser.add_argument` and `queue.put`.
    const VARIABLE_NAMES: &str = "array calendar chunk cmd code email formatter html keyword locale \
        numbers operator parser platform profile queue resource site socket stat string symbol test \
        token trace types";
    pyrowan_semantic::is_standard_module(name, false)
        && !VARIABLE_NAMES.split_whitespace().any(|variable| variable == name)
}

/// Returns the dotted name that `import` binds its name to.
pub(crate) fn get_import_target(import: &ImportedName) -> String {
    match &import.from_module {
        Some(module) => {
            format!("{}{}{}", module, if module.ends_with('.') { "" } else { "." }, import.name)
        }
        None if import.alias.is_some() => import.name.clone(),
        None => import.get_bound_name().into(),
    }
}

/// Returns the rest of `name`, from its dot on, if `prefix` is its first segments or all of it.
pub(crate) fn strip_dotted_prefix<'n>(name: &'n str, prefix: &str) -> Option<&'n str> {
    name.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub(crate) struct FileNames<'t> {
    pub(crate) source: &'t dyn SearchableSource,
    pub(crate) tree: &'t Tree<'t>,
    imports: OnceCell<Vec<(ImportedName, Node<'t>)>>,
    rebound_cache: RefCell<Vec<(String, bool)>>,
}

impl<'t> FileNames<'t> {
    pub(crate) fn new(source: &'t dyn SearchableSource) -> FileNames<'t> {
        FileNames {
            source,
            tree: source.get_tree(),
            imports: OnceCell::new(),
            rebound_cache: RefCell::default(),
        }
    }

    fn get_token_text(&self, token_index: usize) -> &'t str {
        self.tree.tokens().ranges().get(token_index).map_or("", |&range| &self.tree.text()[range])
    }

    /// Returns each name that the file imports, in any scope, with its node.
    pub(crate) fn get_imports(&self) -> &[(ImportedName, Node<'t>)] {
        self.imports.get_or_init(|| {
            let tokens = self.tree.tokens();
            let find_statement = |keyword_index: usize| {
                let is_boundary =
                    |kind: Kind| kind.is_layout() || matches!(kind, Kind::COLON | token::SEMICOLON);
                let start =
                    (0..=keyword_index).rfind(|&index| is_boundary(tokens.kind_before(index)))?;
                self.tree.elements_at(start).find_map(ImportedName::collect)
            };
            tokens.indices_of(token::IMPORT_KW).filter_map(find_statement).flatten().collect()
        })
    }

    pub(crate) fn is_imported(&self, name: &str) -> bool {
        self.get_imports().iter().any(|(import, _)| import.get_bound_name() == name)
    }

    /// Whether anything but a plain `import name` can bind `name`. False positives are possible.
    pub(crate) fn may_be_rebound(&self, name: &str) -> bool {
        if let Some(&(_, may_be_rebound)) =
            self.rebound_cache.borrow().iter().find(|(cached_name, _)| cached_name == name)
        {
            return may_be_rebound;
        }
        let (tokens, text) = (self.tree.tokens(), self.tree.text());
        let is_plain_import = |offset: usize| {
            self.get_imports().iter().any(|(import, item)| {
                import.from_module.is_none() && usize::from(item.range().start()) == offset
            })
        };
        let mut token_index = 0;
        let may_be_rebound = memchr::memmem::find_iter(text.as_bytes(), name).any(|offset| {
            token_index += tokens.ranges()[token_index..]
                .partition_point(|range| usize::from(range.end()) <= offset);
            let is_whole_token = self.get_token_text(token_index) == name
                && usize::from(tokens.range(token_index).start()) == offset;
            let previous = tokens.kind_before(token_index);
            let is_operand =
                matches!(
                    tokens.kind(token_index + 1),
                    token::DOT | Kind::LEFT_PAREN | Kind::LEFT_BRACKET | token::IMPORT_KW
                ) && !matches!(previous, token::DEF_KW | token::CLASS_KW | token::TYPE_KW);
            is_whole_token
                && previous != token::DOT
                && !is_operand
                && !is_plain_import(offset)
                && !self.is_argument(token_index)
        });
        self.rebound_cache.borrow_mut().push((name.into(), may_be_rebound));
        may_be_rebound
    }

    /// Whether the name at `token_index` is a whole argument or a keyword argument's name, as `type`
    /// is in `f(type)` and `f(type=1)`.
    fn is_argument(&self, token_index: usize) -> bool {
        let is_argument = |node: Node| match node.kind() {
            node::NAME => node
                .parent()
                .is_some_and(|parent| matches!(parent.kind(), node::CALL | node::KEYWORD_ARGUMENT)),
            kind => kind == node::KEYWORD_ARGUMENT,
        };
        self.tree.elements_at(token_index).next().is_some_and(is_argument)
    }

    /// Returns the names from which an expression can reach `dotted_name` under another spelling:
    /// `p` for `os.path.exists` after `import os.path as p`, or after `p = os.path`.
    pub(crate) fn find_alias_roots(&self, dotted_name: &str, is_builtin: bool) -> Vec<String> {
        let qualified_name =
            if is_builtin { format!("builtins.{dotted_name}") } else { dotted_name.into() };
        let mut roots = Vec::<String>::new();
        for (import, _) in self.get_imports() {
            let target = get_import_target(import);
            let root = match target.strip_suffix(".*") {
                Some(module) => strip_dotted_prefix(&qualified_name, module)
                    .and_then(|rest| rest.split('.').nth(1)),
                None => {
                    strip_dotted_prefix(&qualified_name, &target).map(|_| import.get_bound_name())
                }
            };
            roots.extend(root.map(String::from));
        }
        roots.extend(
            qualified_name
                .strip_prefix("builtins.")
                .and_then(|rest| rest.split('.').next())
                .map(String::from),
        );
        if roots.is_empty() {
            return roots;
        }

        let tokens = self.tree.tokens();
        for equals_index in
            tokens.indices_of(token::EQUAL).filter(|&index| tokens.kind(index + 1) == Kind::NAME)
        {
            let mut last = equals_index + 1;
            while tokens.kind(last + 1) == token::DOT {
                last += 2;
            }
            let is_root =
                |token_index| roots.iter().any(|root| root == self.get_token_text(token_index));
            if matches!(tokens.kind(last + 1), Kind::NEWLINE | token::SEMICOLON)
                && is_root(equals_index + 1)
                && tokens.kind_before(equals_index) == Kind::NAME
                && (is_root(last)
                    || dotted_name.split('.').any(|segment| segment == self.get_token_text(last)))
                && !is_root(equals_index - 1)
            {
                roots.push(self.get_token_text(equals_index - 1).into());
            }
        }
        roots
    }

    /// Returns the bindings that a new use of `name` at `site` would refer to.
    pub(crate) fn find_bindings(&self, name: &str, site: Node<'t>) -> Vec<Binding<'t>> {
        let scopes = self.source.get_scopes().find_scope(site).ancestors().enumerate();
        let visible =
            scopes.filter(|(depth, scope)| *depth == 0 || scope.kind() != ScopeKind::Class);
        let mut symbols = visible.filter_map(|(_, scope)| scope.find_symbol(name));
        symbols
            .find(|symbol| symbol.bindings().len() > 0)
            .map_or(Vec::new(), |symbol| symbol.bindings().collect())
    }
}
