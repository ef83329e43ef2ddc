/** Computes a value for each node from the values of its children. */

import { checkOptionNames, describeType } from "./arguments.js";
import type { Element, KindTable } from "./element.js";
import { ParseError } from "./errors.js";
import {
  findMethodNames,
  getStartElement,
  iteratePrototypes,
  listMethodNames,
  type Method,
} from "./methods.js";
import { native, type TransformOptions } from "./native.js";
import { SourceText, Span } from "./span.js";
import type { Tree } from "./tree.js";
import { Branch, Discard, Leaf, VisitError } from "./values.js";

/** The options of `vArgs`. With none set, a method receives one array of children. */
export interface ArgumentStyle {
  /** Pass each child as a separate argument. */
  inline?: boolean;
  /** Pass the node's `Span` as the first argument. */
  meta?: boolean;
  /** Pass one `Branch`, which has the kind, children and span. */
  tree?: boolean;
}

/** The style of each decorated method, and of the prototype of each decorated class. */
const styles = new WeakMap<object, ArgumentStyle>();

/**
 * Calls `visitKind(children)` bottom-up, with the values of each node's children. A token is a
 * `Leaf`, or the result of its own method, such as `visitNUMBER(leaf)`. Nothing recurses.
 *
 * A method that names nothing in the grammar is a `TypeError`. An exception of a method becomes a
 * `VisitError`.
 */
export class Transformer<Result = any> {
  /** Whether methods receive punctuation, keywords and layout tokens too. */
  keepAllTokens = false;

  /**
   * Returns the value of `tree`, which may be a node, or `undefined` if it is discarded. Broken
   * source throws its first `ParseError`, unless there is a `visitError`.
   */
  transform(tree: Tree<any> | Element): Result {
    const { elementStore: store, elementIndex: index } = getStartElement(tree);
    const run = new TransformerRun(this, store.parser, store.source);
    if (!run.acceptsErrors) store.throwFirstError(index);
    return run.getResult(native.transformElement(store.handle, index, run.options));
  }

  /** Returns the value of a node that has no method. */
  defaultNode(kind: string, children: any[], meta: Span): unknown {
    return new Branch(kind, children, meta);
  }

  /** Returns the value of a token that has no method. */
  defaultToken(leaf: Leaf): unknown {
    return leaf;
  }
}

/** Makes the calls that `src/transform.rs` records. */
class TransformerRun {
  readonly options: TransformOptions;
  readonly acceptsErrors: boolean;
  readonly #transformer: Transformer;
  readonly #kinds: KindTable["kinds"];
  readonly #source: SourceText;
  readonly #methods: ({ method: Method; style: ArgumentStyle } | undefined)[];
  /** Slot 0 is the value of a child of an absent `[optional]`. */
  readonly #slots: unknown[] = [null];

  constructor(transformer: Transformer, parser: KindTable, source: SourceText) {
    this.#transformer = transformer;
    this.#kinds = parser.kinds;
    this.#source = source;
    this.#methods = parser.kinds.map(() => undefined);
    const methodNames = findMethodNames(transformer, parser);
    for (const [kind, name] of methodNames) {
      this.#methods[kind] = {
        method: Reflect.get(transformer, name),
        style: findStyle(transformer, name),
      };
    }
    this.acceptsErrors = methodNames.keys().some((kind) => parser.kinds[kind].name === "error");
    this.options = {
      keepAllTokens: transformer.keepAllTokens,
      methodKinds: [...methodNames.keys()],
      runBatch: (batch) => this.#runBatch(batch),
    };
  }

  getResult(slot: number | null): any {
    return slot === null || this.#slots[slot] === Discard ? undefined : this.#slots[slot];
  }

  /** Returns whether the last value is `Discard`. */
  #runBatch(batch: Uint32Array): boolean {
    const slots = this.#slots;
    let slot = 0;
    for (let cursor = 0; cursor < batch.length;) {
      const kind = batch[cursor++];
      const start = batch[cursor++];
      const end = batch[cursor++];
      slot = batch[cursor++];
      let childCount = batch[cursor++];
      if (this.#kinds[kind].isToken) {
        slots[slot] = this.#transformToken(kind, start, end);
        continue;
      }
      const children = [];
      while (childCount-- > 0) {
        const child = slots[batch[cursor++]];
        if (child !== Discard) children.push(child);
      }
      slots[slot] = this.#transformNode(kind, start, end, children);
    }
    return slots[slot] === Discard;
  }

  #transformToken(kind: number, start: number, end: number): unknown {
    const leaf = new Leaf(this.#source, this.#kinds[kind].name, start, end);
    try {
      return (this.#methods[kind]?.method ?? this.#transformer.defaultToken).call(
        this.#transformer,
        leaf,
      );
    } catch (error) {
      throw new VisitError(leaf, error);
    }
  }

  #transformNode(kind: number, start: number, end: number, children: unknown[]): unknown {
    const [transformer, entry] = [this.#transformer, this.#methods[kind]];
    const meta = new Span(this.#source, this.#kinds[kind].name, start, end);
    try {
      if (entry === undefined) return transformer.defaultNode(meta.kind, children, meta);
      const { method, style } = entry;
      if (style.tree) return method.call(transformer, new Branch(meta.kind, children, meta));
      const parameters = style.inline ? children : [children];
      return method.apply(transformer, style.meta ? [meta, ...parameters] : parameters);
    } catch (error) {
      throw new VisitError(new Branch(meta.kind, children, meta), error);
    }
  }
}

/** Returns the style of the method `name`, or else of the class that defines it. */
function findStyle(transformer: Transformer, name: string): ArgumentStyle {
  const owner = iteratePrototypes(transformer).find((candidate) => Object.hasOwn(candidate, name))!;
  // A field does not record its class, so it has the style of the nearest decorated one.
  const styledClass =
    owner === transformer
      ? iteratePrototypes(owner).find((candidate) => styles.has(candidate))
      : owner;
  return (
    styles.get(Reflect.get(transformer, name)) ?? (styledClass && styles.get(styledClass)) ?? {}
  );
}

/** @internal Runs `transformer` while `parser` parses `source`. */
export function transformSource(
  transformer: Transformer,
  parser: KindTable,
  source: string | Uint8Array,
  filename: string,
): unknown {
  const text = new SourceText(
    typeof source === "string" ? source : native.decodeSource(source),
    filename,
  );
  const run = new TransformerRun(checkTransformer(transformer), parser, text);
  const result = native.transformDuringParse(parser.handle, source, run.options);
  if (typeof result === "object" && result !== null) throw new ParseError(text, result);
  return run.getResult(result);
}

function checkTransformer(value: unknown): Transformer {
  if (value instanceof Transformer) return value;
  throw new TypeError(`expected an instance of Transformer, not ${describeType(value)}`);
}

/**
 * Chooses the arguments that a transformer's methods receive for a node. Call the result on a class
 * or a function, or use it as a decorator. On a class, it styles the methods that are not inherited.
 */
export function vArgs(
  style: ArgumentStyle,
): <Target extends Function>(target: Target, context?: unknown) => Target {
  checkOptionNames(style, ["inline", "meta", "tree"]);
  if (style.tree && (style.inline || style.meta)) {
    throw new TypeError("tree cannot be combined with inline or meta");
  }
  return (target) => {
    if (target.prototype instanceof Transformer) {
      styles.set(target.prototype, style);
      return target;
    }
    if (typeof target.prototype?.visit === "function") {
      throw new TypeError(
        `vArgs is for a Transformer, and the methods of ${target.name} take the node itself`,
      );
    }
    // A wrapper leaves a shared function, such as `Number`, without a style.
    const wrapper = function (this: unknown, ...parameters: unknown[]): unknown {
      return target.apply(this, parameters);
    };
    styles.set(wrapper, style);
    return wrapper as any;
  };
}

/** Returns one transformer with the bound methods of all `transformers`. A later method overrides. */
export function mergeTransformers<Result = any>(
  ...transformers: Transformer<unknown>[]
): Transformer<Result> {
  const merged = new Transformer<Result>();
  for (const transformer of transformers.map(checkTransformer)) {
    const defaultNames = (["defaultNode", "defaultToken"] as const).filter(
      (name) => transformer[name] !== Transformer.prototype[name],
    );
    for (const name of [...listMethodNames(transformer), ...defaultNames]) {
      const method = Reflect.get(transformer, name).bind(transformer);
      styles.set(method, findStyle(transformer, name));
      Reflect.set(merged, name, method);
    }
    if (transformer.keepAllTokens !== transformers[0].keepAllTokens) {
      throw new TypeError("the transformers differ in keepAllTokens, so expect different children");
    }
    merged.keepAllTokens = transformer.keepAllTokens;
  }
  return merged;
}
