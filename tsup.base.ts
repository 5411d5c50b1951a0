import { readdirSync, readFileSync } from "node:fs";
import type { Options } from "tsup";
import { buildTypes } from "./scripts/build-types.mjs";

/** Bundles these packages, and keeps their licences with their code. */
export function bundling(...names: string[]): Options {
  const notices = names.map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[sc]e/i.test(entry));
    return `Includes ${name}.\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
  });
  return { noExternal: names, banner: { js: `/*! ${notices.join("\n")}*/` } };
}

interface LibraryOptions extends Options {
  /** The entries that have types, if not all do. */
  typed?: string[];
}

/** How every library is built: ESM, CommonJS and types. */
export function library(
  entry: Record<string, string>,
  { typed = Object.keys(entry), ...options }: LibraryOptions = {},
): Options {
  const formats = [options.format ?? ["esm", "cjs"]].flat();
  const sources = Object.fromEntries(typed.map((name) => [name, entry[name] as string]));
  return {
    entry,
    format: formats,
    target: "es2022",
    platform: "neutral",
    clean: true,
    silent: true,
    onSuccess: typed.length > 0 ? () => buildTypes(sources, formats, options.tsconfig) : undefined,
    ...options,
  };
}
