import type { Adapter } from "./options";

const VERCEL_CONTEXT = Symbol.for("@vercel/request-context");

const host = globalThis as {
  [VERCEL_CONTEXT]?: { get?(): { waitUntil?(work: Promise<unknown>): void } | undefined };
  process?: { env?: Record<string, string | undefined> };
};

/** Keeps the host running after the response, until `work` is done. False if it has no way to. */
export function keepAlive<Args extends unknown[]>(
  adapter: Adapter<Args>,
  args: Args,
  work: Promise<unknown>,
): boolean {
  if (adapter.keepAlive?.(args, work)) return true;
  const vercel = host[VERCEL_CONTEXT]?.get?.();
  vercel?.waitUntil?.(work);
  return vercel?.waitUntil !== undefined;
}

/** Deno throws for a variable that it has not been allowed to read. */
export function hostVariable(name: string): string | undefined {
  try {
    return host.process?.env?.[name];
  } catch {
    return undefined;
  }
}

/**
 * `keepAlive` for a scope, which then holds its request, so only a host that needs it gets one.
 * Before Node 24, sockets and timers hold the scope that made them, and each would keep an earlier one.
 */
export function keeperFor<Args extends unknown[]>(adapter: Adapter<Args>, args: Args) {
  return (work: Promise<unknown>) => void keepAlive(adapter, args, work);
}
