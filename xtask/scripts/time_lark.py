"""Time a JSON grammar with its own tokens against Lark's LALR parser, in one process.

    python3 -m pip install ./crates/pyrowan-python lark
    python3 xtask/scripts/time_lark.py FILE.json

Both transformers run during the parse, and their results must equal `json.loads`. The jobs
alternate, and the fastest run of each is reported.
"""

import json
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lark
import pyrowan

ROUND_COUNT = 7
STRING_PATTERN = r'"(?:[^"\\]|\\.)*"'
NUMBER_PATTERN = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
RULES = """
~value: object | array | TEXT -> text | DECIMAL -> decimal
    | 'true' -> yes | 'false' -> no | 'null' -> null
object: '{' [member (',' member)*] '}'
member: TEXT ':' value
array: '[' value (',' value)* ']' | '[' ']'
"""
METHODS: dict[str, Callable[[Any, list[Any]], object]] = {
    "object": lambda _, members: dict(filter(None, members)),
    "member": lambda _, children: (json.loads(children[0]), children[1]),
    "array": lambda _, items: items,
    "text": lambda _, children: json.loads(children[0]),
    "decimal": lambda _, children: json.loads(children[0]),
    "yes": lambda _, __: True,
    "no": lambda _, __: False,
    "null": lambda _, __: None,
}


def main() -> None:
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    grammar = pyrowan.Grammar(
        f"@token TEXT r'{STRING_PATTERN}'\n@token DECIMAL r'{NUMBER_PATTERN}'\n"
        f"@ignore r'\\s+'\n{RULES}"
    )
    lark_text = RULES.replace("~", "?").replace("'", '"')
    lark_text += f"TEXT: /{STRING_PATTERN}/\nDECIMAL: /{NUMBER_PATTERN}/\n%ignore /\\s+/\n"
    options = {"start": "value", "parser": "lalr", "lexer": "basic"}
    visit_methods = {f"visit_{name}": method for name, method in METHODS.items()}
    transformer = type("Decoder", (pyrowan.Transformer,), visit_methods)()
    lark_transformer = type("Decoder", (lark.Transformer,), dict(METHODS))()
    lark_parser = lark.Lark(lark_text, **options)
    lark_decoder = lark.Lark(lark_text, transformer=lark_transformer, **options)

    rows: dict[str, list[Callable[[], object]]] = {
        "Tree": [lambda: pyrowan.parse(text, grammar=grammar), lambda: lark_parser.parse(text)],
        "Transformer": [
            lambda: pyrowan.parse(text, grammar=grammar, transformer=transformer),
            lambda: lark_decoder.parse(text),
        ],
    }
    if any(job() != json.loads(text) for job in rows["Transformer"]):
        raise SystemExit("a transformer's result differs from json.loads")

    megabytes = len(text.encode()) / 1e6
    print("| Job | MB/s | Lark's MB/s | Ratio |\n|---|---|---|---|")
    for name, jobs in rows.items():
        rounds = [
            [timeit.timeit(job, "gc.enable()", number=1) for job in jobs]
            for _ in range(ROUND_COUNT)
        ]
        speed, lark_speed = (megabytes / min(times) for times in zip(*rounds, strict=True))
        print(f"| {name} | {speed:.1f} | {lark_speed:.2f} | {speed / lark_speed:.1f}x |")


if __name__ == "__main__":
    main()
