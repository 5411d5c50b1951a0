import type { Ending } from "./cost";

/** The chunks with which to end a stream early, in place of the one that was seen. */
export type Cut<Chunk> = Chunk[] | undefined;

export interface StreamWatcher<Chunk> {
  /** Sees each chunk before it is passed on. */
  chunk(chunk: Chunk): Cut<Chunk> | Promise<Cut<Chunk>>;
  /** Called once. */
  end(ending: Ending): unknown;
}

export interface RelayOptions<Chunk> {
  /** When it aborts, the source is cancelled. */
  signal?: AbortSignal | null;
  /** Whether this abort should close the stream instead of failing it. */
  closesQuietly?: () => boolean;
  /** Gives what to pass on in place of a chunk, and at the end whatever it has kept back. */
  rewrite?: (chunk: Chunk | undefined) => Chunk | undefined;
  /** How much to read before it is asked for. */
  readAhead?: QueuingStrategy<Chunk> & { highWaterMark: number };
}

/** A model writes and bills at its own pace, so its stream is read ahead of the app, by up to a megabyte. */
const AT_SOURCE_PACE = {
  highWaterMark: 1024 * 1024,
  size: (chunk: unknown) => (chunk as Partial<Uint8Array>).byteLength || 256,
};

/** The same stream, watched on its way. */
export function relay<Chunk>(
  source: ReadableStream<Chunk>,
  watcher: StreamWatcher<Chunk>,
  { signal, closesQuietly, rewrite, readAhead = AT_SOURCE_PACE }: RelayOptions<Chunk>,
): ReadableStream<Chunk> {
  const reader = source.getReader();
  let controller: ReadableStreamDefaultController<Chunk>;
  let hasEnded = false;
  let failure: { error: unknown } | undefined;
  const hasRoom = () => (controller.desiredSize ?? 0) > 0;

  function end(ending: Ending): void {
    if (hasEnded) return;
    hasEnded = true;
    signal?.removeEventListener("abort", onAbort);
    watcher.end(ending);
  }

  function stop(reason?: unknown): void {
    end(hasRoom() || readAhead !== AT_SOURCE_PACE ? "aborted" : "unread");
    reader.cancel(reason).catch(() => {});
  }

  function onAbort(): void {
    stop(signal?.reason);
    if (closesQuietly?.()) controller.close();
    else controller.error(signal?.reason);
  }

  function enqueue(given: Chunk | undefined): void {
    const chunk = rewrite ? rewrite(given) : given;
    if (chunk !== undefined) controller.enqueue(chunk);
  }

  /** Passes chunks on until the stream has all that it wants, which spares each one a pull of its own. */
  async function pull(): Promise<void> {
    try {
      while (!failure && !hasEnded && hasRoom()) {
        const { done, value } = await reader.read();
        const pending = done || hasEnded ? undefined : watcher.chunk(value);
        const cut = pending instanceof Promise ? await pending : pending;
        if (hasEnded) return;
        if (!cut && !done) enqueue(value);
        else return close(cut);
      }
    } catch (error) {
      if (hasEnded) return;
      end(signal?.aborted ? "aborted" : "errored");
      failure = { error };
    }
    // Failing a stream drops what it has queued, so that waits until all has been read.
    if (failure && controller.desiredSize === readAhead.highWaterMark)
      controller.error(failure.error);
  }

  function close(cut: Cut<Chunk>): void {
    if (cut) stop();
    else end("completed");
    for (const chunk of [...(cut ?? []), undefined]) enqueue(chunk);
    controller.close();
  }

  function start(given: typeof controller): void {
    controller = given;
    if (signal?.aborted) onAbort();
    else signal?.addEventListener("abort", onAbort);
  }

  return new ReadableStream<Chunk>({ start, pull, cancel: stop }, readAhead);
}
