import assert from "node:assert/strict";
import { test } from "node:test";

import { type ast, parse } from "pyrowan";

function parseExpression(source: string): ast.Expr {
  const root = parse(source, { rule: "eval_input" }).ast();
  assert.equal(root._type, "Expression");
  return root.body;
}

test("nodes are plain objects with UTF-16 positions", () => {
  const root = parse("'😀'; del x\n").ast();
  assert.equal(root._type, "Module");
  const target = { _type: "Name", id: "x", ctx: { _type: "Del" }, start: 10, line: 1, column: 10 };
  const end = { end: 11, endLine: 1, endColumn: 11 };
  assert.deepEqual(root.body[1], {
    _type: "Delete",
    targets: [{ ...target, ...end }],
    start: 6,
    line: 1,
    column: 6,
    ...end,
  });
  assert.deepEqual(JSON.parse(JSON.stringify(root)), root);
});

test("constants keep their value and their type", () => {
  const cases: [string, ast.ValueType, ast.ConstantValue][] = [
    ["None", "NoneType", null],
    ["True", "bool", true],
    ["1", "int", 1],
    ["2147483648", "int", 2 ** 31],
    ["9007199254740991", "int", Number.MAX_SAFE_INTEGER],
    ["9007199254740992", "int", 2n ** 53n],
    ["0x1_0000_0000_0000_0000", "int", 2n ** 64n],
    ["0.1", "float", 0.1],
    ["1e999", "float", Infinity],
    ["2.5j", "complex", { _type: "complex", imag: 2.5 }],
    [String.raw`'é\ud800😀\udc00'`, "str", "é\ud800😀\udc00"],
    [String.raw`b'a\xff'`, "bytes", Uint8Array.of(0x61, 0xff)],
    ["...", "ellipsis", { _type: "ellipsis" }],
  ];
  for (const [source, valueType, value] of cases) {
    const constant = parseExpression(source);
    assert.equal(constant._type, "Constant");
    assert.deepEqual([constant.valueType, constant.value], [valueType, value]);
  }
});

test("fields are in camel case, and absent ones are null", () => {
  const root = parse("@a\ndef f(b): f'{b}'\n").ast();
  assert.ok(root._type === "Module" && root.body[0]._type === "FunctionDef");
  const { decoratorList, returns, args } = root.body[0];
  assert.deepEqual([decoratorList.length, returns, args.args[0].arg], [1, null, "b"]);
  assert.match(JSON.stringify(root), /"conversion":-1,"formatSpec":null/);
});

test("a deep chain is built without recursion", () => {
  let [expression, depth] = [parseExpression(`a${"+a".repeat(50_000)}`), 0];
  for (; expression._type === "BinOp"; depth++) expression = expression.left;
  assert.equal(depth, 50_000);
});
