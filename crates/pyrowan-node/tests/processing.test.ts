import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  Branch,
  Discard,
  Grammar,
  Interpreter,
  type Leaf,
  mergeTransformers,
  type Node,
  parse,
  ParseError,
  type Span,
  Transformer,
  vArgs,
  VisitError,
  Visitor,
} from "pyrowan";

const grammar = new Grammar(
  readFileSync(new URL("../../../test-data/bindings/calculator.grammar", import.meta.url), "utf8"),
);
const SOURCE = "((2 + 3)) * 4";

class Calculator extends Transformer<number> {
  visitNumber = ([leaf]: Leaf[]) => Number(leaf);
  visitAdd = ([left, right]: number[]) => left + right;
  visit_mul = ([left, right]: number[]) => left * right;
}

function transformBothWays<Result>(transformer: Transformer<Result>, source = SOURCE): Result {
  const result = transformer.transform(parse(source, { grammar }));
  assert.deepEqual(parse(source, { grammar, transformer }), result);
  return result;
}

test("the calculator runs as a transformer, on a tree and during the parse", () => {
  assert.equal(transformBothWays(new Calculator()), 20);
  assert.equal(transformBothWays(new Calculator(), `1${" + 1".repeat(50_000)}`), 50_001);
});

test("the calculator runs with inline arguments", () => {
  class InlineCalculator extends Calculator {
    override visitNumber = vArgs({ inline: true })(Number);
  }
  assert.equal(transformBothWays(new InlineCalculator()), 20);

  class Operations extends Transformer<number> {
    visitNumber = Number;
    visitAdd(left: number, right: number) {
      return left + right;
    }
    visitMul(left: number, right: number) {
      return left * right;
    }
  }
  assert.equal(transformBothWays(new (vArgs({ inline: true })(Operations))()), 20);
});

test("the calculator runs as an interpreter", () => {
  class Evaluator extends Interpreter<number> {
    visitNumber = (node: Node) => Number(node.text);
    visitAdd(node: Node) {
      const [left, right] = this.visitChildren(node);
      return left + right;
    }
    visitMul(node: Node) {
      const [left, , right] = node.children;
      return this.visit(left) && this.visit(left) * this.visit(right);
    }
  }
  assert.equal(new Evaluator().visit(parse(SOURCE, { grammar })), 20);
  assert.equal(new Evaluator().visit(parse("0 * (1 / 0)", { grammar })), 0);
  assert.throws(() => new Evaluator().visit(parse("2 + * 3", { grammar })), ParseError);
});

test("the calculator runs as a visitor", () => {
  const stack: number[] = [];
  class StackMachine extends Visitor {
    visitNUMBER = (token: Span) => stack.push(Number(token));
    visitAdd = () => stack.push(stack.pop()! + stack.pop()!);
    visitMul = () => stack.push(stack.pop()! * stack.pop()!);
  }
  new StackMachine().visit(parse(SOURCE, { grammar }));
  assert.deepEqual(stack, [20]);
});

test("a visitor walks a subtree in either order", () => {
  const texts: string[] = [];
  const visitor = Object.assign(new Visitor(), {
    visitCall: (node: Node) => texts.push(node.text),
  });
  const [, call] = parse("e(f(g(), h()))").findAll("call");
  visitor.visitTopdown(visitor.visit(call));
  assert.deepEqual(texts, ["g()", "h()", call.text, call.text, "g()", "h()"]);
});

test("the default traversal of an interpreter does not recurse", () => {
  let count = 0;
  const interpreter = Object.assign(new Interpreter(), { visitNumber: () => count++ });
  interpreter.visit(parse(`1${"+1".repeat(20_000)}`));
  assert.equal(count, 20_001);
});

test("styles, defaults and Discard determine the children", () => {
  class StyledMethods extends Transformer<Branch> {
    visitNUMBER = (leaf: Leaf) => (leaf.value === "3" ? Discard : leaf.column);
    visitNumber = vArgs({ meta: true, inline: true })((meta: Span, ...values: number[]) => [
      meta.text,
      ...values,
    ]);
    visitNeg = vArgs({ tree: true })((branch: Branch) => branch.kind);
  }
  const { kind, children } = transformBothWays(new StyledMethods(), "2 * 3 + -4");
  assert.deepEqual([kind, children[0].children, children[1]], ["add", [["2", 0], ["3"]], "neg"]);
  const transformer = Object.assign(new Transformer<Branch>(), { keepAllTokens: true });
  assert.equal(String(transformBothWays(transformer, "1 + 2").children[1]), "+");
  assert.equal(
    transformBothWays(Object.assign(new Transformer(), { defaultNode: () => Discard })),
    undefined,
  );
});

test("merged transformers keep their receivers and styles", () => {
  class NumberScaler extends Transformer {
    factor = 10;
    visitNumber(leaf: Leaf) {
      return this.factor * Number(leaf);
    }
  }
  vArgs({ inline: true })(NumberScaler);
  assert.equal(transformBothWays(mergeTransformers(new Calculator(), new NumberScaler())), 2000);
});

test("an exception becomes a VisitError with its position", () => {
  const cause = new RangeError("division by zero");
  const transformer = Object.assign(new Calculator(), {
    visitDiv() {
      throw cause;
    },
  });
  const source = `1 + 1 / 0${" + 1".repeat(5000)}`;
  const isExpected = (error: unknown) =>
    error instanceof VisitError &&
    error.cause === cause &&
    error.message.includes("'div' at line 1, column 4");
  assert.throws(() => transformer.transform(parse(source, { grammar })), isExpected);
  assert.throws(() => parse(source, { grammar, transformer }), isExpected);
});

test("broken source throws unless there is a method for errors", () => {
  const tree = parse("a = = 1\n");
  assert.throws(() => new Transformer().transform(tree), ParseError);
  assert.throws(() => parse(tree.text, { transformer: new Transformer() }), ParseError);
  assert.ok(
    Object.assign(new Transformer(), { visitError: () => Discard }).transform(tree) instanceof
      Branch,
  );
});

test("a method that names no kind is rejected", () => {
  const visitor = Object.assign(new Visitor(), { visitIfStmt() {}, visitWhileStm() {} });
  assert.throws(() => visitor.visit(parse("")), /visitWhileStm.*did you mean 'while_stmt'/);
  assert.throws(
    () => parse("", { transformer: Calculator as never }),
    /not the function or class Calculator/,
  );
  assert.throws(
    () => vArgs({ inline: true })(class extends Visitor {}),
    /vArgs is for a Transformer/,
  );
});

test("an absent optional gives null, and discarded punctuation lets its node collapse", () => {
  const tree = parse(":5", { grammar: new Grammar("span: [NUMBER] ':' [NUMBER]\n") });
  const methods = { visitNUMBER: Number };
  assert.deepEqual(Object.assign(new Transformer(), methods).transform(tree).children, [null, 5]);
  assert.deepEqual(Object.assign(new Interpreter(), methods).visit(tree), [null, 5]);
  assert.equal(
    transformBothWays(Object.assign(new Calculator(), { "visit_(": () => Discard })),
    20,
  );
});
