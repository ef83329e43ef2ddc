//! The modules of the standard library.

use std::{collections::BTreeSet, sync::LazyLock};

static PYTHON2_MODULES: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| parse_module_names(include_str!("generated/python2_modules.txt")));

static PYTHON3_MODULES: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| parse_module_names(include_str!("generated/python3_modules.txt")));

/// Returns the names after the header line.
fn parse_module_names(table: &str) -> BTreeSet<&str> {
    table.lines().skip(1).flat_map(str::split_whitespace).collect()
}

/// Whether the dotted `name` is a standard module of 2.7, or else of some Python 3.
pub fn is_standard_module(name: &str, is_python2: bool) -> bool {
    if is_python2 { &PYTHON2_MODULES } else { &PYTHON3_MODULES }.contains(name)
}
