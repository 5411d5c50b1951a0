import type { Options } from "tsup";

/** How every library is built: ESM, CommonJS and types. */
export function library(entry: Options["entry"], options: Options = {}): Options {
  return {
    entry,
    format: ["esm", "cjs"],
    dts: true,
    target: "es2022",
    platform: "neutral",
    clean: true,
    silent: true,
    ...options,
  };
}
