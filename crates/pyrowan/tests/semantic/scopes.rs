use pyrowan::{
    Parser,
    PythonVersion::{self, *},
    node,
    semantic::{Export, NameContext, Scopes},
};

/// Asserts the resolution of each name that `source` reads, given as `name:resolution`.
#[track_caller]
fn assert_loads(version: PythonVersion, source: &str, expected: &str) {
    let parsed = Parser::new().python(version).parse(source);
    let loads = parsed.scopes().occurrences().filter(|name| name.context() == NameContext::Load);
    let actual: Vec<_> =
        loads.map(|name| format!("{}:{}", name.name(), name.resolution().as_str())).collect();
    assert_eq!(actual.join(" "), expected);
}

fn list_qualnames(scopes: Scopes) -> Vec<String> {
    scopes.iter().filter(|scope| scope.is_definition()).map(|scope| scope.qualname()).collect()
}

#[test]
fn names_resolve_from_the_innermost_scope_outwards() {
    let source = "m = 1\ndef f(e):\n def g(l):\n  return l, e, m, len, u, __name__\n";
    assert_loads(
        Py315,
        source,
        "l:local e:enclosing m:module len:builtin u:undefined __name__:module",
    );
}

#[test]
fn module_has_only_the_symbols_that_are_global() {
    let parsed = pyrowan::parse("def f(a): return a, len");
    let module = parsed.scopes().module();
    assert_eq!(module.symbols().map(|symbol| symbol.name()).collect::<Vec<_>>(), ["f", "len"]);
    assert_eq!(module.find_symbol("a"), None);
}

#[test]
fn builtins_depend_on_the_version() {
    assert_loads(Py27, "unicode, aiter", "unicode:builtin aiter:undefined");
    assert_loads(Py310, "unicode, aiter", "unicode:undefined aiter:builtin");
}

#[test]
fn star_import_may_define_any_name() {
    assert_loads(Py315, "from a import *\nb, len", "b:module len:builtin");
}

#[test]
fn class_variables_are_hidden_from_nested_scopes() {
    let source = "class C:\n v = 1\n [v for _ in v]\n def f(self, p=v): return v, __class__\n";
    assert_loads(Py315, source, "v:undefined v:class v:class v:undefined __class__:enclosing");
}

#[test]
fn list_comprehension_has_no_scope_in_python2() {
    let source = "def f():\n [i for i in ()]\n return i\n";
    assert_loads(Py27, source, "i:local i:local");
    assert_loads(Py36, source, "i:local i:undefined");
}

#[test]
fn parenthesized_keyword_is_not_a_variable() {
    assert_loads(Py27, "len(((a))=b)", "len:builtin b:undefined");
}

#[test]
fn named_expression_binds_outside_comprehensions() {
    assert_loads(
        Py315,
        "def f():\n [[n := 1 for _ in n] for _ in ()]\n n\n",
        "n:enclosing n:local",
    );
}

#[test]
fn declarations_redirect_bindings() {
    let source = "def f():\n a = b = 1\n def g():\n  global a\n  nonlocal b\n  a = b = 2\n  return a, b, lambda: a\n";
    assert_loads(Py315, source, "a:module b:enclosing a:module");
}

#[test]
fn type_parameters_see_the_enclosing_class() {
    let source = "class C:\n V = 1\n def f[T: V](a: T, b: V = T): return T, V\n type A = V\n";
    assert_loads(
        Py315,
        source,
        "V:class T:local V:class T:undefined T:enclosing V:undefined V:class",
    );
}

#[test]
fn type_alias_sees_a_class_variable_called_dunder_class() {
    assert_loads(Py315, "class C:\n __class__ = 1\n type A = __class__\n", "__class__:class");
}

#[test]
fn handlers_and_patterns_bind_names() {
    let source = "def f():\n try: pass\n except E as e: e\n match e:\n  case P(k=[a, *b]) | {K.v: a, **b} as c: a, b, c, k, _\n";
    let expected = "E:undefined e:local e:local P:undefined K:undefined a:local b:local c:local k:undefined _:undefined";
    assert_loads(Py315, source, expected);
    assert_loads(
        Py27,
        "def f((a, b)):\n try: pass\n except a, e: b, e\n",
        "a:local b:local e:local",
    );
}

#[test]
fn names_are_mangled_and_normalized() {
    assert_loads(
        Py315,
        "_C__a = __b = ﬁ = 1\nclass C:\n __a, __b, fi\n",
        "__a:module __b:undefined fi:module",
    );
}

#[test]
fn source_with_errors_keeps_its_scopes() {
    let source = "import os\ndef f(a):\n b = (a +\n for c a: b, c, os\n";
    assert_loads(Py315, source, "a:local a:local b:local c:local os:module");
}

#[test]
fn outline_has_the_qualified_names_of_the_full_pass() {
    let source = "class A[T]:\n def f(self):\n  global g\n  def g():\n   class B: pass\n  if x:\n   def h(): pass\n";
    let parsed = pyrowan::parse(source);
    let expected = ["A", "A.f", "g", "g.<locals>.B", "A.f.<locals>.h"];
    assert_eq!(list_qualnames(parsed.scopes()), expected);
    assert_eq!(list_qualnames(parsed.outline()), expected);
}

#[test]
fn find_scope_gives_the_scope_that_evaluates_a_node() {
    let parsed = pyrowan::parse("@a()\ndef f(p=b()): [c() for _ in d()].e(lambda: g())\n");
    let calls = parsed.root().find_all(node::CALL);
    let names: Vec<_> = calls.map(|call| parsed.scopes().find_scope(call).name()).collect();
    assert_eq!(names, ["<module>", "<module>", "f", "<listcomp>", "f", "<lambda>"]);
}

#[test]
fn instance_attributes_are_set_on_the_first_parameter() {
    let source = "class C:\n def f(this, other):\n  this.a, this.__b = other.c = 1, 2\n @staticmethod\n def g(self): self.d = 1\n";
    let parsed = pyrowan::parse(source);
    let names: Vec<_> =
        parsed.scopes().instance_attributes().map(|attribute| attribute.mangled_name()).collect();
    assert_eq!(names, ["a", "_C__b"]);
}

#[test]
fn exports_follow_the_updates_of_dunder_all() {
    let source = "__all__ = ['z']\n__all__ = ['a', *('b',)] + m.__all__\n__all__ += 'c d'.split()\n\
                  __all__.append('e')\n__all__.remove('a')\ndef f(): __all__ = ['y']\n";
    let parsed = pyrowan::parse(source);
    let describe = |export| match export {
        Export::Name(name) => name,
        Export::Computed(expression) => format!("<{}>", expression.text()),
    };
    let exports: Vec<_> = parsed.outline().exports().unwrap().into_iter().map(describe).collect();
    assert_eq!(exports, ["b", "<m.__all__>", "c", "d", "e"]);
    assert_eq!(pyrowan::parse("a = 1 # __all__").outline().exports(), None);
}

#[test]
fn deep_chains_do_not_overflow_the_stack() {
    let analyze = || {
        for prefix in ["a + ", "b(a).", "lambda a: ", "a if 0 else ", "a ** -"] {
            let source = prefix.repeat(40_000) + "c";
            let parsed = pyrowan::parse(&source);
            let occurrences = parsed.scopes().occurrences();
            assert_eq!(occurrences.filter(|name| name.name() == "a").count(), 40_000);
            assert!(parsed.compiles());
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(analyze).unwrap().join().unwrap();
}
