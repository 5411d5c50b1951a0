import { existsSync, statSync } from "node:fs";
import { dirname, extname, normalize } from "node:path/posix";
import { getTsconfig } from "get-tsconfig";
import { installedVersion, type PackageJson, readPackageJson, readText } from "../project/files";
import { readSources, type Source } from "./sources";
import { findWranglerConfig } from "./wrangler-config";

export type Framework = "hono" | "express" | "next" | "fetch";

export type Target = "node" | "workers" | "vercel" | "lambda";

export interface App {
  framework: Framework;
  /** Where it runs in production. */
  target: Target;
  dependencies: Record<string, string>;
  sources: Source[];
  typescript: boolean;
  /** Whether its files use `require`. */
  commonjs: boolean;
  /** The file that makes the Hono or Express app, if one was found. */
  entry: string | undefined;
  configPath: string;
  clientPath: string;
  /** What ends an import of one of the app's own TypeScript files. */
  importExtension: "" | ".js" | ".ts";
  /** Next's `proxy` or `middleware`, without its extension. */
  proxyPath: string;
  /** Whether that can run on Node, and so has sockets. Before Next 15.5 it has only the Edge runtime. */
  proxyHasNode: boolean;
}

const EXTENSIONS = ["ts", "tsx", "mts", "js", "mjs", "cjs"];

export const CLIENT_PATHS = ["", "src/", "lib/", "src/lib/"].flatMap((folder) =>
  EXTENSIONS.map((extension) => `${folder}lymit.${extension}`),
);

export function dependenciesOf({
  dependencies,
  devDependencies,
}: PackageJson): Record<string, string> {
  return { ...devDependencies, ...dependencies };
}

export function readProject(framework: Framework | undefined): PackageJson {
  const project = readPackageJson(".") ?? (framework && { type: "module" });
  if (!project)
    throw new Error("There is no package.json here. Run lymit init in your app's directory.");
  return project;
}

const FRAMEWORKS: Record<string, Framework> = {
  next: "next",
  "@sveltejs/kit": "fetch",
  "@tanstack/react-start": "fetch",
  hono: "hono",
  express: "express",
  "@nestjs/platform-express": "express",
};

export const isSvelteKit = (dependencies: App["dependencies"]) => "@sveltejs/kit" in dependencies;

/** Whether the app has no place for middleware, so that its handlers are wrapped. */
export const wrapsHandlers = (framework: Framework) =>
  framework === "next" || framework === "fetch";

export function frameworksOf(project: PackageJson): Framework[] {
  const found = Object.entries(FRAMEWORKS).filter(([name]) => name in dependenciesOf(project));
  return [...new Set(found.map(([, framework]) => framework))];
}

function findEntry(project: PackageJson, framework: Framework): string | undefined {
  const named = [project.scripts?.dev, project.scripts?.start, project.main].flatMap(
    (text) => text?.match(/[\w./-]+\.[mc]?[jt]sx?\b/g) ?? [],
  );
  const usual = ["src/", "", "api/"].flatMap((folder) =>
    ["index", "app", "server", "main", "worker"].flatMap((name) =>
      EXTENSIONS.map((extension) => `${folder}${name}.${extension}`),
    ),
  );
  const makesApp = framework === "hono" ? /new \w*Hono\b/ : /\bexpress\(\)/;
  return [...named, ...usual]
    .map((path) => normalize(path))
    .filter(
      (path) =>
        !/^(dist|build|node_modules|\.\.|)\//.test(path) &&
        statSync(path, { throwIfNoEntry: false })?.isFile(),
    )
    .find((path) => makesApp.test(readText(path)));
}

const LAMBDA_FILES = ["serverless.yml", "serverless.ts", "samconfig.toml", "sst.config.ts"];

function findTarget(project: PackageJson, framework: Framework, entry: string | undefined): Target {
  if (framework === "hono" && findWranglerConfig()) return "workers";
  if (existsSync("vercel.json") || existsSync(".vercel")) return "vercel";
  const clues = `${Object.keys(dependenciesOf(project))} ${entry && readText(entry)}`;
  if (clues.includes("hono/vercel")) return "vercel";
  const isLambda =
    /aws-lambda|serverless-(http|express)/.test(clues) ||
    LAMBDA_FILES.some((path) => existsSync(path));
  return isLambda ? "lambda" : "node";
}

export function detect(project: PackageJson, framework: Framework, given?: Target): App {
  const entry = wrapsHandlers(framework) ? undefined : findEntry(project, framework);
  // SvelteKit's extends a file that it has yet to write, and none of its options matter here.
  const readOptions = () =>
    isSvelteKit(dependenciesOf(project)) ? {} : getTsconfig()?.config.compilerOptions;
  const options = existsSync("tsconfig.json") ? (readOptions() ?? {}) : undefined;
  const typescript = entry
    ? /\.m?tsx?$/.test(entry)
    : options !== undefined || "typescript" in dependenciesOf(project);
  const target = given ?? findTarget(project, framework, entry);
  if (target === "workers" && framework !== "hono")
    throw new Error("On Workers, init knows only Hono. Leave out --target.");
  const bundled = target === "workers" || wrapsHandlers(framework);
  const isModule =
    bundled ||
    (/\.m[jt]s$/.test(entry ?? "") ? true : project.type === "module" && !entry?.endsWith(".cjs"));

  const inSource =
    framework === "next" ? existsSync("src/app") || existsSync("src/pages") : existsSync("src");
  const root = inSource ? "src/" : "";
  const folder = wrapsHandlers(framework) ? `${root}lib/` : entry ? `${dirname(entry)}/` : root;
  // A file outside src/ would break rootDir, or move everything that tsc writes.
  const emits =
    typescript && Boolean(options?.rootDir || (options?.outDir && !bundled && !options.noEmit));
  const nextVersion = installedVersion("next") ?? dependenciesOf(project).next ?? "";
  const [nextMajor = 16, nextMinor = 0] = nextVersion.match(/\d+/g)?.map(Number) ?? [];
  const importsTs = options?.allowImportingTsExtensions || options?.rewriteRelativeImportExtensions;
  return {
    framework,
    target,
    dependencies: dependenciesOf(project),
    sources: readSources(),
    typescript,
    commonjs: !typescript && !isModule,
    entry,
    configPath: `${emits && folder.startsWith("src/") ? "src/" : ""}lymit.config.${typescript ? "ts" : "mjs"}`,
    clientPath: normalize(
      `${folder}lymit${typescript ? ".ts" : extname(entry ?? "a.js").replace("jsx", "js")}`,
    ),
    importExtension: bundled || !isModule ? "" : importsTs || !options ? ".ts" : ".js",
    proxyPath: `${root}${nextMajor >= 16 ? "proxy" : "middleware"}`,
    proxyHasNode: nextMajor > 15 || (nextMajor === 15 && nextMinor >= 5),
  };
}
