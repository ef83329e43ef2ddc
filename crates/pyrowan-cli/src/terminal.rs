//! Text that is safe to display, and the streams that it goes to.

use std::{
    fmt::{self, Display, Write as _},
    io::{self, BufWriter, StdoutLock, Write},
};

use anstyle::{AnsiColor, Style};
use pyrowan_bulk::{escape_controls_in_json, is_control_character};

pub(crate) const ERROR_STYLE: Style = AnsiColor::BrightRed.on_default().bold();
pub(crate) const WARNING_STYLE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const LOCATION_STYLE: Style = Style::new().bold();

const BUFFER_SIZE: usize = 64 << 10;

/// Writes `message` to standard error, with styles only if that supports them. A failure is
/// disregarded, since it could not be reported.
pub(crate) fn print_message(message: impl Display) {
    let mut stderr =
        anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&io::stderr()));
    write!(stderr, "{message}").and_then(|()| io::stderr().write_all(&stderr.into_inner())).ok();
}

pub(crate) fn stdout_has_color() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Appends a part of a source line, with each control character but the tab escaped.
pub(crate) fn push_source_text(output: &mut String, text: &str) {
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return output.push_str(text);
    }
    for (index, part) in text.split('\t').enumerate() {
        write!(output, "{}{}", if index > 0 { "\t" } else { "" }, Escaped(part)).ok();
    }
}

/// Buffered standard output. The buffer never splits a write, and so never splits a character.
pub(crate) type Output = BufWriter<EscapingStdout>;

/// Lets `write` fill standard output. If `is_json`, control characters get JSON's escapes.
pub(crate) fn print_output(
    is_json: bool,
    write: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(
        BUFFER_SIZE,
        EscapingStdout { stdout: io::stdout().lock(), is_json },
    );
    write(&mut output)?;
    output.flush()
}

pub(crate) struct EscapingStdout {
    stdout: StdoutLock<'static>,
    is_json: bool,
}

impl Write for EscapingStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let escaped = if self.is_json { escape_controls_in_json(bytes) } else { bytes.into() };
        self.stdout.write_all(&escaped).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

/// Displays a value with its control characters escaped, as in `\u{1b}`.
pub(crate) struct Escaped<T>(pub(crate) T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| match character {
            _ if is_control_character(character) => character.escape_default().fmt(f),
            _ => f.write_char(character),
        })
    }
}
