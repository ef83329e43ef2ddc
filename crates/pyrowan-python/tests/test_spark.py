import datetime
import decimal
import importlib.util
import json
import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.filterwarnings("error::pyrowan.ExtractWarning")

SOURCES = [
    "import os\nclass É(Base):\n  @cache\n  def f(x=1, *y): 'doc'; g(k=1)  # c\n",
    "def old(): print 'a'\n",
    "def broken(a, :\n  pass\nclass After: pass\n",
    "\0",
    "",
    None,
]


@pytest.fixture(scope="module")
def spark(request, tmp_path_factory):
    report_missing = pytest.fail if request.config.getoption("--require-spark") else pytest.skip
    if not importlib.util.find_spec("pyspark"):
        report_missing("pyspark is not installed")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        report_missing("Spark needs Java, which is not installed")
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {
            "spark.master": "local[2]",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        }
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def extract(spark):
    from pyrowan.spark import extract

    return extract


@pytest.mark.parametrize("kind", ["definitions", "imports", "calls", "comments", "chunks", "files"])
def test_rows_equal_command_output(spark, extract, tmp_path, kind):
    rows = [
        {"id": index, "path": f"{index}.py", "content": source}
        for index, source in enumerate(SOURCES * 100)
    ]
    dataset = tmp_path / "sources.jsonl"
    dataset.write_text("".join(json.dumps(row) + "\n" for row in rows))
    arguments = ["extract", "-q", "--records", kind, "--keep", "id,path", dataset]
    lines = subprocess.check_output([sys.executable, "-m", "pyrowan", *arguments])
    expected = [json.loads(line) for line in lines.splitlines()]
    for row in expected:
        for column in "path", "member", "cell", "row", "item", "relative_path":
            row.pop(column, None)

    sources = spark.createDataFrame(rows, "id long, path string, content string")
    assert sources.rdd.getNumPartitions() == 2
    records = extract(sources, kind, keep=["id", "path"])
    assert [row.asDict(recursive=True) for row in records.collect()] == expected != []
    assert records.columns == list(expected[0])


def test_kept_columns_keep_their_types(spark, extract):
    schema = "code binary, `a.b` int, created timestamp, price decimal(5,2), tags array<string>, "
    schema += "counts map<string,int>, owner struct<name:string>, day date, ratio float"
    created, price = datetime.datetime(2020, 1, 2, 3), decimal.Decimal("1.50")
    kept = (1, created, price, ["a"], {"b": 2}, ("c",), created.date(), 0.5)
    sources = spark.createDataFrame([(b"# coding: latin-1\ndef \xe9(): pass", *kept)], schema)
    records = extract(sources, text_column="code", keep=True, columns="name")
    assert records.dtypes == [("name", "string"), *sources.dtypes[1:]]
    assert records.collect() == [("é", *kept)]


def test_string_column_with_invalid_utf8_is_decoded_as_bytes(spark, extract):
    source = "# coding: koi8-r\ndef функция(): pass\n".encode("koi8-r")
    sources = spark.createDataFrame([(source,)], "data binary")
    sources = sources.select(sources.data.cast("string").alias("content"))
    assert extract(sources, columns="name").collect() == [("функция",)]


def test_invalid_arguments_fail_before_any_task(spark, extract):
    sources = spark.createDataFrame([(1, "x")], "id long, content string")
    with pytest.raises(ValueError, match="no column"):
        extract(sources, columns="nme")
    with pytest.raises(ValueError, match="no column 'repo'"):
        extract(sources, keep="repo")
    with pytest.raises(ValueError, match="neither strings nor bytes"):
        extract(sources, text_column="id")
