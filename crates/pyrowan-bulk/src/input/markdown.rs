//! The Python in the code blocks of Markdown.

use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use pyrowan::{LineIndex, TextSize};
use pyrowan_extract::{SourceLocation, SourceMap};

use crate::{
    document::{Content, Document},
    read_error::ReadError,
};

const PYTHON_LABELS: [&str; 10] =
    ["python", "python2", "python3", "py", "py2", "py3", "pyi", "pycon", "python-repl", "ipython"];

struct CodeBlock {
    /// The language in the fence's info string, in lower case. It may be empty.
    language: String,
    /// The line of the Markdown on which the code starts.
    first_line: u32,
    /// The code, without the prefixes of the lists and quotes around it.
    text: String,
}

/// Returns a document for each code block in `bytes`, or else one that says why there is none.
pub(crate) fn read_code_blocks(
    location: SourceLocation,
    bytes: &[u8],
    max_size: usize,
) -> Vec<Document> {
    let markdown: Arc<str> = match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(error) => {
            return vec![Document::from_error(
                location,
                ReadError::from_malformed("Markdown", error),
            )];
        }
    };
    let lines = LineIndex::new(&markdown);
    let read_block = |(index, block): (u32, CodeBlock)| {
        let location = location.with_cell(index);
        let is_session = is_interactive_session(&block.text);
        match &*block.language {
            "" | "text" | "console" | "doctest" if is_session => {}
            "" => return Document::from_error(location, ReadError::NoLanguage),
            language if PYTHON_LABELS.contains(&language) => {}
            _ => return Document::from_error(location, ReadError::Language(block.language)),
        }
        let code = copy_code(&block, is_session, &markdown, &lines);
        let source_map = SourceMap::new(&code, &markdown, &lines, block.first_line);
        Document::new(location.with_source_map(source_map), Ok(Content::Text(code)), max_size)
    };
    let documents: Vec<Document> =
        (0..).zip(find_code_blocks(&markdown, &lines)).map(read_block).collect();
    if documents.is_empty() {
        vec![Document::from_error(location, ReadError::Empty)]
    } else {
        documents
    }
}

fn find_code_blocks(markdown: &str, lines: &LineIndex) -> Vec<CodeBlock> {
    let text = markdown.trim_prefix('\u{feff}');
    let (mut events, mut blocks) = (Parser::new(text).into_offset_iter(), Vec::new());
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let start_line =
            lines.line(TextSize::new((range.start + markdown.len() - text.len()) as u32));
        let (language, first_line) = match kind {
            CodeBlockKind::Fenced(info) => (parse_language(&info), start_line + 1),
            CodeBlockKind::Indented => (String::new(), start_line),
        };
        let mut text = String::new();
        while let Some((Event::Text(piece), _)) = events.next() {
            text.push_str(&piece);
        }
        blocks.push(CodeBlock { language, first_line, text });
    }
    blocks
}

/// Returns the language in an info string such as `Python`, `py title="a"`, `python:app.py`,
/// `{python}` or MyST's `{code-block} python`.
fn parse_language(info: &str) -> String {
    let mut words =
        info.split([' ', '\t', ',', ':', '{', '}', '.']).filter(|word| !word.is_empty());
    words
        .find(|word| !matches!(*word, "code" | "code-block" | "code-cell"))
        .unwrap_or_default()
        .to_lowercase()
}

/// Whether the first line of `code` that is not blank or a comment has the prompt `>>>`.
fn is_interactive_session(code: &str) -> bool {
    let mut lines = code.lines().map(str::trim_start);
    lines
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .is_some_and(|line| line.starts_with(">>>"))
}

/// Returns the text of `block` with the line ends that it has in `markdown`. If `is_session`, the
/// prompts are removed, and each line of output is left empty.
fn copy_code(block: &CodeBlock, is_session: bool, markdown: &str, lines: &LineIndex) -> String {
    let (block_lines, mut code, mut is_in_statement) =
        (LineIndex::new(&block.text), String::new(), false);
    for (line, host_line) in
        (1..=block_lines.line_count()).zip(block.first_line..=lines.line_count())
    {
        let text = &block.text[block_lines.line_range(line)];
        if is_session {
            let continuation = || strip_prompt(text, "...").filter(|_| is_in_statement);
            let source = strip_prompt(text, ">>>").or_else(continuation);
            is_in_statement = source.is_some();
            code.push_str(source.unwrap_or_default());
        } else {
            code.push_str(text);
        }
        if line < block_lines.line_count() {
            let rest = &markdown[usize::from(lines.line_range(host_line).end())..];
            // A lone CR could join with the LF of an empty line after it.
            code.push_str(if rest.starts_with("\r\n") { "\r\n" } else { "\n" });
        }
    }
    code
}

fn strip_prompt<'l>(line: &'l str, prompt: &str) -> Option<&'l str> {
    let rest = line.trim_start().strip_prefix(prompt)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix([' ', '\t']) }
}
