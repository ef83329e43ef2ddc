import operator

import pytest

import pyrowan
from pyrowan import Branch, Discard, Interpreter, Transformer, Visitor, v_args


class CallCollector(Visitor):
    def __init__(self):
        self.visited = []

    def visit_call(self, node):
        self.visited.append(node.function.text)

    def visit_NUMBER(self, token):
        self.visited.append(token.value)


@v_args(inline=True)
class Calculate(Transformer):
    visit_number = int
    visit_add = operator.add

    @staticmethod
    def visit_multiply(left, right):
        return left * right

    @v_args()
    def visit_group(self, children):
        return children[0]


def test_visitor_runs_bottom_up_or_top_down():
    tree, bottom_up, top_down = pyrowan.parse("f(g(1), h())"), CallCollector(), CallCollector()
    assert bottom_up.visit(tree) is tree
    top_down.visit_topdown(tree.root)
    assert (bottom_up.visited, top_down.visited) == (["1", "g", "h", "f"], ["f", "g", "1", "h"])


def test_visitor_default_receives_unhandled_nodes():
    class WithDefault(CallCollector):
        def __default__(self, node):
            self.visited.append(node.name)

    visitor = WithDefault()
    visitor.visit(pyrowan.parse("f(1)").find_all("call")[0])
    assert visitor.visited == ["name", "1", "number", "f"]


def test_calculator_evaluates_an_expression(transform, calculator):
    assert transform(Calculate(), "2 + 3 * (3 + 1)", grammar=calculator) == 14


def test_subclass_can_call_a_styled_method(transform, calculator):
    class DoubleProducts(Calculate):
        def visit_multiply(self, children):
            return 2 * super().visit_multiply(*children)

    assert transform(DoubleProducts(), "3 * 4", grammar=calculator) == 24


def test_unlabelled_punctuation_is_omitted(transform):
    class KeepAllTokens(Transformer):
        keep_all_tokens = True

    function, minus = Branch("name", ["f"]), Branch("unary_op", ["-", Branch("number", ["1"])])
    assert transform(Transformer(), "f(-1)", rule="expr") == Branch("call", [function, minus])
    assert transform(KeepAllTokens(), "f(-1)", rule="expr") == Branch(
        "call", [function, "(", minus, None, ")"]
    )
    assert Branch("call", [function]) not in (
        Branch("call", [minus]),
        Branch("call", []),
        function,
        None,
    )


def test_token_methods_defaults_and_discard(transform):
    class SExpressionBuilder(Transformer):
        def visit_NUMBER(self, token):
            return (token.name, token.value, token.meta.column)

        def visit_string(self, children):
            return Discard

        def __default_token__(self, token):
            return Discard if token == "b" else token.upper()

        def __default__(self, name, children, meta):
            return [name, *children]

    expected = ["list", ["number", ("NUMBER", "1", 1)], ["name", "A"], ["name"]]
    assert transform(SExpressionBuilder(), "[1, 's', a, b]", rule="expr") == expected
    assert transform(SExpressionBuilder(), "'s'", rule="expr") is None


def test_v_args_styles_pass_meta_and_branch(transform):
    class StyledMethods(Transformer):
        @v_args(meta=True)
        def visit_name(self, meta, children):
            return meta.start, children

        @v_args(meta=True, inline=True)
        def visit_number(self, meta, token):
            return meta.start, token

        @v_args(tree=True)
        def visit_list(self, tree):
            return tree.name, tree.meta.text, tree.children

    assert transform(StyledMethods(), "[é, 1]", rule="expr") == (
        "list",
        "[é, 1]",
        [(1, ["é"]), (4, "1")],
    )
    with pytest.raises(ValueError, match="combined"):
        v_args(tree=True, inline=True)


def test_transformer_spans_equal_node_spans(transform):
    source = "# é\nclass A:\n  def f():\n    pass  # a\n\n  # b\nx = 1\n# c\n".encode("utf-8-sig")
    spans, nodes = [], []

    class SpanCollector(Transformer):
        def __default__(self, name, children, meta):
            spans.append((name, meta.start, meta.end, meta.line, meta.end_column))

    class NodeCollector(Visitor):
        def __default__(self, node):
            nodes.append((node.name, node.start, node.end, node.line, node.end_column))

    transform(SpanCollector(), source)
    NodeCollector().visit(pyrowan.parse(source))
    assert spans == nodes != []


@pytest.mark.parametrize(
    ("method", "name"),
    [
        ("visit_number", "number"),
        ("visit_NUMBER", "NUMBER"),
        ("__default__", "number"),
        ("__default_token__", "NUMBER"),
    ],
)
def test_method_exception_becomes_visit_error(transform, method, name):
    failing_class = type("Failing", (Transformer,), {method: lambda *_: 1 / 0})
    with pytest.raises(pyrowan.VisitError, match=f"'{name}' at line 2, column 0: Zero") as raised:
        transform(failing_class(), "\n7\n")
    assert raised.value.node.meta.text == "7"
    assert isinstance(raised.value.orig_exc, ZeroDivisionError)
    assert raised.value.__cause__ is raised.value.orig_exc


def test_keyboard_interrupt_is_not_wrapped(transform):
    class Interrupted(Transformer):
        def visit_name(self, children):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        transform(Interrupted(), "x")


def test_transform_during_parse_raises_the_first_syntax_error(calculator):
    with pytest.raises(SyntaxError, match="found '\\*'") as raised:
        pyrowan.parse("2 + * 4", grammar=calculator, filename="sum", transformer=Calculate())
    assert (raised.value.filename, raised.value.offset) == ("sum", 5)


@pytest.mark.parametrize("source", ["2 + * 4", "2 + 3 4", "(1 + 2", "1 + 2 $", "1 + 2x", ""])
def test_broken_tree_raises_the_same_error_as_the_parse(calculator, source):
    with pytest.raises(SyntaxError) as during_parse:
        pyrowan.parse(source, grammar=calculator, transformer=Calculate())
    with pytest.raises(SyntaxError) as after_parse:
        Calculate().transform(pyrowan.parse(source, grammar=calculator))
    assert after_parse.value.args == during_parse.value.args


def test_broken_code_requires_visit_error():
    class ErrorTextTransformer(Transformer):
        visit_error = "".join

    class ErrorSkippingInterpreter(Interpreter):
        def visit_error(self, node):
            return None

    tree = pyrowan.parse("f() = 1\ndef g():\n    = = 2\n")
    valid, broken = tree.root.body
    assert Transformer().transform(valid).name == "assign"
    for run_visitor in (Transformer().transform, Interpreter().visit):
        with pytest.raises(SyntaxError, match="line 3"):
            run_visitor(broken)
    assert ErrorTextTransformer().transform(broken).children[-1] == Branch("suite", ["==2"])
    assert ErrorSkippingInterpreter().visit(broken)[-1] == [None]


def test_chain_runs_transformers_in_order(transform, calculator):
    class Desugar(Transformer):
        def visit_subtract(self, children):
            return Branch("add", [children[0], Branch("negate", children[1:])])

    class AppendZero(Transformer):
        def visit_NUMBER(self, token):
            return token + "0"

    class Evaluate(Calculate):
        def visit_negate(self, children):
            return -children[0]

    assert transform(Desugar() * AppendZero() * Evaluate(), "5 - 3", grammar=calculator) == 20


def test_merge_prefers_the_later_transformer(transform, calculator):
    class Subtract(Transformer):
        def visit_subtract(self, children):
            return children[0] - children[1]

        def visit_add(self, children):
            return max(children)

    merged = pyrowan.merge_transformers(Calculate(), Subtract())
    assert transform(merged, "2 * 3 + 4 - 1", grammar=calculator) == 5


def test_interpreter_checks_its_methods_against_each_new_grammar():
    class PairInterpreter(Interpreter):
        def visit_pair(self, node):
            return node.text

    def parse_with_new_grammar(rule_name):
        # The previous parser is freed first, so that the new one may get its address.
        pyrowan._parse.get_cached_parser.cache_clear()
        return pyrowan.parse("a b", grammar=pyrowan.Grammar(f"{rule_name}: NAME NAME\n"))

    interpreter = PairInterpreter()
    for _ in range(10):
        assert interpreter.visit(parse_with_new_grammar("pair")) == "a b"
        with pytest.raises(ValueError, match="visit_pair"):
            interpreter.visit(parse_with_new_grammar("couple"))


def test_interpreter_chooses_the_children_to_visit(calculator):
    class ShortCircuitEvaluator(Interpreter):
        def visit_number(self, node):
            return int(node.text)

        def visit_add(self, node):
            left, right = self.visit_children(node)
            return left + right

        def visit_multiply(self, node):
            return self.visit(node.left) and self.visit(node.left) * self.visit(node.right)

    assert (
        ShortCircuitEvaluator().visit(pyrowan.parse("2 + 3 * 4 + 0 * 1.5", grammar=calculator))
        == 14
    )
    assert ShortCircuitEvaluator().visit(pyrowan.parse("((1 + 2))", grammar=calculator)) == [[3]]


def test_interpreter_receives_the_same_children_as_a_transformer():
    class NestedLists(Transformer):
        def __default__(self, name, children, meta):
            return children

    class ExplicitDefault(Interpreter):
        def __default__(self, node):
            return self.visit_children(node)

    tree = pyrowan.parse("def f(a=1):\n    return a[1:] is not -g(*a)\n")
    expected = NestedLists().transform(tree)
    assert Interpreter().visit(tree) == ExplicitDefault().visit(tree) == expected

    [name] = Interpreter().visit_children(tree.find_all("name")[0])
    assert (name.name, name.text, name.line, name.column) == ("NAME", "a", 2, 11)
    assert name.meta.parent == tree.find_all("name")[0]


def test_start_rule_with_several_nodes_keeps_all_of_them(transform):
    a, b = Branch("name", ["a"]), Branch("name", ["b"])
    assert transform(Transformer(), "a, b", rule="_arguments") == Branch("fragment", [a, b])
    values = Interpreter().visit(pyrowan.parse("a, b", rule="_arguments"))
    assert values == [["a"], ["b"]]


def test_non_callable_attribute_may_have_any_name():
    calls = CallCollector()
    calls.visit_count = 0
    calls.visit(pyrowan.parse("f()"))
    assert calls.visited == ["f"]


ENTRY_POINTS = [
    (Visitor, lambda visitor: visitor.visit(pyrowan.parse(""))),
    (Visitor, lambda visitor: visitor.visit_topdown(pyrowan.parse(""))),
    (Interpreter, lambda visitor: visitor.visit(pyrowan.parse(""))),
    (Transformer, lambda visitor: visitor.transform(pyrowan.parse(""))),
    (Transformer, lambda visitor: pyrowan.parse("", transformer=visitor)),
]


@pytest.mark.parametrize(("base", "run_visitor"), ENTRY_POINTS)
@pytest.mark.parametrize(
    ("method", "suggestion"),
    [("visit_funcdfe", "visit_funcdef"), ("visit_Call", "visit_call"), ("call", "visit_call")],
)
def test_unreachable_method_is_rejected(base, run_visitor, method, suggestion):
    with pytest.raises(ValueError, match=f"did you mean '{suggestion}'"):
        run_visitor(type("Misnamed", (base,), {method: lambda self, node: None})())
