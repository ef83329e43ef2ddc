//! `pyrowan tokens`

use std::{fmt::NumBuffer, io::Write};

use clap::Args;
use pyrowan::Position;

use crate::{exit_status::CommandResult, source::SourceArguments};

const EXAMPLES: &str = "\
Examples:
  pyrowan tokens app.py
  echo 'x = 1' | pyrowan tokens -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tokens {
    #[command(flatten)]
    source: SourceArguments,
}

impl Tokens {
    pub(super) fn run(self) -> CommandResult {
        self.source.print_parsed(false, |parsed, output| {
            let (tables, lines) = (parsed.tree().tables(), parsed.lines());
            let mut start = Position { line: 1, column: 0 };
            for (kind, range) in parsed.tree().tokens_with_trivia() {
                let class = match kind {
                    _ if tables.is_keyword(kind) => "KEYWORD",
                    _ if parsed.tree().tables().is_literal(kind) => "OP",
                    _ => tables.name(kind).unwrap_or_default(),
                };
                // Most tokens are plain, and then need no search for their end and no escapes.
                let text = &parsed.text()[range];
                let is_plain = text
                    .bytes()
                    .all(|byte| matches!(byte, b' '..=b'~') && !b"\"\\".contains(&byte));
                let end = if is_plain {
                    Position { column: start.column + text.len() as u32, ..start }
                } else {
                    lines.char_position(range.end())
                };
                let numbers = [start.line, start.column + 1, end.line, end.column + 1];
                for (number, separator) in numbers.into_iter().zip(b":-:\t") {
                    output.write_all(number.format_into(&mut NumBuffer::new()).as_bytes())?;
                    output.write_all(&[*separator])?;
                }
                if is_plain {
                    [class, "\t\"", text, "\"\n"]
                        .iter()
                        .try_for_each(|piece| output.write_all(piece.as_bytes()))?;
                } else {
                    writeln!(output, "{class}\t{text:?}")?;
                }
                start = end;
            }
            Ok(())
        })
    }
}
