//! The `definitions` table: functions, methods and classes.

use std::{borrow::Cow, cell::OnceCell};

use bumpalo::Bump;
use pyrowan::{Kind, Node, View, node, token, view, view_ext::ungroup};

use super::{
    rows::Rows,
    signature::{ClassKeyword, Parameter, TypeParameter, get_bases},
};
use crate::{
    analysis::{
        docstring::{Docstring, get_summary, iter_statements},
        outline::Definition,
        standalone_code::StandaloneCode,
        unknown_headers::UnknownHeader,
    },
    file::File,
    metrics::{
        counts::{count_decisions, iter_code_tokens},
        minhash::compute_minhash,
        stripped::find_strip_edits,
        tree_hash::TreeHash,
    },
    record::{Structs, collect_unbounded_slice, columns},
};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    for definition in file.outline().definitions() {
        let node = definition.scope.node();
        let (docstring, code, rendered_code) = Default::default();
        rows.push(
            file,
            definition.range,
            &DefinitionRecord { file, definition, node, docstring, code, rendered_code },
        );
    }
}

pub(crate) struct DefinitionRecord<'a> {
    file: &'a File<'a>,
    definition: &'a Definition<'a>,
    /// The `funcdef` or `classdef`.
    node: Node<'a>,
    docstring: OnceCell<Option<Docstring<'a>>>,
    code: OnceCell<StandaloneCode<'a>>,
    /// Two columns share it if there is no docstring, and writers encode a shared value once.
    rendered_code: OnceCell<Cow<'a, str>>,
}

columns! { |record: DefinitionRecord<'a>, arena| {
    /// `class`, `method` for a function in a class's body, or `function`
    kind: &str = record.get_kind(),
    /// Its name. Only broken source can lack one
    name: Option<&str> = record.definition.has_name().then_some(record.definition.name),
    /// Its `__qualname__`, such as `Parser.parse.<locals>.step`. It is truncated as `callee` is
    qualname: &str = record.file.outline().get_qualname(record.definition, arena),
    /// The line of `def` or `class`, which is CPython's `lineno`
    header_line: u32 = record.file.get_line(record.node.first_token_range().start()),
    /// Whether it is an `async def`
    is_async: bool = record.node.first_token_kind() == token::ASYNC_KW,
    /// The expression after each `@`
    decorators: &[&str] = collect_unbounded_slice(
        || record.iter_decorators().map(|decorator| record.file.text.get_source(decorator)),
        arena,
    ),
    /// The parameters in square brackets
    type_parameters: Structs<TypeParameter> =
        Structs::new(TypeParameter::find_all(record.file.text, record.node), arena),
    /// A function's parameters
    parameters: Structs<Parameter> =
        Structs::new(Parameter::find_all(record.file, record.node), arena),
    /// The annotation after `->`, in the header or else in a type comment
    returns: Option<&str> = record.get_return_annotation(),
    /// A class's bases
    bases: &[&str] = collect_unbounded_slice(|| get_bases(record.file.text, record.node), arena),
    /// A class's other arguments, such as `metaclass`
    class_keywords: Structs<ClassKeyword> =
        Structs::new(ClassKeyword::find_all(record.file.text, record.node), arena),
    /// The header, from `async`, `def` or `class` up to the colon
    signature: &str = record.definition.get_signature(record.file.text),
    /// What `ast.get_docstring` returns
    docstring: Option<&str> = record.get_docstring_value(arena),
    /// From the first decorator to the last token, dedented so that it
    /// [parses by itself](#standalone-code)
    code: &str = record.rendered_code(),
    /// `code` without its own docstring and the blank lines beside that. `pass` replaces a docstring
    /// that is the whole body
    code_without_docstring: Cow<str> = match record.docstring() {
        Some(docstring) => record.code().render(docstring.get_removal_edits(record.file.text, true)),
        None => record.rendered_code().into(),
    },
    /// Whether it contains a syntax error, or one may have changed its scope
    has_errors: bool = record.has_errors(),
    /// Its index among the file's definitions, from 0. `(path, id)` is unique
    id: u32 = record.definition.id,
    /// The `id` of the innermost definition that contains it
    parent_id: Option<u32> = record.definition.parent_id,
    /// Whether it is [public in its module](#public-names)
    is_public: bool = record.file.is_public_definition(record.definition),
    /// Whether it is decorated with `typing.overload`, under any alias
    is_overload: bool = record.iter_decorators().any(|decorator| record.file.is_overload(decorator)),
    /// As in `files`
    module: Option<&str> = record.file.source.module,
    /// As in `files`
    relative_path: &str = record.file.source.relative_path,
    /// The text at the offsets, exactly
    @on_request text: &str = record.file.get_exact_text(record.definition.range),
    /// `code` without comments or any docstrings
    @on_request stripped: Cow<str> = record.get_stripped(),
    /// The first paragraph of `docstring`
    @on_request summary: Option<&str> = record.get_docstring_value(arena).map(get_summary),
    /// The comment lines directly above it, each from its `#`
    @on_request leading_comment: Option<String> = record.get_leading_comment(),
    /// Whether its body has only a docstring, `pass`, `...` or `raise NotImplementedError`
    @on_request is_stub: bool = record.is_stub(),
    /// The number of Python tokens, without comments, line ends and indentation
    @on_request token_count: usize = record.iter_tokens().count(),
    /// Its [cyclomatic complexity](#complexity)
    @on_request complexity: usize = record.compute_complexity(),
    /// A [hash of its abstract tree](#hashes). Null if it has errors
    @on_request ast_hash: Option<String> = record.get_hash().map(|hash| format!("{:032x}", hash.ast)),
    /// The same without docstrings, its name, or the names of its locals and parameters
    @on_request shape_hash: Option<String> = record.get_hash().map(|hash| format!("{:032x}", hash.shape)),
    /// A signature of its tokens, for [near duplicates](#near-duplicates)
    @on_request minhash: &[i64] = compute_minhash(record.iter_tokens(), arena),
}}

impl<'a> DefinitionRecord<'a> {
    fn docstring(&self) -> Option<Docstring<'a>> {
        *self.docstring.get_or_init(|| self.definition.find_docstring(self.file.text))
    }

    fn code(&self) -> &StandaloneCode<'a> {
        let definition = self.definition;
        self.code.get_or_init(|| {
            StandaloneCode::new(self.file.text, definition.statement(), definition.range)
        })
    }

    fn rendered_code(&self) -> &str {
        self.rendered_code.get_or_init(|| self.code().render([]))
    }

    fn get_kind(&self) -> &'static str {
        match self.file.outline().get_parent(self.definition) {
            _ if self.definition.is_class => "class",
            _ if let Some(header) = self.definition.unknown_header => {
                if header == UnknownHeader::Class { "method" } else { "function" }
            }
            Some(parent) if parent.is_class => "method",
            _ => "function",
        }
    }

    fn iter_decorators(&self) -> impl Iterator<Item = Node<'a>> {
        self.definition.scope.decorators().filter(|decorator| decorator.kind() != Kind::ERROR)
    }

    fn iter_tokens(&self) -> impl Iterator<Item = &'a str> {
        let text = self.file.text;
        let tokens = iter_code_tokens(text.tree(), self.definition.statement().token_indices());
        tokens.map(|range| &text.original[range])
    }

    fn get_return_annotation(&self) -> Option<&'a str> {
        match view::Funcdef::cast(self.node)?.returns() {
            Some(view::Expr::Error(_)) => None,
            Some(annotation) => Some(self.file.text.get_source(annotation)),
            None => Some(self.file.type_comments().get_function_type(self.node)?.return_type),
        }
    }

    fn get_docstring_value<'r>(&self, arena: &'r Bump) -> Option<&'r str>
    where
        'a: 'r,
    {
        self.docstring()?.get_value(self.file.text, arena)
    }

    fn get_stripped(&self) -> Cow<'a, str> {
        let (text, docstrings) = (self.file.text, self.file.iter_docstrings(self.definition.range));
        let edits = find_strip_edits(text, self.definition.statement().token_indices(), docstrings);
        self.code().render(edits)
    }

    fn get_leading_comment(&self) -> Option<String> {
        let text = self.file.text;
        let range = text.find_comments_above(self.definition.statement().token_indices().start)?;
        let lines = text.original[range]
            .split(['\r', '\n'])
            .filter_map(|line| Some(&line[line.find('#')?..]));
        let has_shebang =
            text.lines().line(range.start()) == 1 && text.original[range].starts_with("#!");
        let lines: Vec<&str> = lines.skip(usize::from(has_shebang)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn is_stub(&self) -> bool {
        let is_placeholder = |statement: Node<'a>| {
            let Some(value) = statement.children().find(|child| !child.is_token()).map(ungroup)
            else {
                return statement.kind() == node::PASS_STMT;
            };
            let callee = view::Call::cast(value).and_then(|call| call.function()).map(ungroup);
            match statement.kind() {
                node::EXPR_STMT => value.kind() == node::ELLIPSIS,
                node::RAISE_STMT | node::OLD_RAISE_STMT => {
                    callee.unwrap_or(value).text() == "NotImplementedError"
                }
                _ => false,
            }
        };
        let statements = iter_statements(self.definition.body);
        self.definition.body.kind() == node::SUITE
            && statements.skip(usize::from(self.docstring().is_some())).all(is_placeholder)
    }

    /// A class counts the decisions of its methods. A function does not count those of the
    /// definitions within it, which have rows of their own.
    fn compute_complexity(&self) -> usize {
        let count_in_body = |definition: &Definition| {
            count_decisions(self.file.text.tree(), definition.body.token_indices())
        };
        let descendants = self.file.outline().get_definitions_in(self.definition.range).iter();
        let is_excluded = |child: &&Definition| {
            !self.definition.is_class && child.parent_id == Some(self.definition.id)
        };
        let excluded_count: usize = descendants.filter(is_excluded).map(count_in_body).sum();
        (1 + count_in_body(self.definition)).saturating_sub(excluded_count).max(1)
    }

    fn get_hash(&self) -> Option<TreeHash> {
        let hash = self.file.tree_hashes().get_definition(self.node.first_token_range().start());
        hash.filter(|_| !self.has_errors())
    }

    fn has_errors(&self) -> bool {
        let (text, mut ancestors) =
            (self.file.text, self.file.outline().iter_ancestors(Some(self.definition)));
        text.parsed.has_errors_in(self.definition.range)
            || text.tree().has_error_nodes() && ancestors.any(|ancestor| !ancestor.has_name())
    }
}
