/** Search and rewriting by pattern. */

import { checkOptionNames, checkText, toArray } from "./arguments.js";
import { encodeReplacement, type Replacement } from "./edit_targets.js";
import type { ElementStore } from "./element.js";
import { convertError, PatternError } from "./errors.js";
import type { PythonElement } from "./generated/views.js";
import { type MatchData, native, type PatternHandle } from "./native.js";
import { Span } from "./span.js";

export interface PatternOptions {
  /** The kinds that each metavariable may capture, such as `{ X: ["string", "number"] }`. */
  kinds?: Record<string, string | readonly string[]>;
  /** A regular expression, in the syntax of Rust's `regex`, for the text of each metavariable. */
  regex?: Record<string, string>;
  /** Kinds or patterns, each of which must contain a match. */
  inside?: string | readonly string[];
  /** Kinds or patterns, none of which may contain a match. */
  notInside?: string | readonly string[];
}

export interface RewriteOptions {
  /** Import statements to add if a match is rewritten. */
  addImport?: string | readonly string[];
  /** Whether to remove the imports that were used before the rewrite, and are not after it. */
  removeUnusedImports?: boolean;
  /** Called for each match that cannot be rewritten. The default emits a `RewriteWarning`. */
  onSkip?: (span: Span, reason: string) => void;
}

/**
 * Returns the new code for `match`, or `null` to leave it unchanged. In a string, metavariables are
 * replaced. In an array, text is literal, and nodes are copied with their own rewrites.
 */
export type ReplacementFunction = (match: Match) => Replacement | null | undefined;

/** Python code with metavariables: `$X` matches one node, and `$$$X` any number. */
export class Pattern {
  /** The text that the pattern was compiled from. */
  readonly text: string;
  readonly #handle: PatternHandle;

  /** Throws a `PatternError` if `text` or a constraint is invalid. */
  constructor(text: string, options: PatternOptions = {}) {
    checkText(text, "the pattern");
    checkOptionNames(options, ["kinds", "regex", "inside", "notInside"]);
    const nativeOptions = {
      kinds: Object.entries(options.kinds ?? {}).map(([variable, kinds]) => [
        variable,
        toArray(kinds).join("|"),
      ]),
      regexes: Object.entries(options.regex ?? {}),
      inside: toArray(options.inside),
      notInside: toArray(options.notInside),
    };
    this.#handle = convertError(PatternError, () => native.createPattern(text, nativeOptions));
    this.text = text;
  }

  /** @internal */
  get handle(): PatternHandle {
    return this.#handle;
  }
}

/** Code that matches a pattern. Its `kind` is that of `node`. */
export class Match extends Span {
  /** The node that matches, or the first of several statements. */
  readonly node: PythonElement;
  /** The node of each `$X`, and the nodes of each `$$$X`, by name without `$`. */
  readonly captures: Record<string, PythonElement | PythonElement[] | null>;

  /** @internal */
  constructor(store: ElementStore, { node, start, end, captures }: MatchData) {
    super(store.source, store.getElement(node).kind, start, end);
    this.node = store.getElement(node);
    const getElements = (nodes: number | number[] | null) =>
      Array.isArray(nodes)
        ? nodes.map((index) => store.getElement(index))
        : store.getOptionalElement(nodes);
    this.captures = Object.fromEntries(
      captures.map(([variable, nodes]) => [variable, getElements(nodes)]),
    );
  }

  /** Returns the node that `$variable` captured. */
  get(variable: string): PythonElement {
    const capture = this.#findCapture(variable);
    if (capture !== null && !Array.isArray(capture)) return capture;
    throw new TypeError(`the capture of ${variable} is not one node; use getAll`);
  }

  /** Returns the nodes that `$$$variable` captured. */
  getAll(variable: string): PythonElement[] {
    return toArray(this.#findCapture(variable) ?? undefined);
  }

  #findCapture(variable: string): PythonElement | PythonElement[] | null {
    const name = variable.replace(/^\$+/, "");
    if (Object.hasOwn(this.captures, name)) return this.captures[name];
    throw new TypeError(`the pattern does not capture $${name}`);
  }
}

function compilePattern(pattern: Pattern | string): PatternHandle {
  return (pattern instanceof Pattern ? pattern : new Pattern(pattern)).handle;
}

function warnOfSkippedMatch({ sourceText, line }: Span, reason: string): void {
  process.emitWarning(
    `${sourceText.filename}:${line}: the match was not rewritten: ${reason}`,
    "RewriteWarning",
  );
}

/** @internal */
export function searchMatches(store: ElementStore, pattern: Pattern | string): Match[] {
  return native
    .searchTree(store.handle, compilePattern(pattern))
    .map((data) => new Match(store, data));
}

/** @internal */
export function rewriteMatches(
  store: ElementStore,
  pattern: Pattern | string,
  replacement: string | ReplacementFunction,
  options: RewriteOptions,
): string | Uint8Array {
  checkOptionNames(options, ["addImport", "removeUnusedImports", "onSkip"]);
  const { addImport, removeUnusedImports = false, onSkip = warnOfSkippedMatch } = options;
  if (typeof replacement !== "function") checkText(replacement, "replacement");
  const computeCode = (data: MatchData) => {
    const code = (replacement as ReplacementFunction)(new Match(store, data)) ?? null;
    if (code === null) return null;
    const fragments = encodeReplacement(store.source, code);
    return typeof code === "string" ? code : fragments;
  };
  const [handle, code] = [
    compilePattern(pattern),
    typeof replacement === "string" ? replacement : computeCode,
  ];
  const { source, skipped } = convertError(PatternError, () =>
    native.rewriteTree(store.handle, handle, code, toArray(addImport), removeUnusedImports),
  );
  for (const [start, end, reason] of skipped)
    onSkip(new Span(store.source, "match", start, end), reason);
  return source;
}
