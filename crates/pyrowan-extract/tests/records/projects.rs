//! The columns that are resolved in a project.

use expect_test::expect;
use pyrowan_extract::{
    Extractor, ProjectRequirement,
    RecordKind::{self, Calls, Imports, Names},
    SourceFile, SourceLocation,
};
use pyrowan_project::{ModuleSummary, ProjectIndex};

use crate::{check, create_extractor, format_values};

const CART: &str = "\
import os.path, requests
from . import prices, total as add
from importlib import import_module
class Cart:
    def pay(self, other):
        add(self.pay(), other.pay())
        import_module('.prices', __package__), import_module('.prices', other)
";

/// Returns a line for each row of `shop/cart.py`.
fn format_project_rows(kind: RecordKind, columns: &str) -> String {
    let sources = [
        ("src/shop/cart.py", CART),
        ("src/shop/__init__.py", "from .prices import total"),
        ("src/shop/prices.py", "def total(): pass"),
    ];
    let summarize = |(path, text): (&str, &str)| {
        (path.to_owned(), Some(ModuleSummary::new(&pyrowan::parse(text))))
    };
    let index = ProjectIndex::new("", sources.map(summarize));
    let (location, parsed) = (SourceLocation::new("cart.py"), pyrowan::parse(CART));
    let source =
        SourceFile::new(&location, &parsed).with_project(index.get_file(sources[0].0).unwrap());
    let mut rows = String::new();
    create_extractor(kind, columns).extract(source, |_, row| rows += &(format_values(row) + "\n"));
    rows
}

#[test]
fn imports_have_their_target_and_origin() {
    expect![[r#"
        "shop.cart" "os.path" "stdlib"
        "shop.cart" "requests" "third_party"
        "shop.cart" "shop.prices" "local"
        "shop.cart" "shop" "local"
        "shop.cart" "importlib" "stdlib"
        "shop.cart" "shop.prices" "local"
        "shop.cart" - "local"
    "#]]
    .assert_eq(&format_project_rows(Imports, "in_module target_module origin"));
}

#[test]
fn calls_and_names_follow_aliases_and_reexports() {
    expect![[r#"
        "add" "shop.prices.total"
        "self.pay" "shop.cart.Cart.pay"
        "other.pay" -
        "import_module" "importlib.import_module"
        "import_module" "importlib.import_module"
    "#]]
    .assert_eq(&format_project_rows(Calls, "callee target"));
    assert!(format_project_rows(Names, "name target").contains("\"add\" \"shop.prices.total\"\n"));
}

#[test]
fn a_file_without_a_project_is_resolved_alone() {
    check(
        Calls,
        "target",
        "from os import getcwd as a\ndef b(): a(), b(), c(), len()",
        expect![[r#"
            "os.getcwd"
            "__main__.b"
            -
            "builtins.len"
        "#]],
    );
}

#[test]
fn only_target_columns_require_the_project() {
    let get_requirement = |columns: &[&str]| {
        Extractor::new(RecordKind::ALL).columns(columns).unwrap().get_project_requirement()
    };
    assert_eq!(get_requirement(&[]), ProjectRequirement::None);
    assert_eq!(get_requirement(&["+origin"]), ProjectRequirement::Paths);
    assert_eq!(get_requirement(&["+origin", "names.target"]), ProjectRequirement::Summaries);
}
