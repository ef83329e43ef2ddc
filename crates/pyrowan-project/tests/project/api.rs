use crate::create_index;

/// Asserts the changes between two projects, each as `name change`, with `!` if it is breaking.
#[track_caller]
fn assert_project_changes(old: &[(&str, &str)], new: &[(&str, &str)], expected: &[&str]) {
    let changes = create_index(old).compare_api(&create_index(new));
    let describe = |change: pyrowan_project::ApiChange| {
        format!(
            "{} {}{}",
            change.name,
            change.change.as_str(),
            if change.is_breaking { "!" } else { "" }
        )
    };
    assert_eq!(changes.into_iter().map(describe).collect::<Vec<_>>(), expected);
}

#[track_caller]
fn assert_changes(old: &str, new: &str, expected: &[&str]) {
    assert_project_changes(&[("m.py", old)], &[("m.py", new)], expected);
}

#[test]
fn listing_follows_dunder_all_reexports_and_inheritance() {
    let index = create_index(&[
        ("setup.py", "def build(): pass"),
        (
            "p/__init__.py",
            "import os\nfrom ._impl import C\nfrom typing import Any\nLIMIT = 1\nfor i in (): pass",
        ),
        (
            "p/_impl.py",
            "class _B:\n def f(self, a, /, *, b='x'): self.size = 1\nclass C(_B):\n def _g(self): pass",
        ),
        ("p/a.py", "__all__ = ['f']\ndef f(*a, **k): pass\ndef g(): pass"),
        ("p/tests/test_a.py", "def test(): pass"),
    ]);
    let describe = |entry: pyrowan_project::ApiEntry| {
        let (signature, target) =
            (entry.signature.unwrap_or_default(), entry.target.unwrap_or_default());
        format!("{} {}{signature} {target}", entry.kind.as_str(), entry.name)
    };
    let expected = [
        "module p p",
        "class p.C() p._impl.C",
        "method p.C.f(a, /, *, b=\"x\") p._impl._B.f",
        "variable p.C.size p._impl._B.size",
        "variable p.LIMIT p.LIMIT",
        "module p.a p.a",
        "function p.a.f(*a, **k) p.a.f",
    ];
    assert_eq!(index.list_api().into_iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn moves_and_annotations_are_not_changes() {
    let old =
        [("p/__init__.py", ""), ("p/a.py", "def f(a, b='x'): pass\nclass C:\n def g(self): pass")];
    let new = [
        ("src/p/__init__.py", ""),
        ("src/p/a.py", "from ._b import f, _Base\nclass C(_Base): pass"),
        (
            "src/p/_b.py",
            "def f(a: int, b: str = \"x\") -> None: pass\nclass _Base:\n def g(this): pass",
        ),
    ];
    assert_project_changes(&old, &new, &[]);
}

#[test]
fn removed_package_is_reported_without_its_contents() {
    let old = [("p/__init__.py", ""), ("p/a/__init__.py", "x = 1"), ("p/a/b.py", "")];
    assert_project_changes(
        &old,
        &[("p/__init__.py", ""), ("p/c.py", "y = 1")],
        &["p.a removed!", "p.c added"],
    );
}

#[test]
fn removed_and_unexported_names_are_reported() {
    assert_changes("import os\ndef f(): pass\ndef _g(): pass", "", &["m.f removed!"]);
    assert_changes("__all__ = ['a']\na = 1", "__all__ = []\na = 1", &["m.a unexported!"]);
    assert_changes(
        "a = 1",
        "def __getattr__(name):\n if name == 'a': return 1",
        &["m.a unexported"],
    );
}

#[test]
fn parameter_changes_break_only_calls_that_worked() {
    let cases: [(&str, &str, &[&str]); 12] = [
        ("a", "a, b=1", &["parameter_added"]),
        ("a", "a, *, b", &["parameter_added!"]),
        ("a, b", "a", &["parameter_removed!"]),
        ("a, *, b=1", "a, **k", &["parameter_removed", "parameter_added"]),
        ("a, b", "b, a", &["parameter_moved!", "parameter_moved!"]),
        ("a, b", "a, *, b", &["parameter_kind_changed!"]),
        ("*, a", "a", &["parameter_kind_changed"]),
        ("a, /, *args", "b, /, *rest", &[]),
        ("a=1", "a", &["parameter_required!"]),
        ("a", "a=1", &["parameter_optional"]),
        ("a=1", "a=2", &["default_changed!"]),
        ("a=0x10, b=X", "a=16, b=Y", &["default_changed"]),
    ];
    for (old, new, expected) in cases {
        let expected: Vec<_> = expected.iter().map(|change| format!("m.f {change}")).collect();
        let expected: Vec<_> = expected.iter().map(String::as_str).collect();
        assert_changes(&format!("def f({old}): pass"), &format!("def f({new}): pass"), &expected);
    }
}

#[test]
fn constructors_include_dataclass_fields() {
    let old = "class C:\n def __init__(self, a, b=1): self.a = a; self.b = b";
    assert_changes(old, "@dataclass\nclass C:\n a: int\n b: int = field(default=1)", &[]);
    assert_changes(
        "class C: pass",
        "class C:\n def __init__(self, a): pass",
        &["m.C.__init__ parameter_added!"],
    );
}

#[test]
fn kinds_of_members_are_compared() {
    let method = "class C:\n def f(self): pass";
    let property = "class C:\n @property\n def f(self): pass";
    assert_changes(method, property, &["m.C.f kind_changed!"]);
    assert_changes(method, "class C:\n async def f(self): pass", &["m.C.f kind_changed!"]);
    assert_changes(method, "class C:\n @staticmethod\n def f(): pass", &[]);
    assert_changes("class C:\n f = 1", property, &["m.C.f kind_changed"]);
}

#[test]
fn inheritance_is_compared() {
    let subclass = "\nclass B(A): pass";
    assert_changes(
        &format!("class A:\n x = 1{subclass}"),
        &format!("class A: pass{subclass}"),
        &["m.A.x removed!"],
    );
    assert_changes(
        "class A: pass\nclass B(A): pass",
        "class A: pass\nclass B: pass",
        &["m.B base_removed!"],
    );
    assert_changes("class E(Exception): pass", "class E(KeyError): pass", &[]);
    assert_changes(
        "class D(dict):\n def get(self): pass\n def __repr__(self): pass",
        "class D(dict): pass",
        &[],
    );
}

#[test]
fn removed_base_is_reported_once() {
    let others = "class A: pass\nclass B(A): pass\nclass C(B): pass";
    assert_changes(others, &others.replace("B(A)", "B"), &["m.B base_removed!"]);
}

#[test]
fn definition_with_a_fallback_is_compared() {
    let old = "def f(a): pass\nif x: f = g";
    assert_changes(old, &old.replace("(a)", "()"), &["m.f parameter_removed!"]);
}

#[test]
fn forwarding_constructor_has_the_parameters_of_its_base() {
    let base = "class A:\n def __init__(self, a): pass\nclass B(A):\n";
    assert_changes(
        &format!("{base} def __init__(self, *a, **k): pass"),
        &format!("{base} pass"),
        &[],
    );
}

#[test]
fn forwarding_method_has_the_parameters_of_its_base() {
    let base = "class A:\n def f(self, a): pass\nclass B(A):\n ";
    let inheriting = format!("{base}pass");

    let forwarding = format!("{base}def f(self, *a, **k): super().f(*a, **k)");
    assert_changes(
        &forwarding,
        &forwarding.replace("self, a)", "self)"),
        &["m.A.f parameter_removed!"],
    );
    assert_changes(&forwarding, &inheriting, &[]);
    let expected =
        ["m.B.f parameter_removed!", "m.B.f parameter_removed!", "m.B.f parameter_added!"];
    assert_changes(&format!("{base}def f(self, *b, **k): pass"), &inheriting, &expected);
}

#[test]
fn constructor_is_compared_with_that_of_an_external_base() {
    let cases: [(&str, &str, &[&str]); 7] = [
        ("ValueError", "code, *args", &["m.C.__init__ parameter_removed!"]),
        ("ValueError", "*args, **kwargs", &[]),
        ("list", "items=None, /", &["m.C.__init__ default_changed"]),
        (
            "dict",
            "name, size",
            &[
                "m.C.__init__ parameter_removed!",
                "m.C.__init__ parameter_removed!",
                "m.C.__init__ parameter_added",
                "m.C.__init__ parameter_added",
            ],
        ),
        ("int", "name", &["m.C.__init__ removed!"]),
        ("other.Base", "name", &["m.C.__init__ removed!"]),
        ("other.Base", "*args, **kwargs", &[]),
    ];
    for (base, parameters, expected) in cases {
        let header = format!("import other\nclass C({base}):\n");
        assert_changes(
            &format!("{header} def __init__(self, {parameters}): pass"),
            &format!("{header} pass"),
            expected,
        );
    }
    assert_changes(
        "class E(Exception): pass",
        "class E(Exception):\n def __init__(self, code, *args): pass",
        &["m.E.__init__ parameter_added!"],
    );
}

#[test]
fn named_tuple_fields_are_constructor_parameters() {
    let old = "from typing import NamedTuple\nclass C(NamedTuple):\n a: int";
    assert_changes(
        old,
        &format!("{old}\n b: int"),
        &["m.C.__init__ parameter_added!", "m.C.b added"],
    );
}

#[test]
fn subclass_of_a_named_tuple_call_has_its_own_constructor() {
    let old = "class C(namedtuple('C', 'a')):\n def __new__(cls, a): pass";
    assert_changes(old, &old.replace("namedtuple", "typing.NamedTuple"), &[]);
}

#[test]
fn variable_may_become_a_method_only_if_it_is_callable() {
    let method = "class C:\n def f(self): pass";
    for (body, expected) in [
        ("f = 1", "m.C.f kind_changed!"),
        ("f = make_method()", "m.C.f kind_changed"),
        ("def _set(self, a): self.f = a", "m.C.f kind_changed!"),
        ("def _set(self, a): self.f = []; a.f()", "m.C.f kind_changed!"),
        ("def _set(self, a): self.f = a; self.f()", "m.C.f kind_changed"),
        ("def _set(self): self.f = lambda: 1", "m.C.f kind_changed"),
        ("def _set(self): self.f = self._set", "m.C.f kind_changed"),
    ] {
        assert_changes(&format!("class C:\n {body}"), method, &[expected]);
    }
    assert_changes(method, "class C:\n f = True", &["m.C.f kind_changed!"]);
    assert_changes("def f(): pass", "f = decorate(g)", &["m.f kind_changed"]);
    assert_changes(
        method,
        "class C:\n @property\n def f(self): return (lambda: 1)",
        &["m.C.f kind_changed"],
    );
}

#[test]
fn instance_attribute_cannot_become_read_only() {
    let old = "class C:\n def _set(self, a): self.f = a";
    assert_changes(old, "class C:\n @property\n def f(self): pass", &["m.C.f kind_changed!"]);
    assert_changes(old, "class C:\n f = property(g, doc='')", &["m.C.f kind_changed!"]);
    assert_changes(old, "class C:\n f = property(g, s)", &["m.C.f kind_changed"]);
    assert_changes("class C:\n f = property(g)", "class C:\n @property\n def f(self): pass", &[]);
}

#[test]
fn async_change_is_compatible_if_the_result_may_be_the_same() {
    let (class, expected) = ("class C:\n async def _send(self): pass\n", ["m.C.f kind_changed"]);
    let new = format!("{class} async def f(self): pass");
    assert_changes(&format!("{class} def f(self): return self._send()"), &new, &expected);
    assert_changes(&format!("{class} def f(self): pass\nC.f = g"), &new, &expected);
    assert_changes("def f(): pass", "@to_sync\nasync def f(): pass", &["m.f kind_changed"]);
    assert_changes(
        "@log\ndef f(): return g()",
        "@log\nasync def f(): pass",
        &["m.f kind_changed!"],
    );
}

#[test]
fn unbound_name_is_removed_although_dunder_all_lists_it() {
    let (old, new) = ("__all__ = ['f']\ndef f(): pass", "__all__ = ['f']");
    assert_changes(old, new, &["m.f removed!"]);
    assert_changes(old, &format!("{new}\nglobals().update(d)"), &["m.f kind_changed"]);
    assert_changes(new, new, &[]);
    assert_changes("a = 1", "a = 1\ndel a", &["m.a removed!"]);
}

#[test]
fn name_that_getattr_no_longer_returns_is_removed() {
    let old =
        "def __getattr__(name):\n if name in ('a', 'b', '_c'): return 1\n if name == 'd': raise E";
    assert_changes(old, "from other import b", &["m.a removed!"]);
    assert_changes(old, old, &[]);
}

#[test]
fn object_does_not_replace_comparisons_or_str() {
    let create_class = |name| format!("class C:\n def {name}(self): pass");
    for name in ["__eq__", "__lt__", "__str__"] {
        assert_changes(&create_class(name), "class C: pass", &[&format!("m.C.{name} removed!")]);
    }
    assert_changes(&create_class("__eq__"), "@dataclass\nclass C: pass", &[]);
    assert_changes(&create_class("__ne__"), "class C: pass", &[]);
}

#[test]
fn class_with_eq_needs_its_hash() {
    let class = "class C:\n def __eq__(self, other): pass\n";
    assert_changes(&format!("{class} def __hash__(self): pass"), class, &["m.C.__hash__ removed!"]);
    assert_changes(&format!("{class} __hash__ = None"), class, &[]);
}

#[test]
fn inherited_builtin_method_accepts_no_keywords() {
    let old = "class D(dict):\n def get(self, key, /, default=None): pass\n def __contains__(self, key): pass";
    assert_changes(old, "class D(dict): pass", &["m.D.get parameter_kind_changed!"]);
}

#[test]
fn removed_override_of_an_external_method_is_inherited() {
    let header = "import other\nclass C(other.Base):\n ";
    let new = format!("{header}pass");
    assert_changes(&format!("{header}def f(self): super(C, self).f()"), &new, &[]);
    assert_changes(&format!("{header}def f(self): pass"), &new, &["m.C.f removed!"]);
}

#[test]
fn module_called_tests_is_public_unless_it_is_a_test_suite() {
    let assert_removal = |package, tests, expected: &[&str]| {
        let old = [("p/__init__.py", package), ("p/tests.py", tests)];
        assert_project_changes(&old, &[old[0], ("p/tests.py", "")], expected);
    };
    assert_removal("", "def test_odd(): pass", &[]);
    assert_removal(
        "from .tests import _TABLE",
        "def test_odd(): pass",
        &["p.tests.test_odd removed!"],
    );
    assert_removal("", "class BaseCase: pass", &["p.tests.BaseCase removed!"]);
}
