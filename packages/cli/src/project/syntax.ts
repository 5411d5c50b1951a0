import { parse } from "@babel/parser";
import type { Node, Program } from "@babel/types";

export function parseModule(path: string, source: string): Program {
  try {
    const plugins = path.endsWith("ts")
      ? (["typescript"] as const)
      : (["typescript", "jsx"] as const);
    return parse(source, {
      sourceType: "unambiguous",
      allowAwaitOutsideFunction: true,
      plugins: [...plugins],
    }).program as Program;
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}

export function startOf(node: Node): number {
  return node.start as number;
}

export function endOf(node: Node): number {
  return node.end as number;
}

export function insert(source: string, at: number, text: string): string {
  return source.slice(0, at) + text + source.slice(at);
}

/** Where the line ends, if only comments follow `at`. Otherwise `at` itself. */
export function endOfLine(source: string, at: number): number {
  return (
    at +
    (/^[ \t]*(\/\*[^\n]*?\*\/[ \t]*)?(\/\/[^\r\n]*)?(?=\r?\n|$)/.exec(source.slice(at))?.[0]
      .length ?? 0)
  );
}

/** Writes new code with the quotes that the file uses. */
export function inStyleOf(source: string, code: string): string {
  return /(?:from |require\(|algorithm: )(["'])/.exec(source)?.[1] === "'"
    ? code.replaceAll('"', "'")
    : code;
}

/** A value as a JavaScript literal on one line. */
export function literal(value: unknown): string {
  if (typeof value === "number")
    return value >= 10_000 ? String(value).replace(/\B(?=(\d{3})+$)/g, "_") : String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => property(key, inner))
    .join(", ")} }`;
}

export function property(key: string, value: unknown): string {
  const name =
    key === "__proto__" ? '["__proto__"]' : /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
  return `${name}: ${literal(value)}`;
}
