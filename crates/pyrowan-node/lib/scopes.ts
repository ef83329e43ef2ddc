/** Scopes, variables and the occurrences of names in one file, by the rules of CPython. */

import { Element, type ElementStore } from "./element.js";
import type { PythonElement, PythonNode } from "./generated/views.js";
import { native } from "./native.js";

export type ScopeKind =
  | "module"
  | "class"
  | "function"
  | "lambda"
  | "comprehension"
  | "type_parameters"
  | "type_variable"
  | "type_alias";

export type BindingKind =
  | "assignment"
  | "annotation"
  | "augmented_assignment"
  | "named_expression"
  | "iteration"
  | "with"
  | "exception"
  | "pattern"
  | "import"
  | "parameter"
  | "function"
  | "class"
  | "type_parameter"
  | "type_alias";

/** A namespace. */
export interface Scope {
  readonly kind: ScopeKind;
  readonly name: string;
  /** Its `__qualname__`, such as `outer.<locals>.Class.method`. */
  readonly qualname: string;
  /** The node that creates it, such as a `funcdef`. */
  readonly node: PythonNode;
  readonly parent: Scope | null;
  readonly children: Scope[];
  /** Its variables by name. Those of the module include the builtins that are used. */
  readonly symbols: Map<string, Variable>;
}

/** A name in one scope. */
export interface Variable {
  /** The name, normalized and mangled as in CPython's symbol table. */
  readonly name: string;
  /** The name after the qualified name of its scope. */
  readonly qualname: string;
  readonly scope: Scope;
  readonly bindings: Binding[];
  readonly occurrences: Occurrence[];
}

/** One appearance of a name in the source. */
export interface Occurrence {
  /** Its `name` node, or its token where the grammar has no such node, as in `def name`. */
  readonly node: PythonElement;
  readonly name: string;
  readonly context: "load" | "store" | "del" | "declaration";
  /** Where the name is found. */
  readonly resolution: "local" | "enclosing" | "class" | "module" | "builtin" | "undefined";
  /** The scope that it appears in. */
  readonly scope: Scope;
  /** The variable that it refers to. */
  readonly symbol: Variable;
}

/** An occurrence that gives a name a value. */
export interface Binding {
  readonly occurrence: Occurrence;
  readonly kind: BindingKind;
  /** The statement, parameter, clause or pattern that binds the name. */
  readonly statement: PythonElement;
  /** The expression that is assigned to this name alone. */
  readonly value: PythonElement | null;
  readonly annotation: PythonElement | null;
}

/** The rows that `encode_scopes` writes. A number is the index of an element or of another row. */
type Rows = [
  scopes: [ScopeKind, name: string, node: number, parent: number | null][],
  symbols: [name: string, scope: number][],
  occurrences: [
    node: number,
    name: string,
    Occurrence["context"],
    Occurrence["resolution"],
    scope: number,
    symbol: number,
  ][],
  bindings: [
    occurrence: number,
    BindingKind,
    statement: number,
    value: number | null,
    annotation: number | null,
  ][],
];

// These are classes because V8 is slow to create an object literal that has a getter.
class StoredScope implements Scope {
  readonly kind: ScopeKind;
  readonly name: string;
  readonly node: PythonNode;
  readonly parent: Scope | null;
  readonly children: Scope[] = [];
  readonly symbols = new Map<string, Variable>();
  readonly #store: ElementStore;
  readonly #id: number;

  constructor(
    store: ElementStore,
    id: number,
    { kind, name, node, parent }: Pick<Scope, "kind" | "name" | "node" | "parent">,
  ) {
    this.kind = kind;
    this.name = name;
    this.node = node;
    this.parent = parent;
    this.#store = store;
    this.#id = id;
  }

  get qualname(): string {
    return native.getScopeQualname(this.#store.handle, this.#id);
  }
}

class StoredVariable implements Variable {
  readonly name: string;
  readonly scope: Scope;
  readonly bindings: Binding[] = [];
  readonly occurrences: Occurrence[] = [];
  readonly #store: ElementStore;
  readonly #id: number;

  constructor(store: ElementStore, id: number, name: string, scope: Scope) {
    this.name = name;
    this.scope = scope;
    this.#store = store;
    this.#id = id;
  }

  get qualname(): string {
    return native.getSymbolQualname(this.#store.handle, this.#id);
  }
}

/** The result of `Tree.scopes`. Iterating gives each scope after its parent. */
export class Scopes implements Iterable<Scope> {
  /** Every occurrence of a name, in source order. */
  readonly occurrences: readonly Occurrence[];
  readonly #store: ElementStore;
  readonly #scopes: Scope[] = [];

  /** @internal */
  constructor(store: ElementStore) {
    this.#store = store;
    const scopes = this.#scopes;
    const [scopeRows, symbolRows, occurrenceRows, bindingRows]: Rows = JSON.parse(
      native.encodeScopes(store.handle),
    );
    for (const [id, [kind, name, node, parentId]] of scopeRows.entries()) {
      const parent = parentId === null ? null : scopes[parentId];
      scopes.push(new StoredScope(store, id, { kind, name, node: store.getElement(node), parent }));
      parent?.children.push(scopes[id]);
    }
    const symbols = symbolRows.map(([name, scopeId], id) => {
      const symbol = new StoredVariable(store, id, name, scopes[scopeId]);
      symbol.scope.symbols.set(name, symbol);
      return symbol;
    });
    this.occurrences = occurrenceRows.map(
      ([node, name, context, resolution, scopeId, symbolId]) => {
        const [scope, symbol] = [scopes[scopeId], symbols[symbolId]];
        const occurrence = {
          node: store.getElement(node),
          name,
          context,
          resolution,
          scope,
          symbol,
        };
        symbol.occurrences.push(occurrence);
        return occurrence;
      },
    );
    for (const [occurrenceIndex, kind, statement, value, annotation] of bindingRows) {
      const occurrence = this.occurrences[occurrenceIndex];
      occurrence.symbol.bindings.push({
        occurrence,
        kind,
        statement: store.getElement(statement),
        value: store.getOptionalElement(value),
        annotation: store.getOptionalElement(annotation),
      });
    }
  }

  /** The outermost scope. */
  get module(): Scope {
    return this.#scopes[0];
  }

  [Symbol.iterator](): Iterator<Scope> {
    return this.#scopes.values();
  }

  /** Returns the scope whose code evaluates `element`. */
  findScope(element: Element): Scope {
    return this.#scopes[native.findScope(this.#store.handle, this.#getIndex(element))];
  }

  /**
   * Returns the occurrence of `name`, which is a name, a dotted name such as `os.path`, whose first
   * name counts, or a definition, parameter or import that binds one.
   */
  resolve(name: Element): Occurrence | null {
    const index = native.resolveName(this.#store.handle, this.#getIndex(name));
    return index === null ? null : this.occurrences[index];
  }

  /**
   * Returns the dotted name that `expression` refers to through imports and aliases, such as
   * `"os.path.exists"` or `"builtins.len"`, or `null` if that is not certain.
   */
  qualify(expression: Element): string | null {
    return native.qualifyName(this.#store.handle, this.#getIndex(expression));
  }

  #getIndex(element: Element): number {
    if (element instanceof Element && element.elementStore === this.#store)
      return element.elementIndex;
    throw new TypeError("expected a node or token of the tree that has these scopes");
  }
}
