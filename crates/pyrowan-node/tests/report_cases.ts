/** Prints the report that `xtask/src/bindings/shared_cases.rs` describes, for the cases on stdin. */

import { readFileSync } from "node:fs";

import {
  type Element,
  Grammar,
  type Leaf,
  parse,
  ParseError,
  type Span,
  Transformer,
} from "pyrowan";

const formatSpan = (span: Span) => `${span.kind}@${span.startByte}..${span.endByte}`;
const formatError = (error: ParseError) =>
  `${error.category} at line ${error.line}: ${error.message}`;

/** Formats each node as an S-expression. */
class Formatter extends Transformer<string> {
  override defaultToken(leaf: Leaf): string {
    return formatSpan(leaf);
  }

  override defaultNode(_kind: string, children: (string | null)[], meta: Span): string {
    return `(${[formatSpan(meta), ...children.map((child) => child ?? "None")].join(" ")})`;
  }
}

function printTree(element: Element, depth: number): void {
  const fields = element.labels.flatMap((label) =>
    element.fields(label).map((child) => `${label}@${child.startByte}`),
  );
  console.log([depth, formatSpan(element), ...fields].join(" "));
  for (const child of element.children) printTree(child, depth + 1);
}

function printFold(fold: () => string): void {
  try {
    console.log(fold());
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    console.log(formatError(error));
  }
}

for (const line of readFileSync(process.stdin.fd, "utf8").trim().split("\n")) {
  const [path, python, rule, grammarPath] = line.split(" ");
  const source = readFileSync(path);
  const options = {
    python,
    rule: rule === "-" ? undefined : rule,
    grammar: grammarPath === "-" ? undefined : new Grammar(readFileSync(grammarPath, "utf8")),
  };
  const tree = parse(source, options);
  console.log(`# ${path}\nPython ${tree.version}`);
  printTree(tree.root, 0);
  for (const error of tree.errors) console.log(formatError(error));
  printFold(() => new Formatter().transform(tree));
  printFold(() => parse(source, { ...options, transformer: new Formatter() }));
}
