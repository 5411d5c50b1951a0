import type { LymitConfig } from "./types";

/**
 * Types a config, so that a wrong field, duration or namespace name is a compile error.
 *
 * @example
 * export default defineConfig({
 *   namespaces: { api: { algorithm: "slidingWindow", limit: 100, window: "1m" } },
 * });
 */
export function defineConfig<Name extends string>(config: LymitConfig<Name>): LymitConfig<Name> {
  return config;
}
