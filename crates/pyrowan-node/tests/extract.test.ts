import assert from "node:assert/strict";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { extract } from "pyrowan";

function createDirectory(files: Record<string, string>) {
  const directory = mkdtempDisposableSync(join(tmpdir(), "pyrowan-"));
  for (const [name, contents] of Object.entries(files))
    writeFileSync(join(directory.path, name), contents);
  return directory;
}

function createLargeDirectory() {
  return createDirectory(
    Object.fromEntries(
      Array.from({ length: 100 }, (_, index) => [
        `m${index + 100}.py`,
        `f()\nf()\n# ${"x".repeat(200_000)}\n`,
      ]),
    ),
  );
}

test("rows, notices and the summary cover every input", async () => {
  using directory = createDirectory({
    "a.py": "class Cart:\n    def total(self): ...\n",
    "b.py": "\nx = = 1\n",
  });
  const records = extract(pathToFileURL(directory.path), { columns: ["qualname", "kind"] });
  assert.deepEqual(await Array.fromAsync(records), [
    { qualname: "Cart", kind: "class" },
    { qualname: "Cart.total", kind: "method" },
  ]);
  assert.deepEqual(
    records.notices.map(({ status, line }) => [status, line]),
    [["broken", 2]],
  );
  assert.deepEqual([records.summary?.parsed, records.summary?.broken], [1, 1]);
});

test("several kinds are tagged, and kept integers are exact", async () => {
  using directory = createDirectory({
    "rows.jsonl": '{"key": 9007199254740993, "content": "import os\\nf()"}\n',
  });
  const options = { records: ["imports", "calls"], keep: "key" };
  const rows = await Array.fromAsync(extract(join(directory.path, "rows.jsonl"), options));
  assert.deepEqual(
    rows.map(({ record, key }) => [record, key]),
    [
      ["imports", 9007199254740993n],
      ["calls", 9007199254740993n],
    ],
  );
});

test("invalid options and inputs are errors", async () => {
  await assert.rejects(extract(".", { thread: 1 } as never).next(), /unknown field `thread`/);
  await assert.rejects(extract(".", { threads: 0 }).next(), /invalid options/);
  await assert.rejects(extract(".", { records: "cals" }).next(), /cals/);
  await assert.rejects(extract("missing.py").next(), /missing\.py/);
});

test("the threads pause until rows are read", async () => {
  using directory = createLargeDirectory();
  const records = extract(directory.path, { records: "calls", threads: 1, columns: "path" });
  await records.next();
  await setTimeout(500);
  // If the threads had not paused, they would have read this file already.
  writeFileSync(join(directory.path, "m199.py"), "g()\n");
  let lastFileRowCount = 0;
  for await (const { path } of records) lastFileRowCount += Number(path.endsWith("m199.py"));
  assert.equal(lastFileRowCount, 1);
});

test("a signal stops the iterator with its reason", async () => {
  using directory = createLargeDirectory();
  const reason = new Error("enough");
  await assert.rejects(
    extract(directory.path, { signal: AbortSignal.abort(reason) }).next(),
    reason,
  );
  for (const readsFirstRow of [false, true]) {
    const controller = new AbortController();
    const records = extract(directory.path, { records: "calls", signal: controller.signal });
    if (readsFirstRow) await records.next();
    const row = records.next();
    controller.abort(reason);
    await assert.rejects(Promise.all([row, records.next()]), reason);
  }
});
