//! Encodes an abstract tree as a program for the stack machine of `lib/ast_decoder.ts`.

use napi::{
    Env, Result,
    bindgen_prelude::{Either, External, Uint32ArraySlice, Utf16String},
};
use napi_derive::napi;
use pyrowan::{
    LineIndex, TextSize,
    ast::{
        ConstantValue,
        reflect::{Class, Node, Value},
    },
    toolkit::ensure_sufficient_stack,
};
use pyrowan_bindings::Utf16Index;

use crate::{errors::SyntaxErrorData, tree::NativeTree};

/// Each instruction is an opcode and an operand, and pushes one value. The operand of a text is
/// its length in the pool of strings.
#[derive(Clone, Copy)]
enum Opcode {
    /// Pops the fields of the class with that id. Six integers follow if it has a position.
    Node,
    /// Pops that many items.
    List,
    Null,
    Boolean,
    Int32,
    String,
    Number,
    BigInt,
    Complex,
    Bytes,
    Ellipsis,
}

#[napi(object, object_from_js = false)]
pub struct AstProgram<'env> {
    pub code: Uint32ArraySlice<'env>,
    pub strings: Utf16String,
}

struct Encoder<'a> {
    code: Vec<u32>,
    strings: Vec<u16>,
    offsets: &'a Utf16Index,
    line_starts: Vec<u32>,
}

impl Encoder<'_> {
    fn push_instruction(&mut self, opcode: Opcode, operand: u32) {
        self.code.extend([opcode as u32, operand]);
    }

    fn push_units(&mut self, opcode: Opcode, units: impl Iterator<Item = u16>) {
        let start = self.strings.len();
        self.strings.extend(units);
        self.push_instruction(opcode, (self.strings.len() - start) as u32);
    }

    fn push_text(&mut self, opcode: Opcode, text: &str) {
        if text.is_ascii() {
            self.push_units(opcode, text.bytes().map(u16::from));
        } else {
            self.push_units(opcode, text.encode_utf16());
        }
    }

    fn push_position(&mut self, offset: TextSize) {
        let offset = self.offsets.to_utf16_offset(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset).max(1);
        self.code.extend([offset, line as u32, offset.saturating_sub(self.line_starts[line - 1])]);
    }

    fn encode_node(&mut self, node: Node) {
        for index in 0..node.class().field_names().len() {
            self.encode_value(node.field(index).unwrap_or(Value::None));
        }
        if let Node::Constant(constant) = node {
            self.push_text(Opcode::String, get_type_name(constant.value));
        }
        self.push_instruction(Opcode::Node, node.class().id() as u32);
        if let Some(range) = node.range() {
            self.push_position(range.start());
            self.push_position(range.end());
        }
    }

    fn encode_value(&mut self, value: Value) {
        match value {
            Value::None => self.push_instruction(Opcode::Null, 0),
            Value::Node(node) => ensure_sufficient_stack(|| self.encode_node(node)),
            Value::Singleton(class) => self.push_instruction(Opcode::Node, class.id() as u32),
            Value::List(items) => {
                items.iter().for_each(|item| self.encode_value(item));
                self.push_instruction(Opcode::List, items.len() as u32);
            }
            Value::Str(text) => self.push_text(Opcode::String, text),
            Value::Int(integer) => self.push_instruction(Opcode::Int32, integer as u32),
            Value::Constant(constant) => self.encode_constant(constant),
        }
    }

    fn encode_constant(&mut self, constant: ConstantValue) {
        match constant {
            ConstantValue::None => self.push_instruction(Opcode::Null, 0),
            ConstantValue::Ellipsis => self.push_instruction(Opcode::Ellipsis, 0),
            ConstantValue::Bool(flag) => self.push_instruction(Opcode::Boolean, flag.into()),
            ConstantValue::Int(integer @ ..0x8000_0000) => {
                self.push_instruction(Opcode::Int32, integer as u32);
            }
            ConstantValue::Int(integer) => {
                let opcode = if integer < 1 << f64::MANTISSA_DIGITS {
                    Opcode::Number
                } else {
                    Opcode::BigInt
                };
                self.push_text(opcode, &integer.to_string());
            }
            ConstantValue::BigInt(digits) => self.push_text(Opcode::BigInt, digits),
            ConstantValue::Float(float) => self.push_text(Opcode::Number, &format_float(float)),
            ConstantValue::Imaginary(float) => {
                self.push_text(Opcode::Complex, &format_float(float))
            }
            ConstantValue::Str(text) => self.push_text(Opcode::String, text),
            ConstantValue::SurrogateStr(_) => {
                self.push_units(Opcode::String, constant.to_utf16().into_iter().flatten());
            }
            ConstantValue::Bytes(bytes) => {
                self.push_units(Opcode::Bytes, bytes.iter().copied().map(u16::from));
            }
        }
    }
}

/// JavaScript has one type for `1` and `1.0`, so a `Constant` also has the name of Python's.
fn get_type_name(constant: ConstantValue) -> &'static str {
    match constant {
        ConstantValue::None => "NoneType",
        ConstantValue::Ellipsis => "ellipsis",
        ConstantValue::Bool(_) => "bool",
        ConstantValue::Int(_) | ConstantValue::BigInt(_) => "int",
        ConstantValue::Float(_) => "float",
        ConstantValue::Imaginary(_) => "complex",
        ConstantValue::Str(_) | ConstantValue::SurrogateStr(_) => "str",
        ConstantValue::Bytes(_) => "bytes",
    }
}

fn format_float(float: f64) -> String {
    if float.is_infinite() { "Infinity".to_owned() } else { format!("{float:e}") }
}

/// Returns the name of each class, by id.
#[napi(catch_unwind)]
pub fn list_ast_classes() -> Vec<&'static str> {
    Class::ALL.iter().map(|class| class.name()).collect()
}

#[napi(catch_unwind)]
pub fn encode_ast<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    recovers: bool,
) -> Result<Either<AstProgram<'env>, SyntaxErrorData>> {
    let ast = if recovers { Ok(tree.parsed().recovered_ast()) } else { tree.parsed().ast() };
    let ast = match ast {
        Ok(ast) => ast,
        Err(errors) => return Ok(Either::B(tree.convert_error(&errors[0]))),
    };
    let offsets = tree.offsets();
    let line_starts = offsets.compute_line_starts(&LineIndex::new(tree.parsed().text()));
    let mut encoder = Encoder { code: Vec::new(), strings: Vec::new(), offsets, line_starts };
    encoder.encode_node(ast.root().into());
    let code = Uint32ArraySlice::copy_from(env, encoder.code)?;
    Ok(Either::A(AstProgram { code, strings: encoder.strings.into() }))
}
