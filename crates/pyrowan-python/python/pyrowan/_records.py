"""The tables that `extract` returns."""

import warnings
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pyrowan._errors import ExtractWarning
from pyrowan._pyrowan import RecordTable


class Notice(NamedTuple):
    """An input that is broken, was skipped or could not be read. `column` counts from 0."""

    path: str
    status: Literal["broken", "skipped", "failed"]
    message: str
    line: int | None
    column: int | None


class NoticeList:
    """The notices that the tables of one extraction share. The first access warns of failures."""

    def __init__(self, table: RecordTable) -> None:
        self._table = table
        self._notices: list[Notice] | None = None

    def load_notices(self, stack_level: int = 1) -> list[Notice]:
        """The notices. `stack_level` is that of `warnings.warn`, relative to the caller."""
        if self._notices is None:
            self._notices = [Notice(*fields) for fields in self._table.compute_notices()]
            if failures := [notice for notice in self._notices if notice.status == "failed"]:
                first, *others = failures
                message = f"cannot read {first.path!r} ({first.message!r})"
                message += f", and {len(others)} more in Records.notices" if others else ""
                warnings.warn(message, ExtractWarning, stacklevel=stack_level + 1)
            elif self._notices and not self._table.has_found_input():
                first = self._notices[0]
                message = f"no input found: skipped {first.path!r} ({first.message!r})"
                warnings.warn(message, ExtractWarning, stacklevel=stack_level + 1)
        return self._notices


class Records:
    """One table of an extraction, which can be read any number of times.

    pyarrow, Polars and DuckDB read it without a copy. Iterating gives a plain `dict` for each row,
    and needs none of them.

    A table that is larger than `memory_limit` is streamed. `len`, `summary` and `notices` then
    need a complete pass over the inputs, and run one if the rows have not been read yet.
    """

    def __init__(self, table: RecordTable, notice_list: NoticeList) -> None:
        self._table = table
        self._notice_list = notice_list

    @property
    def kind(self) -> str:
        """The kind of record, such as `"definitions"`."""
        return self._table.kind

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._table.columns

    @property
    def summary(self) -> str:
        """How many inputs were parsed, broken, skipped and failed, as text."""
        self._notice_list.load_notices(stack_level=2)
        return self._table.compute_summary()

    @property
    def notices(self) -> list[Notice]:
        """Each input that is broken, was skipped or could not be read."""
        return self._notice_list.load_notices(stack_level=2)

    def __len__(self) -> int:
        self._notice_list.load_notices(stack_level=2)
        return self._table.count_rows()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for rows in self._table.read_rows():
            yield from rows
        self._notice_list.load_notices(stack_level=2)

    def __repr__(self) -> str:
        if not self._table.has_report:
            return f"<Records: {self.kind}, not yet counted>"
        return f"<Records: {len(self)} {self.kind} from {self.summary}>"

    def __arrow_c_schema__(self) -> object:
        return self._table.export_schema()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        on_end = None if self._table.has_report else self._notice_list.load_notices
        return self._table.export_stream(on_end)
