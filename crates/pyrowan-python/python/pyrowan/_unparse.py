"""Prints an AST as source, including the nodes that `ast.unparse` does not know."""

import ast
import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyrowan._unparser import Unparser


def unparse(node: ast.AST) -> str:
    """Source that parses to `node`, which may have the syntax of any version from 2.7 to 3.15.

    Syntax that the running interpreter has is printed as `ast.unparse` prints it.
    """
    return _import_unparser()().visit(node)


@functools.cache
def _import_unparser() -> "type[Unparser]":
    # The import loads a private module of the standard library, which few programs need.
    from pyrowan._unparser import Unparser

    return Unparser
