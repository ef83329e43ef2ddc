"""Validates the inputs of `extract`."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pyrowan._pyrowan import Grammar, Tree


class ArrowStream(Protocol):
    """A table or batch of pyarrow, Polars, DuckDB or pandas."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class ArrowBatch(Protocol):
    """A record batch, or an array of structs."""

    def __arrow_c_array__(self, requested_schema: Any = None) -> tuple[object, object]: ...


class Source(NamedTuple):
    """Text or a file's bytes in memory, as an input of `extract`. Its records have this `path`.

    The suffix of `path` gives the format, as it does for a file.
    """

    code: str | bytes
    path: str = "<source>"


Input = str | os.PathLike[str] | Source | Tree | ArrowStream | ArrowBatch


def to_name_list(names: str | Iterable[str]) -> list[str]:
    """`names` as a list, where a single string is one name and not a sequence of characters."""
    return [names] if isinstance(names, str) else list(names)


def prepare_inputs(
    inputs: object,
    text_column: str,
    kept_columns: list[str] | None,
    revision: str | None,
    grammar: Grammar | None,
) -> tuple[Iterable[object], int | None]:
    """Each path or table in `inputs`, and their count if it is known.

    An iterator is not consumed here, since its tables may not all fit in memory.
    """
    if isinstance(inputs, Mapping):
        raise TypeError("a dict is not an input; make a table of it, as with pyarrow.table(...)")
    if _is_input(inputs) or isinstance(inputs, bytes) or not isinstance(inputs, Iterable):
        inputs = [inputs]
    assert isinstance(inputs, Iterable)
    prepared = (
        _select_frame_columns(_check_input(item, revision, grammar), text_column, kept_columns)
        for item in inputs
    )
    return (list(prepared), len(inputs)) if isinstance(inputs, Sequence) else (prepared, None)


def _is_input(value: object) -> bool:
    return (
        isinstance(value, str | os.PathLike | Source | Tree)
        or hasattr(value, "__arrow_c_stream__")
        or hasattr(value, "__arrow_c_array__")
    )


def _check_input(value: object, revision: str | None, grammar: Grammar | None) -> object:
    if not _is_input(value):
        raise TypeError(
            f"an input must be a Source, a Tree, a path or Arrow data, not {type(value).__name__}"
        )
    if isinstance(value, Tree):
        if value.root._parser.grammar not in (None, grammar):
            raise ValueError("the Tree has another grammar; pass that grammar to extract")
        value = Source(value.source, value.filename)
    if isinstance(value, Source):
        if not isinstance(value.code, str | bytes):
            raise TypeError(f"code must be str or bytes, not {type(value.code).__name__}")
        return Source(value.code, os.fspath(value.path))
    if isinstance(value, str | os.PathLike) and value != "-" and revision is None:
        os.stat(value)
    return value


def _select_frame_columns(value: Any, text_column: str, kept_columns: list[str] | None) -> object:
    """`value` with only `text_column` and `kept_columns` if it is a data frame.

    A data frame converts all its columns to Arrow, and fails if one holds arbitrary objects.
    """
    modules = (sys.modules.get(name) for name in ("pandas", "polars"))
    frame_classes = tuple(getattr(module, "DataFrame", ()) for module in modules)
    if kept_columns is None or not isinstance(value, frame_classes):
        return value
    # The text column may be a path into a nested column, as in `messages.content`.
    text_columns = [name for name in value.columns if f"{text_column}.".startswith(f"{name}.")]
    if not text_columns:
        return value
    return value[
        [name for name in value.columns if name in text_columns or str(name) in kept_columns]
    ]
