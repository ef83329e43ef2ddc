/** Grammars, and the classes and look-up tables of each configured parser. */

import { checkText } from "./arguments.js";
import { type KindTable, Node, Token } from "./element.js";
import { convertError, GrammarError } from "./errors.js";
import { type GrammarHandle, type KindData, native, type ParserHandle } from "./native.js";

/** @internal Converts a name of the grammar, such as `type_params`. */
export function toCamelCase(name: string): string {
  return name.replaceAll(/(?<=[^_])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Whether a member of every node hides `label`. */
function isHiddenLabel(label: string): boolean {
  return ["kind", "start", "end"].includes(label) || toCamelCase(label) in Node.prototype;
}

/** A grammar to pass to `parse`. `Kinds` maps the name of each kind to the type of its view. */
export class Grammar<Kinds = any> {
  /** The text that the grammar was compiled from. */
  readonly text: string;
  /** Exists only in the type system. */
  declare readonly kinds?: Kinds;
  readonly #handle: GrammarHandle;

  /** Throws a `GrammarError` if `text` is not a grammar, or has conflicts. */
  constructor(text: string) {
    checkText(text, "the grammar");
    this.#handle = convertError(GrammarError, () => native.createGrammar(text));
    this.text = text;
  }

  /** @internal */
  get handle(): GrammarHandle {
    return this.#handle;
  }

  /** The names of the rules. The first is the default start rule. */
  get rules(): string[] {
    return native.getGrammarRules(this.#handle);
  }

  /** A message for each construct that is legal but probably unintended. */
  get warnings(): string[] {
    const labelWarnings = native
      .listGrammarLabels(this.#handle)
      .filter(([, label]) => isHiddenLabel(label))
      .map(
        ([node, label]) =>
          `Node.${toCamelCase(label)} hides a label of '${node}'; read it with field("${label}")`,
      );
    return [...native.getGrammarWarnings(this.#handle), ...labelWarnings];
  }
}

function defineViewClass({ isToken, labels }: KindData): typeof Node | typeof Token {
  if (isToken) return Token;
  if (labels.length === 0) return Node;
  const viewClass = class extends Node<any> {};
  Object.defineProperty(viewClass, "name", { value: "Node" });
  for (const [labelIndex, [label, isRepeated]] of labels.entries()) {
    if (isHiddenLabel(label)) continue;
    Object.defineProperty(viewClass.prototype, toCamelCase(label), {
      get(this: Node) {
        const { elementStore: store, elementIndex: index } = this;
        return isRepeated
          ? store.selectFields(index, labelIndex)
          : store.selectField(index, labelIndex);
      },
    });
  }
  return viewClass as typeof Node;
}

/** @internal A version, a start rule and a grammar. */
export class Parser implements KindTable {
  static readonly #parsersByGrammar = new WeakMap<object, Map<string, Parser>>();

  readonly handle: ParserHandle;
  readonly kinds: readonly KindData[];
  /** Selects every kind of token. */
  readonly tokenMask: Uint8Array;
  readonly #viewClasses: (typeof Node | typeof Token | undefined)[];
  readonly #masksByNames = new Map<string, Uint8Array>();

  private constructor(python: string, rule?: string, grammar?: Grammar) {
    this.handle = native.createParser(python, rule, grammar?.handle);
    this.kinds = native.describeKinds(this.handle);
    this.tokenMask = Uint8Array.from(this.kinds, (kind) => Number(kind.isToken));
    this.#viewClasses = this.kinds.map(() => undefined);
  }

  /** Returns the shared parser for these options. */
  static getInstance(python: string, rule?: string, grammar?: Grammar): Parser {
    const parsers = Parser.#parsersByGrammar.getOrInsertComputed(
      grammar ?? Parser,
      () => new Map(),
    );
    const key = rule === undefined ? python : `${python}\n${rule}`;
    return parsers.getOrInsertComputed(key, () => new Parser(python, rule, grammar));
  }

  getViewClass(kind: number): typeof Node | typeof Token {
    return (this.#viewClasses[kind] ??= defineViewClass(this.kinds[kind]));
  }

  getKindMask(names: readonly string[]): Uint8Array {
    if (names.length === 0) throw new TypeError("findAll needs the name of a node or token");
    return this.#masksByNames.getOrInsertComputed(names.join("\n"), () => {
      const mask = new Uint8Array(this.kinds.length);
      for (const kind of native.findKinds(this.handle, names)) mask[kind] = 1;
      return mask;
    });
  }
}
