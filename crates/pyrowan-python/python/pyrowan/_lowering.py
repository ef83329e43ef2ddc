"""Runs the `visit_` methods of a user's lowering, for `Tree.ast` and `Node.ast`."""

from __future__ import annotations

import ast
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from pyrowan._name_checks import find_checked_methods
from pyrowan._pyrowan import Node, Tree, get_start_element, lower_element, lower_tree

_POSITION_ATTRIBUTES = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_ASSIGNABLE_CLASSES = (ast.Name, ast.Attribute, ast.Subscript, ast.Starred, ast.Tuple, ast.List)


class _LoweringRun:
    """One call of `ast(lowering=...)`, together with the `node.ast()` calls of its methods."""

    def __init__(self, tree: Tree, lowering: object) -> None:
        if isinstance(lowering, type):
            raise TypeError(f"lowering must be an instance; pass {lowering.__name__}()")
        self.tree = tree
        self.lowering = lowering
        self.methods = find_checked_methods(lowering, tree.root._parser)
        self.user_lowering = [*self.methods], self.lower_deferred_node
        # For a node whose method is running, `node.ast()` gives the default lowering.
        self.nodes_in_progress: set[Node] = set()

    def execute(self, lower: Callable[[], Any]) -> Any:
        """Call `lower` with this run active, and give every new AST node a position."""
        reset_token = _active_run.set(self)
        try:
            result = lower()
        finally:
            _active_run.reset(reset_token)
        _inherit_positions(result if isinstance(result, list) else [result])
        return result

    def lower_node(self, node: Node, context_name: str | None) -> Any:
        """The AST of `node`, from its method if it has one that does not return `None`."""
        result = None
        if node.name in self.methods and node not in self.nodes_in_progress:
            self.nodes_in_progress.add(node)
            try:
                result = self.methods[node.name](node)
            finally:
                self.nodes_in_progress.remove(node)
        if result is None:
            return lower_element(node, self.user_lowering, context_name)
        for ast_node in result if isinstance(result, list) else [result]:
            if isinstance(ast_node, ast.AST) and getattr(ast_node, "lineno", None) is None:
                vars(ast_node).update(zip(_POSITION_ATTRIBUTES, node._ast_position, strict=True))
        if context_name in ("Store", "Del"):
            _set_context(result, getattr(ast, context_name)(), node)
        return result

    def lower_deferred_node(self, node: Node, context_name: str | None) -> object:
        """An expression if `context_name` is given, and otherwise a list of statements."""
        result = self.lower_node(node, context_name)
        if context_name is not None:
            return _check_result(result, ast.expr, node)
        statements = result if isinstance(result, list) else [result]
        return [_check_result(statement, ast.stmt, node) for statement in statements]


_active_run: ContextVar[_LoweringRun | None] = ContextVar("active_run", default=None)


def lower_tree_with(tree: Tree, lowering: object, type_comments: bool) -> Any:
    """The implementation of `Tree.ast(lowering=...)`."""
    run = _LoweringRun(tree, lowering)
    return run.execute(lambda: lower_tree(tree, run.user_lowering, type_comments, recover=False))


def lower_node_with(target: Node, lowering: object, context: ast.expr_context | None) -> Any:
    """The implementation of `Node.ast`."""
    if not isinstance(context, ast.expr_context | None):
        raise TypeError(f"ctx must be ast.Load(), ast.Store() or ast.Del(), not {context!r}")
    context_name = type(context).__name__ if context else None
    node: Any = get_start_element(target)
    active_run = _active_run.get()
    if active_run and active_run.tree is node.tree:
        if lowering is None or lowering is active_run.lowering:
            return active_run.lower_node(node, context_name)
    elif lowering is None:
        return lower_element(node, None, context_name)
    run = _LoweringRun(node.tree, lowering)
    return run.execute(lambda: run.lower_node(node, context_name))


def _check_result(result: object, expected_class: type, node: Node) -> object:
    if not isinstance(result, expected_class):
        raise TypeError(
            f"visit_{node.name} must return an ast.{expected_class.__name__} for the node at line "
            f"{node.line}, not {type(result).__name__}"
        )
    return result


def _set_context(target: object, context: ast.expr_context, node: Node) -> None:
    if not isinstance(target, _ASSIGNABLE_CLASSES):
        action = "delete" if isinstance(context, ast.Del) else "assign to"
        location = node.tree.filename, node.line, node.column + 1, None
        raise SyntaxError(f"cannot {action} '{node.name}'", location)
    target.ctx = context
    if isinstance(target, ast.Starred):
        _set_context(target.value, context, node)
    elif isinstance(target, ast.Tuple | ast.List):
        for item in target.elts:
            _set_context(item, context, node)


def _inherit_positions(roots: list[Any]) -> None:
    """As `ast.fix_missing_locations`, which recurses and so fails on a long chain."""
    stack = [(root, root) for root in roots if isinstance(root, ast.AST)]
    while stack:
        ast_node, positioned_ancestor = stack.pop()
        if ast_node._attributes:
            for name in _POSITION_ATTRIBUTES:
                if getattr(ast_node, name, None) is None:
                    setattr(ast_node, name, getattr(positioned_ancestor, name, None))
            positioned_ancestor = ast_node
        stack += ((child, positioned_ancestor) for child in ast.iter_child_nodes(ast_node))
