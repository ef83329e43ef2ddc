"""Loads pickles, which call `restore` by name. A tree is stored as its source and options."""

import pickle
from collections.abc import Callable
from typing import Any

from pyrowan._parse import get_cached_parser
from pyrowan._pyrowan import PICKLE_FORMAT, Grammar, Span, Text, Tree, parse_tree


def _restore_tree(
    source: str | bytes,
    filename: str,
    python: str,
    rule: str | None,
    grammar: Grammar | None,
    recovers_whole_statements: bool = True,
) -> Tree:
    """Format 1 lacks the last argument, and its nodes are those of whole-statement recovery."""
    parser = get_cached_parser(python, rule, grammar, recovers_whole_statements)
    return parse_tree(parser, source, filename)


_CONSTRUCTORS: dict[str, Callable[..., object]] = {
    "tree": _restore_tree,
    "grammar": Grammar,
    "element": Tree._restore_element,
    "text": Text,
    "span": Span._restore,
}


def restore(format_version: int, type_name: str, arguments: tuple[Any, ...]) -> object:
    """Construct the object of `type_name` from the `arguments` that `format_version` stores."""
    if not 1 <= format_version <= PICKLE_FORMAT:
        raise pickle.UnpicklingError(
            f"the pickle has format {format_version}, and this pyrowan reads formats 1 to "
            f"{PICKLE_FORMAT}; upgrade pyrowan"
        )
    return _CONSTRUCTORS[type_name](*arguments)
