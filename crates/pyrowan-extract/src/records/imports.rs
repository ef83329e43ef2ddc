//! The `imports` table.

use std::iter::Peekable;

use pyrowan::{Kind, Node, TextRange, TextSize, View, node, token, view};
use pyrowan_project::{ImportTarget, Origin};

use super::{
    dynamic_imports::{DynamicImport, find_dynamic_imports},
    rows::Rows,
};
use crate::{
    analysis::{indentation::find_logical_line_start, outline::Definition, text::truncate_start},
    file::File,
    record::columns,
};

/// The length in bytes from which a module name is not resolved further.
const MAX_MODULE_LENGTH: usize = 4096;

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    let (text, tokens) = (file.text, file.text.tree().tokens());
    let mut dynamic_imports = find_dynamic_imports(file).peekable();
    for keyword_index in tokens.indices_of_either(token::IMPORT_KW, token::FROM_KW) {
        let is_from = tokens.kind(keyword_index) == token::FROM_KW;
        let kind = if is_from { node::IMPORT_FROM } else { node::IMPORT_NAME };
        // A broken statement is an error node, whose children are the parts before the error.
        let find_broken = || text.find_statement(keyword_index, Kind::ERROR);
        let Some(statement) = text.find_statement(keyword_index, kind).or_else(find_broken) else {
            continue;
        };
        let range = statement.code_range();
        push_dynamic_imports(file, &mut dynamic_imports, range.start(), rows);

        let is_lazy = statement.token_indices().start < keyword_index;
        let is_at_column_0 = tokens.kind_before(statement.token_indices().start).is_layout()
            && find_logical_line_start(text.original, range.start()) == Some(range.start());
        // Recovery may put a line at column 0 in a block.
        let may_be_nested = !is_at_column_0 || text.tree().has_error_nodes();
        let import = ImportRecord { is_lazy, may_be_nested, ..ImportRecord::new(file, range) };
        let get_module = |name: view::DottedName<_>| text.get_dotted_name(*name.element());
        if is_from {
            let dotted_name = statement.children().find_map(view::DottedName::cast);
            let (module, level) = (dotted_name.and_then(get_module), count_leading_dots(statement));
            let is_unresolvable = module.is_none() && (dotted_name.is_some() || level == 0);
            let import = ImportRecord { module, level, is_unresolvable, ..import };
            if let Some(star) =
                view::ImportFrom::cast(statement).and_then(|statement| statement.star())
            {
                rows.push(file, range, &ImportRecord { name: Some(star), ..import });
            }
            let items = statement.children().filter_map(view::ImportAsName::cast);
            for item in items.filter(|item| item.name().is_some()) {
                rows.push(
                    file,
                    range,
                    &ImportRecord { name: item.name(), alias: item.alias(), ..import },
                );
            }
        } else {
            for item in statement.children().filter_map(view::DottedAsName::cast) {
                let module @ Some(_) = item.name().and_then(get_module) else { continue };
                rows.push(file, range, &ImportRecord { module, alias: item.alias(), ..import });
            }
        }
    }
    push_dynamic_imports(file, &mut dynamic_imports, TextSize::of(text.original), rows);
}

/// Pushes those of `imports` that start before `end`.
fn push_dynamic_imports<'a>(
    file: &'a File<'a>,
    imports: &mut Peekable<impl Iterator<Item = DynamicImport<'a>>>,
    end: TextSize,
    rows: &mut Rows,
) {
    while let Some(import) = imports.next_if(|import| import.call.range().start() < end) {
        let record = ImportRecord {
            module: Some(import.module).filter(|module| !module.is_empty()),
            level: import.level,
            is_dynamic: true,
            is_unresolvable: import.is_unresolvable,
            ..ImportRecord::new(file, import.call.range())
        };
        rows.push(file, import.call.range(), &record);
    }
}

/// Counts the dots between `from` and the module in `statement`.
fn count_leading_dots(statement: Node) -> u32 {
    let source = statement.children().take_while(|child| child.kind() != token::IMPORT_KW);
    let dots = source.filter(|child| matches!(child.kind(), token::DOT | token::DOT_DOT_DOT));
    dots.map(|dots| u32::from(dots.range().len())).sum()
}

#[derive(Clone, Copy)]
pub(crate) struct ImportRecord<'a> {
    file: &'a File<'a>,
    range: TextRange,
    module: Option<&'a str>,
    name: Option<Node<'a>>,
    alias: Option<Node<'a>>,
    level: u32,
    is_lazy: bool,
    /// Most imports are in no block, and then the file's blocks are not searched for.
    may_be_nested: bool,
    is_dynamic: bool,
    /// Whether the module is relative to an unknown package, or a syntax error removed its name.
    is_unresolvable: bool,
}

columns! { |import: ImportRecord<'a>, arena| {
    /// The dotted module, without leading dots. Null in `from . import a`. After `from`, it is
    /// truncated as `callee` is
    module: Option<&str> = match import.name {
        Some(_) => import.module.map(|module| truncate_start(module, arena)),
        None => import.module,
    },
    /// The name or `*` that `from` takes from the module. Null in `import a`
    name: Option<&str> = import.name.map(|name| import.file.text.get_identifier(name)),
    /// The name after `as`
    alias: Option<&str> = import.alias.map(|alias| import.file.text.get_identifier(alias)),
    /// The number of leading dots
    level: u32 = import.level,
    /// Whether the statement starts with `lazy`
    is_lazy: bool = import.is_lazy,
    /// The `qualname` of the definition whose body contains it
    enclosing: Option<&str> = import.file.get_qualname(import.find_enclosing(), arena),
    /// Whether it is, at any depth, in a block that runs only if `TYPE_CHECKING` is true, under any
    /// alias
    in_type_checking: bool = import.may_be_nested
        && import.file.import_context.is_in_type_checking(import.range.start()),
    /// Whether it is, at any depth, in the block after a `try:`
    in_try: bool = import.may_be_nested
        && import.file.import_context.is_in_try(import.range.start()),
    /// Whether its failure is caught in the same function, by `contextlib.suppress` or by a handler
    /// that does not end in `raise`
    is_optional: bool = import.may_be_nested
        && import.file.import_context.is_failure_caught(import.range.start(), || import.file.outline()),
    /// Whether it is a call of `importlib.import_module` or `__import__` with a literal name
    is_dynamic: bool = import.is_dynamic,
    /// Whether a syntax error on its lines may have changed it
    has_errors: bool = import.file.is_damaged(import.range),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = import.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = import.file.source.module,
    /// As in `files`
    relative_path: &str = import.file.source.relative_path,
    /// The absolute name of the module that is loaded: `a.b` for `from a import b` if `b` is a
    /// module, and else `a`. Null for a relative import that leaves the [project](#projects)
    @on_request target_module: Option<&str> = import
        .resolve()
        .and_then(|target| Some(truncate_start(arena.alloc_str(&target.module?), arena))),
    /// `local` for a module of the project, `stdlib`, or `third_party`
    @on_request origin: &str = import.resolve().map_or(Origin::Local, |target| target.origin).as_str(),
}}

impl<'a> ImportRecord<'a> {
    fn new(file: &'a File<'a>, range: TextRange) -> ImportRecord<'a> {
        let (module, name, alias, level, is_lazy, is_dynamic, is_unresolvable) = Default::default();
        ImportRecord {
            file,
            range,
            may_be_nested: true,
            module,
            name,
            alias,
            level,
            is_lazy,
            is_dynamic,
            is_unresolvable,
        }
    }

    fn resolve(&self) -> Option<ImportTarget> {
        let name = self.name.map(|name| self.file.text.get_identifier(name));
        // No file has a longer name, and each name of the statement would scan it again.
        let module = self.module.unwrap_or_default();
        let module = &module[..module.floor_char_boundary(MAX_MODULE_LENGTH)];
        let resolver = self.file.resolver.get().filter(|_| !self.is_unresolvable)?;
        Some(resolver.resolve_import(self.level, module, name))
    }

    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        self.may_be_nested
            .then(|| self.file.outline().find_executing_definition(self.range.start()))?
    }
}
