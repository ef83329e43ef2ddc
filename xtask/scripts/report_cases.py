"""Print the report that `xtask/src/bindings/shared_cases.rs` describes, for the cases on stdin."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyrowan


def format_span(span: Any) -> str:
    return f"{span.name}@{span.start_byte}..{span.end_byte}"


def format_error(error: SyntaxError) -> str:
    return f"{type(error).__name__} at line {error.lineno}: {error.msg}"


class Formatter(pyrowan.Transformer[Any, str]):
    """Formats each node as an S-expression."""

    def __default_token__(self, token: pyrowan.Leaf) -> str:
        return format_span(token.meta)

    def __default__(self, name: str, children: list[Any], meta: Any) -> str:
        return f"({' '.join([format_span(meta), *map(str, children)])})"


def print_tree(element: pyrowan.Element, depth: int = 0) -> None:
    fields = [str(depth), format_span(element)]
    if isinstance(element, pyrowan.Node):
        for label in element.labels:
            fields += [f"{label}@{child.start_byte}" for child in element.fields(label)]
    print(*fields)
    for child in element.children:
        print_tree(child, depth + 1)


def print_fold(fold: Callable[[], object]) -> None:
    try:
        print(fold())
    except SyntaxError as error:
        print(format_error(error))


def report_case(path: str, python: str, rule: str, grammar_path: str) -> None:
    source = Path(path).read_bytes()
    options: dict[str, Any] = {
        "python": python,
        "rule": None if rule == "-" else rule,
        "grammar": None if grammar_path == "-" else pyrowan.Grammar(Path(grammar_path).read_text()),
    }
    tree = pyrowan.parse(source, **options)
    print(f"# {path}\nPython {tree.version}")
    print_tree(tree.root)
    for error in tree.errors:
        print(format_error(error))
    print_fold(lambda: Formatter().transform(tree))
    print_fold(lambda: pyrowan.parse(source, transformer=Formatter(), **options))


if __name__ == "__main__":
    for line in sys.stdin:
        report_case(*line.split())
