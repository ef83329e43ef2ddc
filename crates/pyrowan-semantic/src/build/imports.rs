//! Import statements, with those from `__future__`.

use pyrowan_parser::Node;
use pyrowan_syntax::{PythonVersion::*, node, token};

use super::builder::{BindingSite, Builder};
use crate::{
    error::CompileErrorKind::*,
    identifier::{find_child, find_name, get_end_index, get_start_index},
    table::{BindingKind, ScopeId},
};

impl<'t> Builder<'t> {
    /// Reads the `__future__` imports that follow the docstring.
    pub(super) fn read_future_imports(&mut self) {
        let mut statements = self.tree.root().child_nodes().peekable();
        statements.next_if(|&statement| self.match_docstring(statement).is_some());
        while let Some(statement) =
            statements.next_if(|&statement| self.is_future_import(statement))
        {
            self.future_imports_end_index = get_end_index(statement);
            for item in statement.children() {
                let Some(name) = get_imported_name(item) else { continue };
                let first_version = match name.text() {
                    "nested_scopes" | "generators" | "division" | "absolute_import"
                    | "with_statement" | "print_function" | "unicode_literals" => Some(Py27),
                    "barry_as_FLUFL" | "generator_stop" => Some(Py36),
                    "annotations" => Some(Py37),
                    _ => None,
                };
                self.has_future_annotations |= name.text() == "annotations";
                if first_version.is_none_or(|first_version| self.version < first_version) {
                    self.report(UnknownFutureFeature(name.text().into()), name.range());
                }
            }
        }
    }

    fn is_future_import(&self, statement: Node) -> bool {
        statement.kind() == node::IMPORT_FROM
            && find_child(statement, node::DOTTED_NAME).is_some_and(|module| {
                // Before 3.13 the compiler ignores the dots of `from .__future__ import`.
                let is_absolute = get_start_index(module) == get_start_index(statement) + 1;
                module.text() == "__future__" && (is_absolute || self.version < Py313)
            })
    }

    pub(super) fn visit_import(&mut self, statement: Node<'t>) {
        let is_nested = self.context.scope != ScopeId::MODULE;
        let is_lazy = statement.first_token_kind() == token::LAZY_KW;
        if is_lazy && (is_nested || self.context.block.is_in_try) {
            let enclosing_construct =
                if is_nested { "a function or class" } else { "a 'try' statement" };
            self.report(MisplacedLazyImport(enclosing_construct), statement.range());
        }
        if get_start_index(statement) >= self.future_imports_end_index
            && self.is_future_import(statement)
        {
            self.report(LateFutureImport, statement.range());
        }
        for item in statement.children() {
            match item.kind() {
                token::STAR => {
                    self.table.star_imports.push(statement.id());
                    if is_lazy {
                        self.report(LazyStarImport, statement.range());
                    } else if is_nested && self.version == Py27 {
                        self.dynamic_scope_statements.push((self.context.scope, statement));
                    } else if is_nested {
                        self.report(NestedStarImport, item.range());
                    }
                }
                node::IMPORT_AS_NAME | node::DOTTED_AS_NAME => {
                    let alias = find_name(item.children().skip(1));
                    let site =
                        BindingSite { kind: BindingKind::Import, statement, value: Some(item) };
                    // Without an alias, the first token is bound: `import a.b` binds `a`.
                    let name = alias.or_else(|| {
                        item.descendants()
                            .find(|element| element.is_token() || element.kind() == node::ERROR)
                    });
                    if let Some(name) = name.filter(|name| name.kind() == token::NAME) {
                        self.bind_name(name, site);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Returns the name or `*` that a child of an `import_from` node imports.
fn get_imported_name(item: Node<'_>) -> Option<Node<'_>> {
    match item.kind() {
        token::STAR => Some(item),
        node::IMPORT_AS_NAME => find_name(item.children()),
        _ => None,
    }
}
