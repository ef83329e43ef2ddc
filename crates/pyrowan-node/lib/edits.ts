/** Changes to a source that are addressed by node. */

import { checkText, describeType } from "./arguments.js";
import {
  type EditTarget,
  encodeReplacement,
  encodeTarget,
  type Replacement,
} from "./edit_targets.js";
import { convertError, RewriteError } from "./errors.js";
import { type EditData, native } from "./native.js";
import type { Span } from "./span.js";
import { Tree } from "./tree.js";

/**
 * Changes to the source of `tree` that preserve every other byte. New text is given the file's line
 * endings. The methods for statements also accept a block or the root, for all of its statements.
 */
export class Edits<Source extends string | Uint8Array = string> {
  readonly #tree: Tree<any, Source>;
  /** A string is an import to add. */
  readonly #entries: (string | EditData)[] = [];

  constructor(tree: Tree<any, Source>) {
    if (!(tree instanceof Tree)) throw new TypeError(`expected a Tree, not ${describeType(tree)}`);
    this.#tree = tree;
  }

  /** Replaces `target` with `code`, and adds the parentheses and indentation that a node needs. */
  replace(target: EditTarget, code: Replacement): this {
    return this.#addEdit("replace", target, code);
  }

  /** Removes `target`, and for a node its separator too. */
  remove(target: EditTarget): this {
    return this.#addEdit("remove", target, []);
  }

  /** Inserts `text` directly before `target`. */
  insertBefore(target: EditTarget, text: Replacement): this {
    return this.#addEdit("insertBefore", target, text);
  }

  /** Inserts `text` directly after `target`. */
  insertAfter(target: EditTarget, text: Replacement): this {
    return this.#addEdit("insertAfter", target, text);
  }

  /** Replaces `statement` with unindented `code`, which is indented to match. */
  replaceStatement(statement: Span, code: Replacement): this {
    return this.#addEdit("replaceStatement", statement, code);
  }

  /** Inserts `code` on new lines above `statement`, its decorators and its comments. */
  insertStatementBefore(statement: Span, code: Replacement): this {
    return this.#addEdit("insertStatementBefore", statement, code);
  }

  /** Inserts `code` on new lines below `statement`. */
  insertStatementAfter(statement: Span, code: Replacement): this {
    return this.#addEdit("insertStatementAfter", statement, code);
  }

  /** Removes `statement` with its decorators and lines. An emptied block gets a `pass`. */
  removeStatement(statement: Span): this {
    return this.#addEdit("removeStatement", statement, []);
  }

  /** Adds `statement`, such as `"import re"`, unless the module already has that import. */
  addImport(statement: string): this {
    checkText(statement, "statement");
    this.#entries.push(statement);
    return this;
  }

  /**
   * Returns the new source: a string for a string, and for bytes the file in its own encoding.
   * Throws a `RewriteError` if edits overlap, or one is invalid for its target or the encoding.
   */
  apply(): Source {
    return convertError(RewriteError, () =>
      native.applyEdits(this.#tree.handle, this.#entries),
    ) as Source;
  }

  #addEdit(action: string, target: EditTarget, code: Replacement): this {
    const source = this.#tree.sourceText;
    this.#entries.push({
      action,
      target: encodeTarget(source, target),
      fragments: encodeReplacement(source, code),
    });
    return this;
  }
}
