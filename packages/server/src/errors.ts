import type { ErrorCode } from "@lymit/admin-api";
import { LymitError } from "@lymit/sdk";

/** A refusal that has no place in the SDK's list of codes, or needs another status. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(message: string): HttpError {
  return new HttpError(404, "not_found", message);
}

export function storeUnavailable(
  storeName: string,
  consequence = "Nothing was changed.",
): HttpError {
  return new HttpError(503, "store_unavailable", `${storeName} is not answering. ${consequence}`);
}

export function errorResponse(error: unknown): Response {
  const known = error instanceof HttpError || error instanceof LymitError;
  if (!known) logFailure("A request failed", error);
  const { status, code, message } = known
    ? error
    : { status: 500, code: "internal", message: "The server failed. Its log says why." };
  return Response.json({ error: { code, message } }, { status: status || 503 });
}

const LOG_EVERY = 10_000;
const loggedAt = new Map<string, number>();

/** Only the message, since a client library's error object may carry keys. */
export function logFailure(what: string, error: unknown): void {
  if (Date.now() - (loggedAt.get(what) ?? 0) < LOG_EVERY) return;
  loggedAt.set(what, Date.now());
  console.error(`[lymit] ${what}: ${error instanceof Error ? error.message : String(error)}`);
}

export const directCountsWarning = (place: string) =>
  `[lymit] An app has counted directly in this ${place}. A server keeps its counts apart, so it does not have those balances and grants. To bring them over, run: lymit move`;
