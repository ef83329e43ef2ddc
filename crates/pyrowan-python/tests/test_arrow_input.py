"""Arrow tables as inputs of `extract`."""

import threading

import duckdb
import polars
import pyarrow
import pytest

import pyrowan


def get_names(records):
    return [row["name"] for row in records]


class ArrayOnlyBatch:
    def __init__(self, columns):
        self.__arrow_c_array__ = pyarrow.record_batch(columns).__arrow_c_array__


@pytest.mark.parametrize(
    "create_table", [pyarrow.table, pyarrow.record_batch, polars.DataFrame, ArrayOnlyBatch]
)
def test_arrow_table_is_an_input(create_table):
    table = create_table(
        {"code": ["def f(): pass", "class C: pass"], "id": [7, 8], "path": ["x", "y"]}
    )
    records = pyrowan.extract(table, text_column="code", keep=True, columns="name")
    assert list(records) == [
        {"name": "f", "id": 7, "source_path": "x"},
        {"name": "C", "id": 8, "source_path": "y"},
    ]


@pytest.mark.parametrize("value", [None, [], [None], {"a": None}])
def test_polars_columns_of_nulls_can_be_kept(value):
    frame = polars.DataFrame({"content": ["def f(): pass"], "n": [value]})
    assert list(pyrowan.extract(frame, columns="name", keep=True)) == [{"name": "f", "n": value}]


def test_unused_columns_are_not_imported():
    frame = polars.DataFrame({"wide": [1], "content": ["def f(): pass"], "n": [None]})
    frame = frame.cast({"wide": polars.Int128})
    assert get_names(pyrowan.extract(frame.to_struct())) == ["f"]
    assert get_names(pyrowan.extract(frame.with_columns(polars.Series("o", [object()])))) == ["f"]
    with pytest.raises(ValueError, match='cannot read the column "wide"'):
        pyrowan.extract(frame, keep="wide")


def test_unused_pandas_columns_are_not_converted():
    frame = pytest.importorskip("pandas").DataFrame({"content": ["def f(): pass"], 0: [object()]})
    assert get_names(pyrowan.extract(frame)) == ["f"]


def test_failing_stream_raises():
    def generate_batches():
        raise OSError("the disk is gone")
        yield

    schema = pyarrow.schema({"content": pyarrow.string()})
    with pytest.raises(ValueError, match="the disk is gone"):
        pyrowan.extract(pyarrow.RecordBatchReader.from_batches(schema, generate_batches()))


def test_input_table_is_released():
    allocated_before = pyarrow.total_allocated_bytes()
    pyrowan.extract(pyarrow.table({"unused": [1], "content": ["def f(): pass"]}))
    assert pyarrow.total_allocated_bytes() == allocated_before


def test_every_row_of_several_tables_has_its_own_path():
    table = pyarrow.table({"content": ["a()", "b()", "c()"]})
    other = pyarrow.table({"content": [b"d()"]})
    records = pyrowan.extract([*table.to_batches(1), other], "calls")
    assert get_names(records) == ["a", "b", "c", "d"]
    paths = ["<table>#row=0", "<table>#row=1", "<table>#row=2", "<table 2>#row=0"]
    assert [row["path"] for row in records] == paths


@pytest.mark.parametrize("memory_limit", [None, 1])
@pytest.mark.parametrize("collect", [list, iter])
def test_relations_of_one_connection_are_all_read(collect, memory_limit):
    connection = duckdb.connect()
    query = "select 'f()' as content, range + {} as id from range(5000)"
    relations = collect([connection.sql(query.format(start)) for start in (0, 5000)])
    records = pyrowan.extract(relations, "calls", keep="id", memory_limit=memory_limit)
    assert [row["id"] for row in records] == list(range(10_000))
    assert connection.sql("select max(id) from records").fetchall() == [(9999,)]


def test_each_stream_is_opened_in_turn_on_the_calling_thread():
    events, schema = [], pyarrow.schema({"content": pyarrow.string()})

    def generate_batches():
        yield pyarrow.record_batch({"content": ["f()"]})
        events.append("exhausted")

    class Table:
        def __arrow_c_stream__(self, requested_schema=None):
            events.append(threading.get_ident())
            reader = pyarrow.RecordBatchReader.from_batches(schema, generate_batches())
            return reader.__arrow_c_stream__()

    assert len(pyrowan.extract([Table(), Table()], "calls")) == 2
    assert events == [threading.get_ident(), "exhausted"] * 2


def test_iterator_of_batches_is_not_held_in_memory():
    allocated_sizes = []

    def generate_batches():
        for _ in range(50):
            allocated_sizes.append(pyarrow.total_allocated_bytes())
            yield pyarrow.record_batch({"content": ["f() #" + "x" * 100_000]})

    assert len(pyrowan.extract(generate_batches(), "calls", memory_limit=1)) == 50
    assert max(allocated_sizes) - allocated_sizes[0] < 500_000


def test_string_column_with_invalid_utf8_is_decoded_as_bytes():
    sources = [
        "# coding: koi8-r\ndef функция(): pass".encode("koi8-r"),
        "# coding: koi8-r\ndef функция(): pass".encode(),
        b"def f(): '\xff'",
    ]
    records = pyrowan.extract(pyarrow.table({"content": pyarrow.array(sources).view("string")}))
    assert get_names(records) == ["функция", "функция", "f"]
    assert [(notice.path, notice.status) for notice in records.notices] == [
        ("<table>#row=2", "broken")
    ]


@pytest.mark.parametrize(
    "wrap", [lambda array: array, lambda array: pyarrow.chunked_array([array])]
)
def test_null_struct_row_is_skipped(wrap):
    fields = [pyarrow.field("content", pyarrow.string(), nullable=False)]
    texts, is_null = pyarrow.array(["a()", "b()", "c()"]), pyarrow.array([False, True, False])
    rows = pyarrow.StructArray.from_arrays([texts], fields=fields, mask=is_null)
    records = pyrowan.extract(wrap(rows[1:]), "calls")
    assert get_names(records) == ["c"]
    assert [notice.status for notice in records.notices] == ["skipped"]


def test_deeply_nested_column_is_ignored_unless_kept():
    nested = pyarrow.array([1])
    for _ in range(300):
        nested = pyarrow.StructArray.from_arrays([nested], ["member"])
    table = pyarrow.Table.from_arrays([pyarrow.array(["f()"]), nested], ["content", "nested"])
    assert get_names(pyrowan.extract(table, "calls")) == ["f"]
    with pytest.raises(ValueError, match='"nested".* levels'):
        pyrowan.extract(table, "calls", keep=True)


@pytest.mark.parametrize("create_table", [pyarrow.table, polars.DataFrame])
def test_text_column_may_be_nested(create_table):
    table = create_table({"id": [1], "messages": [[{"content": "a()"}, {"content": "b()"}]]})
    records = pyrowan.extract(table, "calls", text_column="messages.content")
    assert [(row["path"], row["name"]) for row in records] == [
        ("<table>#row=0#item=0", "a"),
        ("<table>#row=0#item=1", "b"),
    ]


def test_project_column_resolves_calls_across_rows():
    table = pyarrow.table(
        {
            "repo": ["a", "a"],
            "path": ["util.py", "main.py"],
            "content": ["from os import getcwd as cwd", "from util import cwd\ncwd()"],
        }
    )
    records = pyrowan.extract(table, "calls", columns="target", project_column="repo")
    assert [row["target"] for row in records] == ["os.getcwd"]
