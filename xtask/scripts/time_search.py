"""Times `pyrowan find` and `pyrowan rewrite` against ast-grep, on one thread.

Usage: python3 xtask/scripts/time_search.py PYROWAN AST_GREP DIRECTORY [RUN_COUNT]

`pip install ast-grep-cli` gives AST_GREP. Each time is the best of RUN_COUNT runs (default 3), with
the output discarded. `rewrite` prints its diff in both tools, and writes nothing.
"""

import subprocess
import sys
import time

# A pattern, its replacement if it is rewritten, and the target ratio.
JOBS: list[tuple[str, str | None, int]] = [
    ("os.path.exists($X)", None, 18),
    ("isinstance($A, $B)", None, 18),
    ("self.assertEqual($A, $B)", None, 18),
    ("$D.get($K, None)", None, 18),
    ("$X = $X + $Y", None, 18),
    ("$F($$$ARGS)", None, 12),
    ("self.assertEqual($A, $B)", "assert $A == $B", 10),
    ("isinstance($A, $B)", "issubclass(type($A), $B)", 10),
    ("$D.get($K, None)", "$D.get($K)", 10),
]


def measure_seconds(command: list[str], run_count: int) -> float:
    times = []
    for _ in range(run_count):
        start = time.perf_counter()
        status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
        if status > 1:
            sys.exit(f"exit status {status}: {command}")
    return min(times)


def count_lines(command: list[str]) -> int:
    return subprocess.run(command, capture_output=True, check=False).stdout.count(b"\n")


def main() -> None:
    pyrowan, ast_grep, directory, *rest = sys.argv[1:]
    run_count = int(rest[0]) if rest else 3
    print("| Command | Pattern | Matches | ast-grep's | Seconds | ast-grep's | Ratio | Target |")
    print("|---|---|---|---|---|---|---|---|")
    for pattern, replacement, target in JOBS:
        find_command = [pyrowan, "find", pattern, directory, "-j", "1"]
        ast_grep_find_command = [
            ast_grep,
            "run",
            "-l",
            "python",
            "-p",
            pattern,
            "-j",
            "1",
            directory,
        ]
        command, ast_grep_command = find_command, ast_grep_find_command
        if replacement is not None:
            command = [pyrowan, "rewrite", pattern, replacement, directory, "-j", "1"]
            ast_grep_command = [*ast_grep_find_command, "-r", replacement]
        counts = count_lines(find_command), count_lines([*ast_grep_find_command, "--json=stream"])
        seconds, ast_grep_seconds = (
            measure_seconds(run, run_count) for run in (command, ast_grep_command)
        )
        print(
            f"| {command[1]} | `{pattern}` | {counts[0]} | {counts[1]} | {seconds:.3f} "
            f"| {ast_grep_seconds:.3f} | {ast_grep_seconds / seconds:.1f} | {target} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
