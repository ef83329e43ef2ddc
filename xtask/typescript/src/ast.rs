//! The types of the abstract tree, and an object literal for each class.

use std::fmt::Write;

use anyhow::bail;
use pyrowan_ast::reflect::{Class, schema};

use crate::names::{format_union, to_camel_case};

/// In the order of `Encoder::encode_node`.
const POSITION_FIELDS: [&str; 6] = ["start", "line", "column", "end", "endLine", "endColumn"];

const TYPES_PRELUDE: &str = r#"/** Offsets and columns count UTF-16 units from 0, and lines from 1. */
export interface Position {
  start: number;
  line: number;
  column: number;
  end: number;
  endLine: number;
  endColumn: number;
}

/** The value of a literal. An integer is a `bigint` only above `Number.MAX_SAFE_INTEGER`. */
export type ConstantValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | Uint8Array
  | { _type: "complex"; imag: number }
  | { _type: "ellipsis" };

/** The name of a literal's type in Python. */
export type ValueType =
  | "NoneType" | "bool" | "int" | "float" | "complex" | "str" | "bytes" | "ellipsis";
"#;

const LAYOUTS_PRELUDE: &str =
    "/** How to build a node from its `fields` at index `i`, and its `position` at index `j`. */
interface Layout {
  fieldCount: number;
  hasPosition: boolean;
  build(fields: unknown[], i: number, position: Uint32Array, j: number): object;
}

function defineSingleton(_type: string): Layout {
  const singleton = Object.freeze({ _type });
  return { fieldCount: 0, hasPosition: false, build: () => singleton };
}

export const LAYOUTS: Record<string, Layout> = {
";

/// Returns the name and the type of each property of `class`.
fn list_properties(class: &schema::ClassSchema) -> anyhow::Result<Vec<(String, String)>> {
    let fields = class.class.field_names().iter().zip(class.field_types);
    let convert_field = |(&name, &rust_type): (&&str, &&str)| {
        let property_type = match (name, rust_type) {
            ("type_ignores", "") => "never[]".to_owned(),
            (_, "") => "null".to_owned(),
            _ => convert_type(
                &rust_type.replace("'a", "").replace([' ', '&'], "").replace("<>", ""),
            )?,
        };
        anyhow::Ok((to_camel_case(name), property_type))
    };
    let mut properties = fields.map(convert_field).collect::<anyhow::Result<Vec<_>>>()?;
    if class.class == Class::Constant {
        properties.push(("valueType".to_owned(), "ValueType".to_owned()));
    }
    Ok(properties)
}

/// Converts a Rust type that has no lifetimes, references or spaces.
fn convert_type(rust_type: &str) -> anyhow::Result<String> {
    let rust_type = rust_type.trim_suffix("asExtension");
    if let Some(item) = rust_type.strip_circumfix('[', ']') {
        let item = convert_type(item)?;
        return Ok(if item.contains('|') { format!("({item})[]") } else { format!("{item}[]") });
    }
    if let Some(inner) = rust_type.strip_circumfix("Option<", '>') {
        return Ok(format!("{} | null", convert_type(inner)?));
    }
    Ok(match rust_type {
        "str" => "string",
        "bool" => "0 | 1",
        "boolasBoolean" => "boolean",
        "u32" | "Conversion" => "number",
        "StringKind" => "\"u\" | null",
        name if name.starts_with(char::is_uppercase) => name,
        _ => bail!("the type {rust_type} has no TypeScript form"),
    }
    .to_owned())
}

pub(crate) fn generate_types() -> anyhow::Result<String> {
    let mut code = TYPES_PRELUDE.to_owned();
    let struct_names = schema::CLASSES.iter().map(|class| class.struct_name);
    write!(code, "\n{}", format_union("AnyNode", struct_names))?;
    for (name, members) in schema::SUMS {
        let members =
            members.iter().map(|member| member.split(['<', ' ']).next().unwrap_or(member));
        write!(code, "\n{}", format_union(name, members))?;
    }
    for (name, members) in schema::SINGLETONS {
        let members =
            members.iter().map(|member| format!("{{ readonly _type: {:?} }}", member.name()));
        write!(code, "\n{}", format_union(name, members))?;
    }
    for class in schema::CLASSES {
        let base = if class.has_position { " extends Position" } else { "" };
        writeln!(code, "\nexport interface {}{base} {{", class.struct_name)?;
        writeln!(code, "  _type: {:?};", class.class.name())?;
        for (name, property_type) in list_properties(class)? {
            writeln!(code, "  {name}: {property_type};")?;
        }
        writeln!(code, "}}")?;
    }
    Ok(code)
}

/// A literal gives all nodes of a class one hidden class in V8, which a loop over names would not.
pub(crate) fn generate_layouts() -> anyhow::Result<String> {
    let mut code = LAYOUTS_PRELUDE.to_owned();
    for class in schema::CLASSES {
        let (name, has_position, properties) =
            (class.class.name(), class.has_position, list_properties(class)?);
        let mut members = format!("_type: {name:?}");
        for (index, (property, _)) in properties.iter().enumerate() {
            write!(members, ", {property}: f[i + {index}]")?;
        }
        for (index, property) in POSITION_FIELDS.iter().enumerate().filter(|_| has_position) {
            write!(members, ", {property}: p[j + {index}]")?;
        }
        let field_count = properties.len();
        let parameters = match (field_count, has_position) {
            (0, _) => "_f, _i, p, j",
            (_, true) => "f, i, p, j",
            (_, false) => "f, i",
        };
        writeln!(
            code,
            "  {name}: {{ fieldCount: {field_count}, hasPosition: {has_position}, build: ({parameters}) => ({{ {members} }}) }},"
        )?;
    }
    for member in schema::SINGLETONS.iter().flat_map(|(_, members)| *members) {
        writeln!(code, "  {0}: defineSingleton({0:?}),", member.name())?;
    }
    Ok(code + "};\n")
}
