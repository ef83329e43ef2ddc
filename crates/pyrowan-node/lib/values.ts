/** The values that a `Transformer` receives and returns. */

import { inspect } from "node:util";

import { Span } from "./span.js";

/** Return this from a transformer's method to omit the value from its parent's children. */
export const Discard: unique symbol = Symbol("Discard");

/** The value of a token that has no method. `String(leaf)` and `Number(leaf)` convert its text. */
export class Leaf extends Span {
  /** The same as `text`. */
  get value(): string {
    return this.text;
  }
}

/** The value of a node that has no method. */
export class Branch {
  readonly kind: string;
  readonly children: any[];
  /** The range of the node. */
  readonly meta: Span;

  constructor(kind: string, children: any[], meta: Span) {
    this.kind = kind;
    this.children = children;
    this.meta = meta;
  }
}

/** A method of a `Transformer` threw `cause` for `node`. */
export class VisitError extends Error {
  override name = "VisitError";
  readonly node: Branch | Leaf;

  constructor(node: Branch | Leaf, cause: unknown) {
    const { line, column } = node instanceof Branch ? node.meta : node;
    const reason = cause instanceof Error ? `${cause.name}: ${cause.message}` : inspect(cause);
    super(`cannot transform '${node.kind}' at line ${line}, column ${column}: ${reason}`, {
      cause,
    });
    this.node = node;
  }
}
