"""The values of a `Transformer`. They refer to no tree, since `transformer=` builds none."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final, SupportsIndex

from pyrowan._pyrowan import Span

if TYPE_CHECKING:
    from typing_extensions import Self

# An instance's `__dict__` and slots, as `pickle` and `copy` restore them.
_State = tuple[dict[str, Any] | None, dict[str, Any]]

# `pickle` and `deepcopy` recurse, so a deeper branch is passed to them as a flat table.
_MAX_RECURSIVE_DEPTH = 40


class _Discard(enum.Enum):
    Discard = enum.auto()

    def __repr__(self) -> str:
        return "Discard"


Discard: Final = _Discard.Discard
"""Return this from a method of a `Transformer` to omit the value from its parent's children."""


class Leaf(str):
    """A token's text and name, with its position in `meta`."""

    __slots__ = ("_name", "meta")
    _name: str
    meta: Span | None

    def __new__(cls, text: str, name: str = "", meta: Span | None = None) -> Self:
        leaf = super().__new__(cls, text)
        leaf._name, leaf.meta = name, meta
        return leaf

    def __getstate__(self) -> _State:
        return _get_state(self, _name=getattr(self, "_name", ""), meta=self.meta)

    @property
    def name(self) -> str:
        """The token's name in the grammar, such as `NAME` or `+`. It defaults to `meta`'s."""
        return getattr(self, "_name", "") or (self.meta.name if self.meta else "")

    @property
    def value(self) -> str:
        """The text as a plain `str`."""
        return str(self)

    text = value

    @property
    def line(self) -> int | None:
        """The value of `meta.line`."""
        return self.meta.line if self.meta else None

    @property
    def column(self) -> int | None:
        """The value of `meta.column`."""
        return self.meta.column if self.meta else None


class Branch:
    """A node's name with the values of its children. Equality ignores `meta`."""

    __slots__ = ("children", "meta", "name")
    __match_args__ = ("name", "children")

    def __init__(self, name: str, children: list[Any], meta: Span | None = None) -> None:
        self.name = name
        self.children = children
        self.meta = meta

    def __repr__(self) -> str:
        fragments = [f"Branch({self.name!r}, ["]
        stack: dict[int, Iterator[tuple[int, Any]]] = {id(self): enumerate(self.children)}
        while stack:
            for index, child in next(reversed(stack.values())):
                fragments.append(", " if index else "")
                if id(child) in stack:
                    fragments.append("...")
                elif isinstance(child, Branch) and type(child).__repr__ is Branch.__repr__:
                    fragments.append(f"Branch({child.name!r}, [")
                    stack[id(child)] = enumerate(child.children)
                    break
                else:
                    fragments.append(repr(child))
            else:
                stack.popitem()
                fragments.append("])")
        return "".join(fragments)

    def __getstate__(self) -> _State:
        return _get_state(self, name=self.name, children=self.children, meta=self.meta)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if _exceeds_recursive_depth(self):
            return (from_table, (_flatten_to_table(self),))
        return super().__reduce_ex__(protocol)

    def __copy__(self) -> Self:
        duplicate = object.__new__(type(self))
        _set_state(duplicate, self.__getstate__())
        return duplicate

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Branch):
            return NotImplemented
        pairs: list[tuple[Any, Any]] = [(self, other)]
        while pairs:
            left, right = pairs.pop()
            if isinstance(left, Branch) and isinstance(right, Branch):
                if left.name != right.name or len(left.children) != len(right.children):
                    return False
                pairs.extend(zip(left.children, right.children, strict=True))
            elif left != right:
                return False
        return True


def collect_branches(root: object) -> list[Branch]:
    """Each distinct branch at or below `root`, breadth-first."""
    branches = [root] if isinstance(root, Branch) else []
    visited_ids = {id(root)}
    for branch in branches:
        for child in branch.children:
            if isinstance(child, Branch) and id(child) not in visited_ids:
                visited_ids.add(id(child))
                branches.append(child)
    return branches


def _exceeds_recursive_depth(root: Branch) -> bool:
    level = {id(root): root}
    for _ in range(_MAX_RECURSIVE_DEPTH):
        children = (child for branch in level.values() for child in branch.children)
        level = {id(child): child for child in children if isinstance(child, Branch)}
        if not level:
            return False
    return True


# A branch's class, its state with `None` for each child that is a branch, and a map from the index
# of each such child to the index of its row.
_Row = tuple[type[Branch], _State, dict[int, int]]


def _flatten_to_table(root: Branch) -> list[_Row]:
    branches = collect_branches(root)
    row_indices = {id(branch): index for index, branch in enumerate(branches)}
    table = []
    for branch in branches:
        attributes, slots = branch.__getstate__()
        child_rows = {
            index: row_indices[id(child)]
            for index, child in enumerate(branch.children)
            if id(child) in row_indices
        }
        slots["children"] = [
            None if id(child) in row_indices else child for child in branch.children
        ]
        table.append((type(branch), (attributes, slots), child_rows))
    return table


def from_table(table: list[_Row]) -> Branch:
    """Rebuild a deep branch from `table`. Stored pickles call this function by name."""
    branches = [object.__new__(cls) for cls, _, _ in table]
    for branch, (_, state, child_rows) in zip(branches, table, strict=True):
        _set_state(branch, state)
        for child_index, row_index in child_rows.items():
            branch.children[child_index] = branches[row_index]
    return branches[0]


def _get_state(instance: object, **slots: Any) -> _State:
    """The state of `instance`: `slots`, and the `__dict__` and slots that a subclass adds."""
    for cls in type(instance).__mro__:
        if cls in (Branch, Leaf):
            break
        for name in vars(cls).get("__slots__", ()):
            if not name.startswith("__") and hasattr(instance, name):
                slots[name] = getattr(instance, name)
    return getattr(instance, "__dict__", None) or None, slots


def _set_state(branch: Branch, state: _State) -> None:
    attributes, slots = state
    for name, value in ((attributes or {}) | slots).items():
        setattr(branch, name, value)
