/** The result of a parse. */

import { inspect } from "node:util";

import { checkInteger, checkOptionNames } from "./arguments.js";
import { decodeAst } from "./ast_decoder.js";
import { Element, ElementStore, type NodeOf, type TokenOf, type ViewOf } from "./element.js";
import { ParseError } from "./errors.js";
import type { Mod } from "./generated/ast.js";
import type { PythonKinds } from "./generated/views.js";
import { type CheckData, native, type TreeHandle } from "./native.js";
import type { Parser } from "./parser.js";
import { Scopes } from "./scopes.js";
import {
  type Match,
  type Pattern,
  type ReplacementFunction,
  rewriteMatches,
  type RewriteOptions,
  searchMatches,
} from "./search.js";
import { SourceText, type Span } from "./span.js";

// The property is defined here so that `element.ts` does not import this module.
declare module "./element.js" {
  interface Element<Kinds = any> {
    /** The tree that this element belongs to. */
    readonly tree: Tree<Kinds>;
  }
}
Object.defineProperty(Element.prototype, "tree", {
  get(this: Element) {
    return this.elementStore.tree;
  },
});

/** A source with its lossless tree. It is immutable, and the garbage collector frees it. */
export class Tree<Kinds = PythonKinds, Source extends string | Uint8Array = string | Uint8Array> {
  /** The source that was passed to `parse`. Bytes are a view of the caller's buffer. */
  readonly source: Source;
  readonly #parser: Parser;
  readonly #filename: string;
  readonly #handle: TreeHandle;
  #sourceText: SourceText | undefined;
  #store: ElementStore | undefined;
  #checkData: CheckData | undefined;
  #errors: readonly ParseError[] | undefined;
  #scopes: Scopes | undefined;

  /** @internal */
  constructor(parser: Parser, source: Source, filename: string) {
    this.source = source;
    this.#parser = parser;
    this.#filename = filename;
    this.#handle = native.parseSource(parser.handle, source);
  }

  /** @internal */
  get handle(): TreeHandle {
    return this.#handle;
  }

  /** @internal */
  get sourceText(): SourceText {
    return (this.#sourceText ??= new SourceText(
      typeof this.source === "string" ? this.source : native.getText(this.#handle),
      this.#filename,
    ));
  }

  /** @internal */
  get elementStore(): ElementStore {
    return (this.#store ??= new ElementStore(this, this.#handle, this.sourceText, this.#parser));
  }

  /** The decoded source, which offsets index. A byte order mark is retained as U+FEFF. */
  get text(): string {
    return this.sourceText.text;
  }

  /** The name of the encoding that the source was decoded from. */
  get encoding(): string {
    return native.getEncoding(this.#handle);
  }

  /** The node that covers the whole text. */
  get root(): NodeOf<Kinds> {
    return this.elementStore.getElement(0);
  }

  /** Whether the source is valid. */
  get ok(): boolean {
    return this.#checkSource().errors.length === 0;
  }

  /** Whether the source is invalid only because it ends too early. */
  get incomplete(): boolean {
    return native.isIncomplete(this.#handle);
  }

  /** The first 1,000 syntax errors, in source order. */
  get errors(): readonly ParseError[] {
    return (this.#errors ??= this.#checkSource().errors.map(
      (error) => new ParseError(this.sourceText, error),
    ));
  }

  /** The errors that `compile()` adds, such as `return` outside a function. */
  get compileErrors(): ParseError[] {
    return native
      .findCompileErrors(this.#handle)
      .map((error) => new ParseError(this.sourceText, error));
  }

  /** The version of Python that the source was parsed as, such as `"3.15"` or `"2.7"`. */
  get version(): string {
    return this.#checkSource().version;
  }

  /** The oldest version of Python 3 that accepts the source. */
  get requires(): string | null {
    return this.#checkSource().requires;
  }

  /** The tokens, without comments and whitespace. Each access builds a new array. */
  get tokens(): TokenOf<Kinds>[] {
    return this.elementStore.findElements(0, this.#parser.tokenMask);
  }

  /** The comments. Each access builds a new array. */
  get comments(): Span[] {
    return this.elementStore.createSpans(native.listTokensWithTrivia(this.#handle, true));
  }

  /** Returns every token, including comments and whitespace. Their concatenation is `text`. */
  tokensWithTrivia(): Span[] {
    return this.elementStore.createSpans(native.listTokensWithTrivia(this.#handle, false));
  }

  /** The same as `root.findAll(...kinds)`. */
  findAll<Name extends keyof Kinds & string>(...kinds: [Name, ...Name[]]): ViewOf<Kinds, Name>[] {
    return this.elementStore.findElements(0, this.#parser.getKindMask(kinds));
  }

  /** Returns the innermost node that covers the unit at `offset`. */
  nodeAt(offset: number): NodeOf<Kinds> | null {
    return this.#findAt(offset, native.findNodeAt);
  }

  /** Returns the token that covers the unit at `offset`, or `null` in a comment or whitespace. */
  tokenAt(offset: number): TokenOf<Kinds> | null {
    return this.#findAt(offset, native.findTokenAt);
  }

  /**
   * Returns CPython's abstract tree as plain objects. Throws the first of `errors`, unless `recover`
   * is set, which gives an `Invalid` node for each broken part.
   */
  ast(options: { recover?: boolean } = {}): Mod {
    checkOptionNames(options, ["recover"]);
    const program = native.encodeAst(this.#handle, options.recover ?? false);
    if ("message" in program) throw new ParseError(this.sourceText, program);
    return decodeAst(program) as Mod;
  }

  /** Returns the scopes and names of the source, which are computed once. */
  scopes(): Scopes {
    return (this.#scopes ??= new Scopes(this.elementStore));
  }

  /** Returns the matches of `pattern`, by position, each before the matches inside it. */
  search(pattern: Pattern | string): Match[] {
    return searchMatches(this.elementStore, pattern);
  }

  /**
   * Returns the source with each match of `pattern` replaced: a string for a string, and for bytes
   * the file in its own encoding. `replacement` is Python with the pattern's metavariables.
   */
  rewrite(
    pattern: Pattern | string,
    replacement: string | ReplacementFunction,
    options: RewriteOptions = {},
  ): Source {
    return rewriteMatches(this.elementStore, pattern, replacement, options) as Source;
  }

  /** Returns `text`. */
  toString(): string {
    return this.text;
  }

  /** @internal */
  [inspect.custom](): string {
    const { version, errors } = this.#checkSource();
    const errorCount =
      errors.length === 0 ? "" : `, ${errors.length} error${errors.length > 1 ? "s" : ""}`;
    return `<Tree ${inspect(this.#filename)}, Python ${version}${errorCount}>`;
  }

  #checkSource(): CheckData {
    return (this.#checkData ??= native.checkTree(this.#handle));
  }

  #findAt(offset: number, find: typeof native.findNodeAt): any {
    checkInteger(offset, "offset", 0);
    return offset < this.text.length
      ? this.elementStore.getOptionalElement(find(this.#handle, offset))
      : null;
  }
}
