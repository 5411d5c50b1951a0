import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path/posix";

export type Source = [path: string, text: string];

const NOT_SOURCE = /^(\.|(node_modules|dist|build|out|coverage|public)$)/;
const CODE = /(?<!\.d)\.([mc]?[jt]sx?|svelte|vue|astro)$/;
const MOST_FILES = 20_000;
/** Anything larger is generated. */
const MOST_BYTES = 500_000;

export const isTest = (path: string) => /(^|[./])(tests?|spec|e2e|__tests__)[./]/.test(path);

/** The app's own code, the shallowest first. */
export function readSources(): Source[] {
  const [folders, sources]: [string[], Source[]] = [["."], []];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (NOT_SOURCE.test(entry.name) || sources.length + folders.length > MOST_FILES) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() && CODE.test(path) && statSync(path).size <= MOST_BYTES)
        sources.push([path, readFileSync(path, "utf8")]);
    }
  }
  return sources;
}

/** The one file that matches, with the pattern's first group. Of several, none is plainly the one. */
export function onlyMatch(
  sources: Source[],
  pattern: RegExp,
): { path: string; text: string; name: string } | undefined {
  const found = sources.flatMap(([path, text]) => {
    const match = !isTest(path) && pattern.exec(text);
    return match ? { path, text, name: match[1] ?? "" } : [];
  });
  return found.length === 1 ? found[0] : undefined;
}
