/** Finds the `visit` methods of a user's visitor, transformer or interpreter. */

import { describeType } from "./arguments.js";
import { Element, type KindTable } from "./element.js";
import { native } from "./native.js";
import { toCamelCase } from "./parser.js";
import { Tree } from "./tree.js";

/** @internal */
export type Method = (...parameters: any[]) => unknown;

const METHOD_NAME = /^visit[^a-z]/;
const RESERVED_NAMES = new Set(["visitChildren", "visitTopdown"]);

const kindsByMethodName = new WeakMap<KindTable, Map<string, number>>();

/** @internal Yields `object` and its prototypes, without `Object.prototype`. */
export function* iteratePrototypes(object: object): Generator<object> {
  for (let owner = object; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    yield owner;
  }
}

/** @internal Returns the names of the methods of `visitor` that are for a kind. */
export function listMethodNames(visitor: object): Set<string> {
  const names = iteratePrototypes(visitor).flatMap((owner) => Object.getOwnPropertyNames(owner));
  const isKindMethod = (name: string) =>
    METHOD_NAME.test(name) &&
    !RESERVED_NAMES.has(name) &&
    typeof Reflect.get(visitor, name) === "function";
  return new Set(names.filter(isKindMethod));
}

/** Returns the kind that `visit_if_stmt` or `visitIfStmt` names, and throws if there is none. */
function findMethodKind(parser: KindTable, methodName: string): number {
  const kinds = kindsByMethodName.getOrInsertComputed(parser, () => new Map());
  return kinds.getOrInsertComputed(methodName, () => {
    const suffix = methodName.replace(/^visit_?/, "");
    const isNamed = ({ name }: { name: string }) =>
      name !== "" && toCamelCase(`visit_${name}`) === methodName;
    const snakeCase = suffix.replaceAll(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase();
    const isVerbatim = methodName.startsWith("visit_") || suffix === suffix.toUpperCase();
    const name = parser.kinds.findLast(isNamed)?.name ?? (isVerbatim ? suffix : snakeCase);
    try {
      return native.findKind(parser.handle, name, "");
    } catch (error) {
      throw new TypeError(`invalid method ${methodName}: ${(error as Error).message}`, {
        cause: error,
      });
    }
  });
}

/** @internal Returns the name of each method of `visitor`, by the kind that it is for. */
export function findMethodNames(visitor: object, parser: KindTable): Map<number, string> {
  const namesByKind = new Map<number, string>();
  for (const name of listMethodNames(visitor)) {
    const otherName = namesByKind.getOrInsert(findMethodKind(parser, name), name);
    if (otherName !== name)
      throw new TypeError(`${otherName} and ${name} are methods for the same kind`);
  }
  return namesByKind;
}

/** @internal Returns `target` if it is an element, or its root if it is a tree. */
export function getStartElement(target: Tree<any> | Element): Element {
  if (target instanceof Element) return target;
  if (target instanceof Tree) return target.root;
  throw new TypeError(`expected a Tree, Node or Token, not ${describeType(target)}`);
}
