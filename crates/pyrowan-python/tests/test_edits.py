import pytest

import pyrowan


def test_rewriting_keeps_the_encoding_and_line_ends():
    tree = pyrowan.parse(b"# coding: latin-1\r\nif n:  # caf\xe9\r\n\tf(n)\r\n")
    edits = pyrowan.Edits(tree)
    for name in tree.find_all("name"):
        if name.text == "n":
            edits.replace(name, "año")
    edits.insert_statement_after(tree.find_all("expr_stmt")[0], "g()")
    assert (
        edits.apply() == b"# coding: latin-1\r\nif a\xf1o:  # caf\xe9\r\n\tf(a\xf1o)\r\n\tg()\r\n"
    )


@pytest.mark.parametrize(
    ("method", "text", "expected"),
    [
        ("replace", ["b"], "if x:\n  b\n"),
        ("remove", [], "if x:\n  pass\n"),
        ("insert_before", ["-"], "if x:\n  -a\n"),
        ("insert_after", ["()"], "if x:\n  a()\n"),
        ("replace_statement", ["b\nc"], "if x:\n  b\n  c\n"),
        ("insert_statement_before", ["b"], "if x:\n  b\n  a\n"),
        ("insert_statement_after", ["b"], "if x:\n  a\n  b\n"),
        ("remove_statement", [], "if x:\n  pass\n"),
    ],
)
def test_each_edit_method(method, text, expected):
    tree = pyrowan.parse("if x:\n  a\n")
    edits = pyrowan.Edits(tree)
    getattr(edits, method)(tree.find_all("expr_stmt")[0], *text)
    assert edits.apply() == expected


def test_insertions_nest_as_their_nodes_do():
    tree = pyrowan.parse(b"\xef\xbb\xbff()")
    [statement, call], edits = tree.find_all("expr_stmt", "call"), pyrowan.Edits(tree)
    edits.insert_before(statement, "y = ")
    edits.insert_before(tree.root, "# Head.\n")
    edits.insert_before(call, "await ")
    edits.insert_statement_before(statement, "g()")
    assert edits.apply() == b"\xef\xbb\xbf# Head.\ng()\ny = await f()"


def test_root_target_means_all_statements():
    tree = pyrowan.parse("#!/bin/python\na\nb\n# End.\n")
    edits = pyrowan.Edits(tree)
    edits.insert_statement_before(tree.root, "import os")
    edits.insert_statement_after(tree.root, "main()")
    assert edits.apply() == "#!/bin/python\nimport os\na\nb\nmain()\n# End.\n"


def test_invalid_edits_are_rejected():
    tree = pyrowan.parse("f(x)\n")
    edits = pyrowan.Edits(tree)
    with pytest.raises(ValueError, match="another tree"):
        edits.remove(pyrowan.parse("f(x)\n").root)
    edits.remove(tree.find_all("call")[0])
    edits.replace(tree.tokens[2], "y")
    with pytest.raises(pyrowan.RewriteError, match="line 1, column 0 to 4 overlaps"):
        edits.apply()


def test_node_edits_keep_the_surrounding_tree():
    tree = pyrowan.parse("not f() or g(a, b, c=2)\n")
    (first_call, second_call), edits = tree.find_all("call"), pyrowan.Edits(tree)
    edits.replace(first_call, "x if y else z")
    edits.remove(second_call.arguments[1])
    assert edits.apply() == "not (x if y else z) or g(a, c=2)\n"


def test_edits_apply_inside_the_nodes_of_a_replacement():
    tree = pyrowan.parse("old(old(a + b))\n")
    edits = pyrowan.Edits(tree)
    for call in tree.find_all("call"):
        edits.replace(call, [call.arguments[0], ".new()"])
    assert edits.apply() == "(a + b).new().new()\n"


def test_range_is_a_raw_edit_in_characters():
    tree = pyrowan.parse("é = f(a, b)\n")
    edits = pyrowan.Edits(tree)
    edits.remove((6, 7))
    edits.insert_after((11, 11), ["  # ", (0, 1)])
    assert edits.apply() == "é = f(, b)  # é\n"
    for invalid_range in (2, 1), (0, 13):
        with pytest.raises(ValueError, match="not a range of the text"):
            edits.remove(invalid_range)
    with pytest.raises(TypeError, match="expected a node"):
        edits.replace(tree.root, [1])


def test_import_is_added_once_below_the_preamble():
    preamble = '#!/usr/bin/env python\n"""Doc."""\nfrom __future__ import annotations\nimport os\n'
    edits = pyrowan.Edits(pyrowan.parse(preamble + "\nmain()\n"))
    for statement in "import re", "import os", "import re":
        edits.add_import(statement)
    assert edits.apply() == preamble + "import re\n\nmain()\n"
