import ast
import doctest
import inspect
from pathlib import Path

import pyrowan
from pyrowan import _pyrowan

REPOSITORY_ROOT = Path(__file__).parents[3]


def test_stub_docstrings_match_native_module():
    def compare_docstrings(stub, runtime_object):
        assert ast.get_docstring(stub) == inspect.getdoc(runtime_object) is not None
        # Of several overloads, the last has the docstring.
        last_definitions = {getattr(member, "name", None): member for member in stub.body}
        for member in stub.body:
            if (
                isinstance(member, ast.ClassDef | ast.FunctionDef)
                and member.name[0] != "_"
                and member is last_definitions[member.name]
            ):
                compare_docstrings(member, getattr(runtime_object, member.name))

    compare_docstrings(
        ast.parse(Path(pyrowan.__file__).with_name("_pyrowan.pyi").read_text()), _pyrowan
    )


def test_manual_examples_run(tmp_path, monkeypatch):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "shop.py").write_text("class Cart:\n    def total(self): return sum([])\n")
    monkeypatch.chdir(tmp_path)
    assert_examples_pass("python.md")


def test_guide_examples_run(monkeypatch):
    monkeypatch.chdir(REPOSITORY_ROOT / "crates" / "pyrowan-guide")
    assert_examples_pass("guide.md")


def assert_examples_pass(page_name):
    page = (REPOSITORY_ROOT / "docs" / page_name).read_text("utf-8").replace("\n```\n", "\n\n")
    test = doctest.DocTestParser().get_doctest(page, {}, page_name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 < attempted
