"""Runs the commands and queries of docs/recipes.md and docs/names.md."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import duckdb
import pytest

DOCS_DIRECTORY = Path(__file__).parents[3] / "docs"
STATEMENTS = "".join(f"    total += item.price * {index}\n" for index in range(60))
SOURCE = f'''\
def compute_total(item, total):
    """Sums the prices.

    More."""
{STATEMENTS}    return total  # Done.

def stub():
    """Does nothing."""
'''


def find_code_blocks(page, heading):
    text = (DOCS_DIRECTORY / page).read_text("utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))


def run_recipe(heading, output_path):
    blocks = find_code_blocks("recipes.md", heading)
    subprocess.run(blocks["sh"], shell=True, check=True)
    duckdb.execute(blocks["sql"])
    return duckdb.read_parquet(output_path).to_arrow_table().to_pylist()


def run_names_query(heading, expected_status=0):
    blocks = find_code_blocks("names.md", heading)
    assert subprocess.run(blocks["sh"], shell=True, check=False).returncode == expected_status
    return sorted(duckdb.sql(blocks["sql"]).fetchall())


def write_files(files):
    for path, source in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(source)


@pytest.fixture(autouse=True)
def create_wheels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    Path("wheels").mkdir()
    for package, source in [
        ("a", SOURCE),
        ("b", SOURCE.replace("total", "amount")),
        ("c", SOURCE.replace("* 7\n", "* 700\n")),
    ]:
        with zipfile.ZipFile(f"wheels/{package}-1.0-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{package}/prices.py", source)


def test_training_set_has_no_renamed_copies_or_stubs():
    rows = run_recipe("A deduplicated training set", "training.parquet")
    assert sorted(row["path"].split("!")[1] for row in rows) == ["a/prices.py", "c/prices.py"]
    assert {row["summary"] for row in rows} == {"Sums the prices."}
    assert f"def compute_total(item, total):\n{STATEMENTS}    return total" in [
        row["stripped"] for row in rows
    ]

    groups = duckdb.sql(find_code_blocks("tables.md", "Near duplicates")["sql"]).fetchall()
    edited_copies = [group for group in groups if group[1] != "stub"]
    assert [(path[7], group_path[7]) for path, _, group_path, _ in edited_copies] == [("c", "a")]


def test_index_documents_start_with_their_context():
    first, second, *_ = run_recipe("A retrieval index", "index.parquet")
    assert first["definitions"] == ["compute_total"]
    assert second["document"].startswith("# a/prices.py\ndef compute_total(item, total):\n    tot")
    assert second["start_line"] <= first["end_line"]


def test_fixes_have_the_code_before_and_after():
    git = ["git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", "init", "-q", "repository"], check=True)
    for message, body in [("Add f", "a - 1"), ("Fix the sign", "a + 1"), ("Fix layout", "(a+1)")]:
        Path("repository/a.py").write_text(f"def f(a):\n    return {body}\n")
        subprocess.run([*git, "add", "a.py"], check=True)
        subprocess.run([*git, "commit", "-qm", message], check=True)
    [row] = run_recipe("A table of fixes", "fixes.parquet")
    assert row["code_before"].endswith("a - 1") and row["code_after"].endswith("a + 1")


def test_callers_include_aliases_and_exclude_namesakes():
    write_files(
        {
            "django/__init__.py": "",
            "django/utils/translation/__init__.py": "def gettext(message): pass\n",
            "django/forms.py": "from .utils.translation import gettext as _\ndef clean(): _('a')\n",
            "django/views.py": "from gettext import gettext\ngettext('a')\n",
        }
    )
    assert run_names_query("Who calls this?") == [("django.forms", "clean", 2)]


def test_dependencies_have_an_origin_and_exclude_type_checking():
    source = """\
import typing as t
from . import sql
try: import psycopg
except ImportError: pass
if t.TYPE_CHECKING: import decimal
"""
    write_files(
        {
            "django/__init__.py": "",
            "django/db/models/sql.py": "import os\n",
            "django/db/models/query.py": source,
        }
    )
    assert run_names_query("What does this module depend on?") == [
        ("django.db.models.sql", "local", False),
        ("psycopg", "third_party", True),
        ("typing", "stdlib", False),
    ]


def test_breaking_changes_exclude_compatible_ones():
    for release, parameters in ("httpx-0.27.2", "url, proxies"), ("httpx-0.28.1", "url, *, a=1"):
        write_files({f"{release}/httpx/__init__.py": f"def get({parameters}): pass\n"})
        with tarfile.open(f"{release}.tar.gz", "w:gz") as sdist:
            sdist.add(release)
    assert run_names_query("What did this release break?", expected_status=1) == [
        ("httpx.get", "parameter_removed", "parameter 'proxies' was removed")
    ]
