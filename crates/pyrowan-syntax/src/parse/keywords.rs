//! The tokens at which 2.7 and 3.6 change their keywords within a file.

use std::ops::Range;

use pyrowan_parser::{Kind, tables::Tables};
use pyrowan_tokenizer::Tokens;

use crate::source_tokens::SourceTokens;

/// Returns the index of the token after the first `from __future__ import` statement that names
/// `feature`, among the `tokens` of `text`.
///
/// Python 2 applies such an import wherever it is in the file.
pub fn find_future_import(
    tables: &Tables,
    text: &str,
    tokens: &Tokens,
    feature: &str,
) -> Option<usize> {
    let get_text = |index| SourceTokens { text, tokens }.get_text(index);
    let mut statement_end = 0;
    tokens
        .indices_of(tables.token_kind("from")?)
        .filter(|&index| get_text(index + 1) == "__future__" && get_text(index + 2) == "import")
        .find_map(|from_index| {
            let names_start = statement_end.max(from_index + 3);
            statement_end = (names_start..tokens.len())
                .find(|&index| tokens.kind(index).is_layout() || get_text(index) == ";")?;
            (names_start..statement_end)
                .any(|index| get_text(index) == feature && get_text(index - 1) != "as")
                .then_some(statement_end)
        })
}

/// Returns the token indices of each outermost `async def`. 3.6 requires the two words to be on
/// one physical line.
pub(super) fn find_async_functions(
    tables: &Tables,
    text: &str,
    tokens: &Tokens,
) -> Vec<Range<usize>> {
    let mut functions: Vec<Range<usize>> = Vec::new();
    for index in tables.token_kind("async").into_iter().flat_map(|kind| tokens.indices_of(kind)) {
        let (keyword, next) = (tokens.range(index), tokens.range(index + 1));
        let starts_function = &text[next] == "def" && !text[keyword.cover(next)].contains('\\');
        if starts_function && functions.last().is_none_or(|outer| outer.end <= index) {
            let header_end = tokens.logical_line_range(index).end;
            let has_block = tokens.kind(header_end + 1) == Kind::INDENT;
            let end = if has_block { tokens.find_block_end(header_end + 1) } else { header_end };
            functions.push(index..end);
        }
    }
    functions
}
