"""`Branch` and `Leaf`."""

import copy
import pickle

import pytest

import pyrowan
from pyrowan import Branch, Leaf, Transformer

COPY_FUNCTIONS = [
    copy.deepcopy,
    lambda value: pickle.loads(pickle.dumps(value, 0)),
    lambda value: pickle.loads(pickle.dumps(value)),
]


class AnnotatedBranch(Branch):
    pass


def test_transformer_can_create_leaves():
    class NumberConverter(Transformer):
        visit_NUMBER = int

    assert (Leaf("a").name, Leaf("a").meta) == ("", None)
    branch = Branch("pair", [Leaf("a"), Leaf("1", "NUMBER")])
    assert NumberConverter().transform(branch) == Branch("pair", ["a", 1])
    [leaf] = pyrowan.parse("a", rule="expr", transformer=Transformer()).children
    assert Leaf("b", meta=leaf.meta).name == "NAME"


@pytest.mark.parametrize("copy_value", COPY_FUNCTIONS)
@pytest.mark.parametrize("depth", [1, 3000])
def test_branch_of_any_depth_can_be_copied(copy_value, depth):
    operations = pyrowan.parse("a" + " + 1" * depth, rule="expr", transformer=Transformer())
    branch = AnnotatedBranch("twice", [operations, Leaf("x", "NAME"), operations])
    branch.note = "kept"
    duplicate = copy_value(branch)
    left, leaf, right = duplicate.children
    assert (duplicate, type(duplicate), duplicate.note, leaf.name) == (
        branch,
        AnnotatedBranch,
        "kept",
        "NAME",
    )
    assert left is right is not operations
    assert (left.meta.text, left.children[1].name) == (operations.meta.text, "+")
    assert copy.copy(branch).children is branch.children


def test_branch_of_any_depth_has_a_repr():
    branch = Branch("a", [Branch("b", []), "c", Branch("d", [1, [2]])])
    assert repr(branch) == "Branch('a', [Branch('b', []), 'c', Branch('d', [1, [2]])])"
    deep_branch = pyrowan.parse("-" * 3000 + "a", rule="expr", transformer=Transformer())
    assert (
        repr(deep_branch)
        == "Branch('unary_op', ['-', " * 3000 + "Branch('name', ['a'])" + "])" * 3000
    )
    branch.children[:] = [branch]
    assert repr(branch) == "Branch('a', [...])"
