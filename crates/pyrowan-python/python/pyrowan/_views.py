"""The base class of typed views, and the look-up of a node's view class."""

from __future__ import annotations

import ast as _ast
import keyword
import operator
import types
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from pyrowan._pyrowan import Element, Node, Reference, Span, Tree
from pyrowan._values import Leaf

if TYPE_CHECKING:
    from typing_extensions import Self

_ViewT = TypeVar("_ViewT", bound="View")
_ClassTable = dict[str, type["View"]]

# The classes of `pyrowan.view`, by the name of their kind.
_python_classes: _ClassTable = {}


def _delegate_to_node(name: str) -> Any:
    return property(operator.attrgetter(f"_node.{name}"), doc=getattr(Node, name).__doc__)


class View:
    """A node with typed attributes for its labels. `View(node)` returns the view of any node.

    A child node is a view, and a token is a `Leaf`, which is a `str`. `name` is the identifier,
    and `kind` is the name of the node in the grammar. In a node with a syntax error, any child
    can be `None` or an `Error` view.
    """

    __slots__ = ("_classes", "_node")
    _kind_name: ClassVar[str]
    _module_classes: ClassVar[_ClassTable] = _python_classes
    _classes: _ClassTable
    _node: Node

    text: str = _delegate_to_node("text")
    start: int = _delegate_to_node("start")
    end: int = _delegate_to_node("end")
    line: int = _delegate_to_node("line")
    column: int = _delegate_to_node("column")
    end_line: int = _delegate_to_node("end_line")
    end_column: int = _delegate_to_node("end_column")
    tree: Tree = _delegate_to_node("tree")
    leading_comments: list[Span] = _delegate_to_node("leading_comments")
    trailing_comment: Span | None = _delegate_to_node("trailing_comment")

    def __new__(cls, node: Node) -> Self:
        if not isinstance(node, Node):
            raise TypeError(f"node must be a Node, not {type(node).__name__}")
        view = _create_view(node, _select_classes(cls, node))
        if not isinstance(view, cls):
            raise TypeError(f"a '{node.name}' node is not a {cls.__name__}")
        return view

    def __init_subclass__(cls) -> None:
        for attribute in vars(cls).get("__match_args__", ()):
            label = attribute[:-1] if keyword.iskeyword(attribute.removesuffix("_")) else attribute
            setattr(cls, attribute, property(operator.methodcaller("_get_field", label)))

    @property
    def node(self) -> Node:
        """The plain node."""
        return self._node

    @property
    def kind(self) -> str:
        """The name of the node in the grammar, such as `funcdef`."""
        return self._node.name

    @property
    def parent(self) -> View | None:
        """The view of the parent node, or `None` for the root."""
        parent: View | None = self._wrap(self._node.parent)
        return parent

    @property
    def children(self) -> list[View | Leaf]:
        """The child nodes and tokens, in source order."""
        return [self._wrap(child) for child in self._node.children]

    def ancestors(self) -> list[View]:
        """The views of the enclosing nodes, from the parent to the root."""
        return [self._wrap(ancestor) for ancestor in self._node.ancestors()]

    @overload
    def find_all(self, *kinds: type[_ViewT]) -> list[_ViewT]: ...
    @overload
    def find_all(self, *kinds: type[View] | str) -> list[Any]: ...
    def find_all(self, *kinds: type[View] | str) -> list[Any]:
        """The views in the subtree that have any of `kinds`, each a view class or a name."""
        return find_views(self._node, kinds, self._classes)

    def ast(self, *, lowering: object = None, ctx: _ast.expr_context | None = None) -> Any:
        """The same as `Node.ast`."""
        return self._node.ast(lowering=lowering, ctx=ctx)

    def resolve(self) -> Reference | None:
        """The same as `Node.resolve`."""
        return self._node.resolve()

    def pretty(self) -> str:
        """The same as `Node.pretty`."""
        return self._node.pretty()

    def __eq__(self, other: object) -> bool:
        return self._node == other._node if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._node)

    def __str__(self) -> str:
        return self._node.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {repr(self._node).split(' ', 2)[2]}"

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._node,)

    if not TYPE_CHECKING:
        # A type checker must reject an unknown attribute, so it does not see this method.
        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name in self._node.labels:
                raise AttributeError(name)
            labels = ", ".join(getattr(self, "__match_args__", ())) or "none"
            raise AttributeError(f"{type(self).__name__} has no {name!r}; its labels are: {labels}")

    def _get_field(self, label: str) -> Any:
        value = self._node._get_field(label)
        if isinstance(value, list):
            return [self._wrap(child) for child in value]
        return create_leaf(value) if value is not None and label == "name" else self._wrap(value)

    def _wrap(self, element: Element | None) -> Any:
        return _wrap_element(element, self._classes)


def create_leaf(element: Element) -> Leaf:
    """The text of `element` as a `Leaf`. An identifier is normalized, as Python does."""
    text = element.text
    if element.name == "dotted_name":
        text = "".join(child.text for child in element.children)
    if element.name in ("NAME", "dotted_name") and not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return Leaf(text, meta=element)


def find_views(
    root: Node, kinds: Sequence[object], classes: _ClassTable | None = None
) -> list[Any]:
    """The implementation of `find_all` for `kinds` that include view classes."""
    names = []
    for kind in kinds:
        if isinstance(kind, str):
            names.append(kind)
        elif isinstance(kind, type) and issubclass(kind, View) and hasattr(kind, "_kind_name"):
            names.append(kind._kind_name)
            if classes is None or kind._module_classes is not _python_classes:
                classes = _select_classes(kind, root)
        else:
            raise TypeError(f"find_all() takes names and view classes, not {kind!r}")
    assert classes is not None
    return [_wrap_element(element, classes) for element in root.find_all(*names)]


def register_views(namespace: dict[str, Any]) -> None:
    """Link the view classes in `namespace`, the globals of a generated module, to one another."""
    classes = _python_classes if namespace["__name__"] == "pyrowan.view" else {}
    for cls in namespace.values():
        if isinstance(cls, type) and issubclass(cls, View) and cls is not View:
            classes[cls._kind_name] = cls
            if cls.__module__ == namespace["__name__"]:
                cls._module_classes = classes
    namespace["__view_classes__"] = classes


def load_view_module(source: str) -> types.ModuleType:
    """The module for `Grammar.view`, from the `source` that `Grammar.generate_views` returns."""
    module = types.ModuleType("<grammar views>")
    exec(source, vars(module))
    return module


def _select_classes(cls: type[View], node: Node) -> _ClassTable:
    """The view classes for the subtree of `node`, when it is viewed as `cls`.

    A dialect reuses the classes of Python, but their children can be the dialect's nodes.
    """
    grammar = node._parser.grammar
    if grammar is None or cls._module_classes is not _python_classes:
        return cls._module_classes
    classes: _ClassTable = grammar.view.__view_classes__
    return classes


def _wrap_element(element: Element | None, classes: _ClassTable) -> Any:
    if isinstance(element, Node):
        return _create_view(element, classes)
    return None if element is None else create_leaf(element)


def _create_view(node: Node, classes: _ClassTable) -> View:
    view = object.__new__(classes.get(node.name, View))
    view._node, view._classes = node, classes
    return view
