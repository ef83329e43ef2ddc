//! The `calls` table.

use std::cell::OnceCell;

use bumpalo::Bump;
use pyrowan::{Node, View, node, view, view_ext::ungroup};

use super::{
    arguments::{Argument, ArgumentRecord},
    rows::Rows,
};
use crate::{
    analysis::{outline::Definition, text::truncate_start},
    file::File,
    record::{Structs, collect_unbounded_slice, columns},
};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    for node in file.text.tree().root().descendants().filter_map(view::Call::cast) {
        if let Some(callee) = node.function() {
            let call =
                CallRecord { file, node, callee: *callee.element(), enclosing: OnceCell::new() };
            rows.push(file, node.span(), &call);
        }
    }
}

pub(crate) struct CallRecord<'a> {
    file: &'a File<'a>,
    node: view::Call<Node<'a>>,
    callee: Node<'a>,
    enclosing: OnceCell<Option<&'a Definition<'a>>>,
}

columns! { |call: CallRecord<'a>, arena| {
    /// What is called: a dotted name such as `os.path.join`, or else its text. Text of over 1,000
    /// characters is truncated to `…` and its last 1,000
    callee: &str = call.get_callee(arena),
    /// The name or attribute that the callee ends in, such as `join`
    name: Option<&str> = call.get_name(),
    /// The `qualname` of the definition whose body contains it. A decorator, default, annotation or
    /// base is outside its own definition
    enclosing: Option<&str> = call.file.get_qualname(call.find_enclosing(), arena),
    /// The number of arguments as written, with keywords, `*a` and `**k`
    argument_count: usize = call.node.arguments().count(),
    /// The name of each keyword argument
    keywords: &[&str] = call.get_keywords(arena),
    /// Whether a syntax error on its lines may have changed it
    has_errors: bool = call.file.is_damaged(call.node.span()),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = call.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = call.file.source.module,
    /// As in `files`
    relative_path: &str = call.file.source.relative_path,
    /// The qualified name of the definition that is called, such as `django.utils.translation.gettext`,
    /// or null if the [project](#projects)'s source does not determine it
    @on_request target: Option<String> =
        call.file.resolver.get().and_then(|resolver| resolver.find_call_target(call.callee)),
    /// The arguments, in source order
    @on_request arguments: Structs<ArgumentRecord> = Structs::new(
        call.node.arguments().map(|node| ArgumentRecord::new(Argument::new(call.file.text, node))),
        arena,
    ),
}}

impl<'a> CallRecord<'a> {
    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        let start = self.callee.first_token_range().start();
        *self.enclosing.get_or_init(|| self.file.outline().find_executing_definition(start))
    }

    fn get_callee<'r>(&self, arena: &'r Bump) -> &'r str
    where
        'a: 'r,
    {
        let get_operand = |node: &Node<'a>| Some(ungroup(view::Attribute::cast(*node)?.value()?));
        let first_operand = std::iter::successors(Some(ungroup(self.callee)), get_operand).last();
        if first_operand.is_some_and(|operand| operand.kind() == node::NAME)
            && let Some(name) = self.file.text.get_dotted_name(self.callee)
        {
            return name;
        }
        // The callee of each call in a chain contains all the calls before it.
        truncate_start(self.file.text.get_source(self.callee), arena)
    }

    fn get_name(&self) -> Option<&'a str> {
        let callee = ungroup(self.callee);
        let name = match view::Attribute::cast(callee) {
            Some(attribute) => attribute.name().filter(|name| name.is_token()),
            None => (callee.kind() == node::NAME).then_some(callee),
        };
        Some(self.file.text.get_identifier(name?))
    }

    fn get_keywords<'r>(&self, arena: &'r Bump) -> &'r [&'r str]
    where
        'a: 'r,
    {
        let has_keyword = |argument: &view::Argument<_>| {
            matches!(
                argument,
                view::Argument::KeywordArgument(_) | view::Argument::OldKeywordArgument(_)
            )
        };
        let get_keyword = |node| Argument::new(self.file.text, node).get_keyword();
        collect_unbounded_slice(
            || self.node.arguments().filter(has_keyword).filter_map(get_keyword),
            arena,
        )
    }
}
