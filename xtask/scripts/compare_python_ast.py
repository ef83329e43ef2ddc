"""Compare `pyrowan.parse(...).ast()` with this interpreter's `ast.parse`, on directories of source.

    python xtask/scripts/compare_python_ast.py DIRECTORY...

From 3.14 on, the trees must be equal, positions included. Older versions position and split the
children of f-strings differently, so there the tree must compile and unparse to the same code.
"""

import ast
import sys
import warnings
from pathlib import Path

import pyrowan


def is_identical(left: object, right: object) -> bool:
    pairs = [(left, right)]
    while pairs:
        left, right = pairs.pop()
        if type(left) is not type(right):
            return False
        if isinstance(left, ast.AST):
            if vars(left).keys() != vars(right).keys():
                return False
            pairs += ((value, getattr(right, key)) for key, value in vars(left).items())
        elif isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
            pairs += zip(left, right, strict=True)
        elif left != right:
            return False
    return True


def unparse_and_compile(tree: ast.Module) -> tuple[str, bool]:
    try:
        compile(tree, "<tree>", "exec")
    except SyntaxError:
        return ast.unparse(tree), False
    return ast.unparse(tree), True


def main() -> int:
    warnings.simplefilter("ignore")
    version = "{}.{}".format(*sys.version_info)
    file_count = mismatch_count = 0
    for path in sorted(
        path for directory in sys.argv[1:] for path in Path(directory).rglob("*.py")
    ):
        source = path.read_bytes()
        try:
            expected = ast.parse(source)
        except (SyntaxError, ValueError):
            continue
        actual = pyrowan.parse(source, python=version, filename=path).ast()
        is_same = is_identical(actual, expected)
        if not is_same and sys.version_info < (3, 14):
            is_same = unparse_and_compile(actual) == unparse_and_compile(expected)
        file_count += 1
        if not is_same:
            mismatch_count += 1
            print(path)
    print(f"Python {version}: {file_count} files, {mismatch_count} differ")
    return int(mismatch_count > 0 or file_count == 0)


if __name__ == "__main__":
    sys.exit(main())
