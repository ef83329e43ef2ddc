"""Compares call targets, the import graph and API changes with independent authorities.

Usage: python3 compare_names.py PYROWAN calls DIRECTORY PACKAGE...    against importing them
       python3 compare_names.py PYROWAN imports DIRECTORY PACKAGE     against grimp
       python3 compare_names.py PYROWAN api OLD NEW PACKAGE           against griffe

Each directory holds the package. `calls` imports its modules, so it runs their code, and grimp
imports the parent of a namespace subpackage. Every difference is printed. For `calls` and
`imports`, the status is 1 if a target is missed.
"""

import ast
import builtins
import contextlib
import importlib
import inspect
import itertools
import json
import pkgutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Importing these would run a program or a test suite.
SKIPPED_NAMES = {"__main__", "antigravity", "conftest", "idlelib", "test", "tests", "this"}

Edge = tuple[str, str]


def read_rows(*command: str) -> list[dict[str, Any]]:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False)
    if result.returncode > 1:
        sys.exit(f"{command} ended with status {result.returncode}")
    return [json.loads(line) for line in result.stdout.splitlines()]


def list_bound_names(scope: ast.AST) -> set[str]:
    """Returns the names that are bound anywhere in `scope`, which include its locals."""
    names = set()
    for node in itertools.islice(ast.walk(scope), 1, None):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.alias(name=name, asname=alias):
                names.add(alias or name.partition(".")[0])
            case _ if isinstance(getattr(node, "name", None), str):
                names.add(node.name)  # type: ignore[attr-defined]
    return names


def evaluate_calls(
    node: ast.AST, module: ModuleType, owner: Any, hidden_names: frozenset[str]
) -> Iterator[tuple[ast.Call, Any]]:
    """Yields each call of a global's dotted name or of a method on `self`, with its callee.

    `owner` is the module or class whose body holds `node`, or None if that is not reachable.
    """
    # Importing the module does not run this block, so its bindings would be missing.
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        return
    if isinstance(node, ast.ClassDef):
        owner = None if "<function>" in hidden_names else vars(owner or object).get(node.name)
        owner = owner if inspect.isclass(owner) and owner.__name__ == node.name else None
    if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS)):
        hidden_names |= list_bound_names(node) | {"<function>"}
    if isinstance(node, ast.Call):
        with contextlib.suppress(Exception):
            match ast.unparse(node.func).split("."):
                case ["self", name] if inspect.isclass(owner):
                    if inspect.isroutine(callee := getattr(owner, name)) and callable(callee):
                        yield node, callee
                case [first, *rest] if first not in hidden_names:
                    is_class_variable = "<function>" not in hidden_names and owner is not module
                    if not (is_class_variable and first in vars(owner)):
                        callee = vars(module).get(first) or getattr(builtins, first)
                        for name in rest:
                            callee = getattr(callee, name)
                        yield node, callee
    for child in ast.iter_child_nodes(node):
        yield from evaluate_calls(child, module, owner, hidden_names)


def is_definition_of(target: str, callee: Any) -> bool:
    """Whether importing the dotted name `target` gives `callee`."""
    parts = target.split(".")
    for length in range(len(parts) - 1, 0, -1):
        with contextlib.suppress(Exception):
            value: Any = importlib.import_module(".".join(parts[:length]))
            for name in parts[length:]:
                if inspect.isclass(value) and name.startswith("__") and not name.endswith("__"):
                    name = f"_{value.__name__.lstrip('_')}{name}"
                value = getattr(value, name)
            if getattr(value, "__func__", value) == getattr(callee, "__func__", callee):
                return True
            # A bound method of a builtin class has no `__func__`.
            if inspect.isbuiltin(callee) and value is getattr(type(callee.__self__), parts[-1]):
                return True
    return target == f"{getattr(callee, '__module__', '')}.{getattr(callee, '__qualname__', '')}"


def import_modules(name: str) -> Iterator[ModuleType]:
    try:
        module = importlib.import_module(name)
    except (Exception, SystemExit):  # noqa: BLE001
        return
    yield module
    for submodule in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if submodule.name not in SKIPPED_NAMES:
            yield from import_modules(f"{name}.{submodule.name}")


def compare_calls(pyrowan: str, directory: str, *packages: str) -> bool:
    columns = "relative_path,start_byte,end_byte,target"
    rows = read_rows(pyrowan, "extract", directory, "--records", "calls", "--columns", columns)
    targets = {
        (row["relative_path"], row["start_byte"], row["end_byte"]): row["target"] for row in rows
    }
    sys.path.insert(0, directory)
    if "django" in packages:
        importlib.import_module("django.conf").settings.configure(
            INSTALLED_APPS=[
                f"django.contrib.{app}"
                for app in ("admin", "auth", "contenttypes", "sessions", "sites")
            ]
        )
        importlib.import_module("django").setup()

    call_count = target_count = correct_count = 0
    names = (name for name in packages if name not in SKIPPED_NAMES)
    for module in [module for name in names for module in import_modules(name)]:
        path = Path(getattr(module, "__file__", None) or "")
        if path.suffix != ".py" or not path.is_relative_to(directory):
            continue
        source, relative_path = path.read_bytes(), path.relative_to(directory).as_posix()
        line_starts = [0, 0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        for call, callee in evaluate_calls(ast.parse(source), module, module, frozenset()):
            start = line_starts[call.lineno] + call.col_offset
            end = line_starts[call.end_lineno or 0] + (call.end_col_offset or 0)
            target = targets.get((relative_path, start, end))
            is_correct = target is not None and is_definition_of(target, callee)
            call_count += 1
            target_count += target is not None
            correct_count += is_correct
            if not is_correct:
                print(f"{relative_path}:{call.lineno}: {ast.unparse(call.func)} -> {target}")
    coverage, precision = target_count / call_count, correct_count / target_count
    print(
        f"{call_count} calls: {coverage:.2%} have a target, and {precision:.2%} of those are right"
    )
    return coverage >= 0.95 and precision >= 0.995


def list_grimp_edges(*packages: str) -> tuple[set[str], set[Edge]]:
    """Returns the modules and the edges that grimp finds in `packages`."""
    import grimp

    graph = grimp.build_graph(*packages, cache_dir=None)
    return graph.modules, {
        (importer, imported)
        for importer in graph.modules
        for imported in graph.find_modules_directly_imported_by(importer)
    }


def list_namespace_packages(directory: str, package: str) -> list[str]:
    """Returns the outermost subpackages of `package` that have modules and no `__init__.py`."""
    names = set()
    for path in Path(directory, package).rglob("*.py"):
        for parent in reversed(path.relative_to(directory).parents[:-1]):
            if not Path(directory, parent, "__init__.py").exists():
                names.add(parent.parts)
                break
    return sorted(".".join(parts) for parts in names if all(map(str.isidentifier, parts)))


def print_edge_differences(title: str, expected: set[Edge], actual: set[Edge]) -> None:
    missing_edges, extra_edges = expected - actual, actual - expected
    for label, edges in ("missing", missing_edges), ("extra", extra_edges):
        for importer, imported in sorted(edges):
            print(f"{label}: {importer} -> {imported}")
    print(f"{title}: {len(expected)} edges, {len(missing_edges)} missing, {len(extra_edges)} extra")


def compare_imports(pyrowan: str, directory: str, package: str) -> bool:
    """Compares all edges within `package`, and then those between the modules that grimp reads."""
    columns = "relative_path,in_module,target_module"
    rows = read_rows(pyrowan, "extract", directory, "--records", "imports", "--columns", columns)
    imports = [
        (row["relative_path"], row["in_module"], row["target_module"])
        for row in rows
        if all(
            (row[column] or "").partition(".")[0] == package for column in columns.split(",")[1:]
        )
    ]
    sys.path.insert(0, directory)
    _, expected = list_grimp_edges(package)
    print_edge_differences("all modules", expected, {(row[1], row[2]) for row in imports})

    # grimp reads a namespace subpackage only on request. It reads no stub or extension module,
    # and gives an import of one to the parent package.
    modules, expected = list_grimp_edges(package, *list_namespace_packages(directory, package))
    actual = set()
    for path, importer, imported in imports:
        edge = importer, imported if imported in modules else imported.rpartition(".")[0]
        if path.endswith(".py") and modules.issuperset(edge):
            actual.add(edge)
    print_edge_differences("same modules", expected, actual)
    return expected <= actual and len(actual) < 1.01 * len(expected)


def compare_api(pyrowan: str, old: str, new: str, package: str) -> bool:
    import griffe

    # Both sides name a change by its definition, which has one name however it is re-exported.
    definitions = {
        row["name"]: row["target"] for row in read_rows(pyrowan, "api", old, "--format", "jsonl")
    }
    # A class that is public only as a re-export also has its members under its own name.
    for name, target in list(definitions.items()):
        owner, _, member = name.rpartition(".")
        definitions.setdefault(f"{definitions.get(owner)}.{member}", target)
    # griffe names a definition that has moved by its new module.
    for row in read_rows(pyrowan, "api", new, "--format", "jsonl"):
        if row["name"] in definitions:
            definitions.setdefault(row["target"], definitions[row["name"]])

    def get_definition(name: str) -> str:
        owner, _, member = name.rpartition(".")
        return definitions.get(name) or f"{definitions.get(owner) or owner}.{member}"

    rows = read_rows(pyrowan, "api", old, new, "--format", "jsonl")
    actual = {get_definition(row["name"]): row["message"] for row in rows if row["is_breaking"]}
    releases = [
        griffe.load(package, search_paths=[path], allow_inspection=False) for path in (old, new)
    ]
    expected = {
        get_definition(
            change.obj.path
        ): f"{change.kind.value}: {change.old_value} -> {change.new_value}"
        for change in griffe.find_breaking_changes(*releases)
    }
    for label, own, other in ("only griffe", expected, actual), ("only pyrowan", actual, expected):
        for name in sorted(own.keys() - other.keys()):
            print(f"{label}: {name}: {own[name]:.150}")
    print(f"{len(actual.keys() & expected.keys())} names break for both")
    return True


def main() -> int:
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    pyrowan, task, *arguments = sys.argv[1:]
    tasks: dict[str, Any] = {"calls": compare_calls, "imports": compare_imports, "api": compare_api}
    return 0 if tasks[task](pyrowan, *arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
