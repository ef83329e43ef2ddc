/** `Visitor` and `Interpreter`, whose methods take the nodes of a tree. */

import type { Element, ElementStore, KindTable, Node } from "./element.js";
import { findMethodNames, getStartElement, type Method } from "./methods.js";
import { native } from "./native.js";
import type { Tree } from "./tree.js";
import { Leaf } from "./values.js";

/** Returns the methods of `visitor`, indexed by kind. */
function buildMethodTable(visitor: object, parser: KindTable): (Method | undefined)[] {
  const methods = parser.kinds.map((): Method | undefined => undefined);
  for (const [kind, name] of findMethodNames(visitor, parser))
    methods[kind] = Reflect.get(visitor, name);
  return methods;
}

/**
 * Calls `visitKind(node)` for each node or token that has such a method. Nothing recurses, and no
 * object is created for another element. A method that names nothing in the grammar is a `TypeError`.
 */
export class Visitor {
  /** Visits `tree`, which may be a node, in post-order, and returns it. */
  visit<Target extends Tree<any> | Element>(tree: Target): Target {
    const { elementStore: store, elementIndex: root } = getStartElement(tree);
    const visitElement = this.#createCallback(store);
    for (let index = root, end = store.getSubtreeEnd(root); index < end; index++) {
      // A token completes each ancestor that ends with it.
      for (
        let finished = index;
        store.getSubtreeEnd(finished) === index + 1;
        finished = store.getParent(finished)
      ) {
        visitElement(finished);
        if (finished === root) break;
      }
    }
    return tree;
  }

  /** Visits `tree`, which may be a node, in pre-order, and returns it. */
  visitTopdown<Target extends Tree<any> | Element>(tree: Target): Target {
    const { elementStore: store, elementIndex: root } = getStartElement(tree);
    const visitElement = this.#createCallback(store);
    for (let index = root, end = store.getSubtreeEnd(root); index < end; index++)
      visitElement(index);
    return tree;
  }

  /** Define this to be called for each node that has no method. */
  defaultNode?(node: Node): void;

  #createCallback(store: ElementStore): (index: number) => void {
    const methods = buildMethodTable(this, store.parser).map(
      (method, kind) => method ?? (store.parser.kinds[kind].isToken ? undefined : this.defaultNode),
    );
    return (index) => void methods[store.getKind(index)]?.call(this, store.getElement(index));
  }
}

interface DispatchTable {
  parser: KindTable;
  methods: (Method | undefined)[];
  methodKinds: Uint16Array;
}

/**
 * Evaluates top-down: `visitKind(node)` chooses the children to visit, and returns a value. Visiting
 * broken code throws its `ParseError`, unless there is a `visitError`.
 */
export class Interpreter<Result = any> {
  /** Whether `visitChildren` gives punctuation, keywords and layout tokens too. */
  keepAllTokens = false;
  #dispatchTable: DispatchTable | undefined;

  /** Returns the value of `tree`, which may be a node or token. A token's default value is itself. */
  visit(tree: Tree<any> | Element): Result {
    const { elementStore: store, elementIndex: start } = getStartElement(tree);
    const mayCollapse =
      !this.keepAllTokens && store.parser.kinds[store.getKind(start)].isCollapsible;
    const index = mayCollapse ? native.skipCollapsed(store.handle, start) : start;
    const element: Element = store.getElement(index);
    const method = this.#getDispatchTable(store.parser).methods[store.getKind(index)];
    if (method) return method.call(this, element) as Result;
    if (element.isToken) return element as Result;
    if (element.kind === "error") store.throwFirstError(index);
    const child =
      element.kind === "fragment" ? native.findFragmentChild(store.handle, index) : null;
    return child === null
      ? (this.defaultNode(element as Node) as Result)
      : this.visit(store.getElement(child));
  }

  /** Returns the values of the children of `node` that a `Transformer` would receive. */
  visitChildren(node: Tree<any> | Element): any[] {
    const { elementStore: store, elementIndex: root } = getStartElement(node);
    const { methods, methodKinds } = this.#getDispatchTable(store.parser);
    const { visit, visitChildren, defaultNode } = Interpreter.prototype;
    const usesDefaults =
      this.visit === visit &&
      this.visitChildren === visitChildren &&
      this.defaultNode === defaultNode;

    // Nodes that have no method are expanded on this stack, so a deep tree needs no recursion.
    const createFrame = (index: number) => ({
      values: [] as unknown[],
      children: native.listChildren(store.handle, index, this.keepAllTokens, methodKinds).values(),
    });
    const rootFrame = createFrame(root);
    for (const stack = [rootFrame]; stack.length > 0;) {
      const { values, children } = stack.at(-1)!;
      const { value: index, done } = children.next();
      if (done) {
        stack.pop();
        continue;
      }
      if (index === null) {
        values.push(null);
        continue;
      }
      const child: Element = store.getElement(index);
      const hasMethod = methods[store.getKind(index)] !== undefined || child.kind === "error";
      if (!hasMethod && child.isToken) {
        values.push(new Leaf(store.source, child.kind, child.start, child.end));
      } else if (!hasMethod && usesDefaults) {
        stack.push(createFrame(index));
        values.push(stack.at(-1)!.values);
      } else {
        values.push(this.visit(child));
      }
    }
    return rootFrame.values;
  }

  /** Returns the value of a `node` that has no method: the result of `visitChildren`. */
  defaultNode(node: Node): unknown {
    return this.visitChildren(node);
  }

  #getDispatchTable(parser: KindTable): DispatchTable {
    if (this.#dispatchTable?.parser !== parser) {
      const methods = buildMethodTable(this, parser);
      const methodKinds = Uint16Array.from(methods.keys().filter((kind) => methods[kind]));
      this.#dispatchTable = { parser, methods, methodKinds };
    }
    return this.#dispatchTable;
  }
}
