"""Times `check --compile`, the import graph and `api` beside their peers, on one thread.

Usage: python3 time_names.py PYROWAN DIRECTORY OLD NEW PACKAGE [--ruff EXE] [--rounds N]

DIRECTORY holds the code to check. OLD and NEW each hold a release of PACKAGE. The interpreter that
runs this script must have griffe. The status is 1 if a ratio is below its target.
"""

import argparse
import os
import sys

from time_commands import measure_best_times

GRIFFE_SCRIPT = """
import griffe, sys
*paths, package = sys.argv[1:]
old, new = (griffe.load(package, search_paths=[path], allow_inspection=False) for path in paths)
print(len(list(griffe.find_breaking_changes(old, new))))
"""

# Our command, its peer, and the ratio to reach.
TARGETS = [
    ("check --compile", "ruff check", 2.5),
    ("import graph", "ruff analyze graph", 3.0),
    ("api", "griffe", 20.0),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "pyrowan", "directory", "old", "new", "package":
        parser.add_argument(name)
    parser.add_argument("--ruff", default="ruff")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    os.environ["RAYON_NUM_THREADS"] = "1"
    os.environ["RUFF_NO_CACHE"] = "true"
    pyrowan, ruff, directory = options.pyrowan, options.ruff, options.directory
    graph_options = ["--records", "imports", "--columns", "in_module,target_module"]
    commands = {
        "check --compile": [pyrowan, "check", "--compile", "-j", "1", directory],
        "ruff check": [ruff, "check", "--isolated", "--select", "F821", directory],
        "import graph": [pyrowan, "extract", "-j", "1", directory, *graph_options],
        "ruff analyze graph": [ruff, "analyze", "graph", "--isolated", directory],
        "api": [pyrowan, "api", "-j", "1", options.old, options.new],
        "griffe": [sys.executable, "-c", GRIFFE_SCRIPT, options.old, options.new, options.package],
    }
    seconds = measure_best_times(commands, options.rounds)
    for name, peer, target in TARGETS:
        ratio = seconds[peer] / seconds[name]
        print(
            f"{name}: {seconds[name]:.3f} s; {peer}: {seconds[peer]:.3f} s; "
            f"{ratio:.1f}x (target {target}x)"
        )
    return int(any(seconds[peer] / seconds[name] < target for name, peer, target in TARGETS))


if __name__ == "__main__":
    sys.exit(main())
