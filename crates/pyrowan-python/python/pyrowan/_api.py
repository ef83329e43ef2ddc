"""The public API of a package, and its changes between two releases."""

import os
from collections.abc import Iterable
from typing import NamedTuple, overload

from pyrowan._inputs import to_name_list
from pyrowan._pyrowan import compare_api, list_api

_Path = str | os.PathLike[str]


class ApiEntry(NamedTuple):
    """A public dotted name. `target` is the qualified name of its definition, if that is known."""

    name: str
    kind: str
    signature: str | None
    target: str | None


class ApiChange(NamedTuple):
    """A change of a public dotted name between two releases."""

    name: str
    change: str
    is_breaking: bool
    message: str


@overload
def api(
    path: _Path,
    new_path: None = None,
    *,
    python: str = "auto",
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    threads: int | None = None,
) -> list[ApiEntry]: ...
@overload
def api(
    path: _Path,
    new_path: _Path,
    *,
    python: str = "auto",
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    threads: int | None = None,
) -> list[ApiChange]: ...
def api(
    path: _Path,
    new_path: _Path | None = None,
    *,
    python: str = "auto",
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    threads: int | None = None,
) -> list[ApiEntry] | list[ApiChange]:
    """List the public names of the package at `path`, or its changes in the one at `new_path`.

    Each path is a directory, a wheel, an sdist or a file, and none of its code is run. A file that
    cannot be read raises `ValueError`, and a syntax error gives an `ExtractWarning`. The options
    are those of `extract`.
    """
    options = python, to_name_list(exclude), no_ignore, threads
    os.stat(path)
    if new_path is None:
        return [ApiEntry(*fields) for fields in list_api(path, options)]
    os.stat(new_path)
    return [ApiChange(*fields) for fields in compare_api(path, new_path, options)]
