/** The targets and replacements of edits, in the form that the native module reads. */

import { checkInteger, checkText, describeType } from "./arguments.js";
import { Element } from "./element.js";
import type { FragmentData, TargetData } from "./native.js";
import { type SourceText, Span } from "./span.js";

/** A node or token, whose edit preserves the tree around it, or a comment or range, which is raw. */
export type EditTarget = Span | readonly [start: number, end: number];

/** Text, or a list of text and parts of the source. Edits inside those parts apply to their copies. */
export type Replacement = string | Span | readonly (string | Span)[];

/** @internal */
export function encodeTarget(source: SourceText, target: EditTarget): TargetData {
  if (target instanceof Span) {
    if (target.sourceText !== source)
      throw new TypeError(`this '${target.kind}' belongs to another tree`);
    return target instanceof Element ? target.elementIndex : [target.start, target.end];
  }
  if (!Array.isArray(target) || target.length !== 2) {
    throw new TypeError(
      `target must be a node, token, comment or [start, end], not ${describeType(target)}`,
    );
  }
  const [start, end] = target;
  checkInteger(start, "start", 0);
  checkInteger(end, "end", start);
  if (end > source.text.length) {
    throw new RangeError(`end is ${end}, but the text has the length ${source.text.length}`);
  }
  return [start, end];
}

/** @internal */
export function encodeReplacement(source: SourceText, code: Replacement): FragmentData[] {
  return [code].flat().map((fragment) => {
    if (fragment instanceof Span) return encodeTarget(source, fragment);
    checkText(fragment, "the new code");
    return fragment;
  });
}
