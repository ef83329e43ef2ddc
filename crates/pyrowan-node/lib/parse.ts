/** The entry point for one source. */

import { checkOptionNames, describeType, normalizeSource } from "./arguments.js";
import type { PythonKinds } from "./generated/views.js";
import { Grammar, Parser } from "./parser.js";
import { type Transformer, transformSource } from "./transformer.js";
import { Tree } from "./tree.js";

export interface ParseOptions<Kinds = PythonKinds> {
  /** The versions to parse as: `"auto"` (the default), `"2.7"`, `"3"`, or `"3.6"` to `"3.15"`. */
  python?: string;
  /** The start rule, such as `"expr"`. The default is the grammar's first. */
  rule?: string;
  /** The grammar. The default is Python's. */
  grammar?: Grammar<Kinds>;
  /** The file name in errors. */
  filename?: string;
}

/** A file's contents, which are decoded as CPython decodes them. */
export type Bytes = ArrayBufferView | ArrayBufferLike;

const OPTION_NAMES = ["python", "rule", "grammar", "filename", "transformer"];

/** Runs `options.transformer` during the parse, and builds no tree. Throws the first syntax error. */
export function parse<Result>(
  source: string | Bytes,
  options: ParseOptions<any> & { transformer: Transformer<Result> },
): Result;
/** Parses `source`, whose coding line is ignored. Broken source gives a tree too, with `errors`. */
export function parse<Kinds = PythonKinds>(
  source: string,
  options?: ParseOptions<Kinds>,
): Tree<Kinds, string>;
/** Decodes and parses a file's bytes. Broken source gives a tree too, with `errors`. */
export function parse<Kinds = PythonKinds>(
  source: Bytes,
  options?: ParseOptions<Kinds>,
): Tree<Kinds, Uint8Array>;
export function parse<Kinds = PythonKinds>(
  source: string | Bytes,
  options?: ParseOptions<Kinds>,
): Tree<Kinds>;
export function parse(
  source: unknown,
  options: ParseOptions<any> & { transformer?: Transformer } = {},
): unknown {
  checkOptionNames(options, OPTION_NAMES);
  const { python = "auto", rule, grammar, filename = "<unknown>", transformer } = options;
  if (typeof python !== "string") {
    throw new TypeError(`python must be a string, such as "3.10", not ${describeType(python)}`);
  }
  if (grammar !== undefined && !(grammar instanceof Grammar)) {
    throw new TypeError(`grammar must be a Grammar, not ${describeType(grammar)}`);
  }
  const parser = Parser.getInstance(python, rule, grammar);
  const input = normalizeSource(source);
  return transformer === undefined
    ? new Tree(parser, input, filename)
    : transformSource(transformer, parser, input, filename);
}
