"""Computes a value for each node from the values of its children."""

from __future__ import annotations

from typing import Any, Generic, cast

from pyrowan._callbacks import build_branch_callbacks, build_tree_callbacks
from pyrowan._methods import find_override, find_visit_methods
from pyrowan._pyrowan import (
    Element,
    Parser,
    Span,
    Tree,
    fold_branch,
    fold_element,
    get_start_element,
    parse_and_fold,
)
from pyrowan._styles import METHOD_PREFIX
from pyrowan._type_parameters import LeafT, ResultT
from pyrowan._values import Branch, Leaf
from pyrowan._views import View


class Transformer(Generic[LeafT, ResultT]):
    """Calls `visit_<node>(children)` bottom-up, with the values of each node's children.

    A token is a `Leaf`, or what `visit_<TOKEN>(leaf)` returns. Punctuation, keywords and layout
    tokens are omitted, unless they have a label, replace a collapsed rule or are the only
    difference between two alternatives, or `keep_all_tokens` is set. A method may return `Discard`,
    and an exception that it raises becomes a `VisitError`. The traversal is iterative.

    An absent `[optional]` gives `None` for each child that it would have given. A node of a `~rule`
    that has one child has the value of that child.

    A method that names nothing in the grammar raises `ValueError`.
    """

    keep_all_tokens: bool = False

    def transform(self, tree: Tree | Element | View | Branch) -> ResultT:
        """The value of `tree`, which may be a node or an earlier result, or `None` if discarded.

        Broken source raises its first `SyntaxError`, unless there is a `visit_error`.
        """
        if isinstance(tree, Branch):
            return cast("ResultT", self._transform_value(tree))
        start = get_start_element(tree)
        callbacks = build_tree_callbacks(self, start._parser)
        if "error" not in callbacks.methods:
            start._raise_first_error()
        return cast("ResultT", fold_element(start, callbacks))

    def __default__(self, name: str, children: list[Any], meta: Span | None) -> Any:
        """The value of a node that has no method: a `Branch`."""
        return Branch(name, children, meta)

    def __default_token__(self, token: Leaf) -> Any:
        """The value of a token that has no method: `token`."""
        return token

    def __mul__(self, other: Transformer | TransformerChain) -> TransformerChain:
        """A chain that runs `other` on the result of this transformer."""
        return TransformerChain(self, other)

    def _transform_source(self, parser: Parser, source: object, filename: str) -> Any:
        return parse_and_fold(parser, source, filename, build_tree_callbacks(self, parser))

    def _transform_value(self, value: Any) -> Any:
        return fold_branch(value, *build_branch_callbacks(self, value))


class TransformerChain:
    """Transformers that run in sequence, each on the `Branch` that the previous one returns.

    Only the methods of the first must name the grammar's nodes, since it may create other names.
    """

    def __init__(self, *transformers: Transformer | TransformerChain) -> None:
        if not transformers:
            raise ValueError("a chain needs at least one transformer")
        self.transformers: list[Transformer] = []
        for transformer in transformers:
            if isinstance(transformer, TransformerChain):
                self.transformers += transformer.transformers
            else:
                self.transformers.append(check_transformer(transformer))

    def transform(self, tree: Tree | Element | View | Branch) -> Any:
        """The result of the last transformer."""
        return self._apply_remaining(self.transformers[0].transform(tree))

    def __mul__(self, other: Transformer | TransformerChain) -> TransformerChain:
        """A chain that runs `other` on the result of this chain."""
        return TransformerChain(self, other)

    def _transform_source(self, parser: Parser, source: object, filename: str) -> Any:
        first_result = self.transformers[0]._transform_source(parser, source, filename)
        return self._apply_remaining(first_result)

    def _apply_remaining(self, value: Any) -> Any:
        for transformer in self.transformers[1:]:
            value = transformer._transform_value(value)
        return value


def merge_transformers(*transformers: Transformer) -> Transformer:
    """One transformer with the bound methods of all `transformers`. A later method overrides."""
    return _MergedTransformer(*transformers)


class _MergedTransformer(Transformer):
    def __init__(self, *transformers: Transformer) -> None:
        self._transformers = transformers
        for transformer in map(check_transformer, transformers):
            for name, method in find_visit_methods(transformer).items():
                setattr(self, METHOD_PREFIX + name, method)
            for name in ("__default__", "__default_token__"):
                if override := find_override(transformer, name):
                    setattr(self, name, override)
        keep_all_tokens = {transformer.keep_all_tokens for transformer in transformers}
        if len(keep_all_tokens) > 1:
            raise ValueError(
                "the transformers differ in keep_all_tokens, so expect different children"
            )
        self.keep_all_tokens = any(keep_all_tokens)
        self._initial_attributes = dict(vars(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # A bound method is pickled by its function's name, which need not be the attribute's.
        assigned_attributes = {
            name: value
            for name, value in vars(self).items()
            if name != "_initial_attributes" and value is not self._initial_attributes.get(name)
        }
        return merge_transformers, self._transformers, assigned_attributes


def check_transformer(value: object) -> Transformer:
    """Return `value` if it is a `Transformer`, and otherwise raise `TypeError`."""
    if isinstance(value, Transformer):
        return value
    if isinstance(value, type) and issubclass(value, Transformer):
        raise TypeError(f"expected a Transformer, not the class; pass {value.__name__}()")
    hint = "; parse first, and pass the tree to its visit()" if hasattr(value, "visit") else ""
    type_name = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
    raise TypeError(f"expected a Transformer, not {type_name}{hint}")
