"""Decodes the JSON in a kept column without changing a value. The native module calls this."""

import json
from decimal import Decimal
from typing import Any


def decode_json(text: str) -> Any:
    """The value of `text`, or `text` itself if it is not JSON.

    Raises `ValueError` or `RecursionError` if Python's types cannot hold the value.
    """
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError:
        return text


def _parse_float(literal: str) -> float | Decimal:
    """A `float` if it prints as the same number as `literal`, and otherwise a `Decimal`."""
    rounded, exact = float(literal), Decimal(literal)
    return rounded if Decimal(repr(rounded)) == exact else exact


def _build_object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    json_object = dict(members)
    if len(json_object) < len(members):
        raise ValueError("a JSON object has a duplicate key")
    return json_object


_DECODER = json.JSONDecoder(parse_float=_parse_float, object_pairs_hook=_build_object)
