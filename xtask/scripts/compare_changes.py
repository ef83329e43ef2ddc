"""Compare `pyrowan changes` with a script over the running CPython's `ast`, and time it.

Usage: python3 compare_changes.py PYROWAN REPOSITORY [--pydriller]

The script knows only `added`, `removed` and `modified`, so a row with another earlier name or path
counts as a removal and an addition. A file is left out of a commit if CPython rejects either
version, and so is a `qualname` that occurs twice in one. `--pydriller` also times PyDriller's
`changed_methods` on the same commits. The status is 1 if there is a difference.
"""

import argparse
import ast
import functools
import json
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from typing import IO

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# The dump of each definition by its qualname, or `None` if the qualname is not unique.
Dumps = dict[str, str | None]
# A commit, a path, a qualname and a kind of change.
Change = tuple[str, str, str, str]

PYDRILLER_SCRIPT = """
import sys, pydriller
count = 0
for commit in pydriller.Repository(sys.argv[1]).traverse_commits():
    for file in commit.modified_files:
        if file.filename.endswith(".py"):
            count += len(file.changed_methods)
print(count)
"""


def normalize_tree(tree: ast.Module) -> None:
    """Remove what `ast_hash` disregards: a `u` prefix, and the indentation of docstrings."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(node, Definition) and (docstring := ast.get_docstring(node)) is not None:
            node.body[0] = ast.Expr(ast.Constant(docstring))


def find_definitions(scope: ast.AST, prefix: str) -> Iterator[tuple[str, Definition]]:
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, Definition):
            qualname = prefix + child.name
            yield qualname, child
            separator = "." if isinstance(child, ast.ClassDef) else ".<locals>."
            yield from find_definitions(child, qualname + separator)
        elif not isinstance(child, ast.expr):
            yield from find_definitions(child, prefix)


class BlobReader:
    """Parses the blobs of one repository."""

    def __init__(self, requests: IO[bytes], responses: IO[bytes]) -> None:
        self.requests, self.responses = requests, responses
        self.get_dumps = functools.lru_cache(maxsize=2000)(self.compute_dumps)

    def compute_dumps(self, blob_id: str) -> Dumps | None:
        """Return the definitions of a blob, or `None` if CPython rejects it."""
        if not blob_id.strip("0"):
            return {}
        self.requests.write(f"{blob_id}\n".encode())
        self.requests.flush()
        size = int(self.responses.readline().split()[2])
        try:
            tree = ast.parse(self.responses.read(size + 1)[:size])
        except (SyntaxError, ValueError):
            return None
        normalize_tree(tree)
        dumps: Dumps = {}
        for qualname, definition in find_definitions(tree, ""):
            dumps[qualname] = None if qualname in dumps else ast.dump(definition)
        return dumps


def find_expected_changes(repository: str) -> tuple[set[Change], dict[tuple[str, str], set[str]]]:
    """Return the changes, and the qualnames that were compared in each commit and path."""
    git = ["git", "-C", repository, "-c", "core.quotePath=false"]
    log_options = ["--raw", "--no-abbrev", "--no-renames", "--no-merges", "--format=%H"]
    log = subprocess.check_output([*git, "log", *log_options], text=True)
    changes: set[Change] = set()
    compared_qualnames: dict[tuple[str, str], set[str]] = {}
    pipe = subprocess.PIPE
    with subprocess.Popen([*git, "cat-file", "--batch"], stdin=pipe, stdout=pipe) as process:
        assert process.stdin and process.stdout
        reader, commit = BlobReader(process.stdin, process.stdout), ""
        for line in filter(None, log.splitlines()):
            if not line.startswith(":"):
                commit = line
                continue
            fields, path = line[1:].split("\t")
            old_mode, new_mode, old_id, new_id, _ = fields.split()
            if not path.endswith(".py") or {old_mode, new_mode} & {"120000", "160000"}:
                continue
            before, after = reader.get_dumps(old_id), reader.get_dumps(new_id)
            if before is None or after is None:
                continue
            names = {name for name in before | after if before.get(name, 1) and after.get(name, 1)}
            compared_qualnames[commit, path] = names
            for name in names:
                kind = "added" if name not in before else "modified" if name in after else "removed"
                if before.get(name) != after.get(name):
                    changes.add((commit, path, name, kind))
    return changes, compared_qualnames


def expand_row(row: dict[str, str]) -> list[Change]:
    commit, before = row["commit"], (row["path_before"], row["qualname_before"])
    if row["change"] == "added" or before == (row["path"], row["qualname"]):
        return [(commit, row["path"], row["qualname"], row["change"])]
    return [(commit, *before, "removed"), (commit, row["path"], row["qualname"], "added")]


def measure_seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyrowan")
    parser.add_argument("repository")
    parser.add_argument("--pydriller", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")

    command = [arguments.pyrowan, "changes", arguments.repository]
    rows = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    expected, compared_qualnames = find_expected_changes(arguments.repository)
    changes = (change for row in rows for change in expand_row(row))
    actual = {change for change in changes if change[2] in compared_qualnames.get(change[:2], ())}
    for label, difference in ("missing", expected - actual), ("extra", actual - expected):
        for change in sorted(difference)[:20]:
            print(label, *change)
    difference_count = len(expected ^ actual)
    print(f"{len(rows)} rows, {len(expected)} changes compared, {difference_count} differences")

    if arguments.pydriller:
        seconds = min(measure_seconds([*command, "-j", "1"]) for _ in range(3))
        pydriller_seconds = measure_seconds(
            [sys.executable, "-c", PYDRILLER_SCRIPT, arguments.repository]
        )
        ratio = pydriller_seconds / seconds
        print(f"changes -j 1: {seconds:.2f} s, PyDriller: {pydriller_seconds:.1f} s, {ratio:.0f}x")
    return int(difference_count > 0 or not expected)


if __name__ == "__main__":
    sys.exit(main())
