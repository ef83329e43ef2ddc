"""`Visitor` and `Interpreter`, whose methods take the nodes of a tree."""

from typing import Any, Generic, TypeVar, cast

from pyrowan._methods import find_override
from pyrowan._name_checks import find_checked_methods
from pyrowan._pyrowan import (
    Element,
    Node,
    Parser,
    Tree,
    find_interpreter_method,
    get_start_element,
    prepare_child_values,
    walk_element,
)
from pyrowan._type_parameters import LeafT, ResultT
from pyrowan._views import View

_Target = TypeVar("_Target", bound=Tree | Element | View)


class Visitor(Generic[LeafT]):
    """Calls `visit_<name>(node)` for each node or token that has such a method.

    The traversal is iterative, and enters Python only for those elements. A method that names
    nothing in the grammar raises `ValueError`.
    """

    _methods_take_nodes = True

    def visit(self, tree: _Target) -> _Target:
        """Visit `tree`, which may be a node, in post-order, and return it."""
        self._walk_tree(tree, top_down=False)
        return tree

    def visit_topdown(self, tree: _Target) -> _Target:
        """Visit `tree`, which may be a node, in pre-order, and return it."""
        self._walk_tree(tree, top_down=True)
        return tree

    def __default__(self, node: Node) -> object:
        """Override this to be called for each `node` that has no method."""
        return None

    def _walk_tree(self, tree: Tree | Element | View, top_down: bool) -> None:
        start = get_start_element(tree)
        methods = find_checked_methods(self, start._parser, reserved_name="visit_topdown")
        walk_element(start, methods, find_override(self, "__default__"), top_down)


class Interpreter(Generic[LeafT, ResultT]):
    """Evaluates top-down: `visit_<name>(node)` chooses the children to visit, and returns a value.

    A method that names nothing in the grammar raises `ValueError`. Visiting broken code raises its
    `SyntaxError`, unless there is a `visit_error`.
    """

    keep_all_tokens: bool = False

    _methods_take_nodes = True
    # A number, since a reference to the parser would prevent copying and pickling.
    _checked_parser_id = 0
    _uses_default_traversal = False

    def visit(self, tree: Tree | Element | View) -> ResultT:
        """The value of `tree`, which may be a node or token. A token's default value is itself."""
        element = get_start_element(tree)
        if element._parser.unique_id != self._checked_parser_id:
            self._check_methods(element._parser)
        if not self.keep_all_tokens:
            element = element._skip_collapsed()
        method = find_interpreter_method(self, element)
        if method is not None:
            return method(element)  # type: ignore[no-any-return]
        if not isinstance(element, Node):
            return cast("ResultT", element)
        if element.name == "error":
            element._raise_first_error()
        elif element.name == "fragment" and (child := element._unwrap_fragment()) is not None:
            return self.visit(child)
        return self.__default__(element)  # type: ignore[no-any-return]

    def visit_children(self, node: Tree | Element | View) -> list[Any]:
        """The values of the children of `node` that a `Transformer` would receive.

        A token that has no method is a `Leaf`, whose `meta` is the `Token`.
        """
        parent = get_start_element(node)
        if parent._parser.unique_id != self._checked_parser_id:
            self._check_methods(parent._parser)
        values, pending_visits = prepare_child_values(
            self, parent, self.keep_all_tokens, self._uses_default_traversal
        )
        for child, sibling_values, index in pending_visits:
            sibling_values[index] = self.visit(child)
        return values

    def __default__(self, node: Node) -> Any:
        """The value of a `node` that has no method: the result of `visit_children`."""
        return self.visit_children(node)

    def _check_methods(self, parser: Parser) -> None:
        find_checked_methods(self, parser, reserved_name="visit_children")
        has_custom_traversal = any(
            find_override(self, name) for name in ("__default__", "visit", "visit_children")
        )
        # A frozen dataclass rejects a plain assignment.
        object.__setattr__(self, "_uses_default_traversal", not has_custom_traversal)
        object.__setattr__(self, "_checked_parser_id", parser.unique_id)
