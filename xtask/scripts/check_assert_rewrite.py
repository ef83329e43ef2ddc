"""Rewrites `assertEqual` to `assert` in modules of CPython's test suite, and runs them.

Usage: python3.13 xtask/scripts/check_assert_rewrite.py PYROWAN [MODULE...]

It fails unless each module passes with the same results and comments as before, and a tree that
equals the same substitution on CPython's tree.
"""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tokenize
from collections import Counter
from pathlib import Path

DEFAULT_MODULES = [
    "test_binascii",
    "test_bool",
    "test_collections",
    "test_configparser",
    "test_csv",
    "test_deque",
    "test_dict",
    "test_grammar",
    "test_ipaddress",
    "test_list",
    "test_operator",
    "test_optparse",
    "test_pprint",
    "test_re",
    "test_textwrap",
    "test_urlparse",
]


class AssertEqualRewriter(ast.NodeTransformer):
    count = 0

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        match node.value:
            case ast.Call(ast.Attribute(ast.Name("self"), "assertEqual"), [left, right], []):
                if not isinstance(left, ast.Starred) and not isinstance(right, ast.Starred):
                    self.count += 1
                    return ast.Assert(ast.Compare(left, [ast.Eq()], [right]))
        return node


def count_comments(path: Path) -> Counter[str]:
    with path.open("rb") as file:
        tokens = tokenize.tokenize(file.readline)
        return Counter(token.string for token in tokens if token.type == tokenize.COMMENT)


def run_tests(path: Path) -> list[str]:
    """Returns the number of tests, and unittest's status line."""
    command = [sys.executable, "-B", "-m", "unittest", path.stem]
    report = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)
    return re.findall(r"^(Ran \d+|OK.*|FAILED.*)", report.stderr, re.MULTILINE)


def check_module(pyrowan: str, name: str, directory: Path) -> bool:
    path = Path(shutil.copy(Path(sysconfig.get_path("stdlib"), "test", f"{name}.py"), directory))
    rewriter = AssertEqualRewriter()
    expected_tree = ast.dump(rewriter.visit(ast.parse(path.read_bytes())))
    old_results, old_comments = run_tests(path), count_comments(path)
    command = [
        pyrowan,
        "rewrite",
        "self.assertEqual($A, $B)",
        "assert $A == $B",
        str(path),
        "--write",
    ]
    subprocess.run(command, capture_output=True, check=False)
    checks = {
        "tree": ast.dump(ast.parse(path.read_bytes())) == expected_tree,
        "comments": count_comments(path) == old_comments,
        "results": run_tests(path) == old_results and old_results[-1].startswith("OK"),
    }
    differences = [subject for subject, is_same in checks.items() if not is_same]
    print(f"{name}: {rewriter.count} rewritten, {', '.join(old_results)}, different: {differences}")
    return not differences


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        names = sys.argv[2:] or DEFAULT_MODULES
        results = [check_module(sys.argv[1], name, Path(directory)) for name in names]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
