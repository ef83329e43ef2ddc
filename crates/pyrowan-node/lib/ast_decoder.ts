/** Runs the program that `src/ast.rs` encodes. It has no recursion, so depth is not limited. */

import { LAYOUTS } from "./generated/ast_layouts.js";
import { type AstProgram, native } from "./native.js";

// The variants of `Opcode`.
const [NODE, LIST, NULL, BOOLEAN, INT32, STRING, NUMBER, BIGINT, COMPLEX, BYTES] = Array(10).keys();
const POSITION_LENGTH = 6;
const ELLIPSIS = Object.freeze({ _type: "ellipsis" });

const layoutsById = native.listAstClasses().map((name) => LAYOUTS[name]);

export function decodeAst({ code, strings }: AstProgram): unknown {
  const stack: unknown[] = [];
  let [top, stringOffset] = [0, 0];
  for (let cursor = 0; cursor < code.length;) {
    const opcode = code[cursor++];
    const operand = code[cursor++];
    let value: unknown;
    if (opcode === NODE) {
      const { fieldCount, hasPosition, build } = layoutsById[operand];
      top -= fieldCount;
      value = build(stack, top, code, cursor);
      if (hasPosition) cursor += POSITION_LENGTH;
    } else if (opcode === LIST) {
      top -= operand;
      value = stack.slice(top, top + operand);
    } else if (opcode === NULL) {
      value = null;
    } else if (opcode === BOOLEAN) {
      value = operand === 1;
    } else if (opcode === INT32) {
      value = operand | 0;
    } else {
      const text = strings.slice(stringOffset, (stringOffset += operand));
      value = opcode === STRING ? text : decodeConstant(opcode, text);
    }
    stack[top++] = value;
  }
  return stack[0];
}

function decodeConstant(opcode: number, text: string): unknown {
  switch (opcode) {
    case NUMBER:
      return Number(text);
    case BIGINT:
      return BigInt(text);
    case COMPLEX:
      return { _type: "complex", imag: Number(text) };
    case BYTES:
      return new Uint8Array(Buffer.from(text, "latin1"));
    default:
      return ELLIPSIS;
  }
}
