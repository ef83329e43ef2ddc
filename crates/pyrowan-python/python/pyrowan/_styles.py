"""`v_args`: the calling conventions of a `Transformer`'s methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

METHOD_PREFIX = "visit_"

Method = Callable[..., Any]

_Decorated = TypeVar("_Decorated", bound=Method)


class ArgumentStyle(NamedTuple):
    """The options of `v_args`. With none set, a method receives one list of children."""

    inline: bool = False
    meta: bool = False
    tree: bool = False


class StyledMethod:
    """A method with its `v_args`. It is a wrapper because built-ins accept no new attribute."""

    def __init__(self, method: Any, style: ArgumentStyle) -> None:
        self.__wrapped__ = method
        self.style = style

    def __get__(self, instance: object, owner: type | None = None) -> StyledMethod:
        bind = getattr(type(self.__wrapped__), "__get__", None)
        return StyledMethod(bind(self.__wrapped__, instance, owner), self.style) if bind else self

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.__wrapped__(*arguments, **keywords)


def v_args(
    *, inline: bool = False, meta: bool = False, tree: bool = False
) -> Callable[[_Decorated], _Decorated]:
    """Choose the arguments that a `Transformer`'s method receives for a node.

    On a class or a mixin, the decorator applies to the methods that the class itself defines.

    Args:
        inline: Pass each child as a separate argument.
        meta: Pass the node's `Span` as the first argument.
        tree: Pass one `Branch`, which has the name, children and span.
    """
    if tree and (inline or meta):
        raise ValueError("tree cannot be combined with inline or meta")
    style = ArgumentStyle(inline, meta, tree)

    def apply_style(target: Any) -> Any:
        if not _is_visitor_class(target):
            return StyledMethod(target, style)
        reject_v_args(target)
        for name, member in list(vars(target).items()):
            if name.startswith(METHOD_PREFIX):
                method = getattr(target, name)
                if callable(method) and not isinstance(method, StyledMethod):
                    setattr(target, name, StyledMethod(member, style))
        return target

    return apply_style


def reject_v_args(cls: type) -> None:
    """Raise `TypeError` if `cls` is a `Visitor` or `Interpreter`, whose methods have no style."""
    if hasattr(cls, "_methods_take_nodes"):
        raise TypeError(
            f"v_args is for a Transformer, and the methods of {cls.__name__} take the node itself"
        )


def unwrap_style(method: Method) -> tuple[Method, ArgumentStyle]:
    """Split `method` into the undecorated function and its style."""
    if isinstance(method, StyledMethod):
        return method.__wrapped__, method.style
    return method, ArgumentStyle()


def _is_visitor_class(target: object) -> bool:
    """Whether `target` is a class that has a `visit_` method or `__default__`.

    Any other class is used as a method, as in `visit_number = v_args(inline=True)(int)`.
    """
    return isinstance(target, type) and any(
        name.startswith(METHOD_PREFIX) or name == "__default__" for name in dir(target)
    )
