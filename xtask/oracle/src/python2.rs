//! Dumps pyrowan's tree of Python 2 without the differences that 2.7's own tree has lost.
//!
//! `python/python2.py` is the other half: it dumps 2.7's tree in pyrowan's nodes.

use pyrowan::{
    Ast, Kind, Parsed,
    ast::{
        Constant, ConstantValue, DumpOptions, StringKind, dump_to_string,
        reflect::{Class, Node, Value},
    },
};
use pyrowan_syntax::find_future_import;

const ZERO: &str = "Constant(value=0)";

pub(crate) fn dump(parsed: &Parsed, ast: &Ast) -> String {
    let tree = parsed.tree();
    let import = find_future_import(tree.tables(), tree.text(), tree.tokens(), "unicode_literals");
    Dumper { parsed, unicode_literals: import.is_some() }.dump_node(ast.root().into())
}

struct Dumper<'a> {
    parsed: &'a Parsed<'a>,
    unicode_literals: bool,
}

impl Dumper<'_> {
    fn dump_node(&self, node: Node) -> String {
        if let (Class::Constant, Some(Value::Constant(value))) = (node.class(), node.field(0)) {
            return self.dump_constant(node, value);
        }
        let fields: Vec<String> = node
            .fields()
            .map(|(name, value)| (name, self.dump_value(value)))
            .filter(|(name, text)| {
                let is_step_of_none = *name == "step" && text == "Constant(value=None)";
                !(is_step_of_none || matches!(text.as_str(), "None" | "[]" | "Load()"))
            })
            .map(|(name, text)| format!("{name}={text}"))
            .collect();
        if fields == ["op=USub()", "operand=Constant(value=0)"] {
            return ZERO.into();
        }
        format!("{}({})", node.class().name(), fields.join(", "))
    }

    fn dump_value(&self, value: Value) -> String {
        match value {
            Value::None => "None".into(),
            Value::Node(node) => self.dump_node(node),
            Value::Singleton(class) => format!("{}()", class.name()),
            Value::List(items) => {
                let items: Vec<String> = items.iter().map(|item| self.dump_value(item)).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Str(name) => format!("'{name}'"),
            Value::Int(number) => number.to_string(),
            Value::Constant(flag) => {
                if flag == ConstantValue::Bool(true) { "True" } else { "False" }.into()
            }
        }
    }

    fn dump_constant(&self, node: Node, value: ConstantValue) -> String {
        let encoded = match value {
            ConstantValue::Str(text) if !self.is_unicode(node) => {
                self.parsed.encoding().encode(text).ok()
            }
            _ => None,
        };
        let value = encoded.as_deref().map_or(value, ConstantValue::Bytes);
        let constant = Constant { range: Default::default(), value, kind: StringKind::Plain };
        dump_to_string(&constant, DumpOptions::default())
    }

    /// Whether 2.7 makes a `unicode` of this string. The others are its `str`.
    fn is_unicode(&self, string: Node) -> bool {
        let source_node = string.range().and_then(|range| self.parsed.tree().covering(range));
        self.unicode_literals
            || source_node.into_iter().flat_map(|node| node.token_indices()).any(|index| {
                let tokens = self.parsed.tree().tokens();
                tokens.kind(index) == Kind::STRING
                    && self.parsed.text()[tokens.range(index)].starts_with(['u', 'U'])
            })
    }
}
