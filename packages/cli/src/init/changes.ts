import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { lineEndOf, readIfThere } from "../project/files";

export interface Change {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
  secret?: boolean;
}

export function appendLines(path: string, lines: string[], secret = false): Change[] {
  if (lines.length === 0) return [];
  const before = readIfThere(path);
  const lineEnd = lineEndOf(before ?? "");
  const start = before && !before.endsWith("\n") ? before + lineEnd : (before ?? "");
  return [{ path, before, after: start + lines.map((line) => line + lineEnd).join(""), secret }];
}

/** Writes every change, or if one fails puts back those before it. */
export function applyChanges(changes: Change[]): void {
  const undos: (() => void)[] = [];
  try {
    for (const { path, before, after, secret } of changes) {
      const made = mkdirSync(dirname(path), { recursive: true });
      if (made) undos.push(() => rmSync(made, { recursive: true }));
      writeFileSync(path, after, {
        flag: before === undefined ? "wx" : "w",
        mode: secret ? 0o600 : undefined,
      });
      undos.push(() => (before === undefined ? rmSync(path) : writeFileSync(path, before)));
    }
  } catch (error) {
    for (const undo of undos.reverse()) undo();
    throw new Error(`${(error as Error).message}. Nothing was changed.`);
  }
}
