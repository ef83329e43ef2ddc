import importlib.util
import pickle
import subprocess
import sys

import pytest

import pyrowan
from pyrowan import view

SOURCE = '''\
import os . path as p
class Cart:
    @cache
    def ﬁnd(self, size=0x10):
        """Looks
        it up."""
        try: return print("a" "b", end=None)
        finally: pass
'''


def test_definition_has_a_name_docstring_decorators_and_qualname():
    [function] = pyrowan.parse(SOURCE).find_all(view.Funcdef)
    assert (function.name, function.kind, function.qualname) == ("find", "funcdef", "Cart.find")
    assert function.docstring == "Looks\nit up."
    assert [decorator.name for decorator in function.decorators] == ["cache"]
    assert [type(statement) for statement in function.body] == [view.ExprStmt, view.TryStmt]
    assert function.find_all(view.TryStmt)[0].finally_.text == "finally: pass"
    assert function.returns is function.ancestors()[2].docstring is None
    assert repr(function.parameters) == "<Parameters 4:11 '(self, size=0x10)'>"


def test_views_work_in_match_statements():
    tree = pyrowan.parse(SOURCE)
    match tree.find_all(view.Call)[0]:
        case view.Call(view.Name(name="print"), [text, view.KeywordArgument(name="end") as end]):
            assert (text.value, end.value.value) == ("ab", None)
        case other:
            pytest.fail(f"no match for {other!r}")
    assert tree.find_all(view.Number)[0].value == 16
    assert tree.find_all(view.DottedAsName)[0].name == "os.path"


def test_find_all_takes_a_category():
    tree = pyrowan.parse("a = 1\nif b: pass\n")
    assert [node.name for node in tree.find_all("stmt")] == ["assign", "if_stmt", "pass_stmt"]
    statements = tree.find_all(view.Stmt)
    assert [statement.node for statement in statements] == tree.find_all("stmt")
    assert all(isinstance(statement, view.Stmt) for statement in statements)


def test_view_is_accepted_where_a_node_is():
    tree = pyrowan.parse("def f(): return g(1)\n")
    [function, call], edits = tree.find_all(view.Funcdef, view.Call), pyrowan.Edits(tree)
    edits.replace(function.name, "h")
    edits.replace(call, ["-", call.arguments[0]])
    assert edits.apply() == "def h(): return -1\n"
    assert pyrowan.Transformer().transform(call).name == "call"
    assert pyrowan.View(call.node) == view.Call(call.node) == call
    assert pickle.loads(pickle.dumps(call)).function.name == "g"
    with pytest.raises(TypeError, match="a 'call' node is not a Funcdef"):
        view.Funcdef(call.node)


def test_labels_are_discoverable():
    [call] = pyrowan.parse("f(x)").find_all(view.Call)
    for element in call, call.node:
        assert {"function", "arguments"} <= {*dir(element)}
        assert "  function: name@0..1\n" in element.pretty()
        with pytest.raises(AttributeError, match="function, arguments|arguments, function"):
            _ = element.callee
    assert not hasattr(call, "name")


def test_user_grammar_has_views():
    grammar = pyrowan.Grammar("pairs: items=pair+\npair: name=NAME in=NUMBER start=STRING\n")
    [pair] = pyrowan.parse("a 1 'b'", grammar=grammar).find_all(grammar.view.Pair)
    assert (pair.name, pair.in_, pair.start) == ("a", "1", "'b'")
    assert isinstance(pair.parent, grammar.view.Pairs)


def test_dialect_reuses_the_views_of_python(tmp_path):
    grammar = pyrowan.Grammar("@base python\nshift |= left=shift '|>' right=sum -> pipe\n")
    tree = pyrowan.parse("f(a |> g)", grammar=grammar)
    [pipe] = tree.find_all(view.Call)[0].arguments
    assert isinstance(pipe, grammar.view.Pipe) and isinstance(pipe, view.Expr)
    assert pipe.right.name == "g"

    (path := tmp_path / "pipe_views.py").write_text(grammar.generate_views())
    specification = importlib.util.spec_from_file_location("pipe_views", path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    assert type(tree.find_all(module.Pipe)[0].parent) is module.Call is view.Call


def test_mypy_understands_views(tmp_path):
    (tmp_path / "user.py").write_text("""\
import pyrowan
function = pyrowan.parse("").find_all(pyrowan.view.Funcdef)[0]
name: str = function.name
parameter_count: int = len(function.parameters.params)
function.retruns
""")
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert 'user.py:5: error: "Funcdef" has no attribute "retruns"' in output
    assert "Found 1 error" in output
