import type { Ending } from "./spend";

export interface BodyWatcher {
  chunk(bytes: Uint8Array): void;
  /** Called once. */
  end(ending: Ending): void;
  /** Whether this abort should close the body instead of failing it. */
  quietly(): boolean;
}

/** Enough to see a one-piece body end even if nobody reads it, and too little to hide a slow reader. */
const READ_AHEAD = 2;

const encoder = new TextEncoder();

/** The same body, unchanged and undelayed. When `signal` aborts, its source is cancelled. */
export function watchBody(
  body: ReadableStream<Uint8Array>,
  signal: AbortSignal | undefined,
  watcher: BodyWatcher,
): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  let ended = false;
  let onAbort: () => void;
  function end(ending: Ending): void {
    if (ended) return;
    ended = true;
    signal?.removeEventListener("abort", onAbort);
    watcher.end(ending);
  }
  function stop(reason: unknown): void {
    end("left");
    reader.cancel(reason).catch(() => {});
  }

  return new ReadableStream<Uint8Array>(
    {
      start(controller) {
        onAbort = () => {
          stop(signal?.reason);
          if (watcher.quietly()) controller.close();
          else controller.error(signal?.reason);
        };
        if (signal?.aborted) onAbort();
        else signal?.addEventListener("abort", onAbort);
      },
      async pull(controller) {
        try {
          const { done, value } = await reader.read();
          if (ended) return;
          if (done) {
            end("whole");
            return controller.close();
          }
          // Node lets a handler stream strings.
          watcher.chunk(typeof value === "string" ? encoder.encode(value) : value);
          controller.enqueue(value);
        } catch (error) {
          if (ended) return;
          end(signal?.aborted ? "left" : "broke");
          controller.error(error);
        }
      },
      cancel: stop,
    },
    { highWaterMark: READ_AHEAD },
  );
}
