//! The text of CPython 3.15's `ast.dump`.

use std::{fmt, io};

use pyrowan_parser::ensure_sufficient_stack;
use pyrowan_tokenizer::LineIndex;

use super::output::{Output, TextWriter};
use super::{position::get_position_attributes, repr};
use crate::nodes::reflect::{Class, Items, Node, Value};

/// The arguments of `ast.dump`. The default is one line without positions.
#[derive(Clone, Copy, Default)]
pub struct DumpOptions<'a> {
    /// Spaces per level, or `None` for one line.
    pub indent: Option<usize>,
    /// The lines of the tree's source, to print positions as `include_attributes=True` does.
    pub positions: Option<&'a LineIndex<'a>>,
}

/// Writes what CPython 3.15's `ast.dump` returns for the node, with no final newline.
///
/// The text is written in large chunks, so `writer` needs no buffer of its own.
pub fn dump<'a>(
    node: impl Into<Node<'a>>,
    options: DumpOptions<'_>,
    writer: &mut impl io::Write,
) -> io::Result<()> {
    let mut dumper = Dumper { output: Output::new(writer), options };
    dumper.write_node(node.into(), 0)?;
    dumper.output.finish()
}

/// As [`dump`], for a [`fmt::Formatter`] or another writer of text.
pub fn dump_fmt<'a>(
    node: impl Into<Node<'a>>,
    options: DumpOptions<'_>,
    writer: &mut impl fmt::Write,
) -> fmt::Result {
    dump(node, options, &mut TextWriter(writer)).map_err(|_| fmt::Error)
}

/// Returns the text that [`dump`] writes.
///
/// ```
/// use pyrowan_ast::{DumpOptions, ExprContext, Name, dump_to_string};
///
/// let name = Name { range: Default::default(), id: "x", ctx: ExprContext::Del };
/// assert_eq!(dump_to_string(&name, DumpOptions::default()), "Name(id='x', ctx=Del())");
/// ```
pub fn dump_to_string<'a>(node: impl Into<Node<'a>>, options: DumpOptions<'_>) -> String {
    let mut text = String::new();
    dump_fmt(node, options, &mut text).expect("writing to a string cannot fail");
    text
}

/// Prints the dump without positions. `{:#?}` indents it.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = DumpOptions { indent: formatter.alternate().then_some(4), positions: None };
        dump_fmt(*self, options, formatter)
    }
}

struct Dumper<'w, 'a> {
    output: Output<'w>,
    options: DumpOptions<'a>,
}

impl Dumper<'_, '_> {
    fn write_node(&mut self, node: Node<'_>, depth: usize) -> io::Result<()> {
        let indent = self.options.indent.filter(|_| !self.fits_one_line(node));
        let indent_width = indent.map(|width| width * (depth + 1));
        self.output.push_str(node.class().name());
        self.output.push_byte(b'(');
        let mut is_first = true;
        for (name, value) in iter_printed_fields(node) {
            self.write_field_name(name, std::mem::take(&mut is_first), indent_width);
            self.write_value(value, depth + 1)?;
        }
        if let Some(attributes) = get_position_attributes(node, self.options.positions) {
            for (name, number) in attributes {
                self.write_field_name(name, std::mem::take(&mut is_first), indent_width);
                self.output.push_integer(number);
            }
        }
        self.output.push_byte(b')');
        Ok(())
    }

    fn write_list(&mut self, items: Items<'_>, depth: usize) -> io::Result<()> {
        let indent_width = self.options.indent.map(|width| width * (depth + 1));
        self.output.push_byte(b'[');
        for (index, item) in items.iter().enumerate() {
            self.write_separator(index == 0, indent_width);
            self.write_value(item, depth + 1)?;
        }
        self.output.push_byte(b']');
        Ok(())
    }

    fn write_value(&mut self, value: Value<'_>, depth: usize) -> io::Result<()> {
        // A deep chain grows the text both on the way down and on the way up.
        self.output.flush_if_full()?;
        match value {
            Value::None => self.output.push_str("None"),
            Value::Node(node) => ensure_sufficient_stack(|| self.write_node(node, depth))?,
            Value::Singleton(class) => {
                self.output.push_str(class.name());
                self.output.push_str("()");
            }
            Value::List(items) => self.write_list(items, depth)?,
            Value::Str(text) => repr::write_string(&mut self.output, text),
            Value::Int(number) => self.output.push_integer(number),
            Value::Constant(constant) => repr::write_constant(&mut self.output, constant),
        }
        self.output.flush_if_full()
    }

    fn write_field_name(&mut self, name: &str, is_first: bool, indent_width: Option<usize>) {
        self.write_separator(is_first, indent_width);
        self.output.push_str(name);
        self.output.push_byte(b'=');
    }

    /// Starts a field or an item, on a new line if there is an `indent_width`.
    fn write_separator(&mut self, is_first: bool, indent_width: Option<usize>) {
        match indent_width {
            Some(indent_width) => {
                self.output.push_str(if is_first { "\n" } else { ",\n" });
                self.output.push_spaces(indent_width);
            }
            None if is_first => {}
            None => self.output.push_str(", "),
        }
    }

    /// An indented dump keeps a node on one line if it has at most three fields, all atoms.
    fn fits_one_line(&self, node: Node<'_>) -> bool {
        !self.prints_position(node)
            && iter_printed_fields(node)
                .enumerate()
                .all(|(index, (_, value))| index < 3 && self.is_atom(value))
    }

    fn is_atom(&self, value: Value<'_>) -> bool {
        match value {
            Value::Node(node) => {
                !self.prints_position(node) && iter_printed_fields(node).next().is_none()
            }
            Value::List(_) => false,
            _ => true,
        }
    }

    fn prints_position(&self, node: Node<'_>) -> bool {
        self.options.positions.is_some() && node.range().is_some()
    }
}

/// The fields that differ from their class's default.
fn iter_printed_fields(node: Node<'_>) -> impl Iterator<Item = (&'static str, Value<'_>)> {
    node.fields().filter(|(_, value)| match value {
        Value::None | Value::Singleton(Class::Load) => false,
        Value::List(items) => !items.is_empty(),
        _ => true,
    })
}
