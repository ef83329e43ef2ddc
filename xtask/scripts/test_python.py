"""Build the Python package in a virtual environment under `target/`, and test it.

    python3 xtask/scripts/test_python.py [--ci] [PYTEST_ARGUMENT...]

`--ci` adds the test on Spark, which needs Java, ruff on all Python, and mypy.
"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

REPOSITORY_ROOT = Path(__file__).resolve().parents[2]
PACKAGE_DIRECTORY = REPOSITORY_ROOT / "crates" / "pyrowan-python"
VENV_DIRECTORY = REPOSITORY_ROOT / "target" / "python-{}.{}".format(*sys.version_info)
SCRIPTS_DIRECTORY = VENV_DIRECTORY / ("Scripts" if os.name == "nt" else "bin")

TOOLS = [
    "duckdb==2.0.1",
    "maturin==1.17.3",
    "mypy==2.5.0",
    "polars==2.2.0",
    "pyarrow==27.0.0",
    "pytest==9.2.0",
]
CI_TOOLS = ["pandas==3.1.2", "pyspark==4.3.0", "ruff==0.17.9"]


def run_module(
    module: str, *arguments: str | Path, working_directory: Path = PACKAGE_DIRECTORY
) -> None:
    print("+", module, *arguments, flush=True)
    environment_variables = {
        "VIRTUAL_ENV": str(VENV_DIRECTORY),
        "PATH": f"{SCRIPTS_DIRECTORY}{os.pathsep}{os.environ['PATH']}",
    }
    command = [SCRIPTS_DIRECTORY / "python", "-m", module, *arguments]
    if exit_status := subprocess.call(
        command, cwd=working_directory, env=os.environ | environment_variables
    ):
        sys.exit(exit_status)


def main() -> None:
    parser = argparse.ArgumentParser(description="Test the Python package.", allow_abbrev=False)
    parser.add_argument("--ci", action="store_true", help="also run Spark, ruff and mypy")
    options, pytest_arguments = parser.parse_known_args()

    if not (SCRIPTS_DIRECTORY / "pip").exists():
        venv.create(VENV_DIRECTORY, with_pip=True)
    tools = TOOLS + CI_TOOLS if options.ci else TOOLS
    if sys.version_info < (3, 11):
        # Some of the pinned releases have dropped 3.10.
        tools = [tool.replace("==", "<=") for tool in tools]
    run_module("pip", "install", "--quiet", "--disable-pip-version-check", *tools)
    run_module("maturin", "develop", "--quiet", "--locked", "--profile", "dev")
    run_module("pytest", "--quiet", *(["--require-spark"] if options.ci else []), *pytest_arguments)
    run_module("mypy.stubtest", "--mypy-config-file", "pyproject.toml", "pyrowan._pyrowan")
    if options.ci:
        run_module("ruff", "check", working_directory=REPOSITORY_ROOT)
        run_module("ruff", "format", "--check", working_directory=REPOSITORY_ROOT)
        run_module("mypy", "python", "examples")
        run_module("mypy", "--python-version", "3.13", REPOSITORY_ROOT / "xtask" / "scripts")


if __name__ == "__main__":
    main()
