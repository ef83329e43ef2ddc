use pyrowan::{node, semantic::NameContext};

use crate::create_index;

/// Asserts the target of each call in `source`, with `?` for none, in a project with `other_files`.
#[track_caller]
fn assert_calls(other_files: &[(&str, &str)], source: &str, expected: &str) {
    let index = create_index(&[other_files, &[("m.py", source)]].concat());
    let parsed = pyrowan::parse(source);
    let resolver = index.get_file("m.py").unwrap().resolver(&parsed);
    let callees = parsed.root().find_all(node::CALL).filter_map(|call| call.children().next());
    let callees = callees.filter(|callee| callee.text() != "super");
    let actual: Vec<_> =
        callees.map(|callee| resolver.find_call_target(callee).unwrap_or("?".into())).collect();
    assert_eq!(actual.join(" "), expected);
}

#[test]
fn calls_follow_aliases_and_reexports() {
    let package = [
        ("p/__init__.py", "from .a import f as g\nfrom . import a\nh = g"),
        ("p/a.py", "def f(): pass"),
    ];
    let source = "import p, os.path as q\nfrom p import h as _\n_(), p.g(), p.a.f(), q.join(), len(), p.missing()";
    assert_calls(&package, source, "p.a.f p.a.f p.a.f os.path.join builtins.len ?");
}

#[test]
fn global_hides_the_submodule_of_the_same_name() {
    let package =
        [("p/__init__.py", "from .f import f"), ("p/f.py", "def f(): pass\ndef g(): pass")];
    assert_calls(&package, "from p import f\nfrom p.f import g\nf(), g()", "p.f.f p.f.g");
}

#[test]
fn star_imports_follow_dunder_all() {
    let modules = [
        ("a.py", "__all__ = ['f', '_g']\ndef f(): pass\ndef _g(): pass\ndef h(): pass"),
        ("b.py", "import a\nfrom a import *\n__all__ = a.__all__ + ['open']\ndef open(): pass"),
    ];
    assert_calls(
        &modules,
        "def f(): pass\nf()\nfrom b import *\nf(), _g(), h(), open()",
        "m.f a.f a._g ? b.open",
    );
    assert_calls(&[], "from math import *\nsqrt(), len(), pow()", "math.sqrt builtins.len ?");
    assert_calls(&[], "from a import *\nfrom b import *\nf()", "?");
}

#[test]
fn submodule_may_import_from_its_partly_initialized_package() {
    let package = [
        ("p/__init__.py", "from .a import *\nfrom .b import *"),
        ("p/a.py", "def f(): pass"),
        ("p/b.py", "from p import f"),
    ];
    assert_calls(&package, "import p\np.f(), p.b.f()", "p.a.f p.a.f");
}

#[test]
fn methods_follow_the_method_resolution_order() {
    let source = "
class A:
    def f(self): pass
    def g(self): pass
class B(A): pass
class C(A):
    def f(self): pass
class D(B, C):
    def g(this): this.f(), super().g(), super(D, this).f(), this.__h(), this.missing()
    def __h(self): pass
    @classmethod
    def new(cls): cls(), cls.f(), D.g()
";
    assert_calls(&[], source, "m.C.f m.A.g m.C.f m.D.__h ? m.D m.C.f m.D.g");
}

#[test]
fn external_base_gives_a_target_only_if_it_must_have_the_method() {
    let source = "
import unittest, other
class A(unittest.TestCase):
    def f(self): self.assertTrue(), self.unknown()
class B(other.Base):
    def f(self): self.g(), super().f()
class C(other.Base, A):
    def g(self): self.f(), super().f()
";
    assert_calls(&[], source, "unittest.TestCase.assertTrue ? other.Base.g other.Base.f ? ?");
}

#[test]
fn external_base_provides_a_method_that_nothing_else_can() {
    let class = "import other\nclass A(other.Base):\n def f(self): self.g()\n";
    assert_calls(&[], &format!("{class} def h(self): self.a.b(), A.g()"), "other.Base.g ? ?");
    for other_source in [
        " def h(self): self.g = 1",
        " def __getattr__(self, name): pass",
        "class B(A):\n def g(self): pass",
        "class B(A):\n def h(self): self.g = 1",
        "class M:\n g = 1\nclass B(A, M): pass",
        "class B(A, other.Mixin): pass",
        "def h(a): a.g = 1",
    ] {
        assert_calls(&[], &format!("{class}{other_source}"), "?");
    }
    for header in [
        "class A(other.Base, other.Mixin)",
        "class A(other.Base, metaclass=M)",
        "@d\nclass A(other.Base)",
    ] {
        assert_calls(&[], &class.replace("class A(other.Base)", header), "?");
    }
}

#[test]
fn typing_alias_as_a_base_is_its_class() {
    let source = "import typing as t
class A(t.List[int]):
 def f(self): self.append()
class B(t.MutableMapping[str, str]):
 def f(self): self.pop()
class C(t.NamedTuple):
 def f(self): self.count(), self._replace()";
    assert_calls(
        &[],
        source,
        "builtins.list.append collections.abc.MutableMapping.pop builtins.tuple.count ?",
    );
}

#[test]
fn imported_dunder_all_limits_a_star_import() {
    let modules = [
        ("a.py", "__all__ = ['f']\ndef f(): pass"),
        (
            "b.py",
            "from a import *\nfrom a import __all__\n__all__ += ['g']\ndef g(): pass\ndef h(): pass",
        ),
        ("c.py", "from a import *\nfrom a import __all__\ndef i(): pass"),
    ];
    assert_calls(&modules, "from b import *\nfrom c import *\nf(), g(), h(), i()", "a.f b.g ? ?");
}

#[test]
fn star_import_is_conditional_only_in_a_block() {
    let modules = [("a.py", "def f(): pass")];
    assert_calls(&modules, "def f(): pass\nimport os; from a import *\nf()", "a.f");
    assert_calls(&modules, "def f(): pass\nif x:from a import *\nf()", "?");
}

#[test]
fn instances_of_known_classes_have_their_methods() {
    let source =
        "class A:\n def f(self): pass\na = A()\nb = make()\ndef g(c): a.f(), b.f(), c.f(), c()";
    assert_calls(&[], source, "m.A ? m.A.f ? ? ?");
    let source = "import logging\nlog = logging.getLogger()\nD = {}\ndef f(): log.info(), D.get(), D.missing()";
    assert_calls(&[], source, "logging.getLogger logging.Logger.info builtins.dict.get ?");
}

#[test]
fn function_returns_an_instance_if_every_return_agrees() {
    for (function, expected) in [
        ("def make(): return A()", "a.A.f"),
        ("def make(p):\n if p: return None\n def g(): return 1\n b = A()\n return b", "a.A.f"),
        ("def make(p):\n if p: return A()\n return SHARED", "a.A.f"),
        ("def make(p):\n if p: return p\n return A()", "?"),
        ("def make(p):\n if p: return B()\n return A()", "?"),
        ("def make(): return make()", "?"),
        ("def make(): return A", "?"),
        ("def make(): return A()\nif p:\n def make(): return B()", "?"),
        ("async def make(): return A()", "?"),
        ("def make():\n yield\n return A()", "?"),
        ("@decorate\ndef make(): return A()", "?"),
    ] {
        let module =
            format!("class A:\n def f(self): pass\nclass B(A): pass\nSHARED = A()\n{function}");
        assert_calls(
            &[("a.py", &module)],
            "import a\nx = a.make()\nx.f()",
            &format!("a.make {expected}"),
        );
    }
}

#[test]
fn uncertain_callees_have_no_target() {
    assert_calls(&[], "try: from a import f\nexcept E: from b import f\nf()", "?");
    assert_calls(&[], "if a: from b import open\ndef f(): open()", "?");
    let source = "try: from _speedups import *\nexcept E: from a import *\nf()";
    assert_calls(&[("a.py", "def f(): pass")], source, "?");
    assert_calls(&[], "def f(): pass\nfrom _speedups import *\nf()", "?");
    assert_calls(&[], "class A:\n def f(self): self.f = g; self.f()", "?");
    assert_calls(&[], "class A:\n @property\n def f(self): self.f()", "?");
    assert_calls(&[], "class A:\n @staticmethod\n def f(self): self.f()", "?");
}

#[test]
fn cycles_terminate() {
    let modules = [
        ("a.py", "from b import *\nfrom b import f, B\nclass A(B): pass"),
        ("b.py", "from a import *\nfrom a import f, A\nclass B(A): pass"),
    ];
    assert_calls(&modules, "import a\na.f(), a.g(), a.A.h()", "? ? ?");
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    let resolve = || {
        let classes = (1..2000).map(|index| {
            format!("class C{index}(C{}): pass\na{index} = a{}\n", index - 1, index - 1)
        });
        let source = format!(
            "class C0:\n def f(): pass\na0 = C0\n{}C50.f(), C1999.f(), a20()",
            classes.collect::<String>()
        );
        assert_calls(&[], &source, "m.C0.f ? m.C0");
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(resolve).unwrap().join().unwrap();
}

#[test]
fn source_has_priority_over_its_stub() {
    let modules =
        [("a.pyi", "def f(): ..."), ("a.py", "from b import f"), ("b.pyi", "def f(): ...")];
    assert_calls(&modules, "import a\na.f()", "b.f");
}

#[test]
fn names_have_targets_outside_calls() {
    let source = "from a import Base, LIMIT\nclass C(Base):\n size = LIMIT + 1\n def f(self, p: Base = size): p, self";
    let index = create_index(&[("a.py", "class Base: pass\nLIMIT = 1"), ("m.py", source)]);
    let parsed = pyrowan::parse(source);
    let resolver = index.get_file("m.py").unwrap().resolver(&parsed);
    let loads = parsed.scopes().occurrences().filter(|name| name.context() == NameContext::Load);
    let actual: Vec<_> =
        loads.map(|name| resolver.find_name_target(name).unwrap_or("?".into())).collect();
    assert_eq!(actual, ["a.Base", "a.LIMIT", "a.Base", "m.C.size", "?", "?"]);
}
