import { parse } from "dotenv";
import { readIfThere, withoutBom } from "./files";

/** The first that has a variable wins. */
export const ENV_FILES = [".env.local", ".env", ".dev.vars"];

export function parseEnv(text: string): Record<string, string> {
  return parse(withoutBom(text));
}

/** A variable from the environment or from this directory's env files, and where it was found. */
export function lookUp(name: string): { value: string; source: string } | undefined {
  if (process.env[name]) return { value: process.env[name].trim(), source: "the environment" };
  for (const source of ENV_FILES) {
    const value = parseEnv(readIfThere(source) ?? "")[name];
    if (value) return { value, source };
  }
  return undefined;
}

export function variable(name: string): string | undefined {
  return lookUp(name)?.value;
}
