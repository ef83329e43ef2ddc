"""Kept columns as Python values."""

import math
from decimal import Decimal

import duckdb
import pyarrow
import pytest

import pyrowan


def test_dicts_have_timestamps_with_offsets():
    created = pyarrow.array([0], pyarrow.timestamp("s", "Europe/Paris"))
    table = pyarrow.table({"content": ["def f(): pass"], "created": created})
    [row] = pyrowan.extract(table, keep="created")
    assert row["created"] == "1970-01-01T01:00:00+01:00"


def test_dicts_have_exact_kept_values():
    kept = {
        "decimal": Decimal("12345678901234567890.123456789"),
        "infinite": -math.inf,
        "data": b"\0\xff",
        "nested": [{"a": [b"x", None], "b": Decimal("0.10")}, None],
        "nothing": None,
    }
    table = pyarrow.Table.from_pylist([{"content": "f(); g()", "nan": math.nan, **kept}])
    pairs = pyarrow.array([[(1, "a")]], pyarrow.map_(pyarrow.int8(), pyarrow.string()))
    rows = list(pyrowan.extract(table.append_column("map", pairs), "calls", keep=True))
    assert len(rows) == 2
    for row in rows:
        assert repr({name: row[name] for name in kept}) == repr(kept)
        assert math.isnan(row["nan"])
        assert row["map"] == {1: "a"}


def test_dicts_have_decoded_jsonl_values(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"content": "f()", "tags": ["a", {"b": 1}]}')
    [row] = pyrowan.extract(tmp_path / "a.jsonl", "calls", keep="tags")
    assert row["tags"] == ["a", {"b": 1}]


def test_json_numbers_keep_all_their_digits(tmp_path):
    numbers = "[0.1, 0.12345678901234567890123, 1e400, 123456789012345678901234567890]"
    (tmp_path / "a.jsonl").write_text(f'{{"content": "f()", "numbers": {numbers}}}')
    [row] = pyrowan.extract(tmp_path / "a.jsonl", "calls", keep="numbers")
    assert row["numbers"] == [
        0.1,
        Decimal("0.12345678901234567890123"),
        Decimal("1e400"),
        123456789012345678901234567890,
    ]


def test_interval_keeps_its_months():
    relation = duckdb.sql("select 'f()' as content, interval '1 year 2 months 3 days' as age")
    records = pyrowan.extract(relation, "calls", keep="age")
    assert [row["age"] for row in records] == ["14 mons 3 days"]
    assert pyarrow.table(records)["age"].to_pylist() == [(14, 3, 0)]


def test_hidden_value_of_a_null_struct_is_not_converted():
    timestamps = pyarrow.array([2**63 - 1], pyarrow.timestamp("us"))
    structs = pyarrow.StructArray.from_arrays([timestamps], ["time"], mask=pyarrow.array([True]))
    table = pyarrow.table({"content": ["f()"], "kept": structs})
    assert [row["kept"] for row in pyrowan.extract(table, "calls", keep=True)] == [None]


INTEGER_MAP = pyarrow.map_(pyarrow.int8(), pyarrow.int8())
INEXACT_COLUMNS = {
    "infinite timestamp": pyarrow.array([2**63 - 1], pyarrow.timestamp("us")),
    "infinite date": pyarrow.array([2**31 - 1], pyarrow.date32()),
    "huge duration": pyarrow.array([2**63 - 1], pyarrow.duration("s")),
    "duplicate map key": pyarrow.array([[(1, 2), (1, 3)]], INTEGER_MAP),
    "duplicate struct key": pyarrow.StructArray.from_arrays([[1], [2]], ["a", "a"]),
    "duplicate JSON key": pyarrow.array(['{"a": 1, "a": 2}'], pyarrow.json_()),
    "invalid UTF-8": pyarrow.array([b"\xff"]).view(pyarrow.string()),
    "union": pyarrow.UnionArray.from_sparse(pyarrow.array([0], "int8"), [pyarrow.array([1])]),
}


@pytest.mark.parametrize("case", INEXACT_COLUMNS)
def test_inexact_value_is_rejected_with_its_column_name(case):
    table = pyarrow.table({"content": ["f()"], "kept": INEXACT_COLUMNS[case]})
    with pytest.raises(ValueError, match='"kept"'):
        list(pyrowan.extract(table, "calls", keep=True))
