import type { Problem } from "@lymit/sdk/internal";
import type { Handle } from "./handle";
import type { Limiter } from "./limiter";

/** A refusal is a value, because Next hides a thrown error's message in production. */
export type ActionResult<Value> = { success: true; value: Value } | ({ success: false } & Problem);

function textOf(value: unknown): string {
  try {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  } catch {
    return "";
  }
}

/** The life of a request whose handler gives a value, and not a response. */
export async function runAction<Args extends unknown[], Value>(
  limiter: Limiter<Args>,
  args: Args,
  handle: Handle,
  action: () => Promise<Value>,
  redirectStatus: (thrown: unknown) => number | undefined,
): Promise<ActionResult<Value>> {
  const { refusal, tracker } = await limiter.decide(args, handle);
  if (refusal) return { success: false, ...refusal.body };
  if (!tracker) return { success: true, value: await action() };
  try {
    const value = await tracker.run(action);
    const type = typeof value === "string" ? "text/plain" : "application/json";
    tracker.respond(200, (name) => (name === "content-type" ? type : undefined));
    if (tracker.readsResponse) void tracker.see(new TextEncoder().encode(textOf(value)));
    tracker.end("completed");
    return { success: true, value };
  } catch (thrown) {
    const redirect = redirectStatus(thrown);
    tracker.threw(redirect);
    const callRefusal = redirect === undefined && tracker.takeRefusal();
    if (!callRefusal) throw thrown;
    return { success: false, ...callRefusal.body };
  } finally {
    if (tracker.holdsEnd) await tracker.beforeFreeze();
  }
}
