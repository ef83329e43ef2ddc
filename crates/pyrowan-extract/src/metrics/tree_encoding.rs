//! A canonical encoding of the abstract tree, from which both tree hashes are computed.
//!
//! Variable names and docstrings are kept apart from the structure, so one walk serves both hashes
//! of every definition. Users store the hashes, so the encoding must not change. Classes and fields
//! are identified by name and empty fields are omitted, so that new syntax changes no existing hash.

use std::{ops::Range, sync::LazyLock};

use bumpalo::Bump;
use pyrowan::{
    TextSize,
    ast::{
        ConstantValue, Expr,
        reflect::{Class, Node, Value},
    },
    toolkit::ensure_sufficient_stack,
};
use twox_hash::XxHash3_64;

use crate::analysis::docstring::clean_docstring;

/// A longer integer literal is encoded in its own base, since conversion is not linear.
const MAX_CONVERTED_INTEGER_LENGTH: usize = 20_000;
/// The stack is checked once in this many levels of the tree.
const STACK_CHECK_INTERVAL: u32 = 8;

/// The first byte of each value in the structure.
#[derive(Clone, Copy)]
enum ValueTag {
    End = 0,
    Absent = 1,
    Node = 2,
    List = 3,
    Identifier = 4,
    Integer = 5,
    None = 6,
    Ellipsis = 7,
    Bool = 8,
    BigInteger = 9,
    Float = 10,
    Imaginary = 11,
    String = 12,
    Bytes = 13,
    Variable = 14,
    Field = 15,
}

/// How a field is encoded.
#[derive(Clone, Copy, PartialEq)]
enum FieldRole {
    Plain,
    /// The `u` prefix of a string, or a context, which follows from the position of its node.
    Ignored,
    /// Holds the names of variables.
    Variable,
    /// Holds statements, of which the first may be a docstring.
    Body,
}

struct ClassEncoding {
    code: [u8; 4],
    fields: Vec<([u8; 4], FieldRole)>,
}

/// Indexed by [`Class::id`].
static CLASS_ENCODINGS: LazyLock<Vec<ClassEncoding>> = LazyLock::new(|| {
    let get_code = |name: &str| (XxHash3_64::oneshot(name.as_bytes()) as u32).to_le_bytes();
    let encode_class = |class: &Class| {
        let encode_field = |name: &&str| (get_code(name), get_field_role(class.name(), name));
        ClassEncoding {
            code: get_code(class.name()),
            fields: class.field_names().iter().map(encode_field).collect(),
        }
    };
    Class::ALL.iter().map(encode_class).collect()
});

fn get_field_role(class_name: &str, field_name: &str) -> FieldRole {
    match (class_name, field_name) {
        ("Constant", "kind") | (_, "ctx") => FieldRole::Ignored,
        ("Module" | "FunctionDef" | "AsyncFunctionDef" | "ClassDef", "body") => FieldRole::Body,
        ("alias", "name") => FieldRole::Plain,
        (_, "id" | "name" | "asname" | "rest") | ("arg", "arg") => FieldRole::Variable,
        ("Global" | "Nonlocal", "names") => FieldRole::Variable,
        _ => FieldRole::Plain,
    }
}

/// The name of a variable, where it occurs in the tree.
pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    /// The start of the node that holds the name.
    pub(super) node_start: TextSize,
}

/// The parts of an [`EncodedTree`] that belong to one function, class or module.
pub(super) struct Subtree {
    /// The offset of `async`, `def` or `class`.
    pub(super) start: TextSize,
    pub(super) structure: Range<usize>,
    pub(super) variables: Range<usize>,
    pub(super) docstrings: Range<usize>,
}

#[derive(Default)]
pub(super) struct EncodedTree<'a> {
    pub(super) structure: Vec<u8>,
    pub(super) variables: Vec<Variable<'a>>,
    /// For each function, class and module, the hash of its docstring, or zeros.
    pub(super) docstrings: Vec<[u8; 8]>,
    /// In postorder, so the root is last.
    pub(super) subtrees: Vec<Subtree>,
    docstring_arena: Bump,
    depth: u32,
}

impl<'a> EncodedTree<'a> {
    pub(super) fn new(root: Node<'a>) -> EncodedTree<'a> {
        let mut encoded = EncodedTree::default();
        encoded.write_node(root, &CLASS_ENCODINGS);
        encoded
    }

    fn write_node(&mut self, node: Node<'a>, encodings: &[ClassEncoding]) {
        let encoding = &encodings[node.class().id()];
        let starts = [self.structure.len(), self.variables.len(), self.docstrings.len()];
        self.write_tagged(ValueTag::Node, &encoding.code);
        // Names are the commonest nodes, and need no reflection.
        if let Node::Name(name) = node {
            self.variables.push(Variable { name: name.id, node_start: name.range.start() });
            return;
        }
        let mut has_body = false;
        for (index, &(code, role)) in encoding.fields.iter().enumerate() {
            let value = match node.field(index) {
                _ if role == FieldRole::Ignored => continue,
                Some(Value::List(statements)) if role == FieldRole::Body => {
                    self.write_body(statements.iter(), encodings);
                    has_body = true;
                    continue;
                }
                None | Some(Value::None | Value::Int(0)) => continue,
                Some(Value::List(items)) if items.is_empty() => continue,
                Some(value) => value,
            };
            self.write_tagged(ValueTag::Field, &code);
            let owner = (role == FieldRole::Variable).then_some(node);
            self.write_value(value, owner, encodings);
        }
        // `import a.b` binds `a`, so a later use of that name has to be linked to it.
        if let Node::Alias(alias) = node
            && alias.asname.is_none()
        {
            let name = alias.name.split('.').next().unwrap_or_default();
            self.variables.push(Variable { name, node_start: alias.range.start() });
        }
        self.write_tagged(ValueTag::End, &[]);
        if has_body {
            self.subtrees.push(Subtree {
                start: node.range().unwrap_or_default().start(),
                structure: starts[0]..self.structure.len(),
                variables: starts[1]..self.variables.len(),
                docstrings: starts[2]..self.docstrings.len(),
            });
        }
    }

    /// Writes `statements` without their docstring. A body of only a docstring has the structure of `pass`.
    fn write_body(
        &mut self,
        statements: impl ExactSizeIterator<Item = Value<'a>>,
        encodings: &[ClassEncoding],
    ) {
        let mut statements = statements.peekable();
        let docstring = statements.peek().and_then(|&first| get_string_statement(first));
        let is_empty = statements.len() == usize::from(docstring.is_some());
        let hash = docstring.map_or(0, |docstring| {
            statements.next();
            let seed = u64::from(is_empty);
            self.docstring_arena.reset();
            // Each byte stands for one character, which keeps lone surrogates distinct.
            let text = match docstring {
                ConstantValue::SurrogateStr(bytes) => {
                    bytes.iter().map(|&byte| char::from(byte)).collect()
                }
                docstring => docstring.to_str_lossy().unwrap_or_default(),
            };
            XxHash3_64::oneshot_with_seed(
                seed,
                clean_docstring(text, &self.docstring_arena).as_bytes(),
            )
        });
        self.docstrings.push(hash.to_le_bytes());
        self.write_tagged(ValueTag::List, &[]);
        statements.for_each(|statement| self.write_value(statement, None, encodings));
        if is_empty {
            self.write_tagged(ValueTag::Node, &encodings[Class::Pass.id()].code);
            self.write_tagged(ValueTag::End, &[]);
        }
        self.write_tagged(ValueTag::End, &[]);
    }

    /// `variable_owner` is the node that holds `value`, if its strings are the names of variables.
    fn write_value(
        &mut self,
        value: Value<'a>,
        variable_owner: Option<Node<'a>>,
        encodings: &[ClassEncoding],
    ) {
        match value {
            Value::Node(node) => {
                self.depth += 1;
                if self.depth.is_multiple_of(STACK_CHECK_INTERVAL) {
                    ensure_sufficient_stack(|| self.write_node(node, encodings));
                } else {
                    self.write_node(node, encodings);
                }
                self.depth -= 1;
            }
            Value::List(items) => {
                self.write_tagged(ValueTag::List, &[]);
                items.iter().for_each(|item| self.write_value(item, variable_owner, encodings));
                self.write_tagged(ValueTag::End, &[]);
            }
            Value::Str(name) if let Some(owner) = variable_owner => {
                self.write_tagged(ValueTag::Variable, &[]);
                let node_start = owner.range().unwrap_or_default().start();
                self.variables.push(Variable { name, node_start });
            }
            Value::Str(identifier) => self.write_bytes(ValueTag::Identifier, identifier.as_bytes()),
            Value::None => self.write_tagged(ValueTag::Absent, &[]),
            Value::Singleton(class) => {
                self.write_tagged(ValueTag::Node, &encodings[class.id()].code)
            }
            Value::Int(integer) => self.write_tagged(ValueTag::Integer, &integer.to_le_bytes()),
            Value::Constant(constant) => self.write_constant(constant),
        }
    }

    fn write_constant(&mut self, constant: ConstantValue) {
        match constant {
            ConstantValue::None => self.write_tagged(ValueTag::None, &[]),
            ConstantValue::Ellipsis => self.write_tagged(ValueTag::Ellipsis, &[]),
            ConstantValue::Bool(value) => self.write_tagged(ValueTag::Bool, &[value.into()]),
            ConstantValue::Int(value) => self.write_tagged(ValueTag::Integer, &value.to_le_bytes()),
            ConstantValue::BigInt(digits) => {
                let decimal =
                    (digits.len() <= MAX_CONVERTED_INTEGER_LENGTH).then(|| constant.to_decimal());
                let digits =
                    decimal.flatten().unwrap_or_else(|| digits.to_ascii_lowercase().into());
                self.write_bytes(ValueTag::BigInteger, digits.as_bytes());
            }
            ConstantValue::Float(value) => self.write_tagged(ValueTag::Float, &value.to_le_bytes()),
            ConstantValue::Imaginary(value) => {
                self.write_tagged(ValueTag::Imaginary, &value.to_le_bytes())
            }
            ConstantValue::Str(text) => self.write_bytes(ValueTag::String, text.as_bytes()),
            ConstantValue::SurrogateStr(bytes) => self.write_bytes(ValueTag::String, bytes),
            ConstantValue::Bytes(bytes) => self.write_bytes(ValueTag::Bytes, bytes),
        }
    }

    #[inline]
    fn write_tagged(&mut self, tag: ValueTag, payload: &[u8]) {
        self.structure.push(tag as u8);
        self.structure.extend_from_slice(payload);
    }

    fn write_bytes(&mut self, tag: ValueTag, bytes: &[u8]) {
        self.write_tagged(tag, &(bytes.len() as u32).to_le_bytes());
        self.structure.extend_from_slice(bytes);
    }
}

/// Returns the value of `statement` if it is a string literal alone.
fn get_string_statement(statement: Value<'_>) -> Option<ConstantValue<'_>> {
    let Value::Node(Node::ExprStmt(statement)) = statement else { return None };
    let Expr::Constant(constant) = statement.value else { return None };
    constant.value.is_str().then_some(constant.value)
}
