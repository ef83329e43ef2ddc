import doctest
import pathlib

import pytest

import pyrowan

TEXT = "# Adds one.\ndef next(é):\n    return é + 1  # 🐍\n\n# Then.\nnext(2, key='語')\n"


def get_texts(spans):
    return [span.text for span in spans]


@pytest.mark.parametrize(
    "source",
    [
        TEXT,
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        b"# coding: latin-1\nx = '\xe9' + y\n",
        "é = (1,\nclass 語: pass\n",
    ],
)
def test_offsets_lines_and_columns_slice_the_text(source):
    tree = pyrowan.parse(source)
    assert tree.source is source
    assert "".join(get_texts(tree.tokens_with_trivia())) == tree.text == tree.root.text
    lines = tree.text.removeprefix("\ufeff").split("\n")
    for element in tree.root.descendants()[1:] + tree.comments:
        assert tree.text[element.start : element.end] == element.text
        assert tree.text.encode()[element.start_byte : element.end_byte].decode() == element.text
        if element.line == element.end_line:
            assert lines[element.line - 1][element.column : element.end_column] == element.text


def test_statement_range_excludes_trailing_comment():
    [definition] = pyrowan.parse(TEXT).find_all("funcdef")
    assert definition.text == "def next(é):\n    return é + 1"
    assert (definition.line, definition.end_line) == (2, 3)
    assert get_texts(definition.leading_comments) == ["# Adds one."]
    assert definition.trailing_comment.text == "# 🐍"


def test_labels_are_fields_and_attributes():
    tree = pyrowan.parse(TEXT)
    definition, call = tree.find_all("call", "funcdef")
    assert (definition.name, definition.field("name").value) == ("funcdef", "next")
    assert definition.returns is None
    assert call.function.text == "next"
    assert get_texts(call.arguments) == ["2", "key='語'"]
    assert call.fields("arguments") == call.arguments
    assert sorted(call.labels) == ["arguments", "function"]


def test_navigation_returns_equal_nodes():
    tree = pyrowan.parse(TEXT)
    number_token = tree.token_at(TEXT.index("1"))
    assert isinstance(number_token, pyrowan.Token)
    assert number_token.parent == tree.node_at(number_token.start) == tree.find_all("number")[0]
    ancestor_names = ["number", "binary_op", "return_stmt", "suite", "funcdef", "file_input"]
    assert [node.name for node in number_token.ancestors()] == ancestor_names
    assert number_token.parent.previous_sibling.next_sibling == number_token.parent
    assert tree.root.parent is tree.token_at(0) is tree.node_at(10**6) is None
    assert number_token.tree is tree
    assert len(set(tree.tokens + tree.tokens)) == len(tree.tokens)
    assert tree.root not in (pyrowan.parse(TEXT).root, None)


def test_comments_compare_by_range():
    tree = pyrowan.parse("a  # c\nb  # c\n")
    first, second = tree.comments
    assert first == tree.root.body[0].trailing_comment != second
    assert len({*tree.comments, *tree.comments}) == 2
    assert first not in (pyrowan.parse(tree.text).comments[0], "# c")
    assert tree.tokens[0] != tree.tokens_with_trivia()[0] != tree.tokens[0]


def test_node_at_returns_the_innermost_covering_node():
    tree = pyrowan.parse("def f():\n    x  # c\n\n\ny\n")
    nodes = [node for node in tree.root.descendants() if isinstance(node, pyrowan.Node)]
    for offset in range(len(tree.text)):
        assert (
            tree.node_at(offset) == [node for node in nodes if node.start <= offset < node.end][-1]
        )


def test_hidden_label_gives_a_warning():
    grammar = pyrowan.Grammar("""
        # Indented as a whole.
        slice: name=NAME start=NUMBER ':'
            | '[' step=NUMBER ']'
    """)
    assert grammar.warnings == ["Node.start hides a label of 'slice'; read it with field('start')"]
    assert pyrowan.parse("a 1:", grammar=grammar).find_all("slice")[0].field("start").text == "1"
    assert pyrowan.Grammar("@base python\natom |= '$' NAME -> dollar\n").warnings == []


def test_repr_and_pretty_formats():
    tree = pyrowan.parse("f(x)\n", filename=pathlib.Path("a.py"))
    assert repr(tree) == "<Tree 'a.py', Python 3.15>"
    assert repr(tree.root.children[0]) == "<Node expr_stmt 1:0 'f(x)'>"
    assert repr(tree.tokens[2]) == "<Token NAME 1:2 'x'>"
    assert tree.find_all("name")[1].pretty() == 'name@2..3\n  NAME@2..3 "x"\n'
    assert repr(pyrowan.parse("é" * 50).root) == f"<Node file_input 1:0 '{'é' * 40}'...>"
    assert str(tree) == "f(x)\n"


@pytest.mark.parametrize(
    ("source", "python", "expected"),
    [
        ("(n := 1)\n", "auto", (True, "3.15", "3.8")),
        ("(n := 1)\n", "3.7", (False, "3.7", "3.8")),
        ("print 'a'\n", "auto", (True, "2.7", None)),
        ("f() = 1\n", "3", (False, "3.15", None)),
    ],
)
def test_version_and_requires(source, python, expected):
    tree = pyrowan.parse(source, python=python)
    assert (tree.ok, tree.version, tree.requires) == expected


def test_broken_source_has_a_tree_and_all_its_errors():
    tree = pyrowan.parse("a = = 1\ndef f(): pass\nb = = 2\n")
    assert [error.lineno for error in tree.errors] == [1, 3]
    assert get_texts(tree.find_all("funcdef")) == ["def f(): pass"]


def test_start_rules_and_grammars(calculator):
    [parameters] = pyrowan.parse("(a, b=1)", rule="parameters").find_all("parameters")
    assert get_texts(parameters.params) == ["a", "b=1"]
    [add] = pyrowan.parse("2 + 3 * 4", grammar=calculator).find_all("add")
    assert (add.left.name, add.right.name) == ("number", "multiply")
    assert (calculator.rules, calculator.warnings) == (["sum", "product", "factor"], [])


@pytest.mark.parametrize("wrap", [lambda buffer: buffer, memoryview])
def test_mutable_buffer_is_copied(wrap):
    source = bytearray(b"x\n")
    tree = pyrowan.parse(wrap(source))
    source.clear()
    assert tree.source == b"x\n"


def test_memoryview_may_be_non_contiguous(transform):
    result = transform(pyrowan.Transformer(), memoryview(b"a-b-c")[::2], rule="expr")
    assert result == pyrowan.Branch("name", ["abc"])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pyrowan.parse(pathlib.Path("a.py")), TypeError, "read_bytes"),
        (lambda: pyrowan.parse("'\ud800'"), UnicodeEncodeError, "surrogate"),
        (lambda: pyrowan.parse("", python="4"), ValueError, "unknown Python version"),
        (lambda: pyrowan.parse("", rule="funcdfe"), ValueError, "did you mean 'funcdef'"),
        (lambda: pyrowan.parse("", rule="call"), ValueError, "not a rule; did you mean 'primary'"),
        (lambda: pyrowan.parse("").find_all("_arguments"), ValueError, "a rule that makes no node"),
        (lambda: pyrowan.parse("").find_all("Call"), ValueError, "did you mean 'call'"),
        (lambda: pyrowan.parse("").find_all("COMMENT"), ValueError, "Tree.comments"),
        (lambda: pyrowan.parse("").find_all(), ValueError, "needs the name"),
        (lambda: pyrowan.parse("").root.bdy, AttributeError, "did you mean 'body'"),
        (lambda: pyrowan.parse("").root.field("bdy"), ValueError, "did you mean 'body'"),
        (lambda: pyrowan.Grammar("a: b\n"), pyrowan.GrammarError, "line 1"),
    ],
)
def test_invalid_arguments_raise_specific_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_package_docstring_runs():
    failed, attempted = doctest.testmod(pyrowan)
    assert failed == 0 < attempted
