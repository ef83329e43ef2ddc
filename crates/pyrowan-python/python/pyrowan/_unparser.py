"""Extends the unparser of the standard library with the syntax of other versions."""

import ast
import copy
import functools
import importlib
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

from pyrowan.nodes import Invalid as _Invalid

_stdlib: Any = importlib.import_module("_ast_unparse") if sys.version_info >= (3, 14) else ast
_StdlibUnparser: Any = _stdlib.Unparser if sys.version_info >= (3, 14) else _stdlib._Unparser
_Precedence: Any = _stdlib._Precedence

# A deeper expression is deferred, so that a long chain stays within the recursion limit.
_MAX_RECURSIVE_DEPTH = 20
# CPython limits a decimal integer to 4,300 digits, but not a hexadecimal one.
_SMALLEST_UNPRINTABLE_INTEGER = 10**4300


_NO_DELIMITERS = nullcontext()


class _ClosingDelimiter:
    """Appends `text` to `source` on exit, several times faster than a generator would."""

    __slots__ = ("source", "text")

    def __init__(self, source: list[Any], text: str) -> None:
        self.source, self.text = source, text

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self.source.append(self.text)


class Unparser(_StdlibUnparser):  # type: ignore[misc]
    """Each method prints a class, or a field, that some supported interpreter lacks."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._star_handlers: set[ast.AST] = set()
        self._invalid_statements: set[ast.AST] = set()
        self._depth = 0
        self._has_deferred_nodes = False

    def visit(self, node: ast.AST) -> str:
        """The source of `node`. The expressions that `traverse` defers are printed in a loop."""
        self._source: list[Any] = []
        self.traverse(node)
        if not self._has_deferred_nodes:
            return "".join(self._source)
        fragments, stack = [], self._source[::-1]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                fragments.append(item)
            else:
                self._source = []
                self.traverse(item)
                stack += reversed(self._source)
        return "".join(fragments)

    def traverse(self, node: Any) -> None:
        if isinstance(node, list):
            for item in node:
                if type(item) is _Invalid:
                    self._invalid_statements.add(item)
                self.traverse(item)
        elif (
            self._depth >= _MAX_RECURSIVE_DEPTH
            and isinstance(node, ast.expr)
            and type(node) is not _Invalid
        ):
            self._source.append(node)
            self._has_deferred_nodes = True
        else:
            self._depth += 1
            _find_visit_method(node.__class__)(self, node)
            self._depth -= 1

    def delimit(self, start: str, end: str) -> AbstractContextManager[None]:
        self._source.append(start)
        return _ClosingDelimiter(self._source, end)

    def delimit_if(self, start: str, end: str, condition: bool) -> AbstractContextManager[None]:
        return self.delimit(start, end) if condition else _NO_DELIMITERS

    def _format_node(self, node: ast.AST, precedence: Any = _Precedence.TEST) -> str:
        unparser = Unparser()
        unparser.set_precedence(precedence, node)
        return unparser.visit(node)

    def _format_list(self, nodes: Iterable[ast.AST | None]) -> str:
        return ", ".join(self._format_node(node) for node in nodes if node is not None)

    def visit_Invalid(self, node: Any) -> None:
        marker = f"__invalid__({self._format_list(node.values)})"
        if node.body:
            self.fill(f"if {marker}")
            with self.block():
                self.traverse(node.body)
        elif node in self._invalid_statements:
            self.fill(marker)
        else:
            self.write(marker)

    # Python 2

    def visit_Print(self, node: Any) -> None:
        destination = [f">>{self._format_node(node.dest)}"] if node.dest else []
        values = [self._format_node(value) for value in node.values]
        self.fill(f"print {', '.join(destination + values)}".rstrip() + ("" if node.nl else ","))

    def visit_Exec(self, node: Any) -> None:
        self.fill(f"exec {self._format_node(node.body, _Precedence.BOR)}")
        if node.globals:
            self.write(f" in {self._format_list([node.globals, node.locals])}")

    def visit_LegacyRaise(self, node: Any) -> None:
        self.fill(f"raise {self._format_list([node.type, node.inst, node.tback])}")

    def visit_Repr(self, node: Any) -> None:
        self.write(f"`{self._format_node(node.value)}`")

    def visit_arg(self, node: Any) -> None:
        if getattr(node, "unpack", None):
            self.write(self._format_node(node.unpack))
        else:
            super().visit_arg(node)

    def visit_Constant(self, node: Any) -> None:
        if isinstance(node.value, int) and node.value >= _SMALLEST_UNPRINTABLE_INTEGER:
            self.write(hex(node.value))
        else:
            super().visit_Constant(node)

    # Statements

    def visit_withitem(self, node: Any) -> None:
        # Without a second pair of parentheses, `with (a, b):` would have two items.
        is_bare_tuple = isinstance(node.context_expr, ast.Tuple) and not node.optional_vars
        with self.delimit_if("(", ")", is_bare_tuple):
            super().visit_withitem(node)

    def visit_TryStar(self, node: Any) -> None:
        self._star_handlers.update(node.handlers)
        self.visit_Try(node)

    def visit_ExceptHandler(self, node: Any) -> None:
        self.maybe_newline()
        self.write("    " * self._indent + ("except*" if node in self._star_handlers else "except"))
        if node.type:
            self.write(f" {self._format_node(node.type)}")
        if target := getattr(node, "target", None):
            self.write(f" as {self._format_node(target)}")
        elif node.name:
            self.write(f" as {node.name}")
        with self.block():
            self.traverse(node.body)

    # Type parameters

    def visit_FunctionDef(self, node: Any) -> None:
        super().visit_FunctionDef(self._move_type_parameters_to_name(node))

    def visit_AsyncFunctionDef(self, node: Any) -> None:
        super().visit_AsyncFunctionDef(self._move_type_parameters_to_name(node))

    def visit_ClassDef(self, node: Any) -> None:
        super().visit_ClassDef(self._move_type_parameters_to_name(node))

    def visit_TypeAlias(self, node: Any) -> None:
        name = node.name.id + self._format_type_parameters(node)
        self.fill(f"type {name} = {self._format_node(node.value)}")

    def visit_TypeVar(self, node: Any) -> None:
        bound = f": {self._format_node(node.bound)}" if node.bound else ""
        self._write_type_parameter(node.name + bound, node)

    def visit_TypeVarTuple(self, node: Any) -> None:
        self._write_type_parameter(f"*{node.name}", node)

    def visit_ParamSpec(self, node: Any) -> None:
        self._write_type_parameter(f"**{node.name}", node)

    def _write_type_parameter(self, declaration: str, node: ast.AST) -> None:
        default = getattr(node, "default_value", None)
        self.write(f"{declaration} = {self._format_node(default)}" if default else declaration)

    def _format_type_parameters(self, node: ast.AST) -> str:
        parameters = getattr(node, "type_params", None)
        return f"[{self._format_list(parameters)}]" if parameters else ""

    def _move_type_parameters_to_name(self, node: Any) -> Any:
        if not getattr(node, "type_params", None):
            return node
        definition = copy.copy(node)
        definition.name, definition.type_params = node.name + self._format_type_parameters(node), []
        return definition

    # Python 3.15

    def visit_Import(self, node: Any) -> None:
        self._write_import("", node)

    def visit_ImportFrom(self, node: Any) -> None:
        self._write_import(f"from {'.' * (node.level or 0)}{node.module or ''} ", node)

    def _write_import(self, source_clause: str, node: Any) -> None:
        self.fill(f"{'lazy ' if getattr(node, 'is_lazy', None) else ''}{source_clause}import ")
        self.interleave(lambda: self.write(", "), self.traverse, node.names)

    def visit_DictComp(self, node: Any) -> None:
        if node.value:
            super().visit_DictComp(node)
            return
        with self.delimit("{", "}"):
            self.write(f"**{self._format_node(node.key)}")
            self.traverse(node.generators)

    # F-strings and t-strings

    def visit_JoinedStr(self, node: Any) -> None:
        # Before 3.12, the base class rejects or misprints the fields that need PEP 701.
        unparser = Unparser()
        try:
            _StdlibUnparser.visit_JoinedStr(unparser, node)
            source = "".join(map(str, unparser._source))
            if sys.version_info < (3, 12):
                ast.parse(source)
        except (ValueError, SyntaxError):
            source = f"f'{self._format_string_parts(node)}'"
        self.write(source)

    def visit_TemplateStr(self, node: Any) -> None:
        if sys.version_info >= (3, 14):
            super().visit_TemplateStr(node)
        else:
            self.write(f"t'{self._format_string_parts(node)}'")

    def visit_Interpolation(self, node: Any) -> None:
        self.write(self._format_field(node))

    def _format_string_parts(self, node: Any) -> str:
        parts: list[Any] = [node] if isinstance(node, ast.Constant) else node.values
        return "".join(
            _escape_literal(str(part.value))
            if isinstance(part, ast.Constant)
            else self._format_field(part)
            for part in parts
        )

    def _format_field(self, node: Any) -> str:
        source = getattr(node, "str", None) or self._format_node(node.value, _Precedence.OR)
        conversion = f"!{chr(node.conversion)}" if node.conversion != -1 else ""
        format_spec = f":{self._format_string_parts(node.format_spec)}" if node.format_spec else ""
        return f"{{{' ' if source.startswith('{') else ''}{source}{conversion}{format_spec}}}"


@functools.cache
def _find_visit_method(node_class: type) -> Callable[[Unparser, Any], None]:
    method: Any = getattr(Unparser, f"visit_{node_class.__name__}", Unparser.generic_visit)
    return cast("Callable[[Unparser, Any], None]", method)


def _escape_literal(text: str) -> str:
    """`text` as it is written between the single quotes of an f-string or in its format spec."""
    escaped = repr('"' + text)[2:-1]
    return escaped.replace("{", r"\x7b").replace("}", r"\x7d")
