"""The members that views of Python's nodes have besides their labels."""

import ast
from collections.abc import Iterator
from typing import Any

from pyrowan._pyrowan import Node
from pyrowan._values import Leaf
from pyrowan._views import View, create_leaf


class Block(View):
    """A sequence of statements."""

    __slots__ = ()

    @property
    def docstring(self) -> str | None:
        """The docstring, cleaned as by `ast.get_docstring`, or `None`."""
        first = self._node.field("body")
        if first is None or first.name != "expr_stmt" or not isinstance(first, Node):
            return None
        if first.value.name not in ("string", "concatenation", "group"):
            return None
        return ast.get_docstring(ast.Module([first.ast()], []))

    def __iter__(self) -> Iterator[View]:
        return (self._wrap(child) for child in self._node.children if isinstance(child, Node))


class Definition(View):
    """A function or a class."""

    __slots__ = ()

    @property
    def docstring(self) -> str | None:
        """The docstring, cleaned as by `ast.get_docstring`, or `None`."""
        body = self._get_field("body")
        return body.docstring if isinstance(body, Block) else None

    @property
    def decorators(self) -> list[View]:
        """The expression after each `@`."""
        parent = self._node.parent
        decorators = parent.decorators if parent and parent.name == "decorated" else []
        return [self._wrap(decorator.value) for decorator in decorators]

    @property
    def qualname(self) -> str:
        """The `__qualname__`, such as `outer.<locals>.Class.method`."""
        return self._node._find_qualname()


class Identifier(View):
    """A name, or the dotted name of a module."""

    __slots__ = ()

    @property
    def name(self) -> Leaf:
        """The identifier."""
        return create_leaf(self._node.children[0] if self._node.name == "name" else self._node)


class Literal(View):
    """A number, a string, or a constant such as `None`."""

    __slots__ = ()

    @property
    def value(self) -> Any:
        """The literal's value. It is `None` for a concatenation that has an f-string."""
        expression = self._node.ast()
        return expression.value if isinstance(expression, ast.Constant) else None
