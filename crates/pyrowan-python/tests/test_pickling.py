import copy
import pickle
from pathlib import Path

import pytest

import pyrowan


def round_trip(value):
    return pickle.loads(pickle.dumps(value))


def test_format_1_pickle_loads():
    """The fixture represents users' stored data. Never regenerate it."""
    stored = pickle.loads((Path(__file__).parent / "fixtures" / "format-1.pickle").read_bytes())
    tree, node, pair, branch = stored
    assert tree.source == b"# coding: latin-1\nprint '\xe9'\n"
    assert (tree.filename, tree.version, tree.ok) == ("old.py", "2.7", True)
    assert node == tree.find_all("string")[0]
    assert pair.find_all("pair")[0].value.text == "3"
    assert branch == pyrowan.Branch("pair", ["größe", "3"])
    assert (branch.children[1].name, branch.children[1].meta.column) == ("NUMBER", 9)


def test_format_1_nodes_of_a_broken_tree_are_unchanged():
    """The fixture has every element of a tree, with the name and range that it had when stored."""
    stored = pickle.loads((Path(__file__).parent / "fixtures/format-1-broken.pickle").read_bytes())
    for tree, elements, expected in stored, round_trip(stored):
        assert [(element.name, element.start, element.end) for element in elements] == expected
        assert elements == tree.root.descendants()


def test_elements_of_a_broken_tree_are_restored():
    tree = pyrowan.parse("x = f(a, g(b) h(c))\nreturn foo(bar(y), baz(")
    restored_tree, elements = round_trip((tree, tree.root.descendants()))
    assert restored_tree.root.pretty() == tree.root.pretty()
    assert elements == restored_tree.root.descendants()


def test_newer_format_is_rejected():
    restore, (version, *rest) = pyrowan.parse("x").__reduce__()
    with pytest.raises(pickle.UnpicklingError, match="upgrade pyrowan"):
        restore(version + 1, *rest)


def test_tree_keeps_its_options(calculator):
    tree = round_trip(pyrowan.parse("(n := 1)", python="3.7", rule="expr"))
    assert (tree.root.name, tree.version, tree.ok) == ("fragment", "3.7", False)
    tree = pyrowan.parse("1 + 2", grammar=calculator)
    assert round_trip(tree).root.pretty() == copy.deepcopy(tree).root.pretty() == tree.root.pretty()


def test_restored_elements_share_one_tree():
    tree = pyrowan.parse("f(x).y\n")
    tree, elements = round_trip((tree, tree.root.descendants()))
    assert elements == tree.root.descendants()


def test_each_node_of_a_long_chain_is_restored():
    tree = pyrowan.parse("a" + " + a" * 20_000)
    tree, operations = round_trip((tree, tree.find_all("binary_op")))
    assert operations == tree.find_all("binary_op")
    assert len(operations) == 20_000


def test_visit_error_can_be_pickled():
    class FailingTransformer(pyrowan.Transformer):
        def visit_name(self, children):
            raise KeyError(children[0].value)

    with pytest.raises(pyrowan.VisitError) as raised:
        pyrowan.parse("x", transformer=FailingTransformer())
    assert (
        str(round_trip(raised.value))
        == "cannot transform 'name' at line 1, column 0: KeyError: 'x'"
    )
