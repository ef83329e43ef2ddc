"""Extractions whose records exceed `memory_limit`."""

import os
import shutil
import signal
import subprocess
import sys

import duckdb
import polars
import pyarrow
import pytest

import pyrowan

FILE_COUNT = 40
NAMES = [f"f{index:02}" for index in range(FILE_COUNT)]


@pytest.fixture
def source_directory(tmp_path):
    """Enough source for several batches."""
    directory = tmp_path / "src"
    directory.mkdir()
    for name in NAMES:
        (directory / f"{name}.py").write_text(f"def {name}(): g()  # {'x' * 50_000}\n")
    return directory


def extract_rereadable_input(directory):
    return pyrowan.extract(directory, memory_limit=1)


def extract_several_kinds(directory):
    return pyrowan.extract(directory, ["calls", "definitions"], memory_limit=1)["definitions"]


def extract_single_pass_stream(directory):
    table = pyarrow.table({"content": [path.read_text() for path in sorted(directory.iterdir())]})
    return pyrowan.extract(table.to_reader(), memory_limit=1)


EXTRACTORS = [extract_rereadable_input, extract_several_kinds, extract_single_pass_stream]


@pytest.mark.parametrize("extract", EXTRACTORS)
def test_records_can_be_read_repeatedly_and_concurrently(source_directory, extract):
    records = extract(source_directory)
    row_pairs = zip(records, records, strict=True)
    assert [(first["name"], second["name"]) for first, second in row_pairs] == [
        (name, name) for name in NAMES
    ]
    assert pyarrow.table(records)["name"].to_pylist() == NAMES
    assert polars.DataFrame(records)["name"].to_list() == NAMES
    assert duckdb.sql("select count(*) from records").fetchall() == [(FILE_COUNT,)]


@pytest.mark.parametrize("extract", EXTRACTORS)
def test_counts_and_notices_are_available_before_the_rows(source_directory, extract):
    (source_directory / "z.py").write_text("x = = 1\n")
    records = extract(source_directory)
    assert len(records) == FILE_COUNT
    assert [notice.status for notice in records.notices] == ["broken"]
    assert records.summary.startswith(f"{FILE_COUNT} parsed")
    assert [row["name"] for row in records] == NAMES


def test_first_row_precedes_the_end_of_the_pass(source_directory):
    records = extract_rereadable_input(source_directory)
    assert next(iter(records))["name"] == NAMES[0]
    assert repr(records) == "<Records: definitions, not yet counted>"


@pytest.mark.parametrize("read", [list, len, pyarrow.table])
def test_failure_warns_when_the_pass_ends(source_directory, tmp_path, read):
    (tmp_path / "bad.zip").write_text("not a zip")
    records = extract_rereadable_input([source_directory, tmp_path / "bad.zip"])
    with pytest.warns(pyrowan.ExtractWarning, match="bad.zip") as warnings:
        read(records)
        read(records)
    assert len(warnings) == 1


def test_changed_inputs_fail_a_later_pass(source_directory, monkeypatch):
    monkeypatch.chdir(source_directory.parent)
    records = extract_rereadable_input("src")
    assert len(records) == FILE_COUNT
    (source_directory / "f00.py").unlink()
    with pytest.raises(RuntimeError, match="the inputs have changed"):
        list(records)
    shutil.rmtree(source_directory)
    with pytest.raises(RuntimeError, match='"src" no longer exists'):
        list(records)
    monkeypatch.chdir("..")
    with pytest.raises(RuntimeError, match="the working directory has changed"):
        list(records)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("extract", EXTRACTORS)
def test_forked_process_can_read_records(source_directory, extract):
    records = extract(source_directory)
    if (child_pid := os.fork()) == 0:
        signal.alarm(60)
        os._exit(sum(1 for _ in records))
    assert sum(1 for _ in records) == FILE_COUNT
    assert os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1]) == FILE_COUNT


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="the system has no FIFO")
def test_ctrl_c_stops_an_extraction_that_is_blocked_on_its_input(tmp_path):
    os.mkfifo(fifo := tmp_path / "a.py")
    script = """
import pyrowan, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    pyrowan.extract(sys.argv[1])
except KeyboardInterrupt:
    sys.exit(42)
"""
    with subprocess.Popen([sys.executable, "-c", script, fifo]) as child, fifo.open("w"):
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == 42
