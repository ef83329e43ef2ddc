"""A replacement for `ast.parse`."""

import ast
import functools
import os
import sys
from typing import Any

from pyrowan._parse import SourceCode
from pyrowan._pyrowan import (
    FUNCTION_TYPE_GRAMMAR,
    Grammar,
    Parser,
    Tree,
    check_feature_version,
    parse_tree,
)

_RULES_BY_MODE = {
    "exec": None,
    "eval": "eval_input",
    "single": "single_input",
    "func_type": "func_type_input",
}
_OLDEST_MINOR_VERSION = 6
_NEWEST_MINOR_VERSION = min(sys.version_info.minor, 15)
_NUL_IS_VALUE_ERROR = sys.version_info < (3, 11, 4)


def ast_parse(
    source: SourceCode | ast.AST,
    filename: str | bytes | os.PathLike[Any] = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: tuple[int, int] | int | None = None,
    optimize: int = -1,
    module: str | None = None,
) -> Any:
    """Parse `source` as this interpreter's `ast.parse` does, with the same arguments and errors.

    The result has only the syntax of the running version, so `compile` and `ast.unparse` accept it.
    A `feature_version` below 3.6 counts as 3.6. `optimize` takes effect from Python 3.13 on.
    `module` only filters CPython's syntax warnings, which this function does not give.
    """
    if not isinstance(filename, str):
        filename = os.fsdecode(filename)
    if mode not in _RULES_BY_MODE:
        raise ValueError("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
    minor_version = _get_minor_version(feature_version)
    if isinstance(source, ast.AST):
        root = source
    else:
        tree = _parse_with_features(source, filename, mode, minor_version)
        if mode == "func_type":
            root = _lower_function_type(tree)
        else:
            root = tree.ast(type_comments=bool(type_comments))
    if optimize > 0 and (flags := getattr(ast, "PyCF_OPTIMIZED_AST", 0)):
        return compile(root, filename, mode, flags, optimize=optimize)  # type: ignore[call-overload]
    return root


def _get_minor_version(feature_version: tuple[int, int] | int | None) -> int:
    if isinstance(feature_version, tuple):
        major_version, feature_version = feature_version
        if major_version != 3:
            raise ValueError(f"Unsupported major version: {major_version}")
    if feature_version is None or feature_version < 0:
        return _NEWEST_MINOR_VERSION
    return min(max(feature_version, _OLDEST_MINOR_VERSION), _NEWEST_MINOR_VERSION)


def _parse_with_features(source: SourceCode, filename: str, mode: str, minor_version: int) -> Tree:
    """Parse `source` as the running version, and check its features against `minor_version`.

    CPython parses with its own grammar, and then rejects only some of the newer features.
    """
    tree = parse_tree(_get_parser(_NEWEST_MINOR_VERSION, mode), source, filename)
    if _NUL_IS_VALUE_ERROR and "\0" in tree.text:
        raise ValueError("source code string cannot contain null bytes")
    if minor_version < _NEWEST_MINOR_VERSION:
        older_tree = parse_tree(_get_parser(minor_version, mode), source, filename)
        # Until 3.13, `async` and `await` can be names under the feature version 3.6.
        if minor_version == 6 and sys.version_info < (3, 13) and not tree.ok and older_tree.ok:
            return older_tree
        if tree.ok:
            check_feature_version(older_tree)
    return tree


@functools.cache
def _get_parser(minor_version: int, mode: str) -> Parser:
    grammar = Grammar(FUNCTION_TYPE_GRAMMAR) if mode == "func_type" else None
    return Parser(f"3.{minor_version}", _RULES_BY_MODE[mode], grammar)


def _lower_function_type(tree: Tree) -> ast.FunctionType:
    if not tree.ok:
        raise tree.errors[0]
    argument_types = [argument.ast() for argument in tree.root.argtypes]
    return ast.FunctionType(argument_types, tree.root.returns.ast())
