"""`ast_parse`, with the running interpreter's `ast.parse` as the oracle."""

import ast
import inspect
import sys
import types
import unittest

import pytest

import pyrowan

TYPE_COMMENTS = """\
# type: ignore[file]
import a  # type:ignore
@decorator
async def f(a,  # type: int
            b=(1, 2),  #type:\tTuple[int, ...]
            *c  # type: str
            ):  # type: (...) -> None
    for x in y:  # type: é
        with z as w:  # type: W
            p = 1; q = lambda: 2  # type: Q
class C:
    def g(self):
        # A comment.
        # type: () -> int
        return 1  # type: ignore
"""


def get_outcome(parse, *arguments, **options):
    try:
        return ast.dump(parse(*arguments, **options), include_attributes=True)
    except SyntaxError as error:
        return type(error), error.filename, error.lineno
    except (TypeError, ValueError) as error:
        return type(error)


def assert_same_outcome(*arguments, **options):
    expected = get_outcome(ast.parse, *arguments, **options)
    assert get_outcome(pyrowan.ast_parse, *arguments, **options) == expected


def test_signature_extends_that_of_ast_parse():
    actual = inspect.signature(pyrowan.ast_parse).parameters
    for name, expected in inspect.signature(ast.parse).parameters.items():
        assert (actual[name].kind, actual[name].default) == (expected.kind, expected.default)


@pytest.mark.parametrize("mode", ["exec", "eval", "single", "func_type", "unknown"])
@pytest.mark.parametrize(
    "source",
    [
        *[
            "",
            "a",
            "a\n",
            " a",
            "a, b",
            "x = 1; y\n",
            "a\nb\n",
            "if a: b\n",
            "\0",
            b"'\xc3\xa9'",
            1,
        ],
        *["() -> a", "(a, *b, **c) -> d[e]", "(a,) -> b", "(*a, b) -> c", "(f(a=1, b)) -> c"],
        *["print 'a'", "t'{a}'", "type A = b", "lazy import a", "[*a for a in b]"],
    ],
)
def test_modes_match_cpython(source, mode):
    expected = get_outcome(ast.parse, source, "m.py", mode)
    actual = get_outcome(pyrowan.ast_parse, source, "m.py", mode)
    # CPython gives an empty expression no line, and a second statement the line of the first.
    if isinstance(expected, tuple) and (not expected[2] or mode == "single"):
        assert actual[0] is expected[0]
    else:
        assert actual == expected


@pytest.mark.parametrize("minor_version", range(6, sys.version_info.minor + 2))
@pytest.mark.parametrize(
    "source",
    [
        *["(a := 1)", "def f(a, /): pass", "match a:\n case b: pass", "try: a\nexcept* b: c"],
        *[
            "type A = b",
            "def f[T = a](): pass",
            "async = 1",
            "return *a, b",
            "@a[0]\nclass C: pass",
        ],
    ],
)
def test_feature_version_matches_cpython(source, minor_version):
    expected = get_outcome(ast.parse, source, feature_version=(3, minor_version))
    actual = get_outcome(pyrowan.ast_parse, source, feature_version=minor_version)
    # CPython reports a feature at the end of its statement.
    assert actual[0] is expected[0] if isinstance(expected, tuple) else actual == expected


def test_other_arguments_match_cpython():
    with pytest.raises(ValueError, match="Unsupported major version: 2"):
        pyrowan.ast_parse("a", feature_version=(2, 7))
    assert_same_outcome(ast.parse("a"))
    assert_same_outcome("(", b"m.py")
    if sys.version_info >= (3, 13):
        assert_same_outcome("x = 1 + 2 if __debug__ else 4", optimize=1)


@pytest.mark.parametrize("type_comments", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        TYPE_COMMENTS,
        TYPE_COMMENTS.replace("\n", "\r\n"),
        "# type: int\n",
        "a: int = 1  # type: int\n",
        "a = 1;  # type: int\n",
        "a = [1,  # type: int\n]\n",
        "(lambda a,  # type: int\n b: 1)\n",
        "def f(*,  # type: int\n a): pass\n",
        "class C:  # type: int\n  pass\n",
        "a = 1  # type: ignored\n",
    ],
)
def test_type_comments_match_cpython(source, type_comments):
    assert_same_outcome(source, type_comments=type_comments)


def test_cpython_type_comment_suite_passes(monkeypatch):
    suite_module = pytest.importorskip("test.test_type_comments")
    monkeypatch.setattr(suite_module, "ast", types.SimpleNamespace(parse=pyrowan.ast_parse))
    monkeypatch.setattr(suite_module.TypeCommentTests, "lowest", 6)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(suite_module).run(result)
    assert result.errors + result.failures == []
    assert result.testsRun > 10
