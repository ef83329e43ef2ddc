"""How methods are found, styled and checked."""

import dataclasses
import operator
import pickle

import pytest

import pyrowan
from pyrowan import Branch, Grammar, Interpreter, Transformer, Visitor, v_args

pytestmark = pytest.mark.filterwarnings("error")


@v_args(inline=True)
class Add(Transformer):
    visit_number = int
    visit_add = operator.add

    def __default_token__(self, token):
        return token + "0"


def create_subclass_instance(base, **members):
    return type("Generated", (base,), members)()


def test_v_args_skips_inherited_methods_and_data(transform, calculator):
    class Base(Transformer):
        def visit_add(self, children):
            return children

    @v_args(inline=True)
    class Derived(Base):
        visit_count = 0

        @classmethod
        def visit_number(cls, token):
            return int(token)

    assert transform(Derived(), "1 + 2", grammar=calculator) == [1, 2]
    assert Derived.visit_count == 0


def test_v_args_accepts_a_mixin_or_a_constructor(transform, calculator):
    @v_args(inline=True)
    class NumberMixin:
        visit_number = int

    class MixinTransformer(NumberMixin, Transformer):
        visit_add = v_args(inline=True)(complex)

    assert transform(MixinTransformer(), "1 + 2", grammar=calculator) == 1 + 2j


@pytest.mark.parametrize("base", [Interpreter, Visitor])
def test_v_args_is_rejected_outside_a_transformer(base):
    with pytest.raises(TypeError, match="v_args is for a Transformer"):
        v_args(inline=True)(type("Generated", (base,), {}))
    with pytest.raises(TypeError, match="v_args is for a Transformer"):
        create_subclass_instance(base, visit_call=v_args(inline=True)(print)).visit(
            pyrowan.parse("")
        )


def test_v_args_on_default_token_is_called(transform):
    class Uppercase(Transformer):
        @v_args(inline=True)
        def __default_token__(self, token):
            return token.upper()

    assert transform(Uppercase(), "a", rule="expr") == Branch("name", ["A"])


def test_base_classes_accept_type_arguments(transform, calculator):
    class TypedTransformer(Transformer[pyrowan.Leaf, int]):
        def visit_number(self, children):
            return int(children[0])

    class TypedInterpreter(Interpreter[pyrowan.Leaf, int], Visitor[pyrowan.Leaf]):
        def visit_number(self, node):
            return int(node.text)

    assert transform(TypedTransformer(), "7", grammar=calculator) == 7
    assert TypedInterpreter().visit(pyrowan.parse("7", grammar=calculator)) == 7


def test_merged_transformer_can_be_pickled(calculator):
    merged = pyrowan.merge_transformers(Add())
    merged.visit_multiply = v_args(inline=True)(operator.mul)
    restored = pickle.loads(pickle.dumps(merged))
    assert pyrowan.parse("1 + 2 * 3", grammar=calculator, transformer=restored) == 610


def test_class_with_only_unprefixed_methods_is_rejected(transform):
    with pytest.raises(ValueError, match="did you mean 'visit_NUMBER'"):
        transform(create_subclass_instance(Transformer, NUMBER=int), "1")


def test_helper_method_may_have_a_node_name(transform):
    class WithHelpers(Transformer):
        def __default_token__(self, token):
            return "".join(self.string(character) for character in token)

        def string(self, text):
            return text.upper()

        def list(self):
            return []

        def group(self, children):
            return children

        visit_tuple = group

    class NameDispatcher(Transformer):
        def __default__(self, name, children, meta):
            return getattr(self, name)(children)

        def name(self, children):
            return children[0]

    assert transform(WithHelpers(), "a", rule="expr") == Branch("name", ["A"])
    assert transform(NameDispatcher(), "a", rule="expr") == "a"
    assert transform(Transformer(), "a", grammar=Grammar("transform: NAME")).name == "transform"


def test_method_names_are_checked_against_a_branch(transform, calculator):
    branch = transform(Transformer(), "1", grammar=calculator)
    with pytest.warns(UserWarning, match="did you mean .*'visit_number'"):
        create_subclass_instance(Transformer, visit_nmber=len).transform(branch)
    with pytest.raises(ValueError, match="did you mean 'visit_add'"):
        create_subclass_instance(Transformer, add=sum).transform(branch)
    assert (
        create_subclass_instance(Transformer, visit_add=sum, visit_negate=sum).transform(branch)
        == branch
    )


@pytest.mark.parametrize(
    ("argument", "message"),
    [(Add, r"pass Add\(\)"), (Visitor(), "not Visitor; parse first"), (len, "not builtin")],
)
def test_non_transformer_argument_is_rejected(argument, message):
    with pytest.raises(TypeError, match=message):
        pyrowan.parse("1", transformer=argument)
    with pytest.raises(TypeError, match=message):
        Add() * argument
    with pytest.raises(TypeError, match=message):
        pyrowan.merge_transformers(argument)


def test_keyword_is_not_dispatched_to_the_node_method():
    class LetInterpreter(Interpreter):
        keep_all_tokens = True

        def visit_let(self, node):
            return [leaf.text for leaf in self.visit_children(node)]

    class KeepAllTokens(Transformer):
        keep_all_tokens = True

    tree = pyrowan.parse("let children", grammar=Grammar("let: 'let' 'children'\n"))
    assert LetInterpreter().visit(tree) == ["let", "children"]
    chain = KeepAllTokens() * create_subclass_instance(Transformer, visit_let=tuple)
    assert chain.transform(tree) == ("let", "children")


@pytest.mark.parametrize("slots", [False, True])
def test_interpreter_may_be_a_frozen_dataclass(calculator, slots):
    @dataclasses.dataclass(frozen=True, slots=slots)
    class NumberScaler(Interpreter):
        factor: int

        def visit_number(self, node):
            return self.factor * int(node.text)

    assert NumberScaler(3).visit(pyrowan.parse("2", grammar=calculator)) == 6
