"""Reports the methods of a visitor that would never be called because of their names."""

import sys
import warnings
from collections.abc import Collection, Set

from pyrowan._methods import (
    find_override,
    find_visit_methods,
    is_package_module,
    list_user_attributes,
)
from pyrowan._pyrowan import Parser, format_suggestions
from pyrowan._styles import METHOD_PREFIX, Method, StyledMethod, reject_v_args

# A class that overrides one of these can dispatch to methods of any name.
_DISPATCH_METHODS = ("__default__", "__default_token__", "visit")


def find_checked_methods(
    visitor: object, parser: Parser, reserved_name: str = ""
) -> dict[str, Method]:
    """As `find_visit_methods`, and raise `ValueError` for a name that `parser` has no kind for."""
    methods = find_visit_methods(visitor, reserved_name)
    for name, method in methods.items():
        parser.check_kind_name(name, METHOD_PREFIX)
        if isinstance(method, StyledMethod):
            reject_v_args(type(visitor))
    if not methods:
        reject_unprefixed_methods(visitor, parser.node_names, parser.token_names)
    return methods


def reject_unprefixed_methods(visitor: object, node_names: Set[str], token_names: Set[str]) -> None:
    """Raise `ValueError` if `visitor`, which has no `visit_` method, names one as Lark would.

    For example, `def call(self, children)` is reported in favor of `visit_call`.
    """
    for name in list_user_attributes(visitor):
        if (
            (name in node_names or (name in token_names and name.isupper()))
            and callable(getattr(type(visitor), name, None))
            and not any(find_override(visitor, method_name) for method_name in _DISPATCH_METHODS)
        ):
            raise ValueError(
                f"{type(visitor).__name__} has no {METHOD_PREFIX} methods; "
                f"did you mean '{METHOD_PREFIX}{name}' for '{name}'?"
            )


def warn_misspelled_methods(method_names: Collection[str], kind_names: Set[str]) -> None:
    """Warn of each of `method_names` that is a likely misspelling of one of `kind_names`.

    Any other unknown name may belong to a `Branch` that an earlier transformer can return.
    """
    unhandled_names = sorted(kind_names - {*method_names})
    for name in sorted({*method_names} - kind_names):
        if suggestions := format_suggestions(METHOD_PREFIX, name, unhandled_names):
            _warn_at_caller(
                f"'{METHOD_PREFIX}{name}' names nothing in the grammar or the branch{suggestions}"
            )


def _warn_at_caller(message: str) -> None:
    """Attribute the warning to the innermost frame outside this package."""
    frame, stack_level = sys._getframe(), 1
    while frame.f_back and is_package_module(frame.f_globals.get("__name__", "")):
        frame, stack_level = frame.f_back, stack_level + 1
    warnings.warn(message, stacklevel=stack_level)
