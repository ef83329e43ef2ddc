// Times the package against the native tree-sitter package on the Python files under the arguments.
// The jobs alternate in one process, and the fastest run of each is reported. The event loop runs
// between rounds, outside the timing, because tree-sitter's trees are freed only there.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

import Parser from "tree-sitter";
import python from "tree-sitter-python";

import { parse } from "../dist/index.js";

const ROUND_COUNT = 5;
const BATCH_LENGTH = 2_000_000;
const PARSE_COUNT = 1_000_000;

const parser = new Parser();
parser.setLanguage(python);
const query = new Parser.Query(python, "(call) @call");

const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
const countBytes = (sources) => sum(sources, (source) => Buffer.byteLength(source));
const parseWithTreeSitter = (source) =>
  parser.parse(source, null, { bufferSize: source.length + 1 });
const sumCallLengths = (tree) => sum(tree.findAll("call"), (call) => call.text.length);
const sumTreeSitterCallLengths = (tree) =>
  sum(query.captures(tree.rootNode), ({ node }) => node.text.length);

// A job has an untimed step and a timed step for each parser: pyrowan, then tree-sitter.
const identity = (source) => source;
const JOBS = {
  parse: [
    [identity, parse],
    [identity, parseWithTreeSitter],
  ],
  "parse, find calls, read text": [
    [identity, (source) => sumCallLengths(parse(source))],
    [identity, (source) => sumTreeSitterCallLengths(parseWithTreeSitter(source))],
  ],
  "find calls, read text": [
    [parse, sumCallLengths],
    [parseWithTreeSitter, sumTreeSitterCallLengths],
  ],
  "parse, ast": [
    [identity, (source) => parse(source).ast()],
    [identity, parseWithTreeSitter],
  ],
};

/** Returns the valid files on which both parsers find the same calls. */
function readSources(directories) {
  const paths = directories.flatMap((directory) => globSync(`${directory}/**/*.py`)).toSorted();
  const sources = paths
    .map((path) => readFileSync(path, "utf8"))
    .filter((source) => {
      const tree = parse(source);
      if (!tree.ok) return false;
      return sumCallLengths(tree) === sumTreeSitterCallLengths(parseWithTreeSitter(source));
    });
  assert.ok(sources.length > 0, "found no Python source");
  console.log(
    `${sources.length} of ${paths.length} files, ${(countBytes(sources) / 1e6).toFixed(1)} MB`,
  );
  return sources;
}

async function timeBatch(sources, parsers) {
  const bestTimes = parsers.map(() => Infinity);
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [index, [prepare, run]] of parsers.entries()) {
      const inputs = sources.map((source) => prepare(source));
      const start = performance.now();
      for (const input of inputs) run(input);
      bestTimes[index] = Math.min(bestTimes[index], performance.now() - start);
      await setImmediate();
    }
  }
  return bestTimes;
}

function measureMemoryGrowth() {
  const sizes = [];
  for (let count = 1; count <= PARSE_COUNT; count++) {
    sumCallLengths(parse(`def f(a):\n    return g(a, ${count})\n`));
    if (count % (PARSE_COUNT / 10) === 0) sizes.push(Math.round(process.memoryUsage.rss() / 1e6));
  }
  console.log(
    `Resident MB after each tenth of ${PARSE_COUNT} synchronous parses: ${sizes.join(" ")}`,
  );
}

measureMemoryGrowth();
const sources = readSources(process.argv.slice(2));
const kilobytes = countBytes(sources) / 1e3;
const batchCount = Math.ceil((kilobytes * 1e3) / BATCH_LENGTH);
const batches = Object.values(Object.groupBy(sources, (_, index) => index % batchCount));
for (const [name, parsers] of Object.entries(JOBS)) {
  const times = [];
  for (const batch of batches) times.push(await timeBatch(batch, parsers));
  const computeSpeed = (parserIndex) => kilobytes / sum(times, (pair) => pair[parserIndex]);
  const [speed, baselineSpeed] = [computeSpeed(0), computeSpeed(1)];
  const ratio = (speed / baselineSpeed).toFixed(1);
  console.log(
    `${name}: ${speed.toFixed(0)} MB/s; tree-sitter ${baselineSpeed.toFixed(1)} MB/s; ${ratio}x`,
  );
}
