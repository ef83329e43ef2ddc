//! One file, and the indexes that its records share. Each index is built when it is first needed.

use std::{cell::OnceCell, collections::HashSet};

use bumpalo::Bump;
use pyrowan::{Node, TextRange, TextSize, semantic::Export};

use crate::{
    analysis::{
        docstring::Docstring,
        import_context::ImportContext,
        name_matcher::NameMatcher,
        outline::{Definition, Outline},
        project::LazyResolver,
        text::SourceText,
        type_comments::TypeCommentIndex,
    },
    metrics::tree_hash::TreeHashes,
    source::SourceFile,
    source_map::SourceMap,
};

pub(crate) struct File<'a> {
    pub(crate) source: SourceFile<'a>,
    pub(crate) text: &'a SourceText<'a>,
    pub(crate) import_context: ImportContext<'a>,
    pub(crate) resolver: LazyResolver<'a>,
    needs_shape_hashes: bool,
    type_comments: OnceCell<TypeCommentIndex<'a>>,
    overload_matcher: OnceCell<Option<NameMatcher<'a>>>,
    outline: OnceCell<Outline<'a>>,
    exports: OnceCell<Option<HashSet<String>>>,
    tree_hashes: OnceCell<TreeHashes>,
}

impl<'a> File<'a> {
    pub(crate) fn new(
        source: SourceFile<'a>,
        text: &'a SourceText<'a>,
        needs_shape_hashes: bool,
    ) -> File<'a> {
        let (overload_matcher, outline, exports, tree_hashes) = Default::default();
        let import_context = ImportContext::new(text);
        File {
            source,
            text,
            import_context,
            resolver: LazyResolver::new(source),
            type_comments: OnceCell::new(),
            needs_shape_hashes,
            overload_matcher,
            outline,
            exports,
            tree_hashes,
        }
    }

    pub(crate) fn outline(&self) -> &Outline<'a> {
        self.outline
            .get_or_init(|| Outline::new(self.text, self.text.parsed.outline(), self.text.arena))
    }

    pub(crate) fn type_comments(&self) -> &TypeCommentIndex<'a> {
        self.type_comments.get_or_init(|| TypeCommentIndex::new(self.text.tree()))
    }

    pub(crate) fn tree_hashes(&self) -> &TreeHashes {
        self.tree_hashes.get_or_init(|| TreeHashes::new(self.text.parsed, self.needs_shape_hashes))
    }

    /// Returns the qualified name of `definition`, if there is one.
    pub(crate) fn get_qualname<'r>(
        &self,
        definition: Option<&Definition<'a>>,
        arena: &'r Bump,
    ) -> Option<&'r str>
    where
        'a: 'r,
    {
        Some(self.outline().get_qualname(definition?, arena))
    }

    /// Returns the docstrings of the definitions that start in `range`, in source order.
    pub(crate) fn iter_docstrings(&self, range: TextRange) -> impl Iterator<Item = Docstring<'a>> {
        let definitions = self.outline().get_definitions_in(range).iter();
        definitions.filter_map(|definition| definition.find_docstring(self.text))
    }

    pub(crate) fn is_overload(&self, decorator: Node<'a>) -> bool {
        let matcher = self.overload_matcher.get_or_init(|| NameMatcher::new(self.text, "overload"));
        matcher.as_ref().is_some_and(|matcher| matcher.matches(decorator))
    }

    /// Whether `name`, which is defined in `parent` or else in the module, is part of the module's
    /// public interface.
    pub(crate) fn is_public(&self, name: &str, parent: Option<&Definition<'a>>) -> bool {
        let is_public_name =
            |name: &str| !name.starts_with('_') || name.starts_with("__") && name.ends_with("__");
        if let Some(parent) = parent {
            return parent.is_class && is_public_name(name) && self.is_public_definition(parent);
        }
        match self.exports() {
            Some(exports) if exports.contains(name) => true,
            Some(exports) if !exports.contains("*") => false,
            _ => is_public_name(name),
        }
    }

    pub(crate) fn is_public_definition(&self, definition: &Definition<'a>) -> bool {
        *(definition.is_public)
            .get_or_init(|| self.is_public(definition.name, self.outline().get_parent(definition)))
    }

    /// The names in `__all__`, with `*` for those that are computed at run time.
    fn exports(&self) -> Option<&HashSet<String>> {
        let get_name = |export| match export {
            Export::Name(name) => name,
            Export::Computed(_) => "*".to_owned(),
        };
        let find_exports =
            || Some(self.text.parsed.outline().exports()?.into_iter().map(get_name).collect());
        self.exports.get_or_init(find_exports).as_ref()
    }

    /// Whether a syntax error may have changed the record at `range`. A file without error nodes is
    /// not validated for this.
    pub(crate) fn is_damaged(&self, range: TextRange) -> bool {
        self.text.tree().has_error_nodes() && self.text.parsed.has_errors_in(range)
    }
}

/// The positions that rows show, which for a code block are in its Markdown.
impl<'a> File<'a> {
    pub(crate) fn get_line(&self, offset: TextSize) -> u32 {
        let line = self.text.lines().line(offset);
        self.get_source_map().map_or(line, |source_map| source_map.map_line(line))
    }

    pub(crate) fn get_byte_offset(&self, offset: TextSize) -> u32 {
        self.get_source_map().map_or(offset, |source_map| source_map.map_offset(offset)).into()
    }

    pub(crate) fn get_char_offset(&self, offset: TextSize) -> usize {
        let char_offset = self.text.lines().char_offset(offset);
        self.get_source_map()
            .map_or(char_offset, |source_map| source_map.map_char_offset(offset, char_offset))
    }

    pub(crate) fn get_exact_text(&self, range: TextRange) -> &'a str {
        self.get_source_map()
            .map_or(&self.text.original[range], |source_map| source_map.get_host_text(range))
    }

    fn get_source_map(&self) -> Option<&'a SourceMap> {
        self.source.location.source_map.as_deref()
    }
}
