import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { parse } from "pyrowan";

test("a synchronous loop frees its trees", () => {
  // Each tree has its own copy of the source, so without freeing the loop would take 500 MB.
  const source = `# ${"x".repeat(1_000_000)}\nf()\n`;
  const initialSize = process.memoryUsage.rss();
  for (let count = 0; count < 500; count++) parse(source);
  assert.ok(process.memoryUsage.rss() - initialSize < 300_000_000);
});

test("a node keeps its tree alive", () => {
  const [call] = parse("f(a)\n").findAll("call");
  gc!();
  assert.equal(call.function?.text, "f");
  assert.equal(call.tree.ok, true);
});

test("the package runs in worker threads", async () => {
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    const { extract, parse } = require(workerData.entry);
    const tree = parse("f(a)" + "+a".repeat(10000));
    tree.ast();
    extract(workerData.sample).next().then(() => parentPort.postMessage(tree.findAll("call")[0].text));
  `;
  const workerData = {
    entry: `${import.meta.dirname}/../dist/index.js`,
    sample: `${import.meta.dirname}/../../../test-data/sample.py`,
  };
  const runWorker = async () => {
    const worker = new Worker(code, { eval: true, workerData });
    assert.deepEqual(await Promise.all([once(worker, "message"), once(worker, "exit")]), [
      ["f(a)"],
      [0],
    ]);
  };
  await Promise.all([runWorker(), runWorker()]);
  await runWorker();
});
