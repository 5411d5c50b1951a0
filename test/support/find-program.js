import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian keeps Postgres's programs off the path. */
function postgresFolders(root = "/usr/lib/postgresql") {
  return existsSync(root) ? readdirSync(root).map((version) => join(root, version, "bin")) : [];
}

export function findProgram(name) {
  // The headless shell is quicker, since it has no toolbar to load for each window.
  if (name === "chromium")
    return process.env.CHROMIUM || onPath("chromium-headless-shell") || onPath(name);
  return onPath(name);
}

function onPath(name) {
  const directories = [
    ...(process.env.PATH ?? "").split(delimiter),
    "/usr/sbin",
    ...postgresFolders(),
  ];
  return directories.map((directory) => join(directory, name)).find(existsSync);
}
