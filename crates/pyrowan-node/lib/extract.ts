/** Tables of records from files, directories, archives and datasets. */

import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { toArray } from "./arguments.js";
import { type ExtractionHandle, native } from "./native.js";

/** The options of the command `pyrowan extract`. */
export interface ExtractOptions {
  /** The kinds of record. The default is `"definitions"`. With several, each row has `record`. */
  records?: string | readonly string[];
  columns?: string | readonly string[];
  python?: string;
  chunkSize?: number;
  chunkOverlap?: number;
  include?: string | readonly string[];
  exclude?: string | readonly string[];
  noIgnore?: boolean;
  followLinks?: boolean;
  maxSize?: number;
  textColumn?: string;
  textFormat?: "python" | "markdown";
  projectColumn?: string;
  pathColumn?: string;
  inputFormat?: string;
  rev?: string;
  /** The columns of a dataset to copy to its records. */
  keep?: string | readonly string[];
  /** Whether to copy every column of a dataset. */
  keepAll?: boolean;
  threads?: number;
  /** Stops the extraction. The iterator then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** An input that is broken, was skipped or could not be read. */
export interface Notice {
  path: string;
  status: "broken" | "skipped" | "failed";
  message: string;
  /** The line of the first syntax error. */
  line?: number;
}

/** The number of inputs with each status, and the bytes of source. */
export type Summary = Record<"parsed" | "broken" | "skipped" | "failed" | "bytes", number>;

/** The rows between yields to the event loop. Awaiting a row does not let timers and I/O run. */
const ROWS_PER_YIELD = 2048;

/** A reviver for `JSON.parse` that keeps a number which a double would change. */
function preserveNumber(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isLargeInteger =
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context!.source!);
  return isLargeInteger ? BigInt(context!.source!) : value;
}

/** The rows of an extraction. It starts at the first `next`, and can be iterated once. */
export class Records<Row = Record<string, any>> implements AsyncIterableIterator<Row> {
  /** The inputs so far that are broken, were skipped or could not be read. */
  readonly notices: Notice[] = [];
  #summary: Summary | undefined;
  readonly #rows: AsyncGenerator<Row, void>;

  /** @internal */
  constructor(start: () => ExtractionHandle, hasKeptColumns: boolean, signal?: AbortSignal) {
    this.#rows = this.#generateRows(start, hasKeptColumns ? preserveNumber : undefined, signal);
  }

  /** The counts of the inputs, once every row has been read. */
  get summary(): Summary | undefined {
    return this.#summary;
  }

  next(): Promise<IteratorResult<Row, void>> {
    return this.#rows.next();
  }

  /** Stops the extraction, as `break` does. */
  return(): Promise<IteratorResult<Row, void>> {
    return this.#rows.return();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async *#generateRows(
    start: () => ExtractionHandle,
    reviver?: typeof preserveNumber,
    signal?: AbortSignal,
  ): AsyncGenerator<Row, void> {
    signal?.throwIfAborted();
    const extraction = start();
    const cancel = () => native.cancelExtraction(extraction);
    signal?.addEventListener("abort", cancel);
    try {
      while (this.#summary === undefined) {
        const event = await native
          .readExtractionEvent(extraction)
          .finally(() => signal?.throwIfAborted());
        for (const notice of event.notices ?? []) this.notices.push(notice);
        this.#summary = event.summary;
        for (const [index, line] of (event.rows?.split("\n").slice(0, -1) ?? []).entries()) {
          yield JSON.parse(line, reviver);
          if (index % ROWS_PER_YIELD === ROWS_PER_YIELD - 1) await setImmediate();
          signal?.throwIfAborted();
        }
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
      cancel();
    }
    const failure = this.notices.find((notice) => notice.status === "failed");
    if (failure) {
      const message = `${this.#summary.failed} of the inputs could not be read, such as ${failure.path}: ${failure.message}`;
      process.emitWarning(message, "ExtractWarning");
    }
  }
}

/**
 * Extracts records from `paths` on background threads, which pause until their rows are read. A row
 * is a plain object with the columns of its table.
 */
export function extract<Row = Record<string, any>>(
  paths: string | { href: string } | readonly (string | { href: string })[],
  options: ExtractOptions = {},
): Records<Row> {
  const { signal, records, columns, include, exclude, keep, ...scalars } = options;
  const json = JSON.stringify({
    ...scalars,
    records: records === undefined ? undefined : toArray(records),
    columns: toArray(columns),
    include: toArray(include),
    exclude: toArray(exclude),
    keep: toArray(keep),
  });
  const pathList = [paths]
    .flat()
    .map((path) => (typeof path === "string" ? path : fileURLToPath(path as URL)));
  return new Records(
    () => native.startExtraction(pathList, json),
    keep !== undefined || options.keepAll === true,
    signal,
  );
}
