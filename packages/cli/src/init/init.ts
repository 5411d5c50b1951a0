import { existsSync } from "node:fs";
import { intro, log, outro } from "@clack/prompts";
import colors from "picocolors";
import { findConfig } from "../project/config";
import { readText } from "../project/files";
import { canPrompt, inert, print, wantsJson } from "../terminal/output";
import { applyChanges } from "./changes";
import { type App, CLIENT_PATHS, detect, frameworksOf, readProject } from "./detect";
import { asTyped, commandFor, install, packageManager, planInstall } from "./install";
import { modelRoutes } from "./model-routes";
import { environmentChanges, type Plan, planFirstRun } from "./plan";
import { type Answers, ask, chooseFramework, type InitOptions } from "./questions";
import { storeIn } from "./stores";
import { productionNote } from "./targets";
import { authFor } from "./templates";
import { removeUnused, VENDOR_FOLDER, vendor } from "./vendor";

const NAMES = { hono: "Hono", express: "Express", next: "Next", fetch: "Fetch handlers" };

const TARGETS = { node: "", workers: " on Workers", vercel: " on Vercel", lambda: " on Lambda" };

function describe({ framework, target, typescript, commonjs }: App, agent: string): string {
  return `${NAMES[framework]}${TARGETS[target]}, ${typescript ? "TypeScript" : `JavaScript (${commonjs ? "CommonJS" : "ESM"})`}, ${agent.split("@")[0]}`;
}

/** With a client module in place the code is the user's. Only what a fresh clone lacks is added. */
async function planFor(
  app: App,
  options: InitOptions,
  asks: boolean,
): Promise<Plan & { store: Answers["store"]; answers?: Answers }> {
  const client = [app.clientPath, ...CLIENT_PATHS].find((path) => existsSync(path));
  if (!client) {
    const answers = await ask(app, options, asks);
    return { ...(await planFirstRun(app, answers, findConfig())), store: answers.store, answers };
  }
  const source = readText(client);
  if (!source.includes("new Lymit("))
    throw new Error(
      `${client} exists and makes no Lymit client. Move it aside, since init overwrites nothing.`,
    );
  const store = storeIn(source);
  return { changes: environmentChanges(app, store), store };
}

/** Why the result may not be what was asked for. */
function doubtAbout(
  app: App,
  { protect, key, tiers, store, path }: InitOptions,
  answers?: Answers,
): string | undefined {
  if (!answers)
    return (
      (protect ?? key ?? tiers ?? store ?? path) &&
      "Your flags were not used, since the client module is yours now. Edit it, or use lymit add."
    );
  const route = answers.path?.split("/").at(-1);
  if (!route || app.framework === "next" || app.sources.some(([, text]) => text.includes(route)))
    return undefined;
  const hint =
    answers.protect === "login"
      ? " Better Auth signs in under /api/auth/sign-in: limit that path, ahead of its handler."
      : "";
  return `No route at ${answers.path} was found, so the limit may guard nothing. Check the path in your app.${hint}`;
}

/** What `identify` still lacks. */
function identityNote(app: App, answers: Answers): string | undefined {
  const [auth, { key, tiers }] = [authFor(app, answers), answers];
  const where = `identify in ${app.clientPath}`;
  if (!auth && key !== "ip")
    return `Callers are counted by address until ${where} gets their user.`;
  const lacks = [
    key === "workspace" && !auth?.workspace && "workspace",
    tiers.length > 0 && "tier",
  ].filter(Boolean);
  return lacks.length > 0 ? `Give ${where} each caller's ${lacks.join(" and ")}.` : undefined;
}

export async function init(options: InitOptions): Promise<void> {
  const asks = canPrompt() && !options.yes;
  const say = wantsJson ? undefined : log;
  const project = readProject(options.framework);
  const agent = await packageManager();
  if (say) intro(colors.bold("lymit init"));
  const app = detect(
    project,
    options.framework ?? (await chooseFramework(frameworksOf(project), asks)),
    options.target,
  );
  say?.info(`Found ${describe(app, agent)}.`);

  const { changes, byHand, store, answers } = await planFor(app, options, asks);
  applyChanges(changes);
  // After the changes, since it follows what the app imports.
  const vendored = vendor(app);
  applyChanges(vendored.changes);
  const hasNewPackages = vendored.changes.length > 0;
  const files = [...changes, ...vendored.changes].map(({ path, before }) => ({
    path,
    change: before === undefined ? "created" : "updated",
  }));
  say?.success(
    files.map(({ path, change }) => `${colors.dim(change)} ${path}`).join("\n") ||
      "Lymit is set up here already. Nothing was changed.",
  );

  if (hasNewPackages)
    say?.info(
      `Lymit's packages are in ${VENDOR_FOLDER}/. Commit that folder. In a Dockerfile, copy it with package.json.`,
    );
  const { missing } = vendored;
  const commands = planInstall(app, store, agent, hasNewPackages);
  const installs = options.install && missing.length === 0 && commands.length > 0;
  if (installs) say?.step("Installing packages");
  const left = installs ? await install(commands) : commands;
  if (left.length === 0) removeUnused();
  if (installs && left.length > 0) {
    say?.error("The install failed. Its message is above.");
    process.exitCode = 1;
  }
  if (missing.length > 0)
    say?.warn(
      `This copy of the CLI cannot install ${missing.join(", ")}. Run: npx <Lymit's git URL> init`,
    );
  if (byHand) say?.warn(byHand);
  const doubt = doubtAbout(app, options, answers);
  if (doubt) say?.warn(doubt);
  const isWrapped = (route: string) =>
    changes.some(({ path, after }) => path === route && after.includes("withLymit("));
  const routes =
    answers?.protect === "chat"
      ? modelRoutes(app.sources).filter((route) => !isWrapped(route))
      : [];
  if (routes.length > 0)
    say?.info(
      `These call a model. A call is charged only where its route is limited:\n${routes.map(inert).join("\n")}`,
    );
  const identity = answers && identityNote(app, answers);

  const production = productionNote(app, store);
  if (production) say?.info(production);

  const script = ["dev", "start"].find((name) => project.scripts?.[name]);
  // Under a package runner, a name that is not installed would be fetched from the registry.
  const runner = agent === "npm" ? ["npx", "lymit"] : commandFor(agent, "execute-local", ["lymit"]);
  const lymitDev = [...(missing.includes("lymit") ? ["lymit"] : runner), "dev"];
  const next = [
    ...left,
    ...(store === "server" ? [lymitDev] : []),
    ...(script ? [commandFor(agent, "run", [script])] : []),
  ].map(asTyped);
  if (!say)
    return print(
      {
        framework: app.framework,
        target: app.target,
        files,
        missing,
        byHand,
        doubt,
        routes,
        production,
        next,
        identity,
      },
      "",
    );
  const inParallel = store === "server" && script ? " these, each in its own terminal" : "";
  (identity ? say.step : outro)(
    next.length > 0
      ? `Next, run${inParallel}:\n\n${next.map((command) => `     ${colors.cyan(command)}`).join("\n")}`
      : "Next, start your app.",
  );
  if (identity) outro(colors.yellow(identity));
}
