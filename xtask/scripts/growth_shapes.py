"""The awkward inputs that `measure_growth.py` measures."""

import gzip
import json
import re
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CODE = '''\
class A(B):
    """A class."""

    def method(self, items, key=None):  # A comment.
        for item in sorted(items, key=key):
            yield f"{item.name}: {item.size + 1}"

'''
DEEP = "".join(f"{' ' * depth}if a:\n" for depth in range(98)) + " " * 98
NESTED_CLASSES = "".join(f"{' ' * depth}class A:\n" for depth in range(90)) + " " * 90
NESTED_FUNCTIONS = "".join(f"{' ' * depth}def f():\n" for depth in range(200))

# What is between « and » is repeated to fill the size. A lone surrogate stands for a raw byte.
SOURCE_SHAPES = {
    "ordinary code": f"«{CODE}»",
    "Python 2": "«print 'a', `b`\n»",
    "short lines": "«a\n»",
    "blank lines": "«\r\n»",
    "one list": "a = [«1, »]\n",
    "one dict": "a = {«'é': b, »}\n",
    "one line of statements": "«a = f(b); »\n",
    "one line of imports": "«import a; »\n",
    "imported names": "from «a.»b import «c, »d\n",
    "parameters": "def f(«a, b, »«c=1, »): pass\n",
    "arguments": "f(«a, »«b=1, »)\n",
    "methods of a long name": "class «é»:\n« def _a(b):\n  global _c\n  f()\n»",
    "decorators": "«@a\n»def f(): pass\n",
    "with items": "with («a as b, »): pass\n",
    "targets": "«a = »1\n",
    "comparisons": "a« < a»\n",
    "comprehension clauses": "[a« for a in b if c»]\n",
    "alternatives": "match a:\n case 1« | 1»: pass\n",
    "cases": "match a:\n« case {1: b}: pass\n»",
    "handlers": "try: pass\n«except A, b: pass\n»",
    "continuations": "«\\\n»a« \\\n»\n",
    "200 brackets": f"«{'(' * 200}a{',)' * 200}\n»",
    "200 brackets of targets": f"«{'[' * 200}a{']' * 200} = 1\n»",
    "99 indents": f"«{DEEP}pass\n»",
    "chain of operators": "a« + a»\n",
    "chain of powers": "a« ** a»\n",
    "chain of signs": "«-»a\n",
    "chain of calls": "a«.b()»\n",
    "chain of lambdas": "«lambda: »a\n",
    "chain of defaults": "«lambda a=»1«: 1»\n",
    "chain of conditions": "«a if b else »c\n",
    "chain of elifs": "if a: pass\n«elif a: f()\n»",
    "chain in a pattern": "match a:\n case b«.c»: pass\n",
    "chain after comments": "«# a\n»a«.b()»\n",
    "chain after escapes": "r'«\\N»'« + a»\n",
    "adjacent strings": "a = («'b' »)\n",
    "adjacent f-strings": "a = («f'{b}c' 'd' »)\n",
    "fields": "f'«{a=!r:>{b}}c»'\n",
    "one string": "a = '«é\\n»'\n",
    "one docstring": "def f():\n '''«\ta\r\n»'''\n",
    "one name": "«ﬁ»\n",
    "combining marks": "a«\u0301\u0316»\n",
    "decimal digits": "«1»\n",
    "decimal digits in Python 2": "print «1»\n",
    "hexadecimal digits": "0x«f»\n",
    "float digits": "0.«1»\n",
    "named escapes": "'«\\N{DIGIT ONE}\\N{NBSP}»'\n",
    "open named escapes": "'«\\N{»'\nf'«\\N{»'\n",
    "backslashes": "'«\\\\»\\N'\n",
    "comments": "«# a\n»def f(): pass\n",
    "comments at a dedent": f"{DEEP}pass\n«{' ' * 50}# a\n»b\n",
    "comments in brackets": "f(«a,  # b\n»)\n",
    "Shift JIS": "# coding: shift_jis\n«a = '\udc82\udca0'\n»",
    "stray characters": "«$ ?\n»",
    "stray characters on a line": "«$ “»\n",
    "stray tokens": "«a b\n»",
    "bad targets on a line": "«1 = é; »\n",
    "bad numbers on a line": "«0777 + 1_ + »\n",
    "unclosed brackets": "«f(\n»",
    "unclosed brackets on a line": "«([{»\n",
    "unopened brackets": "«)\n»",
    "mismatched brackets": "«(]»\n",
    "unclosed strings": "«a = 'b\n»",
    "unclosed triple quotes": "«'''a\n\"\"\"\n»'''",
    "broken f-strings": "«f'{a b} {'\n»",
    "broken f-strings on a line": "«f'{»\n",
    "broken fields": "f'«{a:{»'\nf'«}a»'\n",
    "unclosed triple f-strings": "«f'''{\n»",
    "bad dedents": "«if a:\n    b\n  c\n»",
    "shifted methods": "class A:\n«    def f(a):\n        b\n  def g(a):\n        c\nd\n»",
    "one shifted line in a class": "class A:\n  a\n«    def f(a):\n        if b:\n            c\n»",
    "bad dedents from 99 indents": f"{DEEP}a\n«{' ' * 50}\tb\nif c:\n»",
    "missing blocks": "«if a:\n»",
    "mixed tabs": "«if a:\n\tb\n        c\n»",
    "too many indents": f"{DEEP}if a:\n«{' ' * 99}if a:\n{' ' * 100}b\n»",
    "merge markers": "«<<<<<<< a\nb\n=======\nc\n>>>>>>> d\n»",
    "template tags": "«{% a %}\n»",
    "unclosed template tags": "«{% a\n{# b\n<% c\n»",
    "template tags on a line": "«{% a %}{# b #} »c\n",
    "placeholders": "class A:\n«{{ a }}\n    def f(): pass\n»",
    "non-breaking indents": "«if a:\n\u00a0\u00a0b\n»",
    "backslashes before a bad dedent": "if a:\n    b\n«  \\\n»c\n",
    "stars in Python 2": "print a\nf(«g(*a), b[...], »)\n",
    "broken headers": "«def f(a\nclass\nif a\n b\nelse\n»",
    "headers on a line": "«if a: »\n",
    "undecodable bytes": "«\udcff\n»",
    "undecodable bytes on a line": "«a\udcff»\n",
    "undecodable Shift JIS": "# coding: shift_jis\n«\udc82 »\n",
    "NUL bytes": "«a\0»",
    **{
        f"'{word}' on a line": f"«{word} »\n"
        for word in ["match", "with (", "except", "print", "def", "async def", "for (", "True,"]
    },
    "nested classes around a string": f"{NESTED_CLASSES}a = '«x»'\n",
    "nested functions past the limit": f"{NESTED_FUNCTIONS}«{' ' * 200}f()\n»",
    "mangled names": "class «_»A:\n def f():\n  global «_a, »b\n  def g(): pass\n",
    "short calls": "«f()\n»",
    "short definitions": "«def f():0\n»",
    "short comments": "«#\n»",
    "list without spaces": "[«1,»]\n",
    "stray operators": "«a ! b\n»",
    "future imports": "«from __future__ import a; »print a\n",
}


class Shape(NamedTuple):
    """A kind of input. `write` creates one at a path, with about this many bytes of source."""

    file_name: str
    write: Callable[[Path, int], None]
    extract_options: tuple[str, ...] = ()


def create_template_writer(template: str) -> Callable[[Path, int], None]:
    """The file is written in pieces, because a child's peak memory starts from this process's."""

    def write(path: Path, size: int) -> None:
        pieces = [piece.encode(errors="surrogateescape") for piece in re.split("[«»]", template)]
        repeat_count = size // sum(map(len, pieces[1::2]))
        with path.open("wb") as file:
            for index, piece in enumerate(pieces):
                thousands, rest = divmod(repeat_count if index % 2 else 1, 1000)
                file.writelines(piece * 1000 for _ in range(thousands))
                file.write(piece * rest)

    return write


def write_large_kept_value(path: Path, size: int) -> None:
    """Each of the 2,000 calls repeats the kept value, so the output is 200 times `size`."""
    path.write_text(json.dumps({"content": "f()\n" * 2000, "kept": "x" * (size // 10)}))


def write_distinct_keys(path: Path, size: int) -> None:
    with path.open("w") as file:
        file.writelines(f'{{"content": "", "k{index}": 1}}\n' for index in range(size // 30))


def write_long_tar_name(path: Path, size: int) -> None:
    """The name is 20 times `size`, and is no source."""
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, size // 1000 * 20_000
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.write(header.tobuf(tarfile.GNU_FORMAT))
        file.writelines(b"a" * 20_000 for _ in range(size // 1000))


CONTAINER_TEMPLATES = {
    "empty rows": ("a.jsonl", '«{"content": ""}\n»'),
    "malformed rows": ("a.jsonl", '{"content": ""}\n«{"content\n»'),
    "rows without the text column": ("a.jsonl", '«{"code": "f()"}\n»'),
    "array of rows": ("a.json", '[«{"content": "f()"}, »{"content": ""}]'),
    "unclosed quote in CSV": ("a.csv", 'content\n"«f()\n»'),
    "empty cells": (
        "a.ipynb",
        '{"cells": [«{"cell_type": "code", "source": ""}, »{"cell_type": ""}]}',
    ),
    "one cell of magics": (
        "a.ipynb",
        '{"cells": [{"cell_type": "code", "source": "«%time f()\\n»"}]}',
    ),
}

SHAPES = {
    **{name: Shape("a.py", create_template_writer(text)) for name, text in SOURCE_SHAPES.items()},
    **{
        name: Shape(file_name, create_template_writer(text))
        for name, (file_name, text) in CONTAINER_TEMPLATES.items()
    },
    "large kept value": Shape("a.jsonl", write_large_kept_value, ("--keep-all",)),
    "rows with distinct keys": Shape("a.jsonl", write_distinct_keys, ("--keep-all",)),
    "long name in a tar": Shape("a.tgz", write_long_tar_name),
}
