import { callOf, relay } from "@lymit/llm/internal";
import type { Hold } from "../hold";
import type { ResponseTracker } from "../response-tracker";

type Body = ReadableStream<Uint8Array>;
type Method = (...args: unknown[]) => unknown;

/** Enough to see a one-piece body end even if nobody reads it, and too little to hide a slow reader. */
const READ_AHEAD = { highWaterMark: 2 };
/** The ways to read a stream, and to read from the reader or the iterator that it gives. */
const READS = [
  "getReader",
  "values",
  Symbol.asyncIterator,
  "pipeTo",
  "pipeThrough",
  "tee",
  "read",
  "next",
];

const encoder = new TextEncoder();

/** A stream may call a model when it is read, so its reads are made under the request's scope. */
export function readUnder<Source extends object>(
  source: Source,
  run: ResponseTracker["run"],
): Source {
  const methods = source as Record<string | symbol, Method | undefined>;
  for (const name of READS) {
    const original = methods[name];
    if (!original) continue;
    methods[name] = (...args) => {
      const result = run(() => original.apply(source, args));
      if (!(result instanceof Promise))
        for (const each of [result].flat()) readUnder(each as object, run);
      return result;
    };
  }
  return source;
}

/** Reads a copy of the body for as long as the response is held. Gives the body to go on with. */
export async function waitFor(hold: Hold, given: Body) {
  let body = given;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  async function read(): Promise<void> {
    const [kept, copy] = given.tee();
    [body, reader] = [kept, copy.getReader()];
    while (!hold.hasEnded && !hold.isFull) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) hold.end();
      else hold.chunk(value);
    }
  }
  const verdicts = await hold.wait(read);
  reader?.cancel().catch(() => {});
  return { body, verdicts };
}

/**
 * When a client leaves, workerd often just stops reading a JavaScript stream and never cancels it.
 * A write to its own stream class does fail, and the pipe turns that into a cancel.
 */
function reportingDisconnects(body: Body): Body {
  const { IdentityTransformStream } = globalThis as {
    IdentityTransformStream?: typeof TransformStream;
  };
  return IdentityTransformStream ? body.pipeThrough(new IdentityTransformStream()) : body;
}

/** The same body, whose end or failure is passed on only once the request is settled. */
function endingWhenSettled(body: Body, tracker: ResponseTracker): Body {
  const reader = body.getReader();
  return new ReadableStream({
    async pull(controller) {
      const reading = reader.read();
      const { value } = await reading.catch(() => ({ value: undefined }));
      if (value !== undefined) return controller.enqueue(value);
      await tracker.beforeFreeze();
      await reading;
      controller.close();
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

/** Follows a body to its end, unless the host tells of that. Gives the body to send in its place. */
export function follow(
  body: Body,
  tracker: ResponseTracker,
  signal: () => AbortSignal,
  hostTells: boolean,
): Body {
  const call = callOf(body);
  if (!tracker.readsResponse && !tracker.holdsEnd && (hostTells || call)) {
    if (!hostTells) void call?.done.then(() => tracker.end("completed"));
    return reportingDisconnects(body);
  }
  const watched = relay<Uint8Array>(
    body,
    {
      // Node lets a handler stream strings.
      chunk: (chunk) => tracker.see(typeof chunk === "string" ? encoder.encode(chunk) : chunk),
      end: (ending) => tracker.end(ending),
    },
    // A server would log a body that failed because its client left.
    { signal: signal(), closesQuietly: () => true, readAhead: READ_AHEAD },
  );
  return reportingDisconnects(tracker.holdsEnd ? endingWhenSettled(watched, tracker) : watched);
}
