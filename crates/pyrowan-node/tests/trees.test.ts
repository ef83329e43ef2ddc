import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";

import { Grammar, GrammarError, parse, ParseError, type PythonElement } from "pyrowan";

const UNICODE_SOURCE =
  '\ufeff# 🐍\r\ndef café(数="😀"):\r\n    return f"{数!r}😀" + g(数)  # end\r\n';

test("offsets slice the string in UTF-16 units", () => {
  for (const tree of [parse(UNICODE_SOURCE), parse(Buffer.from(UNICODE_SOURCE))]) {
    assert.equal(tree.text, UNICODE_SOURCE);
    assert.equal(tree.tokensWithTrivia().join(""), UNICODE_SOURCE);
    const [call] = tree.findAll("call");
    assert.equal(call.start, UNICODE_SOURCE.indexOf("g("));
    assert.equal(call.text, "g(数)");
    assert.deepEqual([call.line, call.column, call.endLine, call.endColumn], [3, 24, 3, 28]);
    assert.equal(call.startByte, Buffer.from(UNICODE_SOURCE).indexOf("g("));
    assert.equal(tree.nodeAt(call.start + 1), call);
    assert.equal(tree.tokenAt(UNICODE_SOURCE.indexOf("😀") + 1)?.text, '"😀"');
    assert.deepEqual([tree.comments[0].text, tree.comments[0].column], ["# 🐍", 0]);
    assert.deepEqual([tree.tokenAt(2), tree.nodeAt(2 ** 32)], [null, null]);
  }
});

test("navigation is consistent for every element", () => {
  const tree = parse(
    readFileSync(new URL("../../../test-data/ok/definitions.py", import.meta.url)),
  );
  const elements: PythonElement[] = [];
  const checkSubtree = (element: PythonElement) => {
    elements.push(element);
    const { children } = element;
    for (const [index, child] of children.entries()) {
      assert.equal(child.parent, element);
      assert.equal(child.previousSibling, children[index - 1] ?? null);
      assert.equal(child.nextSibling, children[index + 1] ?? null);
      assert.equal(child.ancestors().at(-1), tree.root);
      checkSubtree(child);
    }
  };
  checkSubtree(tree.root);
  assert.ok(elements.length > 50);
  assert.ok(tree.root.descendants().every((element, index) => element === elements[index]));
  assert.equal(tree.tokens.length, elements.filter((element) => element.isToken).length);
  assert.deepEqual(
    [tree.root.parent, tree.root.nextSibling, tree.root.previousSibling],
    [null, null, null],
  );
});

test("views narrow on kind, and have their labels as properties", () => {
  const tree = parse("# Doc.\ndef f[T](a): g(a, 1)  # why\n");
  const descriptions = tree.root.descendants().flatMap((element): unknown[] => {
    switch (element.kind) {
      case "funcdef":
        return [
          element.name?.text,
          element.typeParams?.text,
          element.returns,
          element.leadingComments[0].text,
        ];
      case "call":
        return [element.arguments.map(String), element.trailingComment?.text];
      default:
        return [];
    }
  });
  assert.deepEqual(descriptions, ["f", "[T]", null, "# Doc.", ["a", "1"], "# why"]);
  const [call] = tree.findAll("call");
  // @ts-expect-error: a call has no such label.
  assert.equal(call.body, undefined);
  assert.equal(call.field("function"), call.function);
  assert.deepEqual(call.labels, ["function", "arguments"]);
  assert.equal(inspect(call), "<Node call 2:13 'g(a, 1)'>");
  assert.match(call.pretty(), /function: name@/);
  assert.deepEqual(
    tree.findAll("stmt").map(({ kind }) => kind),
    ["funcdef", "expr_stmt"],
  );
});

test("errors have their category and position", () => {
  const tree = parse("'😀'; f() = 1\nif a:\nb\n", { filename: "m.py" });
  const positions = tree.errors.map(({ category, line, filename }) => [category, line, filename]);
  assert.deepEqual(positions, [
    ["SyntaxError", 1, "m.py"],
    ["IndentationError", 3, "m.py"],
  ]);
  assert.equal(tree.text.slice(tree.errors[0].start, tree.errors[0].end), "f()");
  assert.equal(tree.ok, false);
  assert.throws(() => tree.ast(), ParseError);
  assert.match(JSON.stringify(tree.ast({ recover: true })), /"_type":"If"/);
  assert.deepEqual([tree.incomplete, parse("f(a,").incomplete], [false, true]);
  assert.equal(parse("return\n").compileErrors.length, 1);
});

test("options select the version, the rule and the grammar", () => {
  assert.equal(parse("print 'a'\n").version, "2.7");
  assert.equal(parse("print 'a'\n", { python: "3" }).ok, false);
  assert.equal(parse("(n := 1)", { rule: "expr" }).requires, "3.8");
  const grammar = new Grammar("pair: key_name=NAME '=>' start=NUMBER\n");
  const [pair] = parse("size => 3", { grammar }).findAll("pair");
  assert.deepEqual(
    [Reflect.get(pair, "keyName").text, pair.field("start")?.text, pair.start],
    ["size", "3", 0],
  );
  assert.deepEqual(grammar.rules, ["pair"]);
  assert.match(grammar.warnings.join(), /Node.start hides a label of 'pair'/);
});

test("bytes are copied, and decoded by their coding line", () => {
  const bytes = Buffer.from("..# coding: latin-1\n'é'\n", "latin1").subarray(2);
  const trees = [parse(bytes), parse(Uint8Array.from(bytes).buffer)];
  bytes.fill(0);
  for (const tree of trees) assert.equal(tree.findAll("STRING")[0].value, "'é'");
});

test("invalid arguments name the cause", () => {
  const tree = parse("f(a)");
  assert.throws(() => parse("'\ud800'"), /lone surrogate at offset 1/);
  assert.throws(() => parse(1 as never), /source must be a string or bytes, not Number/);
  assert.throws(() => parse("", { version: "3" } as never), /unknown option 'version'/);
  assert.throws(() => parse("", { python: 3.1 as never }), /python must be a string/);
  assert.throws(() => parse("", { rule: "exp" }), /did you mean 'expr'/);
  assert.throws(() => tree.findAll("cal" as never), /did you mean 'call'/);
  assert.throws(() => tree.findAll("call")[0].field("func"), /its labels are function, arguments/);
  assert.throws(() => tree.nodeAt(-1), RangeError);
  assert.throws(() => new Grammar("start: missing\n"), GrammarError);
});

test("scopes link occurrences, variables and bindings", () => {
  const tree = parse("import os.path as p\ndef f(a):\n    b = p.exists(a)\n    return missing\n");
  const scopes = tree.scopes();
  assert.deepEqual(
    Array.from(scopes, (scope) => scope.kind),
    ["module", "function"],
  );
  const [call] = tree.findAll("call");
  assert.equal(scopes.qualify(call.function!), "os.path.exists");
  assert.equal(scopes.resolve(call.arguments[0])?.symbol.qualname, "f.<locals>.a");
  assert.equal(scopes.resolve(call.function!)?.resolution, "module");
  assert.equal(scopes.findScope(call), scopes.module.children[0]);
  assert.equal(scopes.findScope(call).symbols.get("b")?.bindings[0].value, call);
  const undefinedNames = scopes.occurrences.filter(({ resolution }) => resolution === "undefined");
  assert.deepEqual(
    undefinedNames.map(({ name }) => name),
    ["missing"],
  );
  assert.throws(() => scopes.resolve(parse("a").root), TypeError);
});
