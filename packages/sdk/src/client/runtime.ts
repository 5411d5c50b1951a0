type Timer = ReturnType<typeof setTimeout>;

type Scheduler = (run: () => void) => void;

const host = globalThis as {
  setImmediate?: Scheduler;
  navigator?: Navigator;
};

/** On these, I/O belongs to the request that began it, so nothing may span two requests. */
export const isolatesRequests: boolean =
  "WebSocketPair" in host ||
  "EdgeRuntime" in host ||
  host.navigator?.userAgent === "Cloudflare-Workers";

// Captured now, so that a test's fake timers cannot leave a call unsent.
const immediate = isolatesRequests ? undefined : host.setImmediate;

/** Runs once everything that is ready has had its turn, with no timer. */
export function afterThisTurn(run: () => void): void {
  if (immediate) immediate(run);
  else void Promise.resolve().then(run);
}

/** Resolves once all that needs no I/O has run. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => (immediate ?? setTimeout)(resolve));
}

/** Lets the process exit while the timer is pending. */
export function inBackground(timer: Timer): Timer {
  const deno = (globalThis as { Deno?: { unrefTimer(timer: Timer): void } }).Deno;
  if (typeof timer === "object") (timer as { unref?(): void }).unref?.();
  else deno?.unrefTimer(timer);
  return timer;
}

/** A longer delay overflows, and fires at once. */
export const MAX_TIMER = 2 ** 31 - 1;

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const wake = () => {
      signal?.removeEventListener("abort", abort);
      resolve(ms > MAX_TIMER ? sleep(ms - MAX_TIMER, signal) : undefined);
    };
    const timer = setTimeout(wake, Math.min(ms, MAX_TIMER));
    signal?.addEventListener("abort", abort);
  });
}

export function pauseInBackground(ms: number): Promise<void> {
  return new Promise((resolve) => inBackground(setTimeout(resolve, ms)));
}

/** A call needs several turns of the event loop to be written, and its reply to be read. */
const TIMER_STEPS = 16;

/**
 * Calls `onExpired` after `ms` in which the event loop was free to read a reply, so that the app's
 * own stall is never taken for the store's. It runs in steps, and a stall costs it only one.
 * Returns a function that cancels it.
 */
export function startTimeout(ms: number, onExpired: () => void): () => void {
  const step = Math.ceil(ms / TIMER_STEPS);
  let left = ms - step;
  let timer = setTimeout(tick, step);
  function tick(): void {
    if (left <= 0) return onExpired();
    timer = setTimeout(tick, Math.min(left, step));
    left -= step;
  }
  return () => clearTimeout(timer);
}

/** Rejects with `onTimeout()` if `pending` outlasts such a timeout. */
export function withTimeout<T>(pending: Promise<T>, ms: number, onTimeout: () => Error) {
  return new Promise<T>((resolve, reject) => {
    const cancel = startTimeout(ms, () => reject(onTimeout()));
    pending.then(resolve, reject).then(cancel);
  });
}

/** Waits for `work` for at most `ms`, and keeps the process alive meanwhile. Never rejects. */
export function waitAtMost(work: Promise<unknown>, ms: number): Promise<unknown> {
  return withTimeout(work, ms, Error).catch(() => {});
}
