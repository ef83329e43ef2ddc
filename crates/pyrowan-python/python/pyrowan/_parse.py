"""The `parse` function."""

import functools
import os
from typing import Any, overload

from pyrowan._pyrowan import Grammar, Parser, Tree, parse_tree
from pyrowan._transformer import Transformer, TransformerChain, check_transformer

SourceCode = str | bytes | bytearray | memoryview

get_cached_parser = functools.lru_cache(maxsize=32)(Parser)


@overload
def parse(
    source: SourceCode,
    *,
    python: str = "auto",
    rule: str | None = None,
    grammar: Grammar | None = None,
    filename: str | os.PathLike[str] = "<unknown>",
    transformer: None = None,
) -> Tree: ...
@overload
def parse(
    source: SourceCode,
    *,
    python: str = "auto",
    rule: str | None = None,
    grammar: Grammar | None = None,
    filename: str | os.PathLike[str] = "<unknown>",
    transformer: Transformer | TransformerChain,
) -> Any: ...
def parse(
    source: SourceCode,
    *,
    python: str = "auto",
    rule: str | None = None,
    grammar: Grammar | None = None,
    filename: str | os.PathLike[str] = "<unknown>",
    transformer: Transformer | TransformerChain | None = None,
) -> Any:
    """Parse `source` into a `Tree`. Broken source gives a tree too, with `errors`.

    Args:
        source: Text, or a file's bytes in any buffer, which are decoded as CPython decodes them.
            Text with a lone surrogate raises `UnicodeEncodeError`, as it does in `ast.parse`.
        python: `"auto"`, `"2.7"`, `"3"` for any Python 3, or one of `"3.6"` to `"3.15"`.
        rule: The rule to parse the whole source as, such as `"expr"`.
        grammar: A grammar to use instead of Python's.
        filename: The file name in error messages.
        transformer: A transformer to run during the parse. Its result is returned, no tree is
            built, and the first syntax error is raised.
    """
    parser = get_cached_parser(python, rule, grammar)
    if transformer is None:
        return parse_tree(parser, source, os.fspath(filename))
    if not isinstance(transformer, TransformerChain):
        check_transformer(transformer)
    return transformer._transform_source(parser, source, os.fspath(filename))
