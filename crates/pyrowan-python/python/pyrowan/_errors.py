"""The package's exceptions. Invalid source raises the built-in `SyntaxError`."""

from pyrowan._values import Branch, Leaf


class GrammarError(ValueError):
    """A grammar was rejected. The message has one line for each error."""


class RewriteError(ValueError):
    """Two edits overlap, or an edit is invalid for its target or for the file's encoding."""


class RewriteWarning(UserWarning):
    """`Tree.rewrite` left a match unchanged, since the replacement is invalid at its position."""


class PatternError(ValueError):
    """A pattern, one of its constraints or a replacement is invalid."""


class ExtractWarning(UserWarning):
    """Some inputs of an extraction could not be read, or none had source."""


class VisitError(Exception):
    """A method of a `Transformer` raised `orig_exc` for `node`."""

    def __init__(self, node: Branch | Leaf, orig_exc: Exception) -> None:
        super().__init__(node, orig_exc)
        self.node = node
        self.orig_exc = orig_exc

    def __str__(self) -> str:
        meta = self.node.meta
        location = f" at line {meta.line}, column {meta.column}" if meta else ""
        cause = f"{type(self.orig_exc).__name__}: {self.orig_exc}"
        return f"cannot transform '{self.node.name}'{location}: {cause}"

    def __repr__(self) -> str:
        return f"VisitError({str(self)!r})"
