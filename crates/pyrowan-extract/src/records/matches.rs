//! The `matches` table of a search by pattern.

use pyrowan::{Position, TextRange};

use super::rows::Rows;
use crate::{
    analysis::outline::Definition,
    file::File,
    record::{collect_slice, columns},
    search::Search,
};

pub(crate) fn extract<'a>(file: &'a File<'a>, search: &Search, rows: &mut Rows) {
    search.visit_matches(file.source, |range, found| {
        let captures = found.captures().map(|(name, capture)| (name, capture.text()));
        let captures = captures.map(|(name, text)| (name.to_owned(), text.into_owned())).collect();
        let kind = file.text.tree().tables().name(found.node().kind()).unwrap_or_default();
        rows.push(file, range, &MatchRecord { file, range, kind, captures });
    });
}

pub(crate) struct MatchRecord<'a> {
    file: &'a File<'a>,
    range: TextRange,
    kind: &'a str,
    captures: Vec<(String, String)>,
}

columns! { |found: MatchRecord<'a>, arena| {
    /// The number of characters before it in its first line, plus 1
    start_column: u32 = found.get_start().column + 1,
    /// The text at the offsets
    text: &str = &found.file.text.original[found.range],
    /// The text that each metavariable captured, by its name without `$`
    captures: &[(&str, &str)] = collect_slice(
        found.captures.iter().map(|(name, text)| {
            (&*arena.alloc_str(name), &*arena.alloc_str(text))
        }),
        arena,
    ),
    /// The kind of its first node, such as `call`
    @on_request kind: &str = found.kind,
    /// The `qualname` of the innermost definition that contains it
    @on_request
    enclosing: Option<&str> = found.file.get_qualname(found.find_enclosing(), arena),
    /// The `id` of the `enclosing` definition
    @on_request
    enclosing_id: Option<u32> = found.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = found.file.source.module,
    /// As in `files`
    relative_path: &str = found.file.source.relative_path,
}}

impl<'a> MatchRecord<'a> {
    fn get_start(&self) -> Position {
        let position = self.file.text.lines().char_position(self.range.start());
        self.file.source.location.map_position(position)
    }

    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        self.file.outline().find_enclosing(self.range)
    }
}
