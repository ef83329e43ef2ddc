import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import duckdb
import polars
import pyarrow
import pytest

import pyrowan

KINDS = ["definitions", "imports", "calls", "names", "variables", "comments", "chunks", "files"]
COMMAND = Path(sysconfig.get_path("scripts")) / "pyrowan"


@pytest.fixture
def source_directory(tmp_path):
    (tmp_path / "a.py").write_bytes("import os\nv = 1\nclass É:\n  def f(x=1): g()  # c\n".encode())
    (tmp_path / "b.py").write_text("def old(): print 'a'\n")
    (tmp_path / "c.py").write_text("def broken(): pass\nx = = 1\n")
    return tmp_path


def get_names(records):
    return [row["name"] for row in records]


def test_dicts_and_arrow_equal_command_output(source_directory):
    tables = pyrowan.extract(source_directory, KINDS)
    assert list(tables) == KINDS
    for kind, records in tables.items():
        lines = subprocess.check_output(
            [COMMAND, "extract", "-q", "--records", kind, source_directory]
        )
        expected = [json.loads(line) for line in lines.splitlines()]
        assert list(records) == pyarrow.table(records).to_pylist() == expected
        assert len(records) == len(expected) > 0
        assert records.columns == pyarrow.schema(records).names


def test_command_returns_its_exit_status(source_directory):
    assert subprocess.call([COMMAND, "check", source_directory / "a.py"]) == 0
    assert (
        subprocess.call([sys.executable, "-m", "pyrowan", "check", source_directory / "c.py"]) == 1
    )


def test_polars_and_duckdb_read_records(source_directory):
    records = pyrowan.extract(source_directory)
    assert polars.DataFrame(records)["qualname"].to_list() == ["É", "É.f", "old", "broken"]
    assert duckdb.sql("select name from records where kind = 'method'").fetchall() == [("f",)]


def test_arrow_data_is_not_copied(source_directory):
    records = pyrowan.extract(source_directory)
    first, second = (pyarrow.table(records)["code"].chunk(0).buffers()[2] for _ in range(2))
    assert first.address == second.address


def test_dicts_need_no_pyarrow(source_directory):
    script = "import sys; sys.modules['pyarrow'] = None; import pyrowan\n"
    script += "print(len(list(pyrowan.extract(sys.argv[1]))))"
    assert subprocess.check_output([sys.executable, "-c", script, source_directory]).strip() == b"4"


def test_options_reach_the_extraction(source_directory):
    (source_directory / ".ignore").write_text("a.py\n")
    assert get_names(pyrowan.extract(str(source_directory), exclude="c.*")) == ["old"]
    assert get_names(pyrowan.extract(source_directory, include=["a.py"], no_ignore=True)) == [
        "É",
        "f",
    ]
    assert get_names(pyrowan.extract(source_directory.glob("b.*"), threads=1)) == ["old"]
    assert len(pyrowan.extract(source_directory, python="3", no_ignore=True).notices) == 2
    assert (
        max(len(row["text"]) for row in pyrowan.extract(source_directory, "chunks", chunk_size=5))
        == 5
    )


def test_input_format_names_the_format_of_a_file(tmp_path):
    (shard := tmp_path / "part-7").write_text('{"code": "def f(): pass"}\n')
    assert get_names(pyrowan.extract(shard, input_format="jsonl", text_column="code")) == ["f"]
    with pytest.raises(ValueError, match="jsonl"):
        pyrowan.extract(shard, input_format="jsnl")


@pytest.mark.parametrize("memory_limit", [None, 1])
def test_chunk_measure_and_overlap_size_the_chunks(tmp_path, memory_limit):
    (tmp_path / "a.py").write_text("".join(f"call_{index}()\n" for index in range(5)))
    options = {"chunk_size": 3, "chunk_overlap": 1, "memory_limit": memory_limit}
    records = pyrowan.extract(
        tmp_path, "chunks", chunk_measure=lambda text: len(text.split()), **options
    )
    chunks = [text.split() for text in polars.DataFrame(records)["text"]]
    assert max(map(len, chunks)) == 3
    assert chunks[0][-1] == chunks[1][0]
    with pytest.raises(ZeroDivisionError):
        list(pyrowan.extract(tmp_path, "chunks", chunk_measure=lambda text: 1 // 0, **options))


def commit_file(repository, source):
    (repository / "a.py").write_text(source)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in ["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Edit a file"]:
        subprocess.check_call(["git", "-C", repository, *arguments])


def test_rev_and_changes_read_git_history(tmp_path):
    commit_file(tmp_path, "def f(): return 1\n")
    commit_file(tmp_path, "def f(): return 2\nclass C: pass\n")
    assert get_names(pyrowan.extract(tmp_path, rev="HEAD~")) == ["f"]
    rows = pyrowan.changes(tmp_path, "HEAD~..HEAD", columns=["qualname", "change"])
    assert {row["qualname"]: row["change"] for row in rows} == {"f": "modified", "C": "added"}
    with pytest.raises(ValueError, match="missing"):
        pyrowan.changes(tmp_path, "missing")


def test_source_in_memory_is_an_input():
    text = "# coding: latin-1\ndef é(): pass\n"
    inputs = [
        pyrowan.Source(text),
        pyrowan.Source(text.encode("latin-1"), "bytes.py"),
        pyrowan.Source("```python\ndef é(): pass\n```\n", "reply.md"),
        pyrowan.parse(text, filename="tree.py"),
    ]
    records = pyrowan.extract(inputs)
    assert get_names(records) == ["é"] * 4
    paths = [row["path"].partition("#")[0] for row in records]
    assert paths == ["<source>", "bytes.py", "reply.md", "tree.py"]
    assert get_names(pyrowan.extract(pyrowan.Source('{"key": f()}'), "calls")) == ["f"]


def test_grammar_extracts_from_a_dialect():
    dialect = pyrowan.Grammar("@base python\nshift |= left=shift '|>' right=sum -> pipe\n")
    tree = pyrowan.parse("f() |> g()\n", grammar=dialect)
    records = pyrowan.extract(tree, "calls", grammar=dialect)
    assert (get_names(records), records.notices) == (["f", "g"], [])
    with pytest.raises(ValueError, match="another grammar"):
        pyrowan.extract(tree)
    with pytest.raises(ValueError, match="@base python"):
        pyrowan.extract([], grammar=pyrowan.Grammar("word: NAME\n"))


def test_text_format_reads_markdown():
    table = pyarrow.table({"content": ["Call it:\n\n```python\nf()\n```\n"]})
    assert get_names(pyrowan.extract(table, "calls", text_format="markdown")) == ["f"]


def test_plus_adds_a_column_to_the_defaults(source_directory):
    default_columns = pyrowan.extract(source_directory).columns
    columns = pyrowan.extract(source_directory, columns=["+text"]).columns
    assert sorted(columns) == sorted([*default_columns, "text"])


def test_run_without_source_gives_a_warning(tmp_path):
    with pytest.warns(pyrowan.ExtractWarning, match="no input found"):
        assert list(pyrowan.extract(tmp_path)) == []


def test_unreadable_input_gives_a_notice_and_a_warning(source_directory):
    (source_directory / "d.zip").write_text("not a zip")
    with pytest.warns(pyrowan.ExtractWarning, match="d.zip"):
        records = pyrowan.extract([source_directory, source_directory / "d.zip"], exclude="*.zip")
    assert [(Path(notice.path).name, notice.status, notice.line) for notice in records.notices] == [
        ("c.py", "broken", 2),
        ("d.zip", "failed", None),
    ]
    assert records.summary.endswith("1 broken (3.15: 1), 0 skipped, 1 failed")


@pytest.mark.parametrize(
    ("inputs", "options", "error", "message"),
    [
        ("missing directory", {}, FileNotFoundError, "missing directory"),
        ([1], {}, TypeError, "a path or Arrow data, not int"),
        (b"x = 1", {}, TypeError, "a path or Arrow data, not bytes"),
        ([], {"records": "functions"}, ValueError, "definitions"),
        ({"content": ["x"]}, {}, TypeError, "a dict is not an input"),
        (polars.Series(["x"]), {}, TypeError, "this Series is one column"),
        (pyarrow.chunked_array([["x"]]), {}, TypeError, "this ChunkedArray is one column"),
        (pyarrow.array(["x"]), {}, TypeError, "this StringArray is one column"),
        ([], {"records": [], "columns": ["path"]}, ValueError, "records is empty"),
        ([], {"columns": "nme"}, ValueError, "no column"),
        ([], {"threads": 0}, ValueError, "threads must be at least 1"),
        (pyarrow.table({"code": ["x"]}), {}, ValueError, "content"),
        (pyarrow.table({"content": [1]}), {}, ValueError, "content"),
        (pyarrow.table({"content": ["x"]}), {"keep": "id"}, ValueError, "id"),
    ],
)
def test_invalid_arguments_raise_specific_errors(inputs, options, error, message):
    with pytest.raises(error, match=message):
        pyrowan.extract(inputs, **options)


@pytest.mark.skipif(os.name == "nt", reason="it sends SIGINT")
def test_ctrl_c_stops_an_endless_extraction():
    script = """
import pyarrow, pyrowan, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
batch = pyarrow.record_batch({"content": ["x = 1\\n" * 100] * 100})
def generate_batches():
    print("reading", flush=True)
    while True:
        yield batch
try:
    pyrowan.extract(pyarrow.RecordBatchReader.from_batches(batch.schema, generate_batches()))
except KeyboardInterrupt:
    print("interrupted")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"reading\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[0] == b"interrupted\n"
            assert child.returncode == 0
        finally:
            child.kill()
