"""The tree, the errors and the AST of broken source."""

import ast
import pickle

import pytest

import pyrowan
from pyrowan import nodes


def test_recovered_ast_has_invalid_nodes_only_at_the_error():
    tree = pyrowan.parse("import os\nelse\nprint(os.name)\n")
    first, invalid, last = tree.ast(recover=True).body
    assert [ast.unparse(first), ast.unparse(last)] == ["import os", "print(os.name)"]
    assert isinstance(invalid, nodes.Invalid) and isinstance(invalid, ast.stmt)
    assert invalid.lineno == 2
    assert ast.dump(pickle.loads(pickle.dumps(invalid))) == ast.dump(invalid)
    with pytest.raises(SyntaxError):
        tree.ast()


def test_recovered_ast_of_valid_source_is_its_ast():
    tree = pyrowan.parse("def f(a): return a\n")
    assert ast.dump(tree.ast(recover=True)) == ast.dump(tree.ast())


@pytest.mark.parametrize("source", ["a\nelse:\n    b\nc\n", "a\nb = 1 +\nc\n", "a\n= =\nc\n"])
def test_unparse_marks_invalid_nodes(source):
    printed = pyrowan.unparse(pyrowan.parse(source).ast(recover=True))
    assert printed.startswith("a\n") and printed.endswith("\nc") and "__invalid__(" in printed


def test_recovery_keeps_the_calls_of_a_broken_statement():
    tree = pyrowan.parse("x = f(a, g(b) h(c))\n")
    calls = [node for node in ast.walk(tree.ast(recover=True)) if isinstance(node, ast.Call)]
    assert [call.func.id for call in calls] == ["f", "g", "h"]
    assert [call.function.name for call in tree.find_all(pyrowan.view.Call)] == ["f", "g", "h"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [("def f(a,", True), ("if a:", True), ("def f(a,,", False), ("a", False)],
)
def test_incomplete_distinguishes_truncated_from_invalid_source(source, expected):
    assert pyrowan.parse(source).incomplete is expected


def test_every_error_has_a_kind_and_an_end_position():
    errors = pickle.loads(pickle.dumps(pyrowan.parse("f() = 1\nx = = 2\ng() = 3\n").errors))
    assert errors[0].kind == errors[2].kind != errors[1].kind
    assert [(error.end_lineno, error.end_offset) for error in errors] == [(1, 4), (2, 6), (3, 4)]
