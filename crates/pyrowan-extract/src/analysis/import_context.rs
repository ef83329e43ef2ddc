//! The blocks that change what an import means: `if TYPE_CHECKING:`, `try:` and `with suppress():`.

use std::{cell::OnceCell, iter};

use pyrowan::{Node, TextRange, TextSize, View, node, token, view, view_ext::ungroup};

use super::{
    docstring::iter_statements,
    name_matcher::{NameMatcher, get_last_name},
    outline::Outline,
    text::SourceText,
};

/// The exception classes that a failed import is an instance of.
const IMPORT_ERROR_CLASSES: [&str; 5] =
    ["ImportError", "ModuleNotFoundError", "StandardError", "Exception", "BaseException"];

/// Each set of blocks is found when it is first needed.
pub(crate) struct ImportContext<'a> {
    text: &'a SourceText<'a>,
    type_checking_blocks: OnceCell<BlockSet>,
    try_blocks: OnceCell<BlockSet>,
    catching_blocks: OnceCell<BlockSet>,
}

impl<'a> ImportContext<'a> {
    pub(crate) fn new(text: &'a SourceText<'a>) -> ImportContext<'a> {
        let [type_checking_blocks, try_blocks, catching_blocks] = Default::default();
        ImportContext { text, type_checking_blocks, try_blocks, catching_blocks }
    }

    pub(crate) fn is_in_type_checking(&self, offset: TextSize) -> bool {
        self.type_checking_blocks
            .get_or_init(|| find_type_checking_blocks(self.text))
            .contains(None, offset)
    }

    pub(crate) fn is_in_try(&self, offset: TextSize) -> bool {
        let find_blocks = || {
            // A `try` without handlers is an error node, so the block is found from the keyword.
            let tree = self.text.tree();
            let find_block = |keyword_index| {
                tree.elements_at(keyword_index + 2).find(|element| element.kind() == node::SUITE)
            };
            let blocks = tree.tokens().indices_of(token::TRY_KW).filter_map(find_block);
            BlockSet::new(blocks.map(|block| (None, block.range())))
        };
        self.try_blocks.get_or_init(find_blocks).contains(None, offset)
    }

    /// Whether an `ImportError` at `offset` is caught in the same function, and not raised again.
    pub(crate) fn is_failure_caught(
        &self,
        offset: TextSize,
        get_outline: impl Fn() -> &'a Outline<'a>,
    ) -> bool {
        let find_function_id = |offset| {
            let outline = get_outline();
            let mut definitions = outline.iter_ancestors(outline.find_executing_definition(offset));
            Some(definitions.find(|definition| !definition.is_class)?.id)
        };
        let blocks = self.catching_blocks.get_or_init(|| {
            let ranges = find_catching_blocks(self.text);
            BlockSet::new(ranges.map(|range| (find_function_id(range.start()), range)))
        });
        !blocks.0.is_empty() && blocks.contains(find_function_id(offset), offset)
    }
}

/// Disjoint ranges, sorted by the id of a function and then by position.
struct BlockSet(Vec<(Option<u32>, TextRange)>);

impl BlockSet {
    /// Any two of `blocks` must be disjoint or nested.
    fn new(blocks: impl Iterator<Item = (Option<u32>, TextRange)>) -> BlockSet {
        let mut blocks: Vec<_> = blocks.collect();
        blocks.sort_by_key(|&(function_id, range)| (function_id, range.start()));
        blocks.dedup_by(|(inner_id, inner), (outer_id, outer)| {
            inner_id == outer_id && outer.contains_range(*inner)
        });
        BlockSet(blocks)
    }

    fn contains(&self, function_id: Option<u32>, offset: TextSize) -> bool {
        let index =
            self.0.partition_point(|&(id, range)| (id, range.end()) <= (function_id, offset));
        self.0.get(index).is_some_and(|&(id, range)| id == function_id && range.contains(offset))
    }
}

fn find_type_checking_blocks<'a>(text: &'a SourceText<'a>) -> BlockSet {
    let Some(flag) = &NameMatcher::new(text, "TYPE_CHECKING") else { return BlockSet(Vec::new()) };
    // `if TYPE_CHECKING:` and `if TYPE_CHECKING and other:`
    let implies_flag = |test: Node<'a>| match view::BoolOp::cast(test) {
        Some(operation)
            if operation.operators().all(|operator| operator.kind() == token::AND_KW) =>
        {
            operation.values().any(|value| flag.matches(*value.element()))
        }
        _ => flag.matches(test),
    };
    let blocks = text.find_statements::<view::IfStmt<Node>>(token::IF_KW).flat_map(|statement| {
        let elifs = statement.elifs().map(|clause| (clause.test(), clause.body()));
        let clauses = iter::once((statement.test(), statement.body())).chain(elifs);
        clauses.filter_map(move |(test, body)| {
            let (test, body) = (ungroup(test?), body?.span());
            if implies_flag(test) {
                return Some(body);
            }
            // The clauses after `if not TYPE_CHECKING:`
            let negation =
                view::UnaryOp::cast(test).filter(|_| test.first_token_kind() == token::NOT_KW)?;
            flag.matches(*negation.operand()?.element())
                .then(|| TextRange::new(body.end(), statement.span().end()))
        })
    });
    BlockSet::new(blocks.map(|range| (None, range)))
}

/// Returns the blocks after which a failed import is ignored or handled.
fn find_catching_blocks<'a>(text: &'a SourceText<'a>) -> impl Iterator<Item = TextRange> {
    let try_blocks =
        text.find_statements::<view::TryStmt<Node>>(token::TRY_KW).filter_map(|statement| {
            let handler = statement
                .handlers()
                .map(|handler| *handler.element())
                .find(|&handler| catches_import_error(handler))?;
            let mut handler_statements = iter_statements(handler.children().last()?);
            let raises =
                handler_statements.any(|statement| statement.first_token_kind() == token::RAISE_KW);
            Some(statement.body().filter(|_| !raises)?.span())
        });
    let with_blocks = NameMatcher::new(text, "suppress").into_iter().flat_map(|suppress| {
        text.find_statements::<view::WithStmt<Node>>(token::WITH_KW).filter_map(move |statement| {
            let mut calls =
                statement.items().filter_map(|item| view::Call::cast(ungroup(item.value()?)));
            let is_suppressed = calls.any(|call| {
                call.function().is_some_and(|callee| suppress.matches(*callee.element()))
                    && call.arguments().any(|argument| names_import_error(*argument.element()))
            });
            Some(statement.body().filter(|_| is_suppressed)?.span())
        })
    });
    try_blocks.chain(with_blocks)
}

fn catches_import_error(handler: Node) -> bool {
    match (view::ExceptClause::cast(handler), view::OldExceptClause::cast(handler)) {
        (Some(clause), _) => {
            clause.types().next().is_none()
                || clause.types().any(|class| names_import_error(*class.element()))
        }
        (_, Some(clause)) => {
            clause.r#type().is_some_and(|class| names_import_error(*class.element()))
        }
        _ => false,
    }
}

/// Whether `classes` is one of [`IMPORT_ERROR_CLASSES`], or a tuple that has one.
fn names_import_error(classes: Node) -> bool {
    let is_import_error = |class| IMPORT_ERROR_CLASSES.contains(&get_last_name(ungroup(class)));
    match ungroup(classes) {
        tuple if tuple.kind() == node::TUPLE => tuple.children().any(is_import_error),
        class => is_import_error(class),
    }
}
