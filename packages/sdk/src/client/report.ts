import type { LymitError } from "../errors";

const QUIET_FOR = 30_000;

export type ErrorHandler = (error: LymitError) => void;

/** The default `onError`. An outage fails every call, so it logs now and then, with a count. */
export function logSparingly(): ErrorHandler {
  let loggedAt = -Infinity;
  let unlogged = 0;
  return (error) => {
    if (Date.now() - loggedAt < QUIET_FOR) return void unlogged++;
    const more = unlogged > 0 ? ` (and ${unlogged} more since the last message)` : "";
    console.warn(`[lymit] ${error.code}: ${error.message}${more}`);
    loggedAt = Date.now();
    unlogged = 0;
  };
}

/** A handler that throws or rejects must not turn an outage into a crash. */
export function contained(handler: ErrorHandler): ErrorHandler {
  const run = async (error: LymitError) => handler(error);
  return (error) => void run(error).catch(() => {});
}
