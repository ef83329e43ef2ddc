"""A dialect of Python in which `value |> function` means `function(value)`.

After `install_import_hook()`, a module can be written in it as a `.pipy` file:

    python examples/pipe/pipe_dialect.py word_count
"""

import ast
import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import CodeType

import pyrowan

SUFFIX = ".pipy"

GRAMMAR = pyrowan.Grammar("""
    @base python
    shift |= left=shift '|>' right=sum -> pipe
""")


class PipeLowering:
    """Lowers the dialect's node. pyrowan lowers all the others."""

    def visit_pipe(self, node: pyrowan.Node) -> ast.expr:
        function: ast.expr = node.right.ast()
        call = ast.Call(function, [node.left.ast()], [])
        # In a pipeline over several lines, a traceback then shows the step that failed.
        return ast.copy_location(call, function)


class PipeLoader(importlib.machinery.SourceFileLoader):
    """Compiles a module from the dialect's source, and caches no bytecode."""

    def get_code(self, fullname: str) -> CodeType:
        tree = pyrowan.parse(self.get_data(self.path), grammar=GRAMMAR, filename=self.path)
        return compile(tree.ast(lowering=PipeLowering()), self.path, "exec")


class PipeFinder:
    """Finds `NAME.pipy` on the import path."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        for directory in sys.path if path is None else path:
            file = Path(directory, fullname.rpartition(".")[2] + SUFFIX)
            if file.is_file():
                loader = PipeLoader(fullname, str(file))
                return importlib.util.spec_from_file_location(fullname, file, loader=loader)
        return None


def install_import_hook() -> None:
    """Make `import` find the modules that are written in the dialect."""
    sys.meta_path.append(PipeFinder())


if __name__ == "__main__":
    install_import_hook()
    importlib.import_module(sys.argv[1])
