import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** A text file, with its BOM if it has one. Anything but UTF-8 is refused, not misread. */
export function readText(path: string): string {
  if (!existsSync(path) || statSync(path).isDirectory())
    throw new Error(`There is no file ${path}.`);
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(
      readFileSync(path),
    );
    if (!text.includes("\0")) return text;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
}

export function readIfThere(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readText(path) : undefined;
}

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** The nearest directory, from here upwards, that holds `name`. */
export function findUp(name: string, from = process.cwd()): string | undefined {
  const directory = resolve(from);
  if (existsSync(join(directory, name))) return directory;
  return dirname(directory) === directory ? undefined : findUp(name, dirname(directory));
}

export interface PackageJson {
  version?: string;
  type?: string;
  main?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function readPackageJson(directory: string): PackageJson | undefined {
  const path = join(directory, "package.json");
  const text = readIfThere(path);
  try {
    return text === undefined ? undefined : JSON.parse(withoutBom(text));
  } catch (error) {
    throw new Error(`${path} is not valid JSON: ${(error as Error).message}`);
  }
}

export function installedVersion(name: string): string | undefined {
  const path = join("node_modules", name);
  const directory = findUp(path);
  return directory && readPackageJson(join(directory, path))?.version;
}
