import type { Json } from "./json";

const host = globalThis as {
  process?: { versions?: { undici?: string }; getBuiltinModule?(id: string): Json };
};

/** One of Node's modules, where the host has it. A static import would keep a Worker from loading. */
export const builtin = (name: string): Json => host.process?.getBuiltinModule?.(`node:${name}`);

/** Hosts that imitate Node have a `fetch` of their own, and not its undici. */
export const isNode = Boolean(host.process?.versions?.undici) && !("WebSocketPair" in host);
