"""Which tokens a transformer receives."""

import operator
from pathlib import Path

import pytest

import pyrowan
from pyrowan import Branch, Discard, Grammar, Transformer

ARRAY_GRAMMAR = "array: '[' value (',' value)* ']'\n~value: 'true' | 'false' | NUMBER | array\n"
LABELLED_MINUS_GRAMMAR = "e: [minus='-'] NUMBER '-' NUMBER\n"
SIGN_GRAMMAR = "~e: NAME | ('+' | '-') NAME -> sign | e '-' NAME -> difference\n"


@pytest.mark.parametrize(
    ("grammar", "source", "expected"),
    [
        (ARRAY_GRAMMAR, "[true, 1, false]", Branch("array", ["true", "1", "false"])),
        ("~value: 'true' | NUMBER\n", "true", "true"),
        ("pair: NAME ':' none\n~none: 'null'\n", "a: null", Branch("pair", ["a", "null"])),
        (LABELLED_MINUS_GRAMMAR, "1 - 2", Branch("e", [None, "1", "2"])),
        (LABELLED_MINUS_GRAMMAR, "-1 - 2", Branch("e", ["-", "1", "2"])),
        ("set: NAME '=' to=('on' | NUMBER) [',' 'on']\n", "a = 1, on", Branch("set", ["a", "1"])),
        ("value: 'true' | 'false' | NAME\n", "false", Branch("value", ["false"])),
        ("go: 'up' NUMBER ';' | 'down' NUMBER ';'\n", "up 1;", Branch("go", ["up", "1"])),
        ("~go: 'up' NUMBER -> up | 'down' NUMBER -> down\n", "up 1", Branch("up", ["1"])),
        (SIGN_GRAMMAR, "-a - b", Branch("difference", [Branch("sign", ["-", "a"]), "b"])),
    ],
)
def test_distinguishing_tokens_are_retained(transform, grammar, source, expected):
    assert transform(Transformer(), source, grammar=Grammar(grammar)) == expected


@pytest.mark.parametrize(("source", "expected"), [("5:", ["5", None]), (":5", [None, "5"])])
def test_absent_optional_gives_none(transform, source, expected):
    grammar = Grammar("span: [NUMBER] ':' [NUMBER]\n")
    assert transform(Transformer(), source, grammar=grammar) == Branch("span", expected)
    assert pyrowan.Interpreter().visit(pyrowan.parse(source, grammar=grammar)) == expected


def test_calculator_needs_no_method_for_brackets(transform):
    grammar = Grammar("""
        ~start: sum
        ~sum: product | sum '+' product -> add | sum '-' product -> sub
        ~product: atom | product '*' atom -> mul | product '/' atom -> div
        ~atom: NUMBER -> number | '-' atom -> neg | '(' sum ')'
    """)

    @pyrowan.v_args(inline=True)
    class Calculate(Transformer):
        visit_number, visit_add, visit_mul = int, operator.add, operator.mul

    class Evaluate(pyrowan.Interpreter):
        def visit_number(self, node):
            return int(*self.visit_children(node))

        def visit_add(self, node):
            return operator.add(*self.visit_children(node))

        def visit_mul(self, node):
            return operator.mul(*self.visit_children(node))

    for source in "((2 + 3)) * 4", "((20))":
        assert transform(Calculate(), source, grammar=grammar) == 20
        assert Evaluate().visit(pyrowan.parse(source, grammar=grammar)) == 20


def test_declared_tokens_are_children(transform):
    grammar = Grammar("@token DURATION r'[0-9]+[smh]'\n@ignore r'\\s+'\nwait: 'wait' DURATION+\n")
    assert transform(Transformer(), "wait 1h 30m", grammar=grammar) == Branch("wait", ["1h", "30m"])


def test_discarded_child_counts_in_label_position(transform):
    class DiscardNumbers(Transformer):
        def visit_NUMBER(self, token):
            return Discard

    grammar = Grammar("pair: (NUMBER | 'any') second=(NUMBER | 'all' | 'any')\n")
    assert transform(DiscardNumbers(), "1 all", grammar=grammar) == Branch("pair", ["all"])


@pytest.mark.parametrize(
    "sources",
    [
        ["x is not y", "x not in y", "x is y", "x in y", "x < y"],
        ["True", "False", "None"],
        ["a[1:]", "a[:1]", "a[::1]", "a[1:1]", "a[1::1]", "a[:1:1]"],
        ["def f(a: int): pass", "def f(a=int): pass"],
        ["def f[T: int](): pass", "def f[T=int](): pass"],
        ["try: pass\nexcept A as b: pass", "try: pass\nexcept A, b: pass"],
    ],
)
def test_different_programs_give_different_results(transform, sources):
    results = {repr(transform(Transformer(), source, python="3.15")) for source in sources}
    assert len(results) == len(sources)


def test_dialect_retains_the_same_tokens_as_python():
    source = (Path(__file__).parents[2] / "pyrowan/tests/toolkit/every_node.py").read_bytes()
    dialect = Grammar("@base python\ncompound_stmt |= 'unless' test ':' suite -> unless\n")
    expected = pyrowan.parse(source, transformer=Transformer())
    assert pyrowan.parse(source, grammar=dialect, transformer=Transformer()) == expected
