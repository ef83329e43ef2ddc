import ast
import copy
import gc
import pickle
import sys
from pathlib import Path

import pytest

import pyrowan
from pyrowan import nodes

# Valid in 3.10. It has no f-string, since older versions give its children other positions.
SOURCE = '''\
"""Döc."""
import a.b as c; from ..d import *
@decorate(1, *rest, key=0xFFFFFFFFFFFFFFFFFF, **more)
async def f(p, /, q: int = 1.5, *r, s, t=2j, **u) -> None:
    global g
    async with v as (w, x), y:
        del z[1:2, ...], z.é
    return [i async for i in await j if not i], {**k, b"\\xff": u"\\ud800"}
class C(B, metaclass=M):
    n: bool = True
    try:
        n //= 123456789012345678901234567890 if 0 < 1 is not 2 else lambda: (yield)
    except E as e:
        raise F from e
match "語", (m := 1):
    case {"a": [1, *_], **rest} | P(x=None) as whole if whole: pass
'''


def dump_ast(tree):
    return ast.dump(tree, include_attributes=True, indent=1)


@pytest.mark.parametrize(
    "source",
    [SOURCE, SOURCE.encode("utf-8-sig"), SOURCE.replace("\n", "\r\n"), "", "x = '''\n'''; y"],
    ids=["str", "bom", "crlf", "empty", "multi-line"],
)
def test_ast_equals_ast_parse(source):
    actual, expected = pyrowan.parse(source).ast(), ast.parse(source)
    assert dump_ast(actual) == dump_ast(expected)
    for actual_node, expected_node in zip(ast.walk(actual), ast.walk(expected), strict=True):
        assert type(actual_node) is type(expected_node)
        assert vars(actual_node).keys() == vars(expected_node).keys()


@pytest.mark.parametrize("module", ["argparse", "dataclasses", "typing"])
def test_library_modules_compile_and_unparse(module):
    source = Path(__import__(module).__file__).read_bytes()
    actual, expected = pyrowan.parse(source).ast(), ast.parse(source)
    assert ast.unparse(actual) == ast.unparse(expected)
    assert compile(actual, "m", "exec").co_names == compile(expected, "m", "exec").co_names
    if sys.version_info >= (3, 14):
        assert dump_ast(actual) == dump_ast(expected)


def test_start_rules_match_compile_modes():
    tree = pyrowan.parse("f'{6 * 7:>{3}}'", rule="eval_input").ast()
    assert eval(compile(tree, "e", "eval")) == " 42"
    single = pyrowan.parse("x = 1\n", rule="single_input").ast()
    assert dump_ast(single) == dump_ast(ast.parse("x = 1\n", mode="single"))


def test_each_call_returns_an_independent_ast():
    tree = pyrowan.parse("f()\ng()\n")
    first = tree.ast()
    first.body[0].value.args.append(ast.Constant(1))
    first.body[0].value.func.id = "h"
    assert ast.unparse(first) == "h(1)\ng()"
    assert ast.unparse(tree.ast()) == "f()\ng()"


def test_attributes_can_be_added_and_removed():
    first, second = pyrowan.parse("a; b").ast().body
    keys = list(vars(second))
    del first.lineno
    for index in range(40):
        setattr(first, f"note{index}", index)
    assert (first.note39, hasattr(first, "lineno")) == (39, False)
    assert list(vars(second)) == list(vars(pyrowan.parse("c").ast().body[0])) == keys


@pytest.mark.parametrize(
    ("source", "name", "base"),
    [
        ("print >>f, x,", "Print", ast.stmt),
        ("exec x in y", "Exec", ast.stmt),
        ("raise E, x", "LegacyRaise", ast.stmt),
        ("`x`", "Repr", ast.expr),
        ("t'{x}'", "TemplateStr", ast.expr),
        ("t'{x}'", "Interpolation", ast.expr),
        ("type A = x", "TypeAlias", ast.stmt),
        ("def f[T = x](): pass", "TypeVar", nodes.type_param),
        ("class C[**P = x]: pass", "ClassDef", ast.stmt),
        ("try: pass\nexcept* x: pass", "TryStar", ast.stmt),
        ("def f((x, y)): pass", "arg", ast.AST),
        ("try: pass\nexcept E, x.y: print 1", "ExceptHandler", ast.excepthandler),
    ],
)
@pytest.mark.filterwarnings("error")
def test_syntax_of_other_versions_has_classes(source, name, base):
    tree, visited_nodes = pyrowan.parse(source).ast(), []

    def record_node(self, node):
        visited_nodes.append(node)
        self.generic_visit(node)

    type(
        "Recorder", (ast.NodeVisitor,), {f"visit_{name}": record_node, "visit_Name": record_node}
    )().visit(tree)
    [node] = [node for node in visited_nodes if isinstance(node, getattr(nodes, name))]
    assert isinstance(node, base)
    assert node.lineno >= 1
    assert "x" in [getattr(node, "id", None) for node in visited_nodes]
    assert getattr(nodes, name) is getattr(ast, name, getattr(nodes, name))
    assert (
        dump_ast(pickle.loads(pickle.dumps(tree)))
        == dump_ast(copy.deepcopy(tree))
        == dump_ast(tree)
    )


def test_field_missing_from_the_interpreter_is_preserved():
    lazy, eager = pyrowan.parse("lazy import a\nimport b\n").ast().body
    assert isinstance(lazy, ast.Import)
    assert "is_lazy=1" in ast.dump(lazy)
    assert type(eager) is ast.Import


def test_invalid_source_raises_syntax_error():
    with pytest.raises(SyntaxError) as raised:
        pyrowan.parse("a = 1\r\né = f(1 2)\r\n", filename="m.py").ast()
    error = raised.value
    assert (error.filename, error.lineno, error.text) == ("m.py", 2, "é = f(1 2)\n")
    assert (error.offset, error.end_lineno, error.end_offset) == (7, 2, 10)
    assert "comma" in error.msg


@pytest.mark.parametrize(
    "source",
    ["  a\n", "if a:\nb\n", "if a:\n    b\n  c\n", "if a:\n\tb\n        c\n", "f() = 1\n", "(\n"],
)
def test_error_class_and_line_match_cpython(source):
    with pytest.raises(SyntaxError) as expected:
        ast.parse(source)
    with pytest.raises(SyntaxError) as actual:
        pyrowan.parse(source, python="3").ast()
    assert (actual.type, actual.value.lineno) == (expected.type, expected.value.lineno)


def test_python_2_has_integers_of_any_length():
    [statement] = pyrowan.parse("1" + "0" * 5000 + "L", python="2.7").ast().body
    assert statement.value.value == 10**5000


def test_long_decimal_literal_is_exact():
    [statement] = pyrowan.parse("123456789" * 20_000, python="2.7").ast().body
    assert statement.value.value == 123456789 * (10**180_000 - 1) // (10**9 - 1)


def test_garbage_collector_state_is_restored():
    tree = pyrowan.parse("x")
    gc.disable()
    try:
        tree.ast()
        assert not gc.isenabled()
    finally:
        gc.enable()
    tree.ast()
    assert gc.isenabled()
