import { Meter } from "./meter";
import type { Usage } from "./usage";

/**
 * Reads a provider's response to its end, streamed or not, and gives the usage that it reports.
 * Pass `response.clone()` to keep the body.
 *
 * @example
 * const usage = await readUsage(response.clone()); // undefined if none is reported
 */
export async function readUsage(response: Response): Promise<Usage | undefined> {
  if (!response.body) return undefined;
  const meter = new Meter(response.headers.get("content-type") ?? "");
  const reader = response.body.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read())
      meter.push(next.value);
  } catch {
    return meter.finish(false).usage;
  }
  return meter.finish(true).usage;
}
