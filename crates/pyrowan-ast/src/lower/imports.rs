//! Import statements.

use pyrowan_parser::{Node, RepeatedField};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node, view_ext::ungroup};

use super::state::{Lowering, Mode};
use crate::{
    literal::split_string_literal,
    nodes::{Alias, Import, ImportFrom, Stmt},
};

const FUTURE_FEATURES: [&str; 10] = [
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "barry_as_FLUFL",
    "generator_stop",
    "annotations",
];

impl<'a, M: Mode> Lowering<'a, M> {
    pub(super) fn visit_import_name(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ImportNameFields { lazy, names } = self.read_fields(node);
        let is_lazy = self.lower_lazy_keyword(lazy);
        let names = self.lower_list(names, Self::visit_dotted_as_name);
        self.build(|| Import { range: node.range(), names, is_lazy })
    }

    pub(super) fn visit_import_from(&mut self, node: Node<'a>) -> Stmt<'a> {
        let ImportFromFields { lazy, module, dots, star, names } = self.read_fields(node);
        let is_lazy = self.lower_lazy_keyword(lazy);
        let level = dots.map(|dots| u32::from(dots.range().len())).sum();
        let module = module.map(|module| self.visit_dotted_name(module));
        if module == Some("__future__") && level == 0 {
            self.check_future_import(node, is_lazy, star, names.clone());
        }
        let names = match star {
            Some(star) => self.lower_list(std::iter::once(star), |_, star| Alias {
                range: star.range(),
                name: "*",
                asname: None,
            }),
            None => self.lower_list(names, Self::visit_import_as_name),
        };
        self.build(|| ImportFrom { range: node.range(), module, names, level, is_lazy })
    }

    fn check_future_import(
        &mut self,
        import: Node<'a>,
        is_lazy: bool,
        star: Option<Node<'a>>,
        mut names: RepeatedField<'a>,
    ) {
        if is_lazy {
            self.report_error(ValidationErrorKind::LazyFuture, import.range());
        }
        let unknown = star
            .or_else(|| names.find(|&name| !FUTURE_FEATURES.contains(&self.normalize_name(name))));
        // Further down in a file, the compiler rejects the import in place of the parser.
        if let Some(unknown) = unknown
            && import.token_indices().start < self.get_preamble_end()
        {
            self.require_feature(Feature::UnknownFuture, unknown.range());
        }
    }

    /// Returns the index of the first token after the file's docstring and `__future__` imports.
    fn get_preamble_end(&self) -> usize {
        let root = self.context.tree.root();
        *self.context.preamble_end.get_or_init(|| {
            let mut statements = root.child_nodes().peekable();
            statements.next_if(|&statement| is_docstring(statement));
            let first_other = statements.find(|&statement| !self.is_future_import(statement));
            first_other.map_or(usize::MAX, |statement| statement.token_indices().start)
        })
    }

    fn is_future_import(&self, statement: Node<'a>) -> bool {
        statement.kind() == node::IMPORT_FROM && {
            let ImportFromFields { module, mut dots, .. } = self.read_fields(statement);
            dots.next().is_none() && module.is_some_and(|module| module.text() == "__future__")
        }
    }

    fn lower_lazy_keyword(&mut self, keyword: Option<Node<'a>>) -> bool {
        keyword
            .inspect(|keyword| self.require_feature(Feature::LazyImports, keyword.range()))
            .is_some()
    }

    fn visit_import_as_name(&mut self, node: Node<'a>) -> Alias<'a> {
        let ImportAsNameFields { name, alias } = self.read_fields(node);
        let asname = alias.map(|alias| self.lower_bound_name(alias));
        let name =
            if alias.is_some() { self.lower_identifier(name) } else { self.lower_bound_name(name) };
        Alias { range: self.get_range_if_building(node), name, asname }
    }

    fn visit_dotted_as_name(&mut self, node: Node<'a>) -> Alias<'a> {
        let DottedAsNameFields { name, alias } = self.read_fields(node);
        let asname = alias.map(|alias| self.lower_bound_name(alias));
        let is_bound = alias.is_none() && name.token_indices().len() == 1;
        let name =
            if is_bound { self.lower_bound_name(name) } else { self.visit_dotted_name(name) };
        Alias { range: self.get_range_if_building(node), name, asname }
    }

    fn visit_dotted_name(&mut self, node: Node<'a>) -> &'a str {
        let text = self.context.get_text(node.range());
        // A fold has no early exit, and so is vectorised.
        if text.bytes().fold(true, |is_verbatim, byte| is_verbatim & byte.is_ascii_graphic()) {
            return text;
        }
        let DottedNameFields { names } = self.read_fields(node);
        let names: Vec<&str> = names.map(|name| self.normalize_name(name)).collect();
        self.get_arena().alloc_str(&names.join("."))
    }
}

fn is_docstring(statement: Node<'_>) -> bool {
    let is_text = |literal: Node| {
        literal.kind() == node::STRING
            && split_string_literal(literal.text()).is_some_and(|(prefix, _)| !prefix.bytes)
    };
    statement.kind() == node::EXPR_STMT
        && statement.children().map(ungroup).all(|value| match value.kind() {
            node::CONCATENATION => value.children().all(is_text),
            _ => is_text(value),
        })
}
