"""Converts a `Transformer` to the callbacks that the native folds call."""

from typing import Any, NamedTuple, Protocol

from pyrowan._methods import find_override, find_visit_methods
from pyrowan._name_checks import (
    find_checked_methods,
    reject_unprefixed_methods,
    warn_misspelled_methods,
)
from pyrowan._pyrowan import Parser, Span
from pyrowan._styles import ArgumentStyle, Method, unwrap_style
from pyrowan._values import Leaf, collect_branches


class TransformerLike(Protocol):
    """The attribute of a `Transformer` that is not found by reflection."""

    keep_all_tokens: bool


class Callbacks(NamedTuple):
    """The methods of a transformer. A default that is not overridden is `None`."""

    methods: dict[str, tuple[Method, ArgumentStyle]]
    default: Method | None
    default_token: Method | None
    keep_all_tokens: bool


def build_tree_callbacks(transformer: TransformerLike, parser: Parser) -> Callbacks:
    """The callbacks for a tree of `parser`. A method that names no kind raises `ValueError`."""
    return _build_callbacks(transformer, find_checked_methods(transformer, parser))


def build_branch_callbacks(transformer: TransformerLike, root: Any) -> tuple[Callbacks, set[str]]:
    """The callbacks for `root`, the result of an earlier transformer, and its node names."""
    branches = collect_branches(root)
    values = [root, *(child for branch in branches for child in branch.children)]
    leaves = [value for value in values if isinstance(value, Leaf)]
    node_names, token_names = {branch.name for branch in branches}, {leaf.name for leaf in leaves}
    spans = [branch.meta for branch in branches] + [leaf.meta for leaf in leaves]
    parser = next((span._parser for span in spans if isinstance(span, Span)), None)

    methods = find_visit_methods(transformer)
    if parser:
        node_names |= parser.node_names
        token_names |= parser.token_names
        warn_misspelled_methods(methods, node_names | token_names)
    if not methods:
        reject_unprefixed_methods(transformer, node_names, token_names)
    return _build_callbacks(transformer, methods), node_names


def _build_callbacks(transformer: TransformerLike, methods: dict[str, Method]) -> Callbacks:
    return Callbacks(
        {name: unwrap_style(method) for name, method in methods.items()},
        find_override(transformer, "__default__"),
        find_override(transformer, "__default_token__"),
        transformer.keep_all_tokens,
    )
