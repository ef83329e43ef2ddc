/** Ranges of a text, with their lines and columns. */

import { inspect } from "node:util";

import { native, type OffsetIndexHandle } from "./native.js";

const MAX_INSPECTED_LENGTH = 40;

/** @internal A decoded text, with indexes that are built on first use. */
export class SourceText {
  readonly text: string;
  readonly filename: string;
  #lineStarts: Uint32Array | undefined;
  #offsets: OffsetIndexHandle | undefined;

  constructor(text: string, filename: string) {
    this.text = text;
    this.filename = filename;
  }

  findLine(offset: number): number {
    const lineStarts = (this.#lineStarts ??= native.computeLineStarts(this.text));
    let [low, high] = [1, lineStarts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (lineStarts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  findColumn(offset: number): number {
    const line = this.findLine(offset);
    // The first line starts after a byte order mark.
    return Math.max(0, offset - this.#lineStarts![line - 1]);
  }

  toByteOffset(offset: number): number {
    return native.toByteOffset((this.#offsets ??= native.createOffsetIndex(this.text)), offset);
  }
}

/** A range of a tree's text. Offsets and columns count UTF-16 units from 0, and lines from 1. */
export class Span {
  /** The grammar's name for the node or token, such as `"funcdef"`, `"NAME"` or `"+"`. */
  declare readonly kind: string;
  /** The offset of the first unit. */
  declare readonly start: number;
  /** The offset after the last unit. */
  declare readonly end: number;
  readonly #source: SourceText;

  /** @internal */
  constructor(source: SourceText, kind: string, start: number, end: number) {
    this.#source = source;
    this.kind = kind;
    this.start = start;
    this.end = end;
  }

  /** @internal */
  get sourceText(): SourceText {
    return this.#source;
  }

  /** `tree.text.slice(start, end)`. */
  get text(): string {
    return this.#source.text.slice(this.start, this.end);
  }

  /** The line of `start`. */
  get line(): number {
    return this.#source.findLine(this.start);
  }

  /** The column of `start`. */
  get column(): number {
    return this.#source.findColumn(this.start);
  }

  /** The line of `end`. */
  get endLine(): number {
    return this.#source.findLine(this.end);
  }

  /** The column of `end`. */
  get endColumn(): number {
    return this.#source.findColumn(this.end);
  }

  /** `start` in bytes of the text as UTF-8. */
  get startByte(): number {
    return this.#source.toByteOffset(this.start);
  }

  /** `end` in bytes of the text as UTF-8. */
  get endByte(): number {
    return this.#source.toByteOffset(this.end);
  }

  /** Returns `text`. */
  toString(): string {
    return this.text;
  }

  /** @internal */
  [inspect.custom](): string {
    const { kind, line, column, text } = this;
    const excerpt =
      text.length > MAX_INSPECTED_LENGTH ? `${text.slice(0, MAX_INSPECTED_LENGTH)}...` : text;
    return `<${this.constructor.name} ${kind} ${line}:${column} ${inspect(excerpt)}>`;
  }
}
