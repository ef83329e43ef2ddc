use pyrowan_project::{ProjectIndex, find_module_name};

#[test]
fn module_name_starts_after_the_source_root() {
    let cases = [
        ("a/b/__init__.py", Some("a.b")),
        ("a/b.pyi", Some("a.b")),
        ("a/src/b.py", Some("a.src.b")),
        ("a/0001_initial.py", Some("a.0001_initial")),
        ("a/_speedups.cpython-313-darwin.so", Some("a._speedups")),
        ("src/c/d.py", Some("c.d")),
        ("lib/e/f.py", Some("e.f")),
        ("lib/helpers.py", Some("lib.helpers")),
        ("name-1.0/src/namespace/g.py", Some("namespace.g")),
        ("name-1.0.data/purelib/h.py", Some("h")),
        ("services/billing/i/j.py", Some("i.j")),
        ("notebook.ipynb", None),
    ];
    let other_paths = ["a/__init__.py", "lib/e/__init__.py", "services/billing/pyproject.toml"];
    let paths = cases.iter().map(|&(path, _)| path).chain(other_paths);
    let index = ProjectIndex::new("", paths.map(|path| (path.to_owned(), None)));
    for (path, expected) in cases {
        assert_eq!(
            find_module_name("", path, |path| other_paths.contains(&path)).as_deref(),
            expected
        );
        assert_eq!(index.get_file(path).unwrap().module_name(), expected);
    }
}

/// Returns `module origin` for each import statement in `source`, which is the first of `paths`.
fn resolve_imports(root_package: &str, paths: &[&str], source: &str) -> Vec<String> {
    let index = ProjectIndex::new(root_package, paths.iter().map(|&path| (path.to_owned(), None)));
    let parsed = pyrowan::parse(source);
    let resolver = index.get_file(paths[0]).unwrap().resolver(&parsed);
    let imports = parsed.scopes().bindings().filter_map(|binding| binding.import());
    let targets = imports.map(|import| {
        resolver.resolve_import(import.level, &import.module, import.name.as_deref())
    });
    targets
        .map(|target| {
            format!("{} {}", target.module.as_deref().unwrap_or("?"), target.origin.as_str())
        })
        .collect()
}

#[test]
fn relative_imports_give_the_module_that_is_loaded() {
    let paths = ["src/a/b/c.py", "src/a/__init__.py", "src/a/b/__init__.py", "src/a/d.py"];
    let source =
        "from .. import d, name\nfrom ..d import e\nfrom ._native import f\nfrom ..... import g";
    let expected = ["a.d local", "a local", "a.d local", "a.b._native local", "? local"];
    assert_eq!(resolve_imports("", &paths, source), expected);
}

#[test]
fn absolute_imports_have_an_origin() {
    let paths = ["a/b.py", "a/__init__.py", "a/json.py", "a/redis.py", "google/own/__init__.py"];
    let source = "import json, redis, a\nfrom urllib import parse\nfrom os import sep\nfrom google import own, protobuf";
    let expected = [
        "json stdlib",
        "redis third_party",
        "a local",
        "urllib.parse stdlib",
        "os stdlib",
        "google.own local",
        "google.protobuf third_party",
    ];
    assert_eq!(resolve_imports("", &paths, source), expected);
}

#[test]
fn python2_searches_the_package_first() {
    let paths = ["a/b.py", "a/__init__.py", "a/json.py"];
    assert_eq!(
        resolve_imports("", &paths, "import json, urllib2\nprint 1"),
        ["a.json local", "urllib2 stdlib"]
    );
    let source = "from __future__ import absolute_import\nimport json\nprint 1";
    assert_eq!(resolve_imports("", &paths, source), ["__future__ stdlib", "json stdlib"]);
}

#[test]
fn script_finds_its_siblings_and_other_source_roots() {
    let paths = ["tools/run.py", "tools/util.py", "src/a.py"];
    let source = "import util, a\nfrom src.a import b";
    assert_eq!(resolve_imports("", &paths, source), ["tools.util local", "a local", "a local"]);
}

#[test]
fn root_package_prefixes_every_name() {
    let source = "from . import d\nfrom a.other import e\nimport d";
    let expected = ["a.b.d local", "a.other local", "d third_party"];
    assert_eq!(resolve_imports("a.b", &["c.py", "d.py", "__init__.py"], source), expected);
}
