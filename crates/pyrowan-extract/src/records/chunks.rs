//! The `chunks` table: parts of a file, for search indexes and language models.

use bumpalo::Bump;
use pyrowan::{Kind, TextRange, TextSize, view_ext::find_indentation};

use super::rows::Rows;
use crate::{
    analysis::{outline::Definition, text::MAX_REPEATED_CHARS},
    chunking::{ChunkOptions, split_into_chunks},
    file::File,
    record::{collect_slice, columns},
};

pub(crate) fn extract<'a>(file: &'a File<'a>, options: &'a ChunkOptions, rows: &mut Rows) {
    for (index, range) in split_into_chunks(file.text, file.outline(), options).enumerate() {
        rows.push(file, range, &ChunkRecord { file, index, range });
    }
}

pub(crate) struct ChunkRecord<'a> {
    file: &'a File<'a>,
    index: usize,
    range: TextRange,
}

columns! { |chunk: ChunkRecord<'a>, arena| {
    /// Its index among the file's chunks, from 0
    index: usize = chunk.index,
    /// The `qualname` of the innermost definition that contains all its code
    enclosing: Option<&str> = chunk.file.get_qualname(chunk.find_enclosing(), arena),
    /// The text at the offsets
    text: &str = chunk.file.get_exact_text(chunk.range),
    /// The header of each definition that it starts inside, outermost first, each on its own line
    /// with its indentation. Another top-level statement that it starts inside gives its first line
    context: String = chunk.get_context(),
    /// The `qualname` of each definition that starts in it
    definitions: &[&str] = chunk.get_qualnames(arena),
    /// The `id` of the `enclosing` definition
    enclosing_id: Option<u32> = chunk.find_enclosing().map(|definition| definition.id),
    /// The file's module, as in `files`
    in_module: Option<&str> = chunk.file.source.module,
    /// As in `files`
    relative_path: &str = chunk.file.source.relative_path,
}}

impl<'a> ChunkRecord<'a> {
    fn find_enclosing(&self) -> Option<&'a Definition<'a>> {
        self.file.outline().find_enclosing(self.find_code_range())
    }

    /// Returns the range from its first token to its last. Without tokens, returns the start of its
    /// first comment, or else its own start.
    fn find_code_range(&self) -> TextRange {
        let tokens = self.file.text.tree().tokens();
        let start_index = tokens.find_index(self.range.start());
        let end_index = tokens.ranges().partition_point(|token| token.start() < self.range.end());
        let mut code_indices =
            (start_index..end_index).filter(|&index| !tokens.kind(index).is_layout());
        match code_indices.next() {
            Some(first) => {
                tokens.range(first).cover(tokens.range(code_indices.next_back().unwrap_or(first)))
            }
            None => TextRange::empty(self.find_content_start()),
        }
    }

    fn find_content_start(&self) -> TextSize {
        match self.file.text.original[self.range].trim_start() {
            "" => self.range.start(),
            content => self.range.end() - TextSize::of(content),
        }
    }

    fn get_context(&self) -> String {
        let (text, outline) = (self.file.text, self.file.outline());
        let first_character = TextRange::at(self.find_content_start(), TextSize::new(1));
        let definitions = outline.iter_ancestors(outline.find_enclosing(first_character));
        let definitions =
            definitions.filter(|definition| definition.range.start() < self.range.start());
        let get_header = |definition: &Definition<'a>| {
            let indentation =
                find_indentation(text.original, definition.range.start()).unwrap_or_default();
            truncate_end(
                text.original[indentation].chars().chain(definition.get_signature(text).chars()),
                ":",
            )
        };
        let mut headers: Vec<String> = definitions.map(get_header).collect();
        headers.extend(self.find_top_level_header().map(|line| truncate_end(line.chars(), "")));
        headers.reverse();
        headers.join("\n")
    }

    /// Returns the first line of the top-level statement or clause that the chunk starts inside, such
    /// as `if TYPE_CHECKING:` or `codes = {`, unless that is a definition or a docstring.
    fn find_top_level_header(&self) -> Option<&'a str> {
        let (text, code) = (self.file.text, self.find_code_range());
        let line_starts = text.top_level_line_starts();
        let start =
            *line_starts[..line_starts.partition_point(|&start| start <= code.start())].last()?;
        let tokens = text.tree().tokens();
        let token_index = tokens.find_index(start);
        let is_header = start < self.range.start()
            && !code.is_empty()
            && self.file.outline().find_enclosing(TextRange::empty(start)).is_none()
            && token_index < tokens.len()
            && tokens.kind(token_index) != Kind::STRING;
        let line = text.lines().line_range(text.lines().line(start));
        is_header.then(|| &text.original[TextRange::new(start, line.end())])
    }

    fn get_qualnames<'r>(&self, arena: &'r Bump) -> &'r [&'r str]
    where
        'a: 'r,
    {
        let outline = self.file.outline();
        let definitions = outline.get_definitions_in(self.range).iter();
        collect_slice(definitions.map(|definition| outline.get_qualname(definition, arena)), arena)
    }
}

/// Returns `characters` and `suffix`, or the first [`MAX_REPEATED_CHARS`] of them and `…`.
fn truncate_end(mut characters: impl Iterator<Item = char>, suffix: &str) -> String {
    let text: String = characters.by_ref().take(MAX_REPEATED_CHARS).collect();
    text + if characters.next().is_some() { "…" } else { suffix }
}
