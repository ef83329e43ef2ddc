//! The columns of `extract` that depend on the project of a file.

use std::process::Output;

use crate::{TestDirectory, as_text};

const FILES: [(&str, &str); 3] = [
    ("lib/shop/__init__.py", "from ._cart import total\n"),
    ("lib/shop/_cart.py", "def total(): pass\n"),
    ("lib/shop/views.py", "from . import total as t, _cart\nt()\n"),
];
const CALLS: &str = "--records calls --columns relative_path,in_module,target";

fn create_project() -> TestDirectory {
    FILES
        .iter()
        .fold(TestDirectory::new(), |directory, (path, text)| directory.with_file(path, text))
}

/// Returns the values of the columns `names` in each row of `output`, with spaces between them.
#[track_caller]
fn read_columns(output: &Output, names: &[&str]) -> Vec<String> {
    assert_eq!(output.status.code(), Some(0), "{}", as_text(&output.stderr));
    let read_row = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        names.iter().map(|&name| row[name].as_str().unwrap_or("null")).collect::<Vec<_>>().join(" ")
    };
    as_text(&output.stdout).lines().map(read_row).collect()
}

#[test]
fn module_does_not_depend_on_the_path_that_is_named() {
    let directory = create_project();
    for path in [".", "lib", "lib/shop", "lib/shop/_cart.py"] {
        assert_eq!(
            read_columns(&directory.run(&format!("extract {path}")), &["module"]),
            ["shop._cart"]
        );
    }
}

#[test]
fn namespace_package_in_src_is_part_of_the_module() {
    let directory = TestDirectory::new()
        .with_file("pyproject.toml", "")
        .with_file("src/acme/shop/__init__.py", "")
        .with_file("src/acme/shop/cart.py", "def total(): pass\n");
    for path in [".", "src", "src/acme", "src/acme/shop", "src/acme/shop/cart.py"] {
        assert_eq!(
            read_columns(&directory.run(&format!("extract {path}")), &["module"]),
            ["acme.shop.cart"]
        );
    }
    let directory = directory
        .with_file("src/services/billing/setup.cfg", "")
        .with_file("src/services/billing/tax.py", "def add(): pass\n");
    assert_eq!(read_columns(&directory.run("extract src/services"), &["module"]), ["tax"]);
}

#[test]
fn targets_span_the_files_of_a_directory() {
    let directory = create_project();
    for path in [".", "lib/shop", "lib/shop/__init__.py lib/shop/_cart.py lib/shop/views.py"] {
        let output = directory.run(&format!("extract {path} {CALLS}"));
        assert_eq!(
            read_columns(&output, &["in_module", "target"]),
            ["shop.views shop._cart.total"]
        );
    }
    let output = directory.run("extract . --records imports --columns target_module,origin");
    let expected = ["shop._cart local", "shop local", "shop._cart local"];
    assert_eq!(read_columns(&output, &["target_module", "origin"]), expected);
}

#[test]
fn notebook_cell_imports_from_its_project() {
    let source = r"from shop import total\ndef f(): pass\ntotal(), f()";
    let notebook =
        format!(r#"{{"nbformat": 4, "cells": [{{"cell_type": "code", "source": "{source}"}}]}}"#);
    let output = create_project().with_file("a.ipynb", notebook).run(&format!("extract . {CALLS}"));
    assert_eq!(read_columns(&output, &["target"])[..2], ["shop._cart.total", "f"]);
}

#[test]
fn dataset_rows_form_a_project_by_a_column() {
    let format_row = |repository: u32, (path, text): (&str, &str)| {
        format!("{}\n", serde_json::json!({"repo": repository, "file": path, "content": text}))
    };
    let rows = FILES.map(|file| format_row(1, file)).concat()
        + &format_row(2, ("shop/views.py", FILES[2].1));
    let arguments =
        format!("extract - --input-format jsonl --project-column repo --path-column file {CALLS}");
    let output = TestDirectory::new().run_with_input(&arguments, &rows);
    let expected = ["lib/shop/views.py shop._cart.total", "shop/views.py shop.total"];
    assert_eq!(read_columns(&output, &["relative_path", "target"]), expected);
}
