import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findProgram(name) {
  if (name === "chromium" && process.env.CHROMIUM) return process.env.CHROMIUM;
  const directories = (process.env.PATH ?? "").split(delimiter);
  return directories.map((directory) => join(directory, name)).find(existsSync);
}
