"""Compares the matches of `pyrowan find` with those of a walk over CPython's tree.

Usage: python3.13 xtask/scripts/compare_search.py PYROWAN [DIRECTORY]

DIRECTORY defaults to the interpreter's standard library. Files that CPython rejects are left out.
Each pattern has a predicate on `ast` nodes that shares no code with pyrowan.
"""

import ast
import json
import subprocess
import sys
import sysconfig
import tokenize
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

# For each scope from the module inwards: whether it is a class, and what each name is bound to.
# A binding is the dotted name that is imported, an assigned expression, or None.
Scopes = list[tuple[bool, dict[str, list[str | ast.expr | None]]]]
Predicate = Callable[[ast.AST, Scopes], object]
Position = tuple[str, int, int]


def collect_bindings(scope: ast.AST) -> dict[str, list[str | ast.expr | None]]:
    bindings: dict[str, list[str | ast.expr | None]] = {}
    global_names: set[str] = set()
    stack = list(ast.iter_child_nodes(scope))
    while stack:
        match node := stack.pop():
            case ast.Import(names):
                for alias in names:
                    root = alias.name.partition(".")[0]
                    target = alias.name if alias.asname else root
                    bindings.setdefault(alias.asname or root, []).append(target)
            case ast.ImportFrom(module, names, level):
                for alias in names:
                    target = f"{'.' * level}{module}.{alias.name}"
                    bindings.setdefault(alias.asname or alias.name, []).append(target)
            case ast.Assign([ast.Name(name)], value):
                bindings.setdefault(name, []).append(value)
                stack.append(value)
                continue
            case ast.Global(names) | ast.Nonlocal(names):
                global_names.update(names)
            case (
                ast.Name(name, ast.Store())
                | ast.arg(name)
                | ast.ExceptHandler(name=str(name))
                | ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.ClassDef(name)
            ):
                bindings.setdefault(name, []).append(None)
        if not isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef, ast.Lambda)):
            stack.extend(ast.iter_child_nodes(node))
    return {name: values for name, values in bindings.items() if name not in global_names}


def find_qualified_names(node: ast.AST, scopes: Scopes, depth: int = 0) -> set[str]:
    """Returns the dotted names that `node` can refer to. An unbound name refers to itself."""
    if isinstance(node, ast.Attribute):
        return {f"{name}.{node.attr}" for name in find_qualified_names(node.value, scopes, depth)}
    if not isinstance(node, ast.Name) or depth > 8:
        return set()
    for index in reversed(range(len(scopes))):
        is_class, bindings = scopes[index]
        if node.id in bindings and (not is_class or index == len(scopes) - 1):
            names: set[str] = set()
            for value in bindings[node.id]:
                if isinstance(value, ast.expr):
                    names |= find_qualified_names(value, scopes[: index + 1], depth + 1)
                elif value:
                    names.add(value)
            return names
    star_imports = scopes[0][1].get("*", [])
    return {node.id} | {f"{str(target)[:-1]}{node.id}" for target in star_imports}


def walk_with_scopes(node: ast.AST, scopes: Scopes) -> Iterator[tuple[ast.AST, Scopes]]:
    yield node, scopes
    inner_scopes = scopes
    if isinstance(node, (ast.Module, *FUNCTIONS, *COMPREHENSIONS, ast.ClassDef, ast.Lambda)):
        inner_scopes = [*scopes, (isinstance(node, ast.ClassDef), collect_bindings(node))]
    outer_children = [*getattr(node, "decorator_list", []), *getattr(node, "bases", [])]
    for child in ast.iter_child_nodes(node):
        is_outer = child in outer_children or isinstance(child, ast.arguments)
        yield from walk_with_scopes(child, scopes if is_outer else inner_scopes)


def has_positionals(node: ast.AST, count: int) -> bool:
    """Whether `node` is a call with exactly `count` plain positional arguments and no others."""
    return (
        isinstance(node, ast.Call)
        and len(node.args) == count
        and not node.keywords
        and not any(isinstance(argument, ast.Starred) for argument in node.args)
    )


def create_call_predicate(name: str, count: int | None = None) -> Predicate:
    return lambda node, scopes: (
        isinstance(node, ast.Call)
        and (count is None or has_positionals(node, count))
        and {name, f"builtins.{name}"} & find_qualified_names(node.func, scopes)
    )


def is_constant(node: ast.AST | None, value: object) -> bool:
    return isinstance(node, ast.Constant) and (type(node.value), node.value) == (type(value), value)


def dump_without_context(node: ast.AST) -> str:
    return ast.dump(node).replace("Store()", "Load()").replace(", kind='u'", "")


def find_matching_patterns(node: ast.AST) -> Iterator[str]:
    """Yields each pattern without a dotted name that `node` matches."""
    match node:
        case ast.Call(ast.Attribute(ast.Name("self"), "assertEqual")) if has_positionals(node, 2):
            yield "self.assertEqual($A, $B)"
        case ast.Call(ast.Attribute(_, "get"), [_, last]) if has_positionals(node, 2):
            if is_constant(last, None):
                yield "$D.get($K, None)"
        case ast.Call(ast.Attribute(ast.Constant(", "), "join")) if has_positionals(node, 1):
            yield "', '.join($X)"
        case ast.Compare(_, [ast.Eq()], [ast.Constant(None)]):
            yield "$X == None"
        case ast.UnaryOp(ast.Not(), ast.Compare(_, [ast.In()])):
            yield "not $A in $B"
        case ast.Assign([target], ast.BinOp(left, ast.Add())):
            if dump_without_context(target) == dump_without_context(left):
                yield "$X = $X + $Y"
        case ast.Constant(255) if type(node.value) is int:
            yield "0xff"
        case ast.ListComp(item, [ast.comprehension(target, _, [_], 0)]):
            if dump_without_context(item) == dump_without_context(target):
                yield "[$X for $X in $Y if $C]"
        case ast.Raise(ast.Call(), ast.Constant(None)):
            yield "raise $E($$$) from None"
        case ast.If(_, [ast.Return(ast.expr())], [ast.Return(ast.expr())]):
            yield "if $C: return $A\nelse: return $B"
        case ast.ExceptHandler(None):
            yield "except: $$$"
        case ast.FunctionDef("__init__", arguments) | ast.AsyncFunctionDef("__init__", arguments):
            parameters = arguments.posonlyargs + arguments.args
            has_default = len(arguments.defaults) == len(parameters)
            if parameters and parameters[0].arg == "self" and not has_default:
                yield "def __init__(self, $$$): $$$"
        case ast.Dict(keys) if any(is_constant(key, "name") for key in keys):
            yield "{$$$, 'name': $V, $$$}"
    if isinstance(node, ast.Call):
        if any(
            item.arg == "encoding" and is_constant(item.value, "utf-8") for item in node.keywords
        ):
            yield "$F($$$, encoding='utf-8')"
        if has_positionals(node, 1):
            yield "$F($X)"


NAME_PATTERNS: dict[str, Predicate] = {
    "os.path.exists($X)": create_call_predicate("os.path.exists", 1),
    "os.path.join($$$)": create_call_predicate("os.path.join"),
    "collections.namedtuple($$$)": create_call_predicate("collections.namedtuple"),
    "isinstance($A, $B)": create_call_predicate("isinstance", 2),
    "open($$$)": create_call_predicate("open"),
}


def find_expected_matches(directory: Path) -> tuple[dict[str, Counter[Position]], set[str]]:
    """Returns the positions of each pattern's matches, and the paths that CPython accepts."""
    expected: dict[str, Counter[Position]] = {pattern: Counter() for pattern in NAME_PATTERNS}
    valid_paths = set()
    for path in sorted(directory.rglob("*.py")):
        if "site-packages" in path.relative_to(directory).parts:
            continue
        try:
            tree = ast.parse(path.read_bytes())
            with tokenize.open(path) as file:
                lines = file.read().split("\n")
        except (SyntaxError, ValueError):
            continue
        valid_paths.add(str(path))
        for node, scopes in walk_with_scopes(tree, []):
            patterns = list(find_matching_patterns(node))
            if isinstance(node, ast.Call):
                patterns += [
                    text for text, predicate in NAME_PATTERNS.items() if predicate(node, scopes)
                ]
            for pattern in patterns:
                assert isinstance(node, ast.expr | ast.stmt)
                line, offset = node.lineno, node.col_offset
                column = len(lines[line - 1].encode()[:offset].decode()) + 1
                expected.setdefault(pattern, Counter())[str(path), line, column] += 1
    return expected, valid_paths


def find_actual_matches(pyrowan: str, pattern: str, directory: Path) -> Counter[Position]:
    command = [pyrowan, "find", pattern, str(directory), "--python", "3", "--no-ignore"]
    command += ["--exclude", "site-packages", "--columns", "path,start_line,start_column"]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    return Counter(tuple(json.loads(line).values()) for line in lines)


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    directory = Path(sys.argv[2] if len(sys.argv) > 2 else sysconfig.get_path("stdlib"))
    expected, valid_paths = find_expected_matches(directory)
    difference_count = 0
    for pattern, positions in expected.items():
        all_matches = find_actual_matches(sys.argv[1], pattern, directory)
        actual = Counter(
            {key: count for key, count in all_matches.items() if key[0] in valid_paths}
        )
        differences = [("missing", key) for key in positions - actual]
        differences += [("extra", key) for key in actual - positions]
        print(f"{positions.total():7} {len(differences):4} different  {pattern!r}")
        for label, (path, line, column) in differences[:10]:
            print(f"        {label}: {path}:{line}:{column}")
        difference_count += len(differences)
    print(f"{len(expected)} patterns, {len(valid_paths)} files, {difference_count} differences")
    sys.exit(1 if difference_count else 0)


if __name__ == "__main__":
    main()
