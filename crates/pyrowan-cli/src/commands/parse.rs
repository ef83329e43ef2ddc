//! `pyrowan parse`

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use pyrowan::{Kind, TextRange, Tree, WalkEvent};

use crate::{exit_status::CommandResult, source::SourceArguments};

const EXAMPLES: &str = "\
Examples:
  pyrowan parse app.py
  pyrowan parse app.py --format json
  pyrowan parse sum.txt --grammar calculator.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Parse {
    #[command(flatten)]
    source: SourceArguments,
    /// What to print
    #[arg(long, default_value = "tree")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A node or token to a line, indented
    Tree,
    /// Nested objects on one line
    Json,
    /// The original bytes
    Source,
}

impl Parse {
    pub(super) fn run(self) -> CommandResult {
        self.source.print_parsed(matches!(self.format, Format::Json), |parsed, output| {
            match self.format {
                Format::Tree => write!(output, "{:#?}", parsed.root()),
                Format::Json => write_json(parsed.tree(), output),
                Format::Source => output.write_all(parsed.bytes()),
            }
        })
    }
}

fn write_json(tree: &Tree, output: &mut impl Write) -> io::Result<()> {
    let mut writer = JsonWriter { tree, output, needs_comma: false };
    tree.root().walk_with_trivia(
        &mut writer,
        |writer, event| match event {
            WalkEvent::Enter(node) => writer.write_opening(node.kind(), node.range()),
            WalkEvent::Leave(node) if node.is_token() => Ok(()),
            WalkEvent::Leave(_) => writer.write_closing(),
        },
        JsonWriter::write_opening,
    )?;
    writeln!(output)
}

struct JsonWriter<'a, W> {
    tree: &'a Tree<'a>,
    output: &'a mut W,
    needs_comma: bool,
}

impl<W: Write> JsonWriter<'_, W> {
    /// Writes a whole token, or a node up to its children.
    fn write_opening(&mut self, kind: Kind, range: TextRange) -> io::Result<()> {
        let comma = if self.needs_comma { "," } else { "" };
        write!(self.output, r#"{comma}{{"kind":"#)?;
        serde_json::to_writer(&mut self.output, &self.tree.tables().name(kind))?;
        write!(
            self.output,
            r#","start":{},"end":{},"#,
            u32::from(range.start()),
            u32::from(range.end())
        )?;
        self.needs_comma = kind.is_token();
        if !kind.is_token() {
            return self.output.write_all(br#""children":["#);
        }
        self.output.write_all(br#""text":"#)?;
        serde_json::to_writer(&mut self.output, &self.tree.text()[range])?;
        self.output.write_all(b"}")
    }

    fn write_closing(&mut self) -> io::Result<()> {
        self.needs_comma = true;
        self.output.write_all(b"]}")
    }
}
