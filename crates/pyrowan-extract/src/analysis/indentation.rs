//! The indentation of lines, as Python's tokenizer measures it.

use pyrowan::{TextSize, view_ext::find_indentation};

pub(crate) const TAB_SIZE: usize = 8;
pub(crate) const FORM_FEED: char = '\x0c';
pub(crate) const WHITESPACE: [char; 3] = [' ', '\t', FORM_FEED];

/// Returns the start of the logical line whose first token is at `offset`. Its indentation may span
/// lines that hold only whitespace and a backslash.
pub(crate) fn find_logical_line_start(text: &str, offset: TextSize) -> Option<TextSize> {
    let mut start = find_indentation(text, offset)?.start();
    while let preceding = text[..start.into()].trim_suffix('\n').trim_suffix('\r')
        && let Some(preceding) = preceding.strip_suffix('\\')
        && let Some(indentation) = find_indentation(text, TextSize::of(preceding))
    {
        start = indentation.start();
    }
    Some(start)
}

/// Whether a line starts after `preceding`, which is a prefix of a file.
pub(crate) fn is_line_boundary(preceding: &str) -> bool {
    preceding.ends_with(['\n', '\r']) || matches!(preceding, "" | "\u{feff}")
}

/// Returns the width of `whitespace` in columns. A form feed resets it to 0.
pub(crate) fn measure_width(whitespace: &str) -> usize {
    whitespace.bytes().fold(0, |width, byte| match byte {
        b' ' => width + 1,
        b'\t' => (width / TAB_SIZE + 1) * TAB_SIZE,
        _ => 0,
    })
}

/// Splits `line` into the whitespace that sets its indentation and the text from its first token.
///
/// Whitespace before a form feed does not count. If backslashes continue the indentation, the first
/// indented line sets it, or in Python 2 the first line.
pub(crate) fn split_indentation(mut line: &str, is_python2: bool) -> (&str, &str) {
    let mut continued_indentation = None;
    loop {
        let content = line.trim_start_matches(WHITESPACE);
        let whitespace = &line[..line.len() - content.len()];
        let indentation = whitespace.rsplit(FORM_FEED).next().unwrap_or(whitespace);
        match content.strip_prefix('\\').filter(|rest| rest.starts_with(['\n', '\r'])) {
            Some(rest) => line = rest.trim_prefix('\r').trim_prefix('\n'),
            None => return (continued_indentation.unwrap_or(indentation), content),
        }
        if is_python2 || !indentation.is_empty() {
            continued_indentation.get_or_insert(indentation);
        }
    }
}
