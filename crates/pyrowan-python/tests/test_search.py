import pickle

import pytest

import pyrowan
from pyrowan import Pattern


def test_match_has_a_position_and_captures():
    tree = pyrowan.parse("import os.path as p\né = p.join(a, b, 'c')\n")
    [match] = tree.search("os.path.join($FIRST, $$$REST)")
    assert (match.node, match.line, match.column) == (tree.find_all("call")[0], 2, 4)
    assert match["FIRST"].text == match["$FIRST"].text == "a"
    assert [node.text for node in match.captures["REST"]] == ["b", "'c'"]
    with pytest.raises(KeyError):
        match["OTHER"]


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({}, ["1", "a", "b"]),
        ({"kind": {"X": "name"}}, ["a", "b"]),
        ({"regex": {"X": "^b"}}, ["b"]),
        ({"inside": "funcdef"}, ["b"]),
        ({"not_inside": Pattern("def $_(): $$$")}, ["1", "a"]),
    ],
)
def test_constraints_select_matches_after_pickling(constraints, expected):
    pattern = pickle.loads(pickle.dumps(Pattern("f($X)", **constraints)))
    matches = pyrowan.parse("f(1); f(a)\ndef g(): f(b)\n").search(pattern)
    assert [match["X"].text for match in matches] == expected


def test_template_rewrite_adds_parentheses_and_keeps_the_encoding():
    tree = pyrowan.parse(b"# coding: latin-1\r\nself.assertEqual(1 in [1], '\xe9')\r\n")
    rewritten = tree.rewrite("self.assertEqual($A, $B)", "assert $A == $B")
    assert rewritten == b"# coding: latin-1\r\nassert (1 in [1]) == '\xe9'\r\n"


def test_replacement_function_returns_a_template_fragments_or_none():
    def replace(match):
        return {"1": "$X.real", "2": [match["X"], " * 2"], "3": None}[match["N"].text]

    tree = pyrowan.parse("f(a + b, 1), f(a + b, 2), f(a + b, 3)\n")
    assert tree.rewrite("f($X, $N)", replace) == "(a + b).real, (a + b) * 2, f(a + b, 3)\n"
    with pytest.raises(KeyError, match="4"):
        pyrowan.parse("f(a, 4)").rewrite("f($X, $N)", replace)


def test_rewrite_updates_imports():
    rewritten = pyrowan.parse("import os\nos.getcwd()\n").rewrite(
        "os.getcwd()",
        "Path.cwd()",
        add_import="from pathlib import Path",
        remove_unused_imports=True,
    )
    assert rewritten == "from pathlib import Path\nPath.cwd()\n"


def test_match_that_cannot_be_rewritten_gives_a_warning():
    with pytest.warns(pyrowan.RewriteWarning, match="m.py:2: the match is left unchanged"):
        rewritten = pyrowan.parse("f(a)\nx = f(b)\n", filename="m.py").rewrite("f($X)", "del $X")
    assert rewritten == "del a\nx = f(b)\n"


def test_match_is_an_edit_target():
    tree = pyrowan.parse("not f()\n")
    edits = pyrowan.Edits(tree)
    edits.replace(tree.search("f()")[0], "a or b")
    assert edits.apply() == "not (a or b)\n"


def test_invalid_pattern_or_replacement_is_rejected():
    with pytest.raises(pyrowan.PatternError):
        Pattern("f($X")
    with pytest.raises(pyrowan.PatternError, match="Y"):
        pyrowan.parse("").rewrite("f($X)", "g($Y)")
