import { relative } from "node:path";
import { type Agent, detect, resolveCommand } from "package-manager-detector";
import { x } from "tinyexec";
import { findUp, installedVersion } from "../project/files";
import type { App } from "./detect";
import type { Answers } from "./questions";
import { needsShutdown } from "./shutdown";
import { databaseOf } from "./stores";

/** In CI these would refuse to change the lockfile. */
const UNFROZEN: Partial<Record<Agent, string[]>> = {
  pnpm: ["--no-frozen-lockfile"],
  "yarn@berry": ["--no-immutable"],
};

export async function packageManager(): Promise<Agent> {
  return (await detect())?.agent ?? "npm";
}

export function commandFor(
  agent: Agent,
  verb: "install" | "add" | "run" | "execute-local",
  args: string[],
): string[] {
  const resolved = resolveCommand(agent, verb, args);
  return resolved ? [resolved.command, ...resolved.args] : [];
}

export function asTyped(command: string[]): string {
  return command
    .map((word) => (/^[\w@./:=+#<>-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** Each command is a program and its arguments. Lymit's own packages are in package.json by now. */
export function planInstall(
  app: App,
  store: Answers["store"],
  agent: Agent,
  hasNewPackages: boolean,
): string[][] {
  const has = (name: string) => name in app.dependencies;
  const driver = databaseOf(app, store)?.driver;
  const onNode = app.target !== "workers" && (store !== "memory" || needsShutdown(app));
  const types = [driver?.from === "pg" && "@types/pg", onNode && "@types/node"].filter(
    (name): name is string => app.typescript && name !== false && !has(name),
  );
  const commands = [
    ...(driver && !driver.isOwn && !has(driver.from)
      ? [commandFor(agent, "add", [driver.from])]
      : []),
    ...(types.length > 0 ? [commandFor(agent, "add", ["-D", ...types])] : []),
  ];
  const isInstalled = !hasNewPackages && (installedVersion("@lymit/sdk") ?? agent === "yarn@berry");
  // Yarn 1 looks for a workspace's tarballs in the wrong place, unless it runs at the root.
  const top = agent === "yarn" && relative(".", findUp("yarn.lock") ?? ".");
  const flags = top ? ["--cwd", top] : (UNFROZEN[agent] ?? []);
  return isInstalled ? commands : [commandFor(agent, "install", flags), ...commands];
}

/** Returns the commands that are still to be run. */
export async function install(commands: string[][]): Promise<string[][]> {
  for (const [index, [program, ...args]] of commands.entries()) {
    const succeeded = await x(program as string, args, {
      nodeOptions: { stdio: ["ignore", 2, 2] },
    }).then(
      ({ exitCode }) => exitCode === 0,
      () => false,
    );
    if (!succeeded) return commands.slice(index);
  }
  return [];
}
