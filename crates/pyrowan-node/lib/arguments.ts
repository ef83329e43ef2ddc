/** Validates the arguments of JavaScript callers, which no type checker has seen. */

import { types } from "node:util";

export function describeType(value: unknown): string {
  if (typeof value === "function") return `the function or class ${value.name}`;
  return value === null || value === undefined
    ? String(value)
    : (value.constructor?.name ?? "Object");
}

/** Throws unless `text` is a string that UTF-8 can represent. */
export function checkText(text: unknown, name: string): asserts text is string {
  if (typeof text !== "string") {
    throw new TypeError(`${name} must be a string, not ${describeType(text)}`);
  }
  if (!text.isWellFormed()) {
    const offset = text.search(/\p{Surrogate}/u);
    throw new TypeError(
      `${name} has a lone surrogate at offset ${offset}, which UTF-8 cannot encode`,
    );
  }
}

/** Returns `source` as a string or as a view of its bytes. */
export function normalizeSource(source: unknown): string | Uint8Array {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (types.isAnyArrayBuffer(source)) return new Uint8Array(source);
  if (typeof source !== "string") {
    throw new TypeError(`source must be a string or bytes, not ${describeType(source)}`);
  }
  checkText(source, "source");
  return source;
}

export function checkInteger(value: number, name: string, minimum: number): void {
  if (!Number.isSafeInteger(value) || value < minimum) {
    throw new RangeError(`${name} must be an integer of at least ${minimum}, not ${value}`);
  }
}

/** Throws for a misspelled option, which would otherwise have no effect. */
export function checkOptionNames(options: object, validNames: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`options must be an object, not ${describeType(options)}`);
  }
  for (const name in options) {
    if (!validNames.includes(name)) {
      throw new TypeError(`unknown option '${name}'; the options are ${validNames.join(", ")}`);
    }
  }
}

/** Returns `items`, or a list of the single item. */
export function toArray<Item>(items: Item | readonly Item[] | undefined): Item[] {
  return items === undefined ? [] : Array.isArray(items) ? [...items] : [items as Item];
}
