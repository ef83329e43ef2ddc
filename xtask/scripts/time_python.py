"""Time the Python package against `ast` and py-tree-sitter, side by side in one process.

    python3.14 -m pip install ./crates/pyrowan-python tree-sitter tree-sitter-python
    python3.14 xtask/scripts/time_python.py DIRECTORY

The files are in memory as bytes, and each result is dropped within the measured time. The jobs
alternate, and the fastest run of each is reported.
"""

import argparse
import ast
import functools
import platform
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyrowan
import tree_sitter
import tree_sitter_python

Job = Callable[[list[bytes]], int | None]
Row = tuple[str, Job, str, Job]

# In each round, a job is repeated for this long.
ROUND_SECONDS = 0.3


class PyrowanCallCounter(pyrowan.Visitor):
    count = 0

    def visit_call(self, node: pyrowan.Node) -> None:
        self.count += 1


class AstCallCounter(ast.NodeVisitor):
    count = 0

    def visit_Call(self, node: ast.Call) -> None:
        self.count += 1
        self.generic_visit(node)


def create_job(process_source: Callable[[bytes], object]) -> Job:
    def run_job(sources: list[bytes]) -> None:
        for source in sources:
            process_source(source)

    return run_job


def count_calls_with_pyrowan(sources: list[bytes]) -> int:
    counter = PyrowanCallCounter()
    for source in sources:
        counter.visit(pyrowan.parse(source))
    return counter.count


def count_calls_with_ast(sources: list[bytes]) -> int:
    counter = AstCallCounter()
    for source in sources:
        counter.visit(ast.parse(source))
    return counter.count


def create_two_thread_job(pool: ThreadPoolExecutor) -> Job:
    def run_job(sources: list[bytes]) -> None:
        queue = iter(sources)

        def drain_queue() -> None:
            for source in queue:
                pyrowan.parse(source)

        for future in [pool.submit(drain_queue), pool.submit(drain_queue)]:
            future.result()

    return run_job


class BranchTransformer(pyrowan.Transformer):
    """Creates a `Branch` for every node."""


class DefaultInterpreter(pyrowan.Interpreter):
    """Visits every node with the default method."""


def rename_with_pyrowan(source: bytes) -> object:
    tree = pyrowan.parse(source)
    edits = pyrowan.Edits(tree)
    for name in tree.find_all("name"):
        edits.replace(name, name.text.upper())
    return edits.apply()


def rename_with_ast(source: bytes) -> object:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = node.id.upper()
    return ast.unparse(tree)


def build_feature_rows(lines: list[bytes]) -> list[Row]:
    """The rows of `--breadth`: each other feature, with its closest equivalent in `ast`."""
    transformer, interpreter = BranchTransformer(), DefaultInterpreter()
    transformer_baseline = (
        "`NodeTransformer`",
        create_job(lambda source: ast.NodeTransformer().visit(ast.parse(source))),
    )
    visitor_baseline = (
        "`NodeVisitor`",
        create_job(lambda source: ast.NodeVisitor().visit(ast.parse(source))),
    )
    walk_baseline = ("`ast.walk`", create_job(lambda source: list(ast.walk(ast.parse(source)))))
    pyrowan_line_job, ast_line_job = (
        create_job(lambda source: pyrowan.parse(source).ast()),
        create_job(ast.parse),
    )
    ast_parse_job = create_job(pyrowan.ast_parse)
    parse_once = functools.cache(ast.parse)
    return [
        (
            "`Transformer`",
            create_job(lambda source: transformer.transform(pyrowan.parse(source))),
            *transformer_baseline,
        ),
        (
            "`transformer=`",
            create_job(lambda source: pyrowan.parse(source, transformer=transformer)),
            *transformer_baseline,
        ),
        (
            "`Interpreter`",
            create_job(lambda source: interpreter.visit(pyrowan.parse(source))),
            *visitor_baseline,
        ),
        (
            "`descendants`",
            create_job(lambda source: list(pyrowan.parse(source).root.descendants())),
            *walk_baseline,
        ),
        (
            "Renaming every name",
            create_job(rename_with_pyrowan),
            "`ast.unparse`",
            create_job(rename_with_ast),
        ),
        (
            "`.ast()` of each line",
            lambda _: pyrowan_line_job(lines),
            "`ast.parse`",
            lambda _: ast_line_job(lines),
        ),
        (
            "`ast_parse` of each line",
            lambda _: ast_parse_job(lines),
            "`ast.parse`",
            lambda _: ast_line_job(lines),
        ),
        (
            "`unparse`, without the parse",
            create_job(lambda source: pyrowan.unparse(parse_once(source))),
            "`ast.unparse`",
            create_job(lambda source: ast.unparse(parse_once(source))),
        ),
    ]


def is_valid(source: bytes) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Python package.")
    parser.add_argument("directory", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--breadth", action="store_true", help="time the other features")
    options = parser.parse_args()

    warnings.simplefilter("ignore")
    files = (path.read_bytes() for path in sorted(options.directory.rglob("*.py")))
    sources = list(filter(is_valid, files))
    if not sources:
        parser.error(f"{options.directory} has no Python files")
    megabytes = sum(map(len, sources)) / 1e6
    print(f"{len(sources)} files, {megabytes:.1f} MB, Python {platform.python_version()}\n")

    tree_sitter_parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    parse_job, ast_job = (
        create_job(pyrowan.parse),
        create_job(lambda source: pyrowan.parse(source).ast()),
    )
    rows: list[Row] = [
        ("`parse`", parse_job, "py-tree-sitter", create_job(tree_sitter_parser.parse)),
        ("`parse(...).ast()`", ast_job, "`ast.parse`", create_job(ast.parse)),
        (
            "`parse` and a `Visitor`",
            count_calls_with_pyrowan,
            "`ast.parse` and `NodeVisitor`",
            count_calls_with_ast,
        ),
        ("`parse`, two threads", create_two_thread_job(ThreadPoolExecutor(2)), "one", parse_job),
    ]
    if options.breadth:
        lines = (line.strip() for source in sources for line in source.splitlines())
        rows = build_feature_rows([line for line in lines if line and is_valid(line)])

    print("| pyrowan | MB/s | Against | MB/s | Ratio |\n|---|---|---|---|---|")
    for job_name, pyrowan_job, baseline_name, baseline_job in rows:
        best_speeds, results = [0.0, 0.0], set()
        for _ in range(options.rounds):
            for job_index, job in enumerate([pyrowan_job, baseline_job]):
                deadline = time.perf_counter() + ROUND_SECONDS
                while (start := time.perf_counter()) < deadline:
                    results.add(job(sources))
                    best_speeds[job_index] = max(
                        best_speeds[job_index], megabytes / (time.perf_counter() - start)
                    )
        if len(results) > 1:
            raise SystemExit(f"{job_name} and {baseline_name} disagree: {results}")
        speed, baseline_speed = best_speeds
        ratio = speed / baseline_speed
        print(
            f"| {job_name} | {speed:.1f} | {baseline_name} | {baseline_speed:.1f} | {ratio:.2f}x |"
        )


if __name__ == "__main__":
    main()
