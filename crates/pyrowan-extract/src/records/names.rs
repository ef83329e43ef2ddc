//! The `names` table.

use std::{borrow::Cow, cell::OnceCell};

use pyrowan::{
    Node, node,
    semantic::{BindingKind, NameContext, Occurrence},
};

use super::rows::Rows;
use crate::{analysis::outline::Definition, file::File, record::columns};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    for occurrence in file.text.parsed.scopes().occurrences() {
        let node = occurrence.node();
        if is_use(occurrence, node) {
            rows.push(
                file,
                node.range(),
                &NameRecord { file, occurrence, node, enclosing: OnceCell::new() },
            );
        }
    }
}

/// Whether `occurrence` is a `Name` in CPython's tree. The name in `def name`, `import name`,
/// `global name`, `except Error as name`, a parameter or a capture pattern is not.
fn is_use(occurrence: Occurrence, node: Node) -> bool {
    match occurrence.context() {
        NameContext::Declaration => false,
        NameContext::Store => match occurrence.binding().map(|binding| binding.kind()) {
            Some(BindingKind::TypeAlias) => true,
            Some(BindingKind::Exception) => false,
            _ => node.kind() == node::NAME,
        },
        _ => true,
    }
}

pub(crate) struct NameRecord<'a> {
    file: &'a File<'a>,
    occurrence: Occurrence<'a>,
    node: Node<'a>,
    enclosing: OnceCell<Option<&'a Definition<'a>>>,
}

columns! { |name: NameRecord<'a>, arena| {
    /// The name, not mangled
    name: Cow<str> = name.occurrence.name(),
    /// `load`, `store` or `del`
    context: &str = match name.occurrence.context() {
        NameContext::Store => "store",
        NameContext::Delete => "del",
        _ => "load",
    },
    /// Where it is found: `local`, `enclosing`, `class`, `module`, `builtin` or `undefined`. After
    /// `import *`, a name that is found nowhere else counts as `module`
    scope: &str = name.occurrence.resolution().as_str(),
    /// The `qualname` of the definition whose body contains it, as in `calls`
    enclosing: Option<&str> = name.file.get_qualname(name.find_enclosing(), arena),
    /// Whether a syntax error on its lines may have changed it
    has_errors: bool = name.file.is_damaged(name.node.range()),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = name.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = name.file.source.module,
    /// As in `files`
    relative_path: &str = name.file.source.relative_path,
    /// The qualified name of the definition, module or variable that it refers to, as in `calls`.
    /// Null for a parameter, or a local variable that is not an alias
    @on_request target: Option<String> =
        name.file.resolver.get().and_then(|resolver| resolver.find_name_target(name.occurrence)),
}}

impl<'a> NameRecord<'a> {
    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        let start = self.node.first_token_range().start();
        *self.enclosing.get_or_init(|| self.file.outline().find_executing_definition(start))
    }
}
