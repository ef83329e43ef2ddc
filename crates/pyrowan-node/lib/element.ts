/** Nodes and tokens, which are created on demand from the rows of their tree. */

import { ParseError } from "./errors.js";
import { type KindData, native, type ParserHandle, type TreeHandle } from "./native.js";
import { type SourceText, Span } from "./span.js";

// The columns of `ElementTable::build_rows`.
const KIND = 0;
const START = 1;
const END = 2;
const PARENT = 3;
const SUBTREE_END = 4;
const ROW_LENGTH = 5;

/**
 * Any node or token of the grammar `Kinds`, which maps the name of each kind to its view. `Kinds`
 * is `any` for a grammar that has no generated views.
 */
export type ElementOf<Kinds> = 0 extends 1 & Kinds ? Node | Token : Kinds[keyof Kinds];

/** The view for the kind `Name` of the grammar `Kinds`. */
export type ViewOf<Kinds, Name extends keyof Kinds> = 0 extends 1 & Kinds
  ? Node | Token
  : Kinds[Name];

/** Any node of the grammar `Kinds`. */
export type NodeOf<Kinds> = Extract<ElementOf<Kinds>, { isToken: false }>;

/** Any token of the grammar `Kinds`. */
export type TokenOf<Kinds> = Extract<ElementOf<Kinds>, { isToken: true }>;

/** @internal What the elements of a tree need from its parser. */
export interface KindTable {
  readonly handle: ParserHandle;
  readonly kinds: readonly KindData[];
  getViewClass(kind: number): new (store: ElementStore, index: number) => Element;
  /** Returns an array that is 1 at each kind that `names` select. */
  getKindMask(names: readonly string[]): Uint8Array;
}

/** @internal The elements of one tree, in pre-order. Each is created once, so `===` compares them. */
export class ElementStore {
  readonly tree: object;
  readonly handle: TreeHandle;
  readonly source: SourceText;
  readonly parser: KindTable;
  readonly rows: Uint32Array;
  readonly #elements: (Element | undefined)[] = [];

  constructor(tree: object, handle: TreeHandle, source: SourceText, parser: KindTable) {
    this.tree = tree;
    this.handle = handle;
    this.source = source;
    this.parser = parser;
    this.rows = native.buildElementRows(handle);
    this.#elements.length = this.rows.length / ROW_LENGTH;
  }

  getKind(index: number): number {
    return this.rows[index * ROW_LENGTH + KIND];
  }

  getParent(index: number): number {
    return this.rows[index * ROW_LENGTH + PARENT];
  }

  getSubtreeEnd(index: number): number {
    return this.rows[index * ROW_LENGTH + SUBTREE_END];
  }

  getElement(index: number): any {
    return (this.#elements[index] ??= new (this.parser.getViewClass(this.getKind(index)))(
      this,
      index,
    ));
  }

  getOptionalElement(index: number | null): any {
    return index === null ? null : this.getElement(index);
  }

  /** Returns the elements at or under `root` whose kind is set in `mask`. */
  findElements(root: number, mask: ArrayLike<number>): any[] {
    const [elements, rows, end] = [[] as Element[], this.rows, this.getSubtreeEnd(root)];
    for (let index = root; index < end; index++) {
      if (mask[rows[index * ROW_LENGTH + KIND]]) elements.push(this.getElement(index));
    }
    return elements;
  }

  /** Converts triples of a kind, a start and an end. */
  createSpans(triples: Uint32Array): Span[] {
    return Array.from({ length: triples.length / 3 }, (_, index) => {
      const { name } = this.parser.kinds[triples[3 * index]];
      return new Span(this.source, name, triples[3 * index + 1], triples[3 * index + 2]);
    });
  }

  selectField(index: number, labelIndex: number): any {
    return this.getOptionalElement(native.selectField(this.handle, index, labelIndex));
  }

  selectFields(index: number, labelIndex: number): any[] {
    return native
      .selectFields(this.handle, index, labelIndex)
      .map((child) => this.getElement(child));
  }

  /** Throws the first error that the parser reported in the element at `index`, if there is one. */
  throwFirstError(index: number): void {
    const error = native.findFirstError(this.handle, index);
    if (error) throw new ParseError(this.source, error);
  }
}

/**
 * A node or token. A statement ends with its code, before any comment and line end, and the root
 * covers the whole text. An element keeps its tree alive.
 */
export abstract class Element<Kinds = any> extends Span {
  readonly #store: ElementStore;
  readonly #index: number;

  /** @internal */
  constructor(store: ElementStore, index: number) {
    const { rows, parser, source } = store;
    const row = index * ROW_LENGTH;
    super(source, parser.kinds[rows[row + KIND]].name, rows[row + START], rows[row + END]);
    this.#store = store;
    this.#index = index;
  }

  /** @internal */
  get elementStore(): ElementStore {
    return this.#store;
  }

  /** @internal */
  get elementIndex(): number {
    return this.#index;
  }

  /** Whether this is a `Token` or a `Node`. */
  abstract get isToken(): boolean;

  /** The parent, or `null` for the root. */
  get parent(): NodeOf<Kinds> | null {
    return this.#index === 0 ? null : this.#store.getElement(this.#store.getParent(this.#index));
  }

  /** The child nodes and tokens in source order, without comments and whitespace. */
  get children(): ElementOf<Kinds>[] {
    const [children, store] = [[] as ElementOf<Kinds>[], this.#store];
    const end = store.getSubtreeEnd(this.#index);
    for (let child = this.#index + 1; child < end; child = store.getSubtreeEnd(child)) {
      children.push(store.getElement(child));
    }
    return children;
  }

  /** The parent's next child. */
  get nextSibling(): ElementOf<Kinds> | null {
    const store = this.#store;
    const next = store.getSubtreeEnd(this.#index);
    return next < store.getSubtreeEnd(store.getParent(this.#index)) ? store.getElement(next) : null;
  }

  /** The parent's previous child. */
  get previousSibling(): ElementOf<Kinds> | null {
    const store = this.#store;
    const parent = store.getParent(this.#index);
    let previous = this.#index - 1;
    if (previous <= parent) return null;
    while (store.getParent(previous) !== parent) previous = store.getParent(previous);
    return store.getElement(previous);
  }

  /** The full-line comments directly above this element, and so below any decorators. */
  get leadingComments(): Span[] {
    return this.#store.createSpans(native.findComments(this.#store.handle, this.#index, true));
  }

  /** The comment at the end of this element's last line. */
  get trailingComment(): Span | null {
    const ranges = native.findComments(this.#store.handle, this.#index, false);
    return this.#store.createSpans(ranges)[0] ?? null;
  }

  /** The labels that the grammar defines for this kind. */
  get labels(): string[] {
    return this.#getLabels().map(([label]) => label);
  }

  /** Returns the first child that has `label`. Throws if this kind has no such label. */
  field(label: string): ElementOf<Kinds> | null {
    return this.#store.selectField(this.#index, this.#findLabel(label));
  }

  /** Returns every child that has `label`. Throws if this kind has no such label. */
  fields(label: string): ElementOf<Kinds>[] {
    return this.#store.selectFields(this.#index, this.#findLabel(label));
  }

  /** Returns the enclosing nodes, from the parent to the root. */
  ancestors(): NodeOf<Kinds>[] {
    const ancestors: NodeOf<Kinds>[] = [];
    for (let index = this.#index; index !== 0;) {
      index = this.#store.getParent(index);
      ancestors.push(this.#store.getElement(index));
    }
    return ancestors;
  }

  /** Returns this element and every node and token under it, in source order. */
  descendants(): ElementOf<Kinds>[] {
    const length = this.#store.getSubtreeEnd(this.#index) - this.#index;
    return Array.from({ length }, (_, offset) => this.#store.getElement(this.#index + offset));
  }

  /** Returns the elements of the subtree that have any of `kinds`. Throws for an unknown kind. */
  findAll<Name extends keyof Kinds & string>(...kinds: [Name, ...Name[]]): ViewOf<Kinds, Name>[] {
    return this.#store.findElements(this.#index, this.#store.parser.getKindMask(kinds));
  }

  /** Returns a dump of the subtree, with one element on each line and ranges in bytes. */
  pretty(): string {
    return native.dumpElement(this.#store.handle, this.#index);
  }

  #getLabels(): KindData["labels"] {
    return this.#store.parser.kinds[this.#store.getKind(this.#index)].labels;
  }

  #findLabel(label: string): number {
    const labelIndex = this.#getLabels().findIndex(([name]) => name === label);
    if (labelIndex < 0) native.checkLabel(this.#store.handle, this.#index, label);
    return labelIndex;
  }
}

/** An element that has children. Each of its labels is also a property, in camel case. */
export class Node<Kinds = any> extends Element<Kinds> {
  get isToken(): false {
    return false;
  }
}

/** A name, literal, keyword, operator or layout token. */
export class Token<Kinds = any, Name extends string = string> extends Element<Kinds> {
  declare readonly kind: Name;

  get isToken(): true {
    return true;
  }

  /** The same as `text`. */
  get value(): string {
    return this.text;
  }
}
