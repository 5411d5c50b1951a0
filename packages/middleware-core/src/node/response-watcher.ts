import type { ServerResponse } from "node:http";
import { type Cut, decoding, type StreamWatcher } from "@lymit/llm/internal";
import type { Refusal } from "@lymit/sdk/internal";
import type { Hold } from "../hold";
import { describesBody, retryFields } from "../refusals";
import type { ResponseTracker } from "../response-tracker";
import { onClose, setFields } from "./responses";

const WRITERS = ["writeHead", "flushHeaders", "write", "end", "destroy"] as const;
type Writer = (typeof WRITERS)[number];

export interface FailureHandling {
  /** Whether a response with this status is the framework's own answer to an exception. */
  isErrorResponse(status: number): boolean;
  /** Sends the refusal of a model call, in place of the response that it spoiled. */
  refuse(refusal: Refusal): void;
}

function bytesOf([chunk, encoding]: unknown[]): Uint8Array {
  if (typeof chunk !== "string") return chunk instanceof Uint8Array ? chunk : Buffer.alloc(0);
  return Buffer.from(chunk, typeof encoding === "string" ? (encoding as BufferEncoding) : "utf8");
}

/** Follows a response to its end, however it is written. */
export class ResponseWatcher {
  private readonly original: Pick<ServerResponse, Writer>;
  private readonly sources: { destroy?(): void }[] = [];
  private hasHead = false;
  private isInsideNode = false;
  /** What the handler writes while Lymit waits for the store. */
  private queue: [Writer, unknown[]][] | undefined;
  private held: { hold: Hold; watcher: StreamWatcher<Uint8Array> } | undefined;
  /** Set while the handler writes a failure, which is dropped to send this instead. */
  private refusal: Refusal | undefined;
  /** Lymit has ended the response, though the handler may write on. */
  private isOver = false;

  constructor(
    private readonly res: ServerResponse,
    private readonly tracker: ResponseTracker,
    private readonly failures: FailureHandling,
  ) {
    const { writeHead, flushHeaders, write, end, destroy } = res;
    this.original = { writeHead, flushHeaders, write, end, destroy };
  }

  start(): void {
    const { res, tracker } = this;
    for (const name of tracker.scope ? WRITERS : [])
      res[name] = (...args: unknown[]) => this.take(name, args) as never;
    res.on("pipe", (source) => this.sources.push(source));
    onClose(res, (completed) => {
      if (!completed) this.stopSources();
      // With no tokens to count the writes are not followed, and `countIf` still needs the status.
      if (!tracker.scope && res.headersSent) tracker.status = res.statusCode;
      tracker.end(completed ? "completed" : "aborted");
    });
  }

  private take(name: Writer, args: unknown[]): unknown {
    const { res, tracker } = this;
    if (this.isInsideNode || (name === "destroy" && !this.held))
      return Reflect.apply(this.original[name], res, args);
    // Node does the same, and middleware further in may be waiting for it.
    if (!this.hasHead && (name === "write" || name === "flushHeaders"))
      res.writeHead(res.statusCode);
    if (!this.hasHead) this.begin(name, args);
    const isBody = name === "write" || name === "end";
    if (this.held) {
      const { hold, watcher } = this.held;
      hold.hasFailed ||=
        name === "destroy" || Number(name === "writeHead" ? args[0] : res.statusCode) >= 400;
      if (name === "writeHead" && this.queue?.length) return res;
      if (isBody) watcher.chunk(bytesOf(args));
      if (name === "end") watcher.end("completed");
    }
    if (this.queue) {
      // A writer that is told that all went well may reuse its buffer.
      this.queue.push([name, isBody ? [Buffer.from(bytesOf(args))] : args]);
      return this.drop(name, args);
    }
    if (this.refusal && name === "end") this.replace(this.refusal);
    const cut = isBody && tracker.readsResponse ? tracker.see(bytesOf(args)) : undefined;
    if (cut && name === "write") this.endWith(cut, args);
    if (this.isOver || this.refusal || this.queue) return this.drop(name, args);
    if (name === "end") tracker.end("completed");
    return this.forward(name, args);
  }

  /** Tells the writer that all went well, and writes nothing. */
  private drop(name: Writer, args: unknown[]): unknown {
    const callback = args.at(-1);
    if (typeof callback === "function") queueMicrotask(() => callback());
    return name === "write" || this.res;
  }

  private forward(name: Writer, args: unknown[]): unknown {
    this.isInsideNode = true;
    try {
      return Reflect.apply(this.original[name], this.res, args);
    } finally {
      this.isInsideNode = false;
    }
  }

  private begin(name: Writer, args: unknown[]): void {
    const { res, tracker } = this;
    this.hasHead = true;
    const status = name === "writeHead" ? Number(args[0]) : res.statusCode;
    const given = Object.entries(Object(name === "writeHead" && args.at(-1)));
    const header = (field: string) =>
      given.find(([each]) => each.toLowerCase() === field)?.[1] ?? res.getHeader(field);
    const hasFailed = status >= 500 || this.failures.isErrorResponse(status);
    const refusal = hasFailed || status === 429 ? tracker.takeRefusal() : undefined;
    if (hasFailed) this.refusal = refusal;
    else if (refusal) setFields(res, retryFields(refusal));
    const hold = tracker.respond(this.refusal?.status ?? status, header);
    if (!hold || name === "end") return;
    this.held = { hold, watcher: decoding(hold, header("content-encoding")) };
    // After a refusal, an error handler must answer, and not drop the connection that the 429 needs.
    const get = () => !tracker.scope?.refused;
    Object.defineProperty(res, "headersSent", { get, configurable: true });
    this.pauseUntil(hold.wait(), (verdicts) => {
      this.held = undefined;
      Reflect.deleteProperty(res, "headersSent");
      if (!verdicts) return;
      this.replace(tracker.replaceWith(verdicts));
      // The handler may go on, and must not spoil the refusal.
      Object.assign(
        res.on("error", () => {}),
        { write: () => true, destroy: () => res },
      );
      this.stopSources();
    });
  }

  private pauseUntil<Value>(pending: Promise<Value>, then: (value: Value) => void): void {
    const queue: typeof this.queue = [];
    this.queue = queue;
    pending
      .then((value) => {
        this.queue = undefined;
        then(value);
        for (const [name, args] of queue)
          if (!this.isOver || name !== "destroy") this.take(name, args);
      })
      .catch((error) => this.res.destroy(error));
  }

  /** Ends the response after the whole events of a write, if the budget is gone. */
  private endWith(cut: Cut<Uint8Array> | Promise<Cut<Uint8Array>>, args: unknown[]): void {
    if (cut instanceof Promise) {
      const bytes = Buffer.from(bytesOf(args));
      return this.pauseUntil(cut, (later) =>
        later ? this.endWith(later, args) : this.forward("write", [bytes]),
      );
    }
    this.isOver = true;
    this.forward("end", [Buffer.concat(cut ?? [])]);
    this.tracker.end("aborted");
    this.stopSources();
  }

  private replace(refusal: Refusal): void {
    const { res } = this;
    [this.isOver, this.refusal] = [true, undefined];
    this.tracker.end("completed");
    // Middleware further in has seen its response begin, and would let no other through.
    Object.assign(res, this.original, { statusMessage: "" });
    for (const name of res.getHeaderNames()) if (describesBody(name)) res.removeHeader(name);
    this.failures.refuse(refusal);
  }

  /** `pipe` only lets go of its source, which would leave the model writing to nobody. */
  private stopSources(): void {
    for (const source of this.sources) source.destroy?.();
  }
}
