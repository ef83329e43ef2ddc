"""Times `pyrowan extract` and `pyrowan check` beside their peers, as whole processes.

Usage: python3 time_commands.py PYROWAN DIRECTORY [--ruff EXE] [--rounds N] [--breadth]

The commands take turns, and the best wall-clock time of each counts. Output is discarded. The
status is 1 if a ratio is below its target.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# What a team would write over `ast`. It prints nothing, which is in its favour.
AST_SCRIPT = """
import ast, pathlib, sys
count = 0
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        continue
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            ast.get_docstring(node)
            count += 1
print(count)
"""

# The faster command, the slower one, and the ratio to reach.
TARGETS = [
    ("extract -j 1", "ast script", 40.0),
    ("parquet -j 1", "ast script", 25.0),
    ("extract -j 2", "extract -j 1", 1.85),
    ("check", "ruff check", 5.0),
]


def run_command(command: list[str], output: int) -> subprocess.CompletedProcess[bytes]:
    """Runs a command, for which syntax errors in the directory are no failure."""
    result = subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"{command[0]} ended with status {result.returncode}")
    return result


def measure_seconds(command: list[str]) -> float:
    start = time.perf_counter()
    run_command(command, subprocess.DEVNULL)
    return time.perf_counter() - start


def measure_best_times(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    best = dict.fromkeys(commands, float("inf"))
    for _ in range(rounds):
        for name, command in commands.items():
            # A core that has been idle is slow at first, so each turn has two runs.
            best[name] = min(best[name], measure_seconds(command), measure_seconds(command))
    return best


def write_inputs(pyrowan: str, directory: Path, scratch: Path) -> None:
    """Writes the directory's source as each kind of input."""
    texts = [path.read_text("utf-8") for path in sorted(directory.rglob("*.py"))]
    (scratch / "source").mkdir()
    for index, text in enumerate(texts):
        (scratch / "source" / f"{index}.py").write_text(text, "utf-8")
    for kind in ("zip", "gztar"):
        shutil.make_archive(str(scratch / "a"), kind, scratch / "source")
    (scratch / "a.py").write_text("\n".join(texts), "utf-8")
    (scratch / "line.py").write_text("x = 1\n")
    (scratch / "a.jsonl").write_text(
        "".join(json.dumps({"content": text}) + "\n" for text in texts)
    )
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in texts]
    (scratch / "a.ipynb").write_text(json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}))
    whole_files = ["--records", "chunks", "--chunk-size", "100000000", "--columns", "text"]
    table = ["-o", str(scratch / "a.parquet")]
    run_command(
        [pyrowan, "extract", str(scratch / "source"), *whole_files, *table], subprocess.DEVNULL
    )


def time_breadth(pyrowan: str, directory: Path, rounds: int) -> None:
    """Times each kind of record, input and output, on one thread."""
    kinds = ["definitions", "imports", "calls", "comments", "chunks", "files"]
    extract = "extract -j 1"
    lines = [
        "check -j 1 source",
        *(f"{extract} source --records {kind}" for kind in kinds),
        f"{extract} source -o out.parquet",
        *(f"{extract} a.{suffix}" for suffix in ("zip", "tar.gz", "ipynb", "jsonl")),
        f"{extract} a.parquet --text-column text",
        "tokens a.py",
        *(f"parse a.py --format {name}" for name in ("tree", "json", "source")),
        *(f"ast a.py --format {name}" for name in ("dump", "json")),
        "ast line.py",
    ]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_inputs(pyrowan, directory, Path(scratch))
        size = Path("a.py").stat().st_size / 1e6
        best = measure_best_times({line: [pyrowan, *line.split()] for line in lines}, rounds)
    print("| Command | ms | MB/s |\n|---|---|---|")
    for line, elapsed in best.items():
        speed = "" if "line.py" in line else f"{size / elapsed:.0f}"
        print(f"| `{line}` | {elapsed * 1000:.1f} | {speed} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyrowan")
    parser.add_argument("directory")
    parser.add_argument("--ruff", default="ruff")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--breadth", action="store_true", help=time_breadth.__doc__)
    arguments = parser.parse_args()
    pyrowan, directory = str(Path(arguments.pyrowan).resolve()), arguments.directory
    if arguments.breadth:
        time_breadth(pyrowan, Path(directory).resolve(), arguments.rounds)
        return 0
    commands = {
        "ast script": [sys.executable, "-W", "ignore", "-c", AST_SCRIPT, directory],
        "extract -j 1": [pyrowan, "extract", "-j", "1", directory],
        "extract -j 2": [pyrowan, "extract", "-j", "2", directory],
        "parquet -j 1": [pyrowan, "extract", "-j", "1", "--format", "parquet", directory],
        "ruff check": [
            arguments.ruff,
            "check",
            "--no-cache",
            "--isolated",
            "--select",
            "F707",
            directory,
        ],
        "check": [pyrowan, "check", directory],
    }

    expected_count = int(run_command(commands["ast script"], subprocess.PIPE).stdout)
    actual_count = run_command(commands["extract -j 1"], subprocess.PIPE).stdout.count(b"\n")
    size = sum(path.stat().st_size for path in Path(directory).rglob("*.py")) / 1e6
    print(
        f"{size:.1f} MB; the script finds {expected_count} definitions, and pyrowan {actual_count}"
    )
    if not 0 < expected_count <= actual_count:
        sys.exit("pyrowan would be timed on less work than the script")

    best = measure_best_times(commands, arguments.rounds)
    for name, elapsed in best.items():
        print(f"{name:14}{elapsed * 1000:9.1f} ms{size / elapsed:8.1f} MB/s")
    for fast, slow, target in TARGETS:
        print(f"{fast} against {slow}: {best[slow] / best[fast]:.2f}x (target {target}x)")
    return int(any(best[slow] / best[fast] < target for fast, slow, target in TARGETS))


if __name__ == "__main__":
    sys.exit(main())
