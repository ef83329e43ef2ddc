"""Extraction on a Spark cluster. It needs `pip install 'pyrowan[spark]'` on every node."""

import functools
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import BinaryType, StringType, StructField, StructType

from pyrowan._bulk import extract as extract_records
from pyrowan._errors import ExtractWarning
from pyrowan._inputs import to_name_list
from pyrowan._records import Records

__all__ = ["extract"]

# These would be relative to each batch. A kept column identifies the source instead.
_LOCATION_COLUMNS = {"path", "member", "cell", "row", "item", "relative_path"}
# Spark's batches hold 10,000 sources, whose records need not all be in memory at once.
_ROWS_PER_SLICE = 256


def extract(
    sources: DataFrame,
    records: str = "definitions",
    *,
    text_column: str = "content",
    text_format: str = "python",
    keep: str | Iterable[str] | bool = False,
    columns: str | Iterable[str] = (),
    chunk_size: int | None = None,
    chunk_overlap: int = 0,
    chunk_measure: Callable[[str], int] | None = None,
    python: str = "auto",
    max_size: int | None = None,
) -> DataFrame:
    """Turn a DataFrame of source text or bytes into a DataFrame of records, through `mapInArrow`.

    The arguments are those of `pyrowan.extract`. The records have no `path`, so `keep` the
    columns that identify a source. A source that is broken, null or too large fails no task:
    the `files` records have the status of each.
    """
    if keep is True:
        keep = [name for name in sources.columns if name != text_column]
    kept_columns = list(dict.fromkeys(to_name_list(keep or ())))
    input_columns = list(dict.fromkeys([text_column, *kept_columns]))
    for name in input_columns:
        if name not in sources.columns:
            raise ValueError(f"no column {name!r}; the DataFrame has {sources.columns}")
    if not isinstance(sources.schema[text_column].dataType, StringType | BinaryType):
        raise ValueError(f"the column {text_column!r} holds neither strings nor bytes")
    extract_batch = functools.partial(
        _extract_without_warnings,
        records=records,
        text_column=text_column,
        text_format=text_format,
        keep=kept_columns,
        columns=to_name_list(columns),
        chunk_size=chunk_size,
        chunk_overlap=chunk_overlap,
        chunk_measure=chunk_measure,
        python=python,
        max_size=max_size,
        threads=1,
    )

    # An extraction of no rows gives the schema, and checks the arguments before any task starts.
    empty_records = extract_batch(
        pyarrow.schema(dict.fromkeys(input_columns, pyarrow.string())).empty_table()
    )
    fields = from_arrow_schema(pyarrow.schema(empty_records)).fields
    first_kept_index = len(fields) - len(kept_columns)
    schema = [field for field in fields[:first_kept_index] if field.name not in _LOCATION_COLUMNS]
    for field, name in zip(fields[first_kept_index:], kept_columns, strict=True):
        schema.append(StructField(field.name, sources.schema[name].dataType))

    # `mapInArrow` parses a dot in a name as a path, so the columns are renamed to their indices.
    renamed = sources.toDF(*(f"_{index}" for index in range(len(sources.columns))))
    renamed = renamed.select(*(f"_{sources.columns.index(name)}" for name in input_columns))
    map_partition = functools.partial(
        _extract_partition, extract_batch, input_columns, [field.name for field in schema]
    )
    return renamed.mapInArrow(map_partition, StructType(schema))


def _extract_without_warnings(
    sources: pyarrow.Table | pyarrow.RecordBatch, **options: Any
) -> Records:
    """The `files` records report unreadable sources, and an empty table is no mistake here."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ExtractWarning)
        return cast(Records, extract_records(sources, **options))


def _extract_partition(
    extract_batch: Callable[[pyarrow.RecordBatch], Records],
    input_columns: list[str],
    output_columns: list[str],
    batches: Iterable[pyarrow.RecordBatch],
) -> Iterator[pyarrow.RecordBatch]:
    for batch in batches:
        for start in range(0, batch.num_rows, _ROWS_PER_SLICE):
            sources = batch.slice(start, _ROWS_PER_SLICE).rename_columns(input_columns)
            for record_batch in pyarrow.RecordBatchReader.from_stream(extract_batch(sources)):
                yield record_batch.select(output_columns)
