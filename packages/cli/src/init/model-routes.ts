import { dirname, join } from "node:path/posix";
import { isTest, type Source } from "./sources";

const CALLS_MODEL =
  /\b((stream|generate)(Text|Object|Image)|embedMany|generateContent(Stream)?|(completions|messages|responses|embeddings)\s*\.(create|stream|parse))\s*[(<]|\bnew (ToolLoopAgent|Chat[A-Z]\w+)\(|\/v1\/(chat\/completions|messages|responses)\b/;
const ROUTE_FILE = /(^|\/)(route|\+server|\+page\.server)\.\w+$|(^|\/)pages\/api\//;
const SERVES =
  /^\s*["']use server["']|\.(post|get|all)\(\s*["'`]\/|\bcreateServerFn\(|@(Post|Get)\(/m;

const moduleOf = (path: string) => path.replace(/^src\/|(\/index)?\.[mc]?[jt]sx?$/g, "");

function importsOf([path, text]: Source): string[] {
  const imports = text.matchAll(/^(?!import type).*?(?:from |require\()["']([.@~$][^"']*)["']/gm);
  return [...imports].map(([, from = ""]) =>
    moduleOf(from.startsWith(".") ? join(dirname(path), from) : from.replace(/^([@~]\/|\$)/, "")),
  );
}

/** The routes and server actions that call a model, themselves or through the app's other modules. */
export function modelRoutes(all: Source[]): string[] {
  const sources = all.filter(([path]) => !isTest(path));
  const importers = new Map<string, Source[]>();
  for (const source of sources)
    for (const name of importsOf(source))
      importers.set(name, [...(importers.get(name) ?? []), source]);
  const routes: string[] = [];
  const callers = new Set(sources.filter(([, text]) => CALLS_MODEL.test(text)));
  for (const [path, text] of callers) {
    if (ROUTE_FILE.test(path) || SERVES.test(text)) routes.push(path);
    else for (const importer of importers.get(moduleOf(path)) ?? []) callers.add(importer);
  }
  return routes.sort();
}
