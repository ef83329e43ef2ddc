import ast
import json
from pathlib import Path

import pytest

import pyrowan

REPOSITORY_ROOT = Path(__file__).parents[3]


def assert_round_trip(source, python):
    module = pyrowan.parse(source, python=python).ast()
    printed = pyrowan.unparse(module)
    reparsed = pyrowan.parse(printed, python=python).ast()
    # The `u` prefix of a string that is concatenated with an f-string is not printed.
    actual, expected = (ast.dump(root).replace(", kind='u'", "") for root in (reparsed, module))
    assert actual == expected, printed


@pytest.mark.parametrize(
    "source",
    [
        "import os\nprint 'a'",
        "print",
        "print >>f",
        "print >>f, a, (b, c),",
        "exec a in b, c",
        "exec (a or b) in c\nprint d",
        "with ((a, b)):\n    pass",
        "raise E, 'a', traceback",
        "x = `(a, b)` + `c`",
        "def f(a, (b, (c, d))=e):\n    pass",
        "try:\n    pass\nexcept E as a.b:\n    pass",
        "try:\n    pass\nexcept* E as e:\n    pass",
        "type A[T: int = b, *U, **V] = c",
        "async def f[T](a):\n    pass",
        "class C[T](B):\n    pass",
        "lazy import a.b as c, d\nlazy from ..e import f",
        "{**a for a in b}",
        "[*a for a in b]",
        "t'a{b!r:>{c}}'",
    ],
)
def test_canonical_source_is_printed_unchanged(source):
    assert pyrowan.unparse(pyrowan.parse(source).ast()) == source


def test_output_equals_ast_unparse_for_the_running_version():
    module = pyrowan.ast_parse(Path(__import__("dataclasses").__file__).read_bytes())
    assert pyrowan.unparse(module) == ast.unparse(module)


@pytest.mark.parametrize("suffix", [" + a", ".a", "(a)", " if a else a"])
def test_long_chain_is_printed_without_recursion(suffix):
    source = "(a or a)" + suffix * 3000
    assert pyrowan.unparse(pyrowan.parse(source).ast()).endswith(suffix * 3000)


def test_long_decimal_integer_round_trips():
    source = "1" * 5000
    printed = pyrowan.unparse(pyrowan.parse(source, python="2.7").ast())
    assert int(printed, 0) == 10**5000 // 9


@pytest.mark.parametrize("python", ["2.7", "3.15"])
def test_conformance_cases_round_trip(python):
    lines = (REPOSITORY_ROOT / "test-data/cases/syntax.jsonl").read_text("utf-8").splitlines()
    sources = [case["source"] for case in map(json.loads, lines) if "source" in case]
    trees = [pyrowan.parse(source, python=python) for source in sources]
    valid_sources = [
        tree.text for tree in trees if tree.ok and tree.text.isascii() and len(tree.text) < 500
    ]
    assert len(valid_sources) > 100
    for source in valid_sources:
        assert_round_trip(source, python)
