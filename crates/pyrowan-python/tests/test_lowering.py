"""`Node.ast`, and `Tree.ast` with a user's lowering."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import pyrowan

EXAMPLE_DIRECTORY = Path(__file__).parents[1] / "examples" / "pipe"


@pytest.fixture(scope="module")
def dialect():
    return pyrowan.Grammar("""
        @base python
        shift |= left=shift '|>' right=sum -> pipe
        atom |= '$' name=NAME -> variable
        compound_stmt |= 'unless' test=test ':' body=suite -> unless
        small_stmt |= 'swap' first=test ',' second=test -> swap
    """)


class DialectLowering:
    def visit_pipe(self, node):
        return ast.Call(node.right.ast(), [node.left.ast()], [])

    def visit_variable(self, node):
        key = ast.Constant(node.field("name").value)
        return ast.Subscript(ast.Name("env", ast.Load()), key, ast.Load())

    def visit_unless(self, node):
        return ast.If(ast.UnaryOp(ast.Not(), node.test.ast()), node.body.ast(), [])

    def visit_swap(self, node):
        store, load = ast.Name("saved", ast.Store()), ast.Name("saved", ast.Load())
        return [
            ast.Assign([store], node.first.ast()),
            ast.Assign([node.first.ast(ctx=ast.Store())], node.second.ast()),
            ast.Assign([node.second.ast(ctx=ast.Store())], load),
        ]


@pytest.mark.parametrize(
    ("source", "python_source"),
    [
        ("x = a |> f |> g", "x = g(f(a))"),
        ("h(k=[b |> f for b in c |> g])", "h(k=[f(b) for b in g(c)])"),
        ("f'{a |> f}'", "f'{f(a)}'"),
        ("$a, [b, *$c] = $d; del $e", "env['a'], [b, *env['c']] = env['d']; del env['e']"),
        ("unless a:\n  unless b |> f: c\n  d", "if not a:\n  if not f(b): c\n  d"),
        ("if c: swap a, $b", "if c: saved = a; a = env['b']; env['b'] = saved"),
    ],
)
def test_dialect_lowers_to_the_equivalent_python(dialect, source, python_source):
    module = pyrowan.parse(source, grammar=dialect).ast(lowering=DialectLowering())
    assert ast.dump(module) == ast.dump(ast.parse(python_source))
    compile(module, "<dialect>", "exec")


def test_new_nodes_get_the_position_of_their_source(dialect):
    tree = pyrowan.parse("pass\né = (a |>\n  f)", grammar=dialect)
    call = tree.ast(lowering=DialectLowering()).body[1].value
    assert (call.lineno, call.col_offset, call.end_lineno, call.end_col_offset) == (2, 6, 3, 3)
    assert (call.func.lineno, call.func.col_offset) == (3, 2)


def test_node_takes_a_lowering_of_its_own(dialect):
    statement = pyrowan.parse("x = a |> f", grammar=dialect).root.body[0]
    assert ast.unparse(statement.ast(lowering=DialectLowering())) == "x = f(a)"
    with pytest.raises(SyntaxError, match="'pipe'"):
        statement.ast()


def test_method_for_a_python_node_can_use_the_default_lowering():
    class TraceCalls:
        def __init__(self):
            self.callees = []

        def visit_call(self, node):
            self.callees.append(node.function.text)
            if node.function.text == "untraced":
                return None
            return ast.Call(ast.Name("trace", ast.Load()), [node.ast()], [])

    lowering = TraceCalls()
    module = pyrowan.parse("f(untraced(g()))\nh()").ast(lowering=lowering)
    assert ast.unparse(module) == "trace(f(untraced(trace(g()))))\ntrace(h())"
    assert lowering.callees == ["f", "untraced", "g", "h"]


@pytest.mark.parametrize(
    ("source", "methods", "error", "message"),
    [
        ("a |> f", {}, SyntaxError, "'pipe'"),
        ("a |> f", {"visit_pip": print}, ValueError, "did you mean 'visit_pipe'"),
        ("a |> f", {"visit_pipe": lambda *_: ast.Pass()}, TypeError, "must return an ast.expr"),
        ("a |> f = 1", {"visit_pipe": DialectLowering.visit_pipe}, SyntaxError, "cannot assign"),
        ("f(a=1, b) |> g", {"visit_pipe": DialectLowering.visit_pipe}, SyntaxError, "positional"),
    ],
)
def test_invalid_lowering_raises(dialect, source, methods, error, message):
    with pytest.raises(error, match=message):
        pyrowan.parse(source, grammar=dialect).ast(lowering=type("Lowering", (), methods)())


def test_node_ast_equals_the_subtree_of_the_module():
    source = "for a, [b, *c] in d:\n    e = f = (g := h)\n    i += j\n    del k\nwith l as m: n"
    tree = pyrowan.parse(source)
    names = [node for node in ast.walk(tree.ast()) if isinstance(node, ast.Name)]
    expected = sorted(ast.dump(name, include_attributes=True) for name in names)
    assert [
        ast.dump(node.ast(), include_attributes=True) for node in tree.find_all("name")
    ] == expected
    loop = tree.root.body[0]
    assert ast.dump(loop.ast()) == ast.dump(tree.ast().body[0])
    assert [ast.unparse(statement) for statement in loop.body.ast()[1:]] == ["i += j", "del k"]


def test_node_ast_raises_only_for_errors_inside_the_node():
    children = pyrowan.parse("a\nb = = 1\nf() = 1\n").root.children
    valid, broken, invalid = (child for child in children if isinstance(child, pyrowan.Node))
    assert ast.unparse(valid.ast()) == "a"
    for node in broken, invalid:
        with pytest.raises(SyntaxError):
            node.ast()


def test_pipe_example_imports_a_module_and_reports_its_lines():
    script = "import pipe_dialect as d; d.install_import_hook()\n"
    script += "import word_count; word_count.count_words(None)"
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", script]
    result = subprocess.run(
        command, cwd=EXAMPLE_DIRECTORY, env=environment, capture_output=True, text=True
    )
    assert result.stdout == "[('the', 2)]\n"
    assert 'word_count.pipy", line 7, in count_words\n    |> str.lower' in result.stderr
