import assert from "node:assert/strict";
import { test } from "node:test";

import { Edits, parse, Pattern, PatternError, RewriteError } from "pyrowan";

test("edits address nodes, comments and UTF-16 ranges", () => {
  const tree = parse("'😀'; x = not double(a + b)  # old\r\n");
  const [call] = tree.findAll("call");
  const edits = new Edits(tree)
    .replace(call, [call.arguments[0], " * 2 or c"])
    .replace(tree.comments[0], "# new")
    .insertAfter([1, 3], "!")
    .insertStatementAfter(call.parent!.parent!, "print(x)");
  assert.equal(edits.apply(), "'😀!'; x = not ((a + b) * 2 or c); print(x)  # new\r\n");
});

test("edits of bytes keep the encoding", () => {
  const tree = parse(Buffer.from("# coding: latin-1\nf('é', b)\n", "latin1"));
  const source = new Edits(tree)
    .remove(tree.findAll("call")[0].arguments[1])
    .addImport("import re")
    .apply();
  assert.match(Buffer.from(source).toString("latin1"), /import re\n+f\('é'\)\n$/);
});

test("invalid edits are rejected", () => {
  const tree = parse("f('😀')\n");
  const [call] = tree.findAll("call");
  assert.throws(
    () => new Edits(tree).replace(call, "a").replace(call.arguments[0], "b").apply(),
    RewriteError,
  );
  assert.throws(() => new Edits(tree).remove([3, 4]).apply(), RewriteError);
  assert.throws(() => new Edits(tree).remove([0, 2 ** 32]), RangeError);
  assert.throws(() => new Edits(tree).replace(call, undefined as never), TypeError);
  assert.throws(() => new Edits(parse("g()")).remove(call), /belongs to another tree/);
});

test("a search gives the nodes of its captures", () => {
  const tree = parse("'😀'; f(1, a, b)\ndef g(): f(c)\nf(d)\n");
  const [match] = tree.search("f($FIRST, $$$REST)");
  assert.equal(match.text, "f(1, a, b)");
  assert.equal(match.node, tree.findAll("call")[0]);
  assert.deepEqual([match.get("FIRST").text, match.getAll("REST").map(String)], ["1", ["a", "b"]]);
  assert.throws(() => match.get("OTHER"), /does not capture \$OTHER/);
  const pattern = new Pattern("f($X)", {
    kinds: { X: "name" },
    regex: { X: "[cd]" },
    notInside: "funcdef",
  });
  assert.deepEqual(tree.search(pattern).map(String), ["f(d)"]);
  assert.throws(() => new Pattern("f("), PatternError);
});

test("a rewrite takes a template or a function", () => {
  const tree = parse("check(1 in [1], True)\nx = check(a, b)\n");
  const skippedLines: number[] = [];
  const source = tree.rewrite("check($A, $B)", "assert $A == $B", {
    onSkip: (span) => skippedLines.push(span.line),
  });
  assert.equal(source, "assert (1 in [1]) == True\nx = check(a, b)\n");
  assert.deepEqual(skippedLines, [2]);
  const swapped = tree.rewrite("check($A, $B)", (match) =>
    match.line === 1 ? null : [match.get("B"), " + ", match.get("A")],
  );
  assert.equal(swapped, "check(1 in [1], True)\nx = b + a\n");
  assert.throws(() => tree.rewrite("check($A, $B)", "$C"), PatternError);
  assert.throws(
    () => tree.rewrite("check($A, $B)", () => assert.fail("in the function")),
    assert.AssertionError,
  );
});
