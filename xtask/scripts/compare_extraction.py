"""Compares `pyrowan extract` with what CPython finds, and checks every offset.

Usage: python3.13 compare_extraction.py PYROWAN DIRECTORY...

Definitions, imports and calls come from `ast`, qualified names from the compiler, and comments
from `tokenize`. The code of each definition must parse alone to its own tree, and two
definitions must have the same `ast_hash` exactly if their trees are the same, also after
`ast.unparse`.
Files that this interpreter rejects are checked for their offsets alone.
"""

import argparse
import ast
import copy
import io
import json
import re
import subprocess
import sys
import tokenize
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType
from typing import Any

Row = dict[str, Any]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

KINDS = ["definitions", "imports", "calls", "comments", "chunks"]
EXTRA_COLUMNS = ["text", "stripped", "ast_hash", "shape_hash"]
CHUNK_SIZE = 600
MAX_CALLEE_LENGTH = 1000
TYPE_PARAMETERS = {
    "TypeVar": "type_var",
    "TypeVarTuple": "type_var_tuple",
    "ParamSpec": "param_spec",
}


def dump_node(node: ast.AST | None) -> str | None:
    return None if node is None else ast.dump(node)


def dump_expression(text: str | None) -> str | None:
    """Dumps the expression `text` from a row of pyrowan. It may be starred, or span lines."""
    if text is None:
        return None
    list_node = ast.parse(f"[{text}\n]", mode="eval").body
    assert isinstance(list_node, ast.List)
    return dump_node(list_node.elts[0])


def get_dotted_name(node: ast.expr) -> str | None:
    if isinstance(node, ast.Attribute):
        owner = get_dotted_name(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def is_type_checking(test: ast.expr) -> bool:
    return getattr(test, "id", getattr(test, "attr", None)) == "TYPE_CHECKING"


def iter_parameters(arguments: ast.arguments) -> Iterator[tuple[str | None, ...]]:
    positional = [(parameter, "positional_only") for parameter in arguments.posonlyargs]
    positional += [(parameter, "positional_or_keyword") for parameter in arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    keyword_only = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    for parameter, kind, default in [
        *[(*pair, default) for pair, default in zip(positional, defaults, strict=True)],
        (arguments.vararg, "var_positional", None),
        *[(parameter, "keyword_only", default) for parameter, default in keyword_only],
        (arguments.kwarg, "var_keyword", None),
    ]:
        if parameter:
            yield parameter.arg, kind, dump_node(parameter.annotation), dump_node(default)


def iter_qualnames(code: CodeType) -> Iterator[tuple[tuple[int, str], str]]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield (constant.co_firstlineno, constant.co_name), constant.co_qualname
            yield from iter_qualnames(constant)


def remove_docstring(node: Definition) -> Definition:
    """Returns a shallow copy of `node` without its docstring."""
    result = copy.copy(node)
    result.body = node.body[ast.get_docstring(node) is not None :] or [ast.Pass()]
    return result


def clean_docstring(node: Definition) -> Definition:
    """Returns a shallow copy of `node` with its docstring as `ast.get_docstring` cleans it."""
    result = copy.copy(node)
    if (docstring := ast.get_docstring(node)) is not None:
        result.body = [ast.Expr(ast.Constant(docstring)), *node.body[1:]]
    return result


def dump_transformed(node: Definition, transform: Callable[[Definition], Definition]) -> str:
    """Dumps `node` as if `transform` had been applied to every definition in it."""
    definitions = [child for child in ast.walk(node) if isinstance(child, Definition)]
    bodies = [definition.body for definition in definitions]
    for definition in definitions:
        definition.body = transform(definition).body
    dump = ast.dump(node)
    for definition, body in zip(definitions, bodies, strict=True):
        definition.body = body
    return dump


class ExpectedRows:
    """The rows of one file according to CPython."""

    def __init__(self, text: str, totals: Counter[str]) -> None:
        source = text.removeprefix("\ufeff")
        tree = ast.parse(source)
        self.qualnames = dict(iter_qualnames(compile(source, "file", "exec", dont_inherit=True)))
        self.totals = totals
        # For each definition, the dump that `ast_hash` must correspond to.
        self.canonical_dumps: list[str] = []
        self.line_starts = find_line_starts(text.encode())
        self.line_starts[0] = len(text.encode()) - len(source.encode())
        self.rows: dict[str, list[Row]] = {"definitions": [], "imports": [], "calls": []}
        self.visit(tree, None, False, False)
        self.rows["calls"].sort(key=lambda row: (row["start_byte"], -row["end_byte"]))
        tokens = tokenize.generate_tokens(io.StringIO(source, newline=None).readline)
        self.rows["comments"] = [
            {"text": token.string, "start_line": token.start[0]}
            for token in tokens
            if token.type == tokenize.COMMENT
        ]

    def get_span(self, node: ast.stmt | ast.expr) -> Row:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return {
            "start_line": node.lineno,
            "end_line": node.end_lineno,
            "start_byte": self.line_starts[node.lineno - 1] + node.col_offset,
            "end_byte": self.line_starts[node.end_lineno - 1] + node.end_col_offset,
        }

    def visit(self, node: ast.AST, scope: Row | None, in_type_checking: bool, in_try: bool) -> None:
        enclosing = scope and scope["qualname"]
        body_scope = scope
        if isinstance(node, Definition):
            body_scope = self.build_definition_row(node, scope)
            self.rows["definitions"].append(body_scope)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            common_columns = self.get_span(node) | {
                "enclosing": enclosing,
                "in_type_checking": in_type_checking,
                "in_try": in_try,
            }
            for alias in node.names:
                is_from = isinstance(node, ast.ImportFrom)
                self.rows["imports"].append(
                    common_columns
                    | {
                        "module": getattr(node, "module", alias.name),
                        "name": alias.name if is_from else None,
                        "alias": alias.asname,
                        "level": getattr(node, "level", 0),
                        "is_lazy": bool(getattr(node, "is_lazy", False)),
                    }
                )
        elif isinstance(node, ast.Call):
            self.rows["calls"].append(
                self.get_span(node)
                | {
                    "callee": get_dotted_name(node.func) or node.func,
                    "name": getattr(node.func, "id", getattr(node.func, "attr", None)),
                    "enclosing": enclosing,
                    "argument_count": len(node.args) + len(node.keywords),
                    "keywords": [keyword.arg for keyword in node.keywords if keyword.arg],
                }
            )

        type_checking_field = None
        if isinstance(node, ast.If):
            match node.test:
                case ast.BoolOp(ast.And(), values) if any(map(is_type_checking, values)):
                    type_checking_field = "body"
                case ast.UnaryOp(ast.Not(), operand) if is_type_checking(operand):
                    type_checking_field = "orelse"
                case test if is_type_checking(test):
                    type_checking_field = "body"
        for field, value in ast.iter_fields(node):
            is_try_body = field == "body" and isinstance(node, ast.Try | ast.TryStar)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    self.visit(
                        child,
                        body_scope if field == "body" else scope,
                        in_type_checking or field == type_checking_field,
                        in_try or is_try_body,
                    )

    def build_definition_row(self, node: Definition, scope: Row | None) -> Row:
        is_in_class = scope is not None and scope["kind"] == "class"
        first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        qualname = self.qualnames.get((first_line, node.name))
        if qualname is None:
            # The compiler drops code that cannot run.
            self.totals["qualified names that the compiler dropped"] += 1
            qualname = (
                node.name
                if scope is None
                else f"{scope['qualname']}.{'' if is_in_class else '<locals>.'}{node.name}"
            )
        self.canonical_dumps.append(
            dump_transformed(node, clean_docstring).replace(", kind='u'", "")
        )
        docstring = ast.get_docstring(node)
        row = self.get_span(node) | {
            "kind": "method" if is_in_class else "function",
            "name": node.name,
            "qualname": qualname,
            "header_line": node.lineno,
            "is_async": isinstance(node, ast.AsyncFunctionDef),
            "decorators": [dump_node(decorator) for decorator in node.decorator_list],
            "type_parameters": [
                (
                    vars(parameter)["name"],
                    TYPE_PARAMETERS[type(parameter).__name__],
                    dump_node(getattr(parameter, "bound", None)),
                    dump_node(vars(parameter)["default_value"]),
                )
                for parameter in node.type_params
            ],
            "docstring": docstring and re.sub("[\ud800-\udfff]", "\ufffd", docstring),
            "code": dump_node(node),
            "code_without_docstring": dump_node(remove_docstring(node)),
            "stripped": dump_transformed(node, remove_docstring),
            "has_errors": False,
        }
        if node.decorator_list:
            del row["start_line"], row["start_byte"]
        if isinstance(node, ast.ClassDef):
            keywords = [(keyword.arg, dump_node(keyword.value)) for keyword in node.keywords]
            return row | {
                "kind": "class",
                "bases": [dump_node(base) for base in node.bases],
                "class_keywords": keywords,
            }
        return row | {
            "parameters": list(iter_parameters(node.args)),
            "returns": dump_node(node.returns),
        }


def normalize_value(column: str, row: Row) -> Any:
    """Returns `column` of pyrowan's `row`, in the form that `ExpectedRows` has."""
    value = row[column]
    match column:
        case "returns":
            return dump_expression(value)
        case "decorators" | "bases":
            return [dump_expression(item) for item in value]
        case "parameters" | "type_parameters":
            fields = (list(item.values()) for item in value)
            return [(name, kind, *map(dump_expression, rest)) for name, kind, *rest in fields]
        case "class_keywords":
            return [(item["name"], dump_expression(item["value"])) for item in value]
        case "code" | "code_without_docstring" | "stripped":
            try:
                return ", ".join(map(ast.dump, ast.parse(value).body))
            except SyntaxError as error:
                return repr(error)
    return value


def is_equivalent(expected: Any, actual: Any) -> bool:
    if not isinstance(expected, ast.expr):
        return bool(expected == actual)
    if actual.startswith("…"):
        return len(actual) == MAX_CALLEE_LENGTH + 1
    return dump_node(expected) == dump_expression(actual)


def find_line_starts(text: bytes) -> list[int]:
    return [0] + [match.end() for match in re.finditer(rb"\r\n|\r|\n", text)]


def check_offsets(text: str, actual: dict[str, list[Row]]) -> Iterator[str]:
    data = text.encode()
    line_starts = [*find_line_starts(data), len(data) + 1]
    for kind, rows in actual.items():
        for row in rows:
            start, end = row["start_byte"], row["end_byte"]
            char_slice = text[row["start_char"] : row["end_char"]]
            if not (
                char_slice.encode() == data[start:end]
                and char_slice == row.get("text", char_slice)
                and line_starts[row["start_line"] - 1] <= start < line_starts[row["start_line"]]
                and line_starts[row["end_line"] - 1] < end <= line_starts[row["end_line"]]
            ):
                yield f"{kind} at line {row['start_line']}: wrong offsets"
    chunks = [row["text"] for row in actual["chunks"]]
    if "".join(chunks) != text or any(len(chunk) > CHUNK_SIZE for chunk in chunks):
        yield "the chunks are too long, or do not make up the file"
    has_long_blank_run = re.search(rf"\s{{{CHUNK_SIZE}}}", text)
    if text.strip() and not has_long_blank_run and not all(map(str.strip, chunks)):
        yield "a chunk is blank"


class HashChecker:
    """Checks that `ast_hash` and CPython's trees partition the definitions in the same way."""

    def __init__(self) -> None:
        self.hash_by_tree: dict[int, str] = {}
        self.tree_by_hash: dict[str, int] = {}

    def check(self, rows: list[Row], dumps: list[str]) -> Iterator[str]:
        for row, tree in zip(rows, map(hash, dumps), strict=False):
            if self.hash_by_tree.setdefault(tree, row["ast_hash"]) != row["ast_hash"]:
                yield f"{row['qualname']}: an equal tree has another ast_hash"
            if self.tree_by_hash.setdefault(row["ast_hash"], tree) != tree:
                yield f"{row['qualname']}: a different tree has the same ast_hash"


def check_unparsed(pyrowan: str, module: ast.Module, rows: list[Row]) -> Iterator[str]:
    """Checks that the definitions in `rows` keep their hashes after `ast.unparse`."""
    command = [pyrowan, "extract", "-q", "-", "--columns", "ast_hash,shape_hash"]
    source = ast.unparse(module).encode(errors="backslashreplace")
    lines = subprocess.run(command, input=source, capture_output=True, check=True).stdout
    for row, unparsed in zip(rows, map(json.loads, lines.splitlines()), strict=True):
        if row | unparsed != row or None in unparsed.values():
            yield f"{row['qualname']}: a hash differs after ast.unparse"


def check_file(
    pyrowan: str,
    file: Row,
    actual: dict[str, list[Row]],
    totals: Counter[str],
    hash_checker: HashChecker,
) -> Iterator[str]:
    try:
        text = Path(file["path"]).read_bytes().decode(file["encoding"])
    except UnicodeDecodeError:
        totals["files that do not decode"] += 1
        return
    yield from check_offsets(text, actual)
    totals["offsets"] += sum(map(len, actual.values()))
    try:
        module = ast.parse(Path(file["path"]).read_bytes())
        expected = ExpectedRows(text, totals)
    except SyntaxError:
        totals["files that CPython rejects"] += 1
        return
    totals["files"] += 1
    if (file["status"], file["docstring"]) != ("ok", ast.get_docstring(module)):
        yield "wrong status or module docstring"
    yield from hash_checker.check(actual["definitions"], expected.canonical_dumps)
    if actual["definitions"]:
        yield from check_unparsed(pyrowan, module, actual["definitions"])
    actual["imports"] = [row for row in actual["imports"] if not row["is_dynamic"]]
    for kind, rows in expected.rows.items():
        totals[kind] += len(rows)
        if len(rows) != len(actual[kind]):
            yield f"{len(actual[kind])} {kind}, expected {len(rows)}"
            continue
        for expected_row, row in zip(rows, actual[kind], strict=True):
            for column, value in expected_row.items():
                if not is_equivalent(value, normalize_value(column, row)):
                    location = f"{kind} at line {row['start_line']}"
                    yield f"{location}: {column} is {row[column]!r:.200}, expected {value!r:.200}"


def read_rows(path: Path) -> Iterator[Row]:
    with path.open("rb") as lines:
        yield from map(json.loads, lines)


def compare_directory(pyrowan: str, directory: str) -> Counter[str]:
    totals: Counter[str] = Counter(differences=0)
    hash_checker = HashChecker()
    with TemporaryDirectory() as output_directory:
        options = ["--records", ",".join([*KINDS, "files"]), "--chunk-size", str(CHUNK_SIZE)]
        options += ["--columns", ",".join(f"+definitions.{name}" for name in EXTRA_COLUMNS)]
        inputs = [directory, "--exclude", "site-packages", "--exclude", "*.ipynb"]
        subprocess.run(
            [pyrowan, "extract", "-q", *inputs, *options, "-o", output_directory], check=True
        )
        # Every table has the files in the same order.
        tables = {
            kind: groupby(
                read_rows(Path(output_directory, f"{kind}.jsonl")), lambda row: row["path"]
            )
            for kind in KINDS
        }
        next_groups = {kind: next(table, None) for kind, table in tables.items()}
        for file in read_rows(Path(output_directory, "files.jsonl")):
            actual: dict[str, list[Row]] = {kind: [] for kind in KINDS}
            for kind, group in next_groups.items():
                if group and group[0] == file["path"]:
                    actual[kind] = list(group[1])
                    next_groups[kind] = next(tables[kind], None)
            differences = check_file(pyrowan, file, actual, totals, hash_checker)
            for difference in differences if file["encoding"] else []:
                totals["differences"] += 1
                print(f"{file['path']}: {difference}")
    return totals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyrowan")
    parser.add_argument("directories", nargs="+")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    has_passed = True
    for directory in arguments.directories:
        totals = compare_directory(arguments.pyrowan, directory)
        print(f"{directory}:", ", ".join(f"{count} {label}" for label, count in totals.items()))
        has_passed &= totals["files"] > 0 and totals["differences"] == 0
    return 0 if has_passed else 1


if __name__ == "__main__":
    sys.exit(main())
