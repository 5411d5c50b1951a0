import { dirname, relative } from "node:path/posix";
import { PACKAGES } from "../project/packages";
import { property } from "../project/syntax";
import { findAuth } from "./auth";
import { type App, isSvelteKit, wrapsHandlers } from "./detect";
import { presetsFor } from "./presets";
import type { Answers } from "./questions";
import { needsShutdown, shutdownFunction } from "./shutdown";
import { databaseOf } from "./stores";

export function importPath(app: App, from: string, to: string): string {
  const path = relative(dirname(from), to).replace(/\.ts$/, app.importExtension);
  return path.startsWith(".") ? path : `./${path}`;
}

export function importLine({ commonjs }: App, names: string, from: string): string {
  if (!commonjs) return `import ${names} from "${from}";`;
  return `const ${names} = require("${from}")${names.startsWith("{") ? "" : ".default"};`;
}

export function configFile(answers: Answers): string {
  const entries = presetsFor(answers).map(({ name, comment, config }) => {
    const fields = Object.entries(config).map(
      ([field, value]) => `      ${property(field, value)},\n`,
    );
    return `    // ${comment}\n    ${name}: {\n${fields.join("")}    },\n`;
  });
  const base = answers.tiers[0]
    ? `// The base numbers are for "${answers.tiers[0]}", and for any tier that is not listed.\n`
    : "";
  return `import { defineConfig } from "${PACKAGES.sdk}";

${base}export default defineConfig({
  namespaces: {
${entries.join("")}  },
});
`;
}

const PARAMETERS = { hono: "c", express: "req", next: "request", fetch: "request" };

/** A login's caller has no session yet. */
export const authFor = (app: App, { key, tiers }: Answers) =>
  key === "ip" && tiers.length === 0 ? undefined : findAuth(app);

function importOf(app: App, names: string, from: string, isOwn = false): string {
  return importLine(app, names, isOwn ? importPath(app, app.clientPath, from) : from);
}

function identify(app: App, answers: Answers): string[] {
  const { framework, proxyHasNode } = app;
  const { key, tiers } = answers;
  const fields = [
    ...(key === "ip" ? [] : (["user"] as const)),
    ...(key === "workspace" ? (["workspace"] as const) : []),
    ...(tiers.length > 0 ? (["tier"] as const) : []),
  ];
  if (fields.length === 0) return [];
  const object = (read: (field: (typeof fields)[number]) => string) =>
    `{ ${fields.map((field) => `${field}: ${read(field)}`).join(", ")} }`;
  const byAddress = `// A caller with no id is counted by IP address${framework === "next" && !proxyHasNode ? ", which needs Vercel or trustProxy" : ""}.`;
  const auth = authFor(app, answers);
  if (auth) {
    const parameter = new RegExp(`\\b${PARAMETERS[framework]}\\b`).exec(auth.session) ?? "";
    return [
      byAddress,
      `identify: async (${parameter}) => {`,
      `  const session = ${auth.session};`,
      `  return ${object((field) => (field !== "tier" && auth[field]) || "undefined")};`,
      "},",
    ];
  }
  const variable = (field: string) => (field === "tier" ? field : `${field}Id`);
  if (wrapsHandlers(framework))
    return [
      "// Read these from your session. This function may be async.",
      byAddress,
      `identify: (_request) => (${object(() => "undefined")}),`,
    ];
  return [
    "// Set these in your auth middleware, mounted before this one.",
    byAddress,
    framework === "hono"
      ? `identify: (c) => (${object((field) => `c.get("${variable(field)}")`)}),`
      : `identify: (_req, res) => (${object((field) => `res.locals.${variable(field)}`)}),`,
  ];
}

/** The middleware's options, as the lines of an object. */
function optionLines(app: App, answers: Answers): string[] {
  const by = answers.key === "user" ? "" : `, by: "${answers.key}"`;
  const limits = presetsFor(answers).flatMap(({ name, tokens, failuresOnly }) => {
    const fields = `namespace: limits.${name}${by}${tokens ? ', cost: "tokens"' : ""}`;
    if (!failuresOnly) return `  { ${fields} },`;
    return [
      "  // Only attempts that fail are counted, so a wrong password must not be answered with a 2xx.",
      `  { ${fields}, countIf: (status) => status >= 300 },`,
    ];
  });
  const proxy =
    app.target !== "node"
      ? []
      : [
          "// Behind a load balancer, say how many proxies there are, so that addresses can be told apart.",
          "// trustProxy: 1,",
        ];
  return [...identify(app, answers), "limits: [", ...limits, "],", ...proxy];
}

function indented(lines: string[], depth: number): string {
  return lines.map((line) => " ".repeat(depth) + line).join("\n");
}

const ON_WORKERS = {
  server: {
    types: `import type { LymitOptions } from "${PACKAGES.sdk}";`,
    bindings:
      '{ LYMIT_API_KEY?: string; LYMIT_BASE_URL?: string; LYMIT?: LymitOptions["binding"] }',
    client: `// A Worker cannot fetch another of its account by address, so it takes a service binding.
  const lymit = new Lymit({ apiKey: env.LYMIT_API_KEY, binding: env.LYMIT, baseUrl: env.LYMIT_BASE_URL });`,
  },
  "durable-object": {
    types: `import type { ShardBinding } from "${PACKAGES.durableObject}";`,
    bindings: "{ LYMIT: ShardBinding }",
    client: "const lymit = new Lymit({ store: durableObjectStore(env.LYMIT) });",
  },
};

/** Workers get their bindings with each request, so the client is made on the first one. */
function workersClient(app: App, answers: Answers, imports: string[]): string {
  const { types, bindings, client } = ON_WORKERS[answers.store as keyof typeof ON_WORKERS];
  const typed = (annotation: string) => (app.typescript ? annotation : "");
  return `${[...imports, ...(app.typescript ? [types, 'import type { MiddlewareHandler } from "hono";'] : [])].join("\n")}
${typed(`\ntype Bindings = ${bindings};\n`)}
function createMiddleware(env${typed(": Bindings")}) {
  ${client}
  const limits = lymit.namespaces(config);
  return lymitMiddleware({
${indented(optionLines(app, answers), 4)}
  });
}

let middleware${typed(": MiddlewareHandler | undefined")};

// A Worker gets its bindings with a request, so the client is made on the first one.
export const rateLimit${typed(": MiddlewareHandler")} = (c, next) => {
  middleware ??= createMiddleware(c.env);
  return middleware(c, next);
};
`;
}

export function clientFile(app: App, answers: Answers, configPath: string): string {
  const { framework, commonjs, typescript } = app;
  const { store } = answers;
  const database = databaseOf(app, store);
  const isWrapped = wrapsHandlers(framework);
  const isNext = framework === "next";
  const isKit = framework === "fetch" && isSvelteKit(app.dependencies);
  const mayBeBuilding = isNext || isKit;
  const loadsEnv = store !== "memory" && !isNext && app.target !== "workers";
  const imports = [
    loadsEnv && importLine(app, "{ existsSync }", "node:fs"),
    !isWrapped && importLine(app, "{ lymitMiddleware }", PACKAGES[framework]),
    isWrapped &&
      typescript &&
      `import type { LymitMiddlewareOptions } from "${PACKAGES[framework]}";`,
    database !== undefined && importLine(app, `{ ${database.factory[0]} }`, database.factory[1]),
    store === "durable-object" && importLine(app, "{ durableObjectStore }", PACKAGES.durableObject),
    importLine(app, store === "memory" ? "{ Lymit, memoryStore }" : "{ Lymit }", PACKAGES.sdk),
    database !== undefined &&
      importOf(app, database.driver.names, database.driver.from, database.driver.isOwn),
    ...(authFor(app, answers)?.imports ?? []).map(({ names, from, isOwn }) =>
      importOf(app, `{ ${names} }`, from, isOwn),
    ),
    isKit && typescript && 'import type { RequestEvent } from "@sveltejs/kit";',
    isKit &&
      store !== "memory" &&
      !database?.driver.isOwn &&
      'import { building as isBuilding } from "$app/environment";',
    importLine(app, "config", importPath(app, app.clientPath, configPath)),
  ].filter((line) => line !== false);
  if (app.target === "workers" && store !== "memory") return workersClient(app, answers, imports);

  const variable = database?.variable ?? "LYMIT_API_KEY";
  const exported = commonjs ? "" : "export ";
  const apiKey = `process.env.LYMIT_API_KEY${mayBeBuilding ? ' ?? (isBuilding ? "lym_test_unused" : undefined)' : ""}`;
  const factoryCall = database
    ? `${database.factory[0]}(${database.driver.client})`
    : "memoryStore()";
  const client = store === "server" ? `apiKey: ${apiKey}` : `store: ${factoryCall}`;
  const options = `{\n${indented(optionLines(app, answers), 2)}\n}`;
  const parts = [
    imports.join("\n"),
    loadsEnv && `if (!process.env.${variable} && existsSync(".env")) process.loadEnvFile();`,
    isNext &&
      store !== "memory" &&
      !database?.driver.isOwn &&
      `// next build loads this file, often without secrets.\nconst isBuilding = process.env.NEXT_PHASE === "phase-production-build";`,
    database?.driver.isOwn && `// The CLI finds this database at process.env.${variable}.`,
    database?.driver.connect &&
      [
        `if (!process.env.${variable}${mayBeBuilding ? " && !isBuilding" : ""}) throw new Error("Set ${variable}.");`,
        database.driver.connect(`process.env.${variable}${mayBeBuilding ? ' ?? ""' : ""}`),
      ].join("\n"),
    `${exported}const lymit = new Lymit({ ${client} });\n${exported}const limits = lymit.namespaces(config);`,
    isWrapped
      ? `export const rateLimit${typescript ? `: LymitMiddlewareOptions${isKit ? "<[event: RequestEvent]>" : ""}` : ""} = ${options};`
      : `${exported}const rateLimit = lymitMiddleware(${options});`,
    needsShutdown(app) && shutdownFunction(app),
    commonjs &&
      `module.exports = { lymit, limits, rateLimit${needsShutdown(app) ? ", closeOnSignal" : ""} };`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function proxyFile(app: App, { path }: Answers): string {
  const isProxy = app.proxyPath.endsWith("proxy");
  // Next 15 prefers the Edge runtime, which can neither reach Redis nor see a caller's address.
  const runtime = !isProxy && app.proxyHasNode ? ', runtime: "nodejs"' : "";
  return `import { lymitMiddleware } from "${PACKAGES.next}";
import { rateLimit } from "${importPath(app, app.proxyPath, app.clientPath)}";

export const ${isProxy ? "proxy" : "middleware"} = lymitMiddleware(rateLimit);

export const config = { matcher: "${path}/:path*"${runtime} };
`;
}

/** The statement that mounts the middleware on a Hono or Express app called `name`. */
export function mountLine({ framework }: App, { path }: Answers, name = "app"): string {
  return `${name}.use(${path ? `"${path}${framework === "hono" ? "/*" : ""}", ` : ""}rateLimit);`;
}
