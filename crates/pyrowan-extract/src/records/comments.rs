//! The `comments` table.

use std::cell::OnceCell;

use pyrowan::TextRange;

use super::rows::Rows;
use crate::{analysis::outline::Definition, file::File, record::columns};

pub(crate) fn extract<'a>(file: &'a File<'a>, rows: &mut Rows) {
    let (tree, text) = (file.text.tree(), file.text.original.as_bytes());
    let tokens = tree.tokens().ranges();
    let mut search_start = 0;
    // Each `#` is in a token or in the trivia before one, and most trivia has none.
    while let Some(distance) = memchr::memchr(b'#', &text[search_start..]) {
        let offset = search_start + distance;
        let token_index = tokens.partition_point(|token| usize::from(token.end()) <= offset);
        let Some(token) = tokens.get(token_index) else { break };
        if offset < token.start().into() {
            for (_, range) in
                tree.trivia_before(token_index).filter(|&trivia| file.text.is_comment(trivia))
            {
                rows.push(file, range, &CommentRecord { file, range, enclosing: OnceCell::new() });
            }
        }
        search_start = token.end().into();
    }
}

pub(crate) struct CommentRecord<'a> {
    file: &'a File<'a>,
    range: TextRange,
    enclosing: OnceCell<Option<&'a Definition<'a>>>,
}

columns! { |comment: CommentRecord<'a>, arena| {
    /// The text at the offsets: from `#` up to the line end
    text: &str = &comment.file.text.original[comment.range],
    /// Whether it has a line to itself, and does not trail code
    is_own_line: bool = comment.file.text.measure_indentation(comment.range.start()).is_some(),
    /// The `qualname` of the innermost definition that contains it. A definition contains the
    /// comment on its last line, and the indented ones directly below
    enclosing: Option<&str> = comment.file.get_qualname(comment.find_enclosing(), arena),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = comment.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = comment.file.source.module,
    /// As in `files`
    relative_path: &str = comment.file.source.relative_path,
}}

impl<'a> CommentRecord<'a> {
    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        *self.enclosing.get_or_init(|| self.file.outline().find_enclosing(self.range))
    }
}
