import symtable

import pytest

import pyrowan

SOURCE = """\
import os.path as p
limit = 1
def outer(a: int):
    class Inner:
        __size = limit
        def method(self):
            return p.exists(a), len, missing
"""


def test_scopes_and_symbols_match_symtable():
    scopes = pyrowan.parse(SOURCE).scopes
    assert [(scope.kind, scope.qualname) for scope in scopes][1:] == [
        ("function", "outer"),
        ("class", "outer.<locals>.Inner"),
        ("function", "outer.<locals>.Inner.method"),
    ]
    table = symtable.symtable(SOURCE, "m.py", "exec")
    for scope in list(scopes)[1:]:
        [table] = (child for child in table.get_children() if child.get_name() == scope.name)
        assert {*scope.symbols} == {
            symbol.get_name() for symbol in table.get_symbols() if symbol.is_local()
        }
    assert scopes[-1].parent.parent.parent == scopes.module == scopes[0]
    assert scopes[2].find_symbol("__size").name == "_Inner__size"


def test_resolve_gives_resolution_and_qualified_name():
    tree = pyrowan.parse(SOURCE)
    [call] = tree.find_all("call")
    references = [node.resolve() for node in [call.function, *tree.find_all("name")[-3:]]]
    assert [(reference.name, reference.resolution) for reference in references] == [
        ("p", "module"),
        ("a", "enclosing"),
        ("len", "builtin"),
        ("missing", "undefined"),
    ]
    assert references[0].qualified_name == "os.path.exists"
    assert references[0].scope == tree.scopes.find_scope(call) == tree.scopes[-1]
    assert references[3].qualified_name is call.resolve() is None


def test_bindings_refer_to_their_nodes():
    tree = pyrowan.parse(SOURCE)
    [assignment] = tree.scopes.module.symbols["limit"].bindings
    assert (assignment.kind, assignment.value.text) == ("assignment", "1")
    assert [reference.context for reference in assignment.symbol.references] == ["store", "load"]
    [parameter] = tree.find_all("call")[0].arguments[0].resolve().bindings
    assert (parameter.statement.text, parameter.annotation.text) == ("a: int", "int")
    assert parameter.statement.resolve().symbol == parameter.symbol
    with pytest.raises(ValueError, match="another tree"):
        tree.scopes.find_scope(pyrowan.parse("a").root)


def test_variable_can_be_renamed_through_its_references():
    tree = pyrowan.parse("def f(a):\n    return a.a + g(a=a)\na = 1\n")
    edits = pyrowan.Edits(tree)
    for reference in tree.scopes[1].symbols["a"].references:
        edits.replace(reference.node, "b")
    assert edits.apply() == "def f(b):\n    return b.a + g(a=b)\na = 1\n"


@pytest.mark.parametrize("source", ["x = 1\nreturn x\n", "def f(a, a): pass\n", "nonlocal x\n"])
def test_compile_errors_match_compile(source):
    with pytest.raises(SyntaxError) as expected:
        compile(source, "<test>", "exec")
    tree = pyrowan.parse(source)
    assert tree.ok
    [error] = tree.compile_errors
    assert (error.lineno, error.offset) == (expected.value.lineno, expected.value.offset)
