//! The tree as JSON.

use std::io;

use pyrowan_parser::ensure_sufficient_stack;
use pyrowan_tokenizer::LineIndex;

use super::output::Output;
use super::{position::get_position_attributes, repr};
use crate::nodes::ConstantValue;
use crate::nodes::reflect::{Items, Node, Value};

/// The largest integer that a double represents distinctly from its successor.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// What [`dump_json`] writes. The default omits positions.
#[derive(Clone, Copy, Default)]
pub struct JsonOptions<'a> {
    /// The lines of the tree's source, to add `lineno`, `col_offset`, `end_lineno` and
    /// `end_col_offset` to the nodes that have them. Columns count UTF-8 bytes from 0.
    pub positions: Option<&'a LineIndex<'a>>,
}

/// Writes the node as one line of JSON, with no final newline.
///
/// A node is an object: `"_type"` names its class, and all its fields follow in CPython's order,
/// empty ones too. Operators and contexts are objects as well, such as `{"_type":"Add"}`. Flags
/// are 0 or 1 where CPython's are.
///
/// A constant is a plain JSON value only where every reader keeps its type and value. Otherwise
/// it is an object whose `"_type"` is the Python type:
///
/// | Constant | JSON |
/// |---|---|
/// | `None`, `True`, `"text"` | `null`, `true`, `"text"` |
/// | An integer below 2<sup>53</sup> | `42` |
/// | A larger one | `{"_type":"int","repr":"9007199254740992"}` |
/// | `1.0`, `1e999` | `{"_type":"float","repr":"1.0"}`, `{"_type":"float","repr":"inf"}` |
/// | `2j` | `{"_type":"complex","repr":"2j"}` |
/// | `b"a\xff"` | `{"_type":"bytes","hex":"61ff"}` |
/// | `"a\ud800"` | `{"_type":"str","hex":"61eda080"}`, in UTF-8 with `surrogatepass` |
/// | `...` | `{"_type":"ellipsis"}` |
///
/// The text is written in large chunks, so `writer` needs no buffer of its own.
pub fn dump_json<'a>(
    node: impl Into<Node<'a>>,
    options: JsonOptions<'_>,
    writer: &mut impl io::Write,
) -> io::Result<()> {
    let mut printer = JsonPrinter { output: Output::new(writer), options };
    printer.write_node(node.into())?;
    printer.output.finish()
}

struct JsonPrinter<'w, 'a> {
    output: Output<'w>,
    options: JsonOptions<'a>,
}

impl JsonPrinter<'_, '_> {
    fn write_node(&mut self, node: Node<'_>) -> io::Result<()> {
        self.open_object(node.class().name());
        for (name, value) in node.fields() {
            self.write_key(name);
            self.write_value(value)?;
        }
        if let Some(attributes) = get_position_attributes(node, self.options.positions) {
            for (name, number) in attributes {
                self.write_key(name);
                self.output.push_integer(number);
            }
        }
        self.output.push_byte(b'}');
        Ok(())
    }

    fn write_list(&mut self, items: Items<'_>) -> io::Result<()> {
        self.output.push_byte(b'[');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.output.push_byte(b',');
            }
            self.write_value(item)?;
        }
        self.output.push_byte(b']');
        Ok(())
    }

    fn write_value(&mut self, value: Value<'_>) -> io::Result<()> {
        // A deep chain grows the text both on the way down and on the way up.
        self.output.flush_if_full()?;
        match value {
            Value::None => self.output.push_str("null"),
            Value::Node(node) => ensure_sufficient_stack(|| self.write_node(node))?,
            Value::Singleton(class) => self.write_empty_object(class.name()),
            Value::List(items) => self.write_list(items)?,
            Value::Str(text) => self.write_string(text),
            Value::Int(number) => self.output.push_integer(number),
            Value::Constant(constant) => self.write_constant(constant),
        }
        self.output.flush_if_full()
    }

    fn write_constant(&mut self, value: ConstantValue<'_>) {
        match value {
            ConstantValue::None => self.output.push_str("null"),
            ConstantValue::Ellipsis => self.write_empty_object("ellipsis"),
            ConstantValue::Bool(flag) => self.output.push_str(if flag { "true" } else { "false" }),
            ConstantValue::Int(number @ ..=MAX_SAFE_INTEGER) => self.output.push_integer(number),
            ConstantValue::Int(_) | ConstantValue::BigInt(_) => {
                self.write_number_object("int", value)
            }
            ConstantValue::Float(_) => self.write_number_object("float", value),
            ConstantValue::Imaginary(_) => self.write_number_object("complex", value),
            ConstantValue::Str(text) => self.write_string(text),
            ConstantValue::SurrogateStr(encoded) => self.write_hex_object("str", encoded),
            ConstantValue::Bytes(content) => self.write_hex_object("bytes", content),
        }
    }

    fn write_empty_object(&mut self, class: &str) {
        self.open_object(class);
        self.output.push_byte(b'}');
    }

    fn write_number_object(&mut self, class: &str, number: ConstantValue<'_>) {
        self.open_object(class);
        self.write_key("repr");
        self.output.push_byte(b'"');
        repr::write_constant(&mut self.output, number);
        self.output.push_str("\"}");
    }

    fn write_hex_object(&mut self, class: &str, content: &[u8]) {
        self.open_object(class);
        self.write_key("hex");
        self.output.push_byte(b'"');
        for &byte in content {
            self.output.push_hex(byte.into(), 2);
        }
        self.output.push_str("\"}");
    }

    fn open_object(&mut self, class: &str) {
        self.output.push_str("{\"_type\":\"");
        self.output.push_str(class);
        self.output.push_byte(b'"');
    }

    fn write_key(&mut self, name: &str) {
        self.output.push_str(",\"");
        self.output.push_str(name);
        self.output.push_str("\":");
    }

    fn write_string(&mut self, text: &str) {
        self.output.push_json_string(text);
    }
}
