/** The functions of the native module, whose source is in `src/`. */

import { createRequire } from "node:module";

type Handle<Name> = { readonly handle: Name };
export type GrammarHandle = Handle<"grammar">;
export type ParserHandle = Handle<"parser">;
export type TreeHandle = Handle<"tree">;
export type PatternHandle = Handle<"pattern">;
export type OffsetIndexHandle = Handle<"offsets">;
export type ExtractionHandle = Handle<"extraction">;

export interface SyntaxErrorData {
  message: string;
  kind: string;
  category: "SyntaxError" | "IndentationError" | "TabError";
  start: number;
  end: number;
}

export interface KindData {
  name: string;
  isToken: boolean;
  isCollapsible: boolean;
  labels: [name: string, isRepeated: boolean][];
}

export interface CheckData {
  version: string;
  requires: string | null;
  errors: SyntaxErrorData[];
}

export interface AstProgram {
  code: Uint32Array;
  strings: string;
}

export interface TransformOptions {
  keepAllTokens: boolean;
  methodKinds: number[];
  runBatch(batch: Uint32Array): boolean;
}

/** The index of an element, or a range. */
export type TargetData = number | [start: number, end: number];

/** Text, or a part of the source. */
export type FragmentData = string | TargetData;

export interface EditData {
  action: string;
  target: TargetData;
  fragments: FragmentData[];
}

export interface MatchData {
  node: number;
  start: number;
  end: number;
  captures: [variable: string, nodes: number | number[] | null][];
}

export interface RewriteData {
  source: string | Uint8Array;
  skipped: [start: number, end: number, reason: string][];
}

export interface EventData {
  rows?: string;
  notices?: {
    path: string;
    status: "broken" | "skipped" | "failed";
    message: string;
    line?: number;
  }[];
  summary?: Record<"parsed" | "broken" | "skipped" | "failed" | "bytes", number>;
}

interface NativeModule {
  decodeSource(bytes: Uint8Array): string;
  computeLineStarts(text: string): Uint32Array;
  createOffsetIndex(text: string): OffsetIndexHandle;
  toByteOffset(offsets: OffsetIndexHandle, offset: number): number;

  createGrammar(text: string): GrammarHandle;
  getGrammarRules(grammar: GrammarHandle): string[];
  getGrammarWarnings(grammar: GrammarHandle): string[];
  listGrammarLabels(grammar: GrammarHandle): [node: string, label: string][];
  createParser(python: string, rule?: string, grammar?: GrammarHandle): ParserHandle;
  describeKinds(parser: ParserHandle): KindData[];
  findKind(parser: ParserHandle, name: string, prefix: string): number;
  findKinds(parser: ParserHandle, names: readonly string[]): number[];

  parseSource(parser: ParserHandle, source: string | Uint8Array): TreeHandle;
  buildElementRows(tree: TreeHandle): Uint32Array;
  getText(tree: TreeHandle): string;
  getEncoding(tree: TreeHandle): string;
  checkTree(tree: TreeHandle): CheckData;
  isIncomplete(tree: TreeHandle): boolean;
  findCompileErrors(tree: TreeHandle): SyntaxErrorData[];
  listTokensWithTrivia(tree: TreeHandle, hasCommentsOnly: boolean): Uint32Array;

  checkLabel(tree: TreeHandle, index: number, label: string): void;
  selectField(tree: TreeHandle, index: number, labelIndex: number): number | null;
  selectFields(tree: TreeHandle, index: number, labelIndex: number): number[];
  listChildren(
    tree: TreeHandle,
    index: number,
    keepsAllTokens: boolean,
    methodKinds: Uint16Array,
  ): (number | null)[];
  skipCollapsed(tree: TreeHandle, index: number): number;
  findFragmentChild(tree: TreeHandle, index: number): number | null;
  findNodeAt(tree: TreeHandle, offset: number): number | null;
  findTokenAt(tree: TreeHandle, offset: number): number | null;
  findComments(tree: TreeHandle, index: number, isLeading: boolean): Uint32Array;
  findFirstError(tree: TreeHandle, index: number): SyntaxErrorData | null;
  dumpElement(tree: TreeHandle, index: number): string;

  transformElement(tree: TreeHandle, index: number, options: TransformOptions): number | null;
  transformDuringParse(
    parser: ParserHandle,
    source: string | Uint8Array,
    options: TransformOptions,
  ): number | null | SyntaxErrorData;

  listAstClasses(): string[];
  encodeAst(tree: TreeHandle, recovers: boolean): AstProgram | SyntaxErrorData;

  applyEdits(tree: TreeHandle, entries: (string | EditData)[]): string | Uint8Array;

  createPattern(text: string, options: object): PatternHandle;
  searchTree(tree: TreeHandle, pattern: PatternHandle): MatchData[];
  rewriteTree(
    tree: TreeHandle,
    pattern: PatternHandle,
    replacement: string | ((match: MatchData) => string | FragmentData[] | null),
    imports: string[],
    removesUnusedImports: boolean,
  ): RewriteData;

  encodeScopes(tree: TreeHandle): string;
  getScopeQualname(tree: TreeHandle, id: number): string;
  getSymbolQualname(tree: TreeHandle, id: number): string;
  findScope(tree: TreeHandle, index: number): number;
  resolveName(tree: TreeHandle, index: number): number | null;
  qualifyName(tree: TreeHandle, index: number): string | null;

  startExtraction(paths: string[], options: string): ExtractionHandle;
  readExtractionEvent(extraction: ExtractionHandle): Promise<EventData>;
  cancelExtraction(extraction: ExtractionHandle): void;
}

export const native: NativeModule = createRequire(import.meta.url)("./pyrowan.node");
