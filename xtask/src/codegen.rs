//! Writes every file that is generated from `grammar/Grammar.txt`.

use std::{fmt::Write, fs, path::PathBuf};

use anyhow::Context;
use pyrowan_pgen::{Grammar, Language, NodeSchema, PythonViewOptions, generate_python_views};

const GENERATED_HEADER: &str =
    "Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.";

/// The rules whose every kind of node needs a `visit_` method in `pyrowan-ast`.
const DISPATCHED_RULES: [&str; 3] = ["stmt", "expr", "pattern"];

/// The nodes whose Python views have more members than their labels, from `_view_mixins.py`.
const PYTHON_VIEW_MIXINS: [(&str, &str); 11] = [
    ("file_input", "Block"),
    ("suite", "Block"),
    ("classdef", "Definition"),
    ("funcdef", "Definition"),
    ("dotted_name", "Identifier"),
    ("name", "Identifier"),
    ("concatenation", "Literal"),
    ("constant", "Literal"),
    ("ellipsis", "Literal"),
    ("number", "Literal"),
    ("string", "Literal"),
];

/// The path and contents of one generated file.
type GeneratedFile = (PathBuf, String);

pub(crate) fn write_generated_files() -> anyhow::Result<()> {
    for (path, contents) in find_stale_files()? {
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn find_stale_files() -> anyhow::Result<Vec<GeneratedFile>> {
    let text = fs::read_to_string(crate::get_workspace_root().join("grammar/Grammar.txt"))?;
    let grammar = Grammar::compile(&text).context("grammar/Grammar.txt is not valid")?;
    let find_language =
        |rule| grammar.find_language(rule).with_context(|| format!("there is no rule '{rule}'"));
    let python = find_language("file_input")?;

    // A published crate cannot read outside its directory, so pgen has a copy for `@base python`.
    let mut files = vec![
        (get_output_path("pyrowan-pgen", "Grammar.txt"), format!("# {GENERATED_HEADER}\n\n{text}")),
        (get_output_path("pyrowan-ast", "mod.rs"), generate_dispatch(&python.build_schema())?),
    ];
    files.extend(generate_modules("pyrowan-pgen", find_language("grammar_input")?, |name| {
        name == "tables"
    })?);
    files.extend(generate_modules("pyrowan-syntax", python, |_| true)?);
    let options = PythonViewOptions { base: None, mixins: &PYTHON_VIEW_MIXINS };
    files.push((
        crate::get_workspace_root().join("crates/pyrowan-python/python/pyrowan/view.py"),
        format!(
            "# {GENERATED_HEADER}\n{}",
            generate_python_views(&[python.build_schema()], options)
        ),
    ));
    files.retain(|(path, contents)| fs::read_to_string(path).ok().as_ref() != Some(contents));
    Ok(files)
}

fn get_output_path(crate_name: &str, file_name: &str) -> PathBuf {
    crate::get_workspace_root()
        .join("crates")
        .join(crate_name)
        .join("src/generated")
        .join(file_name)
}

/// Returns the modules of `language` whose names pass `is_needed`, and their `mod.rs`.
fn generate_modules(
    crate_name: &str,
    language: &Language,
    is_needed: impl Fn(&str) -> bool,
) -> anyhow::Result<Vec<GeneratedFile>> {
    let mut files = Vec::new();
    let mut index = format!(
        "// {GENERATED_HEADER}\n\n#![allow(unused_imports, unused_variables, unreachable_pub)]\n"
    );
    for (name, description, body) in language.to_rust("pyrowan_parser")?.modules {
        if is_needed(name) {
            write!(index, "\n#[rustfmt::skip]\npub mod {name};\n")?;
            let contents = format!("// {GENERATED_HEADER}\n\n//! {description}\n\n{body}");
            files.push((get_output_path(crate_name, &format!("{name}.rs")), contents));
        }
    }
    files.push((get_output_path(crate_name, "mod.rs"), index));
    Ok(files)
}

/// Returns a macro for each of [`DISPATCHED_RULES`] that maps a kind to its `visit_` method.
fn generate_dispatch(schema: &NodeSchema) -> anyhow::Result<String> {
    let mut code = format!(
        "// {GENERATED_HEADER}\n\n//! Maps each kind of node to its `visit_` method, so that a missing method does not compile.\n"
    );
    for rule in DISPATCHED_RULES {
        let choice = (schema.choices.iter().find(|choice| choice.name == rule))
            .with_context(|| format!("rule '{rule}' must be a choice of nodes"))?;
        let mut arms = String::new();
        for node in choice.kinds.iter().filter_map(|kind| schema.get_node(kind)) {
            let (constant, name) = (&node.constant_name, &node.name);
            writeln!(
                arms,
                "            pyrowan_syntax::node::{constant} => $select!(visit_{name}),"
            )?;
        }
        write!(
            code,
            "
/// Expands to `$select!(method)` for a `$kind` that `{rule}` yields, and to `$fallback` otherwise.
macro_rules! dispatch_{rule} {{
    ($kind:expr, $select:ident, $fallback:expr) => {{
        match $kind {{
{arms}            _ => $fallback,
        }}
    }};
}}
pub(crate) use dispatch_{rule};
"
        )?;
    }
    Ok(code)
}

#[test]
fn generated_code_is_current() {
    let stale_paths: Vec<PathBuf> =
        find_stale_files().unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale_paths.is_empty(), "run `cargo xtask codegen` to update {stale_paths:#?}");
}
