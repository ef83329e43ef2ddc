//! `check --compile` and `api`

use expect_test::expect;

use crate::TestDirectory;

#[test]
fn compile_option_adds_the_errors_of_the_compiler() {
    let directory = TestDirectory::from_file("a.py", "def f(a, a): pass\n");
    assert_eq!(directory.run("check a.py").status.code(), Some(0));
    directory.check(
        "check --compile a.py",
        1,
        expect![[r#"
            a.py:1:10: error: duplicate parameter 'a'
              |
            1 | def f(a, a): pass
              |          ^

            ! 0 parsed, 1 broken (3.15: 1), 0 skipped, 0 failed
        "#]],
    );
    let output = directory.run("check --compile --format json a.py");
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&line["ok"], &line["errors"][0]["column"]), (&false.into(), &10.into()));
}

#[test]
fn notebook_cell_may_await_at_top_level() {
    let notebook = r#"{"nbformat": 4, "cells": [{"cell_type": "code", "source": "await a"}]}"#;
    let directory = TestDirectory::from_file("a.ipynb", notebook).with_file("a.py", "await a");
    assert_eq!(directory.run("check --compile a.ipynb").status.code(), Some(0));
    assert_eq!(directory.run("check --compile a.py").status.code(), Some(1));
}

fn create_releases() -> TestDirectory {
    TestDirectory::from_file("old/shop/__init__.py", "def total(cart, tax=0): pass\nLIMIT = 1\n")
        .with_file("new/src/shop/__init__.py", "from ._cart import total, Cart\nLIMIT = 2\n")
        .with_file("new/src/shop/_cart.py", "def total(cart): pass\nclass Cart: pass\n")
}

#[test]
fn api_lists_public_names() {
    create_releases().check(
        "api new",
        0,
        expect![[r#"
            module   shop
            class    shop.Cart()
            variable shop.LIMIT
            function shop.total(cart)
        "#]],
    );
}

#[test]
fn api_exits_with_1_only_for_a_breaking_change() {
    let directory = create_releases();
    directory.check(
        "api old/shop new",
        1,
        expect![[r#"
            breaking: shop.total: parameter 'tax' was removed
            compatible: shop.Cart: the class was added
            ! 1 breaking, 1 compatible
        "#]],
    );
    directory.check("api new new/src/shop", 0, expect![["! 0 breaking, 0 compatible\n"]]);
    assert_eq!(directory.run("api old missing").status.code(), Some(2));
}

#[test]
fn api_compares_two_files_as_one_module() {
    TestDirectory::from_file("a.py", "x = y = 1").with_file("b.py", "y = 1").check(
        "api a.py b.py --format jsonl",
        1,
        expect![[r#"
            {"name":"b.x","change":"removed","is_breaking":true,"message":"the variable was removed"}
            ! 1 breaking, 0 compatible
        "#]],
    );
}
