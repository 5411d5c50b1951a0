import { DEV_SERVER_URL } from "@lymit/sdk/internal";
import { newApiKey } from "@lymit/server/admin";
import { loadConfig } from "../project/config";
import { addNamespace } from "../project/edit-config";
import { ENV_FILES, parseEnv } from "../project/environment";
import { readIfThere, readText, withoutBom } from "../project/files";
import { PACKAGES } from "../project/packages";
import { appendLines, type Change } from "./changes";
import { type App, isSvelteKit } from "./detect";
import { Edits } from "./edits";
import { addMetering } from "./metering";
import { nextWiring } from "./next-wiring";
import { presetsFor } from "./presets";
import type { Answers } from "./questions";
import { addShutdown, needsShutdown } from "./shutdown";
import { databaseOf } from "./stores";
import { prepareVercel, prepareWorkers } from "./targets";
import { clientFile, configFile, importLine, importPath, mountLine } from "./templates";
import { wire } from "./wire";

export interface Plan {
  changes: Change[];
  /** What the user must add themselves, where that could not be done for them. */
  byHand?: string;
}

function create(path: string, after: string): Change {
  return { path, before: undefined, after };
}

async function configChanges(
  app: App,
  answers: Answers,
  existing: string | undefined,
): Promise<Change[]> {
  if (!existing) return [create(app.configPath, configFile(answers))];
  const before = readText(existing);
  const names = (await loadConfig(existing, before)).map(({ name }) => name);
  const missing = presetsFor(answers).filter(({ name }) => !names.includes(name));
  const after = missing.reduce(
    (source, { name, config }) => addNamespace(existing, source, name, config),
    before,
  );
  return after === before ? [] : [{ path: existing, before, after }];
}

function fetchWiring({ dependencies, typescript, clientPath }: App): string {
  const isKit = isSvelteKit(dependencies);
  const type = typescript ? ': import("@sveltejs/kit").RequestEvent' : "";
  return [
    `No route is limited yet. In each ${isKit ? "+server file" : "route"}, wrap a handler that takes a Request:\n`,
    `import { withLymit } from "${PACKAGES.fetch}";`,
    `import { rateLimit } from "${isKit ? "$lib/lymit" : `<the path to ${clientPath}>`}";\n`,
    "const limited = withLymit(handler, rateLimit);",
    ...(isKit ? [`export const POST = (event${type}) => limited(event.request, event);`] : []),
  ].join("\n");
}

function wiring(app: App, answers: Answers): Plan {
  if (app.framework === "next") return nextWiring(app, answers);
  if (app.framework === "fetch") return { changes: [], byHand: fetchWiring(app) };
  const { entry } = app;
  const before = entry && readText(entry);
  const after = entry && before && answers.wire && wire(app, answers, entry, before);
  if (entry && after) return { changes: [{ path: entry, before, after }] };
  const name = /\brateLimit\b/.test(before ?? "") ? "lymitLimit" : "rateLimit";
  const names = name === "rateLimit" ? name : `rateLimit${app.commonjs ? ":" : " as"} ${name}`;
  const line = importLine(
    app,
    `{ ${names} }`,
    importPath(app, entry ?? app.clientPath, app.clientPath),
  );
  return {
    changes: [],
    byHand: `Add to ${entry ?? "your app"}, after auth and before the routes:\n\n${line}\n\n${mountLine(app, answers).replace("rateLimit", name)}`,
  };
}

/** The variables that the client module reads, and the lines that keep secrets out of git. */
export function environmentChanges(app: App, store: Answers["store"]): Change[] {
  const file = app.target === "workers" ? ".dev.vars" : ".env";
  const readByApp = app.framework === "next" ? ENV_FILES.slice(0, 2) : [file];
  const isSet = (name: string) => readByApp.some((path) => parseEnv(readIfThere(path) ?? "")[name]);
  // Under wrangler dev, this address takes the place of the service binding.
  const devAddress =
    app.target === "workers" && !isSet("LYMIT_API_KEY") ? { LYMIT_BASE_URL: DEV_SERVER_URL } : {};
  const database = databaseOf(app, store);
  const variables = {
    ...(database?.localUrl && !database.driver.isOwn && { [database.variable]: database.localUrl }),
    ...(store === "server" && { LYMIT_API_KEY: newApiKey("test"), ...devAddress }),
  };
  const lines = Object.entries(variables).flatMap(([name, value]) =>
    isSet(name) ? [] : `${name}=${value}`,
  );
  const ignored = withoutBom(readIfThere(".gitignore") ?? "")
    .split("\n")
    .map((line) => line.trim().replace(/^\/|[/*]$/g, ""));
  const wanted = !database && store !== "server" ? [".lymit/"] : [file, ".lymit/"];
  return [
    ...appendLines(
      ".gitignore",
      wanted.filter((line) => !ignored.includes(line.replace(/\/$/, ""))),
    ),
    ...appendLines(file, lines, true),
  ];
}

/** Everything that a first run writes. Nothing is written here. */
export async function planFirstRun(
  app: App,
  answers: Answers,
  existingConfig: string | undefined,
): Promise<Plan> {
  const mounted = wiring(app, answers);
  const edits = new Edits(answers.wire);
  edits.changes.push(...mounted.changes);
  if (answers.protect === "chat") addMetering(app, edits);
  if (needsShutdown(app)) addShutdown(app, edits, mounted.byHand === undefined);
  if (app.target === "workers") prepareWorkers(app, answers, edits);
  if (app.target === "vercel") prepareVercel(app, answers, edits);
  return {
    changes: [
      ...(await configChanges(app, answers, existingConfig)),
      create(app.clientPath, clientFile(app, answers, existingConfig ?? app.configPath)),
      ...edits.changes,
      ...environmentChanges(app, answers.store),
    ],
    byHand: [mounted.byHand ?? [], edits.byHand].flat().join("\n\n") || undefined,
  };
}
