"""Measure how user CPU time and peak memory grow from an input to one of ten times its size.

Usage: python3 measure_growth.py DIRECTORY [--size BYTES] [--shapes REGEX] [--jobs REGEX]

DIRECTORY holds the programs `pyrowan` and `xtask-oracle`. Each job runs as a process on each shape,
and its output is discarded. A line gives the shape's worst job by each measure, at the larger size.
The status is 1 if a job crashes or grows more than twice as fast as its input, or if `check` or
`extract` takes more than 150 MB and 40 bytes for each byte of source.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from growth_shapes import SHAPES

RECORD_KINDS = "definitions,imports,calls,comments,chunks,files"
JOBS = {
    "check": "pyrowan check -j 1",
    "extract": f"pyrowan extract -j 1 --records {RECORD_KINDS}",
    "parquet": f"pyrowan extract -j 1 --records {RECORD_KINDS} --format parquet -o tables",
    "tokens": "pyrowan tokens",
    "parse": "pyrowan parse",
    "ast": "pyrowan ast --format json -a",
    "library": "xtask-oracle library",
}
# These jobs read every kind of input, and have a limit on memory.
BULK_JOBS = ("check", "extract", "parquet")
BASE_MEMORY_LIMIT = 150_000_000
MEMORY_LIMIT_PER_BYTE = 40

MAX_GROWTH = 20
# Below these, start-up and the clock's resolution would decide the ratio.
MIN_SECONDS = 0.02
MIN_BYTES = 1 << 20


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def run_job(command: list[str], path: Path, timeout: int) -> Cost | None:
    """Return the cost of `command` on `path`, or `None` for a crash or a CPU timeout."""
    discard = subprocess.DEVNULL
    child = subprocess.Popen([*command, path], stdout=discard, stderr=discard, cwd=path.parent)
    resource.prlimit(child.pid, resource.RLIMIT_CPU, (timeout, timeout))
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    # A container may be rejected as a whole, but a source file is always read.
    is_success = child.returncode in ((0, 1) if path.suffix == ".py" else (0, 1, 2))
    return Cost(usage.ru_utime, usage.ru_maxrss * 1024) if is_success else None


def measure_shape(name: str, commands: dict[str, list[str]], directory: Path, size: int) -> bool:
    """Print the line of the shape `name`, and return whether it is within the limits."""
    shape = SHAPES[name]
    path = directory / shape.file_name
    jobs = [job for job in commands if job in BULK_JOBS or path.suffix == ".py"]
    costs: list[dict[str, Cost]] = []
    for scaled_size in (size // 10, size):
        shape.write(path, scaled_size)
        costs.append({})
        for job in jobs:
            options = shape.extract_options if "extract" in commands[job] else ()
            cost = run_job([*commands[job], *options], path, timeout=2 + scaled_size // 250_000)
            if cost is None:
                print(f"{name:32}{job} crashed or timed out on {scaled_size} bytes", flush=True)
                return False
            costs[-1][job] = cost
    if not jobs:
        return True

    small, large = costs
    time = {job: large[job].seconds / max(small[job].seconds, MIN_SECONDS) for job in jobs}
    memory = {job: large[job].peak_bytes / max(small[job].peak_bytes, MIN_BYTES) for job in jobs}
    memory_limit = BASE_MEMORY_LIMIT + MEMORY_LIMIT_PER_BYTE * size
    limit_shares = {job: large[job].peak_bytes / memory_limit for job in jobs if job in BULK_JOBS}
    columns = [
        ({job: cost.seconds for job, cost in large.items()}, "6.2f"),
        (time, "6.1f"),
        ({job: cost.peak_bytes / 1e6 for job, cost in large.items()}, "6.0f"),
        (memory, "6.1f"),
        (limit_shares, "6.0%"),
    ]
    worst = [
        (max(values, key=values.__getitem__), values, spec) for values, spec in columns if values
    ]
    cells = "".join(f"{values[job]:{spec}} {job:9}" for job, values, spec in worst)
    print(f"{name:32}{cells}".rstrip(), flush=True)
    is_linear = max(*time.values(), *memory.values()) <= MAX_GROWTH
    return is_linear and all(share <= 1 for share in limit_shares.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--size", type=int, default=1_000_000, help="of the larger input")
    parser.add_argument("--shapes", default="")
    parser.add_argument("--jobs", default="")
    arguments = parser.parse_args()
    commands = {
        job: [str(arguments.directory.resolve() / program), *options]
        for job, line in JOBS.items()
        for program, *options in [line.split()]
        if re.search(arguments.jobs, job)
    }
    names = [name for name in SHAPES if re.search(arguments.shapes, name)]
    if not (commands and names):
        sys.exit("no job or no shape matches")

    print(f"{'':32}{'CPU seconds':16}{'growth':16}{'peak MB':16}{'growth':16}of memory limit")
    with tempfile.TemporaryDirectory() as directory:
        failed = [
            name
            for name in names
            if not measure_shape(name, commands, Path(directory), arguments.size)
        ]
    if failed:
        print("over a limit:", ", ".join(failed))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
