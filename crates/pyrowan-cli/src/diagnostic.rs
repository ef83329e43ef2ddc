//! Errors as people read them: path, line and column, then the source line, underlined.

use std::{
    fmt::{self, Display},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use pyrowan::{LineIndex, Position, TextRange};
use pyrowan_bulk::{ReadError, SourceLocation};

use crate::terminal::{ERROR_STYLE, Escaped, LOCATION_STYLE, WARNING_STYLE};

/// After this many errors in one file, an error is one line, without its source.
const MAX_SNIPPETS: usize = 100;
/// The number of characters shown before an error's start, and from it on.
const CONTEXT_LENGTH: usize = 60;
const ELLIPSIS: &str = "...";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Skipped,
}

/// Returns one line, such as `a.py:3:7: error: message`, without its line end.
pub(crate) fn format_headline(
    path: impl Display,
    position: Option<Position>,
    severity: Severity,
    message: impl Display,
) -> impl Display {
    let (style, label) = match severity {
        Severity::Error => (ERROR_STYLE, "error"),
        Severity::Warning => (WARNING_STYLE, "warning"),
        Severity::Skipped => (WARNING_STYLE, "skipped"),
    };
    fmt::from_fn(move |f| {
        write!(f, "{LOCATION_STYLE}{}", Escaped(&path))?;
        position
            .iter()
            .try_for_each(|position| write!(f, ":{}:{}", position.line, position.column + 1))?;
        write!(f, "{LOCATION_STYLE:#}: {style}{label}{style:#}: {}", Escaped(&message))
    })
}

/// Returns the headline for an input that was skipped or could not be read.
pub(crate) fn format_read_error(path: impl Display, error: &ReadError) -> impl Display {
    format_headline(
        path,
        None,
        if error.is_skip() { Severity::Skipped } else { Severity::Error },
        error,
    )
}

/// Renders the diagnostics of one text.
pub(crate) struct DiagnosticRenderer<'t> {
    path: &'t str,
    text: &'t str,
    lines: LineIndex<'t>,
    location: Option<&'t SourceLocation>,
    count: usize,
    rendered: String,
}

impl<'t> DiagnosticRenderer<'t> {
    pub(crate) fn new(path: &'t str, text: &'t str) -> DiagnosticRenderer<'t> {
        DiagnosticRenderer {
            path,
            text,
            lines: LineIndex::new(text),
            location: None,
            count: 0,
            rendered: String::new(),
        }
    }

    /// Makes positions refer to the file at `location`, of which the text may be one code block.
    pub(crate) fn with_location(self, location: &'t SourceLocation) -> DiagnosticRenderer<'t> {
        DiagnosticRenderer { location: Some(location), ..self }
    }

    /// Adds a line for the `count` errors that were counted but not kept, if there are any.
    pub(crate) fn add_omitted_count(&mut self, count: usize) {
        if count > 0 {
            let message = format_args!("{count} more errors are not listed");
            self.rendered +=
                &format!("{}\n", format_headline(self.path, None, Severity::Error, message));
        }
    }

    pub(crate) fn add(&mut self, severity: Severity, range: TextRange, message: impl Display) {
        let position_in_text = self.lines.char_position(range.start());
        let position = self
            .location
            .map_or(position_in_text, |location| location.map_position(position_in_text));
        self.rendered +=
            &format!("{}\n", format_headline(self.path, Some(position), severity, message));
        self.count += 1;
        if self.count <= MAX_SNIPPETS {
            let (window, span) = self.get_window(position_in_text.line, range);
            let snippet = Snippet::source(&window)
                .line_start(position.line as usize)
                .annotation(AnnotationKind::Primary.span(span));
            let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
            // The window is already as narrow as it should be.
            let renderer = Renderer::styled().term_width(usize::from(u16::MAX));
            self.rendered += &renderer.render(&[Group::with_level(level).element(snippet)]);
            self.rendered.push_str("\n\n");
        }
    }

    pub(crate) fn finish(self) -> String {
        self.rendered
    }

    /// Returns the escaped part of `line` around `range`, and the span of `range` within that part.
    fn get_window(&self, line: u32, range: TextRange) -> (String, Range<usize>) {
        let line = self.lines.line_range(line);
        let start = range.start().min(line.end());
        let before = self.text[TextRange::new(line.start(), start)].trim_start_matches('\u{feff}');
        let rest = &self.text[TextRange::new(start, line.end())];
        let window_start =
            before.char_indices().nth_back(CONTEXT_LENGTH - 1).map_or(0, |(offset, _)| offset);
        let window_end =
            rest.char_indices().nth(CONTEXT_LENGTH).map_or(rest.len(), |(offset, _)| offset);
        let (marked, after) = rest[..window_end]
            .split_at(rest.ceil_char_boundary(window_end.min(range.len().into())));

        let escape = |text: &str| Escaped(text.replace('\t', "    ")).to_string();
        let ellipsis = |is_truncated| if is_truncated { ELLIPSIS } else { "" };
        let (before, marked) = (
            ellipsis(window_start > 0).to_owned() + &escape(&before[window_start..]),
            escape(marked),
        );
        let span = before.len()..before.len() + marked.len();
        ([&*before, &marked, &escape(after), ellipsis(window_end < rest.len())].concat(), span)
    }
}
