"""The type parameters of `Transformer`, `Visitor` and `Interpreter`, which match Lark's."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    # With defaults, a class can leave them out. `typing` has defaults only from Python 3.13 on.
    from typing_extensions import TypeVar

    LeafT = TypeVar("LeafT", default=Any)
    ResultT = TypeVar("ResultT", default=Any)
else:
    from typing import TypeVar

    LeafT = TypeVar("LeafT")
    ResultT = TypeVar("ResultT")
