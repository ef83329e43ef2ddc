"""Extracts tables of code from repositories, archives and datasets."""

from __future__ import annotations

import atexit
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypedDict, overload

from pyrowan._inputs import Input, prepare_inputs, to_name_list
from pyrowan._pyrowan import (
    Grammar,
    extract_changes,
    extract_tables,
    wait_for_cancelled_extractions,
)
from pyrowan._records import Notice, NoticeList, Records

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Stored pickles refer to `pyrowan._bulk.Notice`.
__all__ = ["Notice", "changes", "extract"]

atexit.register(wait_for_cancelled_extractions)


class _Options(TypedDict, total=False):
    columns: str | Iterable[str]
    chunk_size: int | None
    grammar: Grammar | None
    chunk_overlap: int
    chunk_measure: Callable[[str], int] | None
    python: str
    include: str | Iterable[str]
    exclude: str | Iterable[str]
    no_ignore: bool
    follow_links: bool
    max_size: int | None
    input_format: str | None
    rev: str | None
    text_column: str
    text_format: str
    project_column: str | None
    path_column: str | None
    keep: str | Iterable[str] | bool
    threads: int | None
    memory_limit: int | None


@overload
def extract(
    inputs: Input | Iterable[Input], records: str = "definitions", **options: Unpack[_Options]
) -> Records: ...
@overload
def extract(
    inputs: Input | Iterable[Input],
    records: list[str] | tuple[str, ...],
    **options: Unpack[_Options],
) -> dict[str, Records]: ...
def extract(
    inputs: Input | Iterable[Input],
    records: str | list[str] | tuple[str, ...] = "definitions",
    *,
    columns: str | Iterable[str] = (),
    chunk_size: int | None = None,
    grammar: Grammar | None = None,
    chunk_overlap: int = 0,
    chunk_measure: Callable[[str], int] | None = None,
    python: str = "auto",
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    follow_links: bool = False,
    max_size: int | None = None,
    input_format: str | None = None,
    rev: str | None = None,
    text_column: str = "content",
    text_format: str = "python",
    project_column: str | None = None,
    path_column: str | None = None,
    keep: str | Iterable[str] | bool = False,
    threads: int | None = None,
    memory_limit: int | None = None,
) -> Records | dict[str, Records]:
    """Extract a table of records in parallel, or a `dict` of tables if `records` is a list.

    Broken source yields the records that can be recovered. An input that cannot be read is in
    `Records.notices`, and gives an `ExtractWarning`. A path that does not exist raises
    `FileNotFoundError`, and an Arrow table that cannot be read raises `ValueError`.

    Args:
        inputs: Paths, Arrow tables, and each `Source` or `Tree` in memory, or one of them.
        records: The kind of record, such as `definitions`, `calls`, `names` or `variables`.
        columns: The columns to compute, each as `name` or `kind.name`. `+name` adds to the default.
        chunk_size: The maximum size of a chunk.
        chunk_overlap: The maximum size of the text that a chunk repeats from the previous one.
        chunk_measure: Gives the size of a text, such as its token count. The default is `len`.
        python: The versions that a source may be parsed as, as for `parse`.
        grammar: A dialect of Python to parse the sources with.
        include: Globs, of which a file in a directory must match one.
        exclude: Globs for the files and directories to omit.
        no_ignore: Disregard `.gitignore`, and enter directories such as `.venv`.
        follow_links: Follow symbolic links.
        max_size: The maximum size of a source, in bytes.
        input_format: The format, such as `jsonl`, of a stream or a file with no known suffix.
        rev: The git revision in which to read each path, instead of the files on disk.
        text_column: The column of a dataset that holds the source, or a path such as `a.b`.
        text_format: What that column holds: `python` or `markdown`.
        project_column: The column whose equal values make rows one project. It is kept.
        path_column: The column with a row's path in its project, `path` by default. It is kept.
        keep: The other columns to copy to each record, or `True` for all.
        threads: The number of threads. The default is one for each core.
        memory_limit: The bytes of records to hold in memory, 32 MiB by default. Beyond it, they
            are extracted again for each read, or are written to a temporary file.
    """
    limits = {
        "chunk_size": chunk_size,
        "max_size": max_size,
        "threads": threads,
        "memory_limit": memory_limit,
    }
    for name, limit in limits.items():
        if limit is not None and limit < 1:
            raise ValueError(f"{name} must be at least 1, not {limit}")
    if chunk_overlap < 0:
        raise ValueError(f"chunk_overlap must be at least 0, not {chunk_overlap}")
    kept_columns = None if keep is True else to_name_list(keep or ())
    if project_column is not None:
        path_column = path_column or "path"
    if kept_columns is not None:
        project_columns = [name for name in (project_column, path_column) if name is not None]
        kept_columns = list(dict.fromkeys(kept_columns + project_columns))
    options: dict[str, object] = {
        "records": to_name_list(records),
        "columns": to_name_list(columns),
        "grammar": grammar,
        "chunk_overlap": chunk_overlap,
        "chunk_measure": chunk_measure,
        "python": python,
        "include": to_name_list(include),
        "exclude": to_name_list(exclude),
        "no_ignore": no_ignore,
        "follow_links": follow_links,
        "input_format": input_format,
        "rev": rev,
        "text_format": text_format,
        "project_column": project_column,
        "path_column": path_column,
        "text_column": text_column,
        "keep": kept_columns,
        **limits,
    }
    prepared_inputs = prepare_inputs(inputs, text_column, kept_columns, rev, grammar)
    tables = extract_tables(*prepared_inputs, options)
    notice_list = NoticeList(tables[0])
    if tables[0].has_report:
        notice_list.load_notices(stack_level=2)
    records_by_kind = {table.kind: Records(table, notice_list) for table in tables}
    return records_by_kind[records] if isinstance(records, str) else records_by_kind


def changes(
    repository: str | os.PathLike[str],
    range: str = "HEAD",
    *,
    columns: str | Iterable[str] = (),
    python: str = "auto",
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    threads: int | None = None,
) -> Records:
    """A row for each function or class that a commit added, removed, modified, renamed or moved.

    `repository` is a work tree, a path within one, or a bare repository. `range` is `A..B`,
    `A...B`, `A^!`, or one revision with all its ancestors. The options are those of `extract`.
    """
    os.stat(repository)
    table = extract_changes(
        {
            "repository": repository,
            "range": range,
            "columns": to_name_list(columns),
            "python": python,
            "include": to_name_list(include),
            "exclude": to_name_list(exclude),
            "threads": threads,
        }
    )
    notice_list = NoticeList(table)
    notice_list.load_notices(stack_level=2)
    return Records(table, notice_list)
