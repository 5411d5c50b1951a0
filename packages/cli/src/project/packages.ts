/** What an app imports. */
export const PACKAGES = {
  sdk: "@lymit/sdk",
  register: "@lymit/llm/register",
  redis: "@lymit/redis",
  postgres: "@lymit/postgres",
  durableObject: "@lymit/server/durable-object",
  hono: "@lymit/middleware-hono",
  express: "@lymit/middleware-express",
  next: "@lymit/middleware-next",
  fetch: "@lymit/middleware-fetch",
};

const ON_CORE = ["@lymit/middleware-core"];

/** Each package, with those of ours that it imports. An app must install those itself. */
export const IMPORTS: Record<string, string[]> = {
  lymit: ["@lymit/devserver"],
  "@lymit/devserver": ["@lymit/server"],
  "@lymit/llm": [PACKAGES.sdk],
  "@lymit/middleware-core": ["@lymit/llm"],
  "@lymit/react": [PACKAGES.sdk],
  "@lymit/server": [PACKAGES.redis, PACKAGES.postgres],
  [PACKAGES.sdk]: [],
  [PACKAGES.redis]: [PACKAGES.sdk],
  [PACKAGES.postgres]: [PACKAGES.sdk],
  [PACKAGES.hono]: ON_CORE,
  [PACKAGES.express]: ON_CORE,
  [PACKAGES.next]: ON_CORE,
  [PACKAGES.fetch]: ON_CORE,
};

export function withImports(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => [name, ...withImports(IMPORTS[name] ?? [])]))];
}
