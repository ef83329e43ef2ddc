/** Lossless syntax trees and CPython's abstract tree, for Python 2.7 and 3.0 to 3.15. */

export type { EditTarget, Replacement } from "./edit_targets.js";
export { Edits } from "./edits.js";
export { Element, type ElementOf, Node, type NodeOf, Token, type TokenOf } from "./element.js";
export { GrammarError, ParseError, PatternError, RewriteError } from "./errors.js";
export {
  extract,
  type ExtractOptions,
  type Notice,
  type Records,
  type Summary,
} from "./extract.js";
export type * as ast from "./generated/ast.js";
export type * as view from "./generated/views.js";
export type { PythonElement, PythonKinds, PythonNode } from "./generated/views.js";
export { type Bytes, parse, type ParseOptions } from "./parse.js";
export { Grammar } from "./parser.js";
export type {
  Binding,
  BindingKind,
  Occurrence,
  Scope,
  ScopeKind,
  Scopes,
  Variable,
} from "./scopes.js";
export {
  type Match,
  Pattern,
  type PatternOptions,
  type ReplacementFunction,
  type RewriteOptions,
} from "./search.js";
export { Span } from "./span.js";
export { type ArgumentStyle, mergeTransformers, Transformer, vArgs } from "./transformer.js";
export { Tree } from "./tree.js";
export { Branch, Discard, Leaf, VisitError } from "./values.js";
export { Interpreter, Visitor } from "./visitors.js";
