//! Parsing, and the queries about a whole tree.

use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
};

use napi::{
    Env, Result,
    bindgen_prelude::{Either, External, Uint32ArraySlice},
};
use napi_derive::napi;
use pyrowan::{Kind, Node, Parsed, SyntaxError, TextRange};
use pyrowan_bindings::{Document, ElementTable, OwnedSource, ParserContext, Utf16Index};

use crate::errors::{SyntaxErrorData, to_js_error};

/// The size of a parse apart from its text and its arrays.
const FIXED_TREE_SIZE: usize = 1024;

pub struct NativeTree {
    pub(crate) document: Document,
    pub(crate) context: Arc<ParserContext>,
    pub(crate) is_from_bytes: bool,
    offsets: OnceCell<Utf16Index>,
    elements: OnceCell<ElementTable>,
    /// The size that was reported to the garbage collector after the parse.
    added_size: Cell<Option<(Env, usize)>>,
}

impl NativeTree {
    pub(crate) fn parsed(&self) -> &Parsed<'_> {
        self.document.parsed()
    }

    pub(crate) fn offsets(&self) -> &Utf16Index {
        self.offsets.get_or_init(|| Utf16Index::new(self.parsed().text()))
    }

    fn elements(&self) -> &ElementTable {
        self.elements.get_or_init(|| ElementTable::new(self.parsed().tree()))
    }

    pub(crate) fn get_element(&self, index: u32) -> Result<Node<'_>> {
        let element = self.elements().get_element(self.parsed().tree(), index);
        element.ok_or_else(|| to_js_error(format!("the tree has no element at index {index}")))
    }

    pub(crate) fn find_index(&self, element: Node) -> u32 {
        self.elements().find_index(element)
    }

    pub(crate) fn convert_error(&self, error: &SyntaxError) -> SyntaxErrorData {
        SyntaxErrorData::new(error, self.offsets())
    }

    /// Returns the kind, the start and the end of each of `spans`.
    pub(crate) fn encode_spans<'env>(
        &self,
        env: &Env,
        spans: impl Iterator<Item = (Kind, TextRange)>,
    ) -> Result<Uint32ArraySlice<'env>> {
        let encode_span = |(kind, range): (Kind, _)| {
            let [start, end] = self.offsets().to_utf16_range(range);
            [kind.0.into(), start, end]
        };
        Uint32ArraySlice::copy_from(env, spans.flat_map(encode_span).collect::<Vec<u32>>())
    }

    /// Tells the garbage collector that this tree has grown by `size` bytes.
    pub(crate) fn report_growth(&self, env: &Env, size: usize) -> Result<()> {
        let earlier_size = self.added_size.get().map_or(0, |(_, size)| size);
        self.added_size.set(Some((*env, earlier_size + size)));
        env.adjust_external_memory(size as i64).map(drop)
    }
}

impl Drop for NativeTree {
    fn drop(&mut self) {
        if let Some((env, size)) = self.added_size.get() {
            // A finalizer cannot throw.
            let _ = env.adjust_external_memory(-(size as i64));
        }
    }
}

#[napi(catch_unwind)]
pub fn parse_source(
    context: &External<Arc<ParserContext>>,
    source: Either<String, &[u8]>,
) -> Result<External<NativeTree>> {
    let (source, is_from_bytes) = match source {
        Either::A(text) => (OwnedSource::from_text(text).map_err(to_js_error)?, false),
        Either::B(bytes) => (OwnedSource::from_bytes(bytes.to_vec()), true),
    };
    let document = Document::parse(source, context);
    let parsed = document.parsed();
    let size = FIXED_TREE_SIZE + parsed.bytes().len() + parsed.tree().heap_size();
    let tree = NativeTree {
        document,
        context: Arc::clone(context),
        is_from_bytes,
        offsets: OnceCell::new(),
        elements: OnceCell::new(),
        added_size: Cell::new(None),
    };
    Ok(External::new_with_size_hint(tree, size))
}

/// Returns the rows of [`ElementTable::build_rows`].
#[napi(catch_unwind)]
pub fn build_element_rows<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
) -> Result<Uint32ArraySlice<'env>> {
    let rows = tree.elements().build_rows(tree.parsed().tree(), tree.offsets());
    tree.report_growth(env, tree.elements().heap_size() + tree.offsets().heap_size())?;
    Uint32ArraySlice::copy_from(env, rows.as_flattened())
}

#[napi(catch_unwind)]
pub fn get_text(tree: &External<NativeTree>) -> &str {
    tree.parsed().text()
}

#[napi(catch_unwind)]
pub fn get_encoding(tree: &External<NativeTree>) -> String {
    tree.parsed().encoding().name().to_owned()
}

#[napi(object, object_from_js = false, use_nullable = true)]
pub struct CheckData {
    pub version: String,
    pub requires: Option<String>,
    pub errors: Vec<SyntaxErrorData>,
}

#[napi(catch_unwind)]
pub fn check_tree(tree: &External<NativeTree>) -> CheckData {
    let result = tree.parsed().check();
    CheckData {
        version: result.python.to_string(),
        requires: result.requires.map(|version| version.to_string()),
        errors: result.errors.iter().map(|error| tree.convert_error(error)).collect(),
    }
}

#[napi(catch_unwind)]
pub fn is_incomplete(tree: &External<NativeTree>) -> bool {
    tree.parsed().is_incomplete()
}

#[napi(catch_unwind)]
pub fn find_compile_errors(tree: &External<NativeTree>) -> Vec<SyntaxErrorData> {
    let convert_compile_error = |error: pyrowan::semantic::CompileError| {
        let [start, end] = tree.offsets().to_utf16_range(error.range);
        SyntaxErrorData {
            message: error.to_string(),
            kind: error.kind.name(),
            category: "SyntaxError",
            start,
            end,
        }
    };
    tree.parsed().compile_errors().into_iter().map(convert_compile_error).collect()
}

#[napi(catch_unwind)]
pub fn list_tokens_with_trivia<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    has_comments_only: bool,
) -> Result<Uint32ArraySlice<'env>> {
    let spans = tree.parsed().tree().tokens_with_trivia();
    tree.encode_spans(env, spans.filter(|&(kind, _)| !has_comments_only || kind == Kind::COMMENT))
}
