import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

/** Each package that users get. */
export const packages = readdirSync(join(root, "packages"))
  .map((folder) => ({ folder, manifest: readJson(`packages/${folder}/package.json`) }))
  .filter(({ manifest }) => !manifest.private);

export const isOurs = (name) => name.startsWith("@lymit/");
