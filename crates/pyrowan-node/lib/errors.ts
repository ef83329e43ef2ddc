/** The package's exceptions. */

import type { SyntaxErrorData } from "./native.js";
import type { SourceText } from "./span.js";

/** A syntax error in parsed source. Offsets and columns count UTF-16 units from 0. */
export class ParseError extends SyntaxError {
  /** The stable name of the kind of error. */
  readonly kind: string;
  /** The class that CPython raises. */
  readonly category: "SyntaxError" | "IndentationError" | "TabError";
  /** The option `filename` of the parse. */
  readonly filename: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;

  /** @internal */
  constructor(source: SourceText, { message, kind, category, start, end }: SyntaxErrorData) {
    super(message);
    this.kind = kind;
    this.category = category;
    this.filename = source.filename;
    this.start = start;
    this.end = end;
    this.line = source.findLine(start);
    this.column = source.findColumn(start);
    this.endLine = source.findLine(end);
    this.endColumn = source.findColumn(end);
  }
}

/** A grammar was rejected. The message has one line for each error. */
export class GrammarError extends Error {
  override name = "GrammarError";
}

/** A pattern, a constraint or a replacement is invalid, or a rewrite cannot be encoded. */
export class PatternError extends Error {
  override name = "PatternError";
}

/** Two edits overlap, or an edit is invalid for its target or for the file's encoding. */
export class RewriteError extends Error {
  override name = "RewriteError";
}

/** @internal Runs `call`, and converts an error that the native module reports to `errorClass`. */
export function convertError<Result>(
  errorClass: new (message: string) => Error,
  call: () => Result,
): Result {
  try {
    return call();
  } catch (error) {
    const isNative = error instanceof Error && "code" in error && error.code === "InvalidArg";
    throw isNative ? new errorClass(error.message) : error;
  }
}
