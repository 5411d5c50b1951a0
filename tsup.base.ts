import { readdirSync, readFileSync } from "node:fs";
import type { Options } from "tsup";

/** Bundles these packages, and keeps their licences with their code. */
export function bundling(...names: string[]): Options {
  const notices = names.map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[sc]e/i.test(entry));
    return `Includes ${name}.\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
  });
  return { noExternal: names, banner: { js: `/*! ${notices.join("\n")}*/` } };
}

/** Checking is left to `npm run typecheck`, since it would double the time that an install takes. */
export const TYPES = { compilerOptions: { noCheck: true } };

/** How every library is built: ESM, CommonJS and types. */
export function library(entry: Options["entry"], options: Options = {}): Options {
  return {
    entry,
    format: ["esm", "cjs"],
    dts: TYPES,
    target: "es2022",
    platform: "neutral",
    clean: true,
    silent: true,
    ...options,
  };
}
