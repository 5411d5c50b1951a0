import colors from "picocolors";

const flags = process.argv.slice(
  2,
  process.argv.includes("--") ? process.argv.indexOf("--") : undefined,
);

/** Read here and not by commander, so that its own errors can be JSON too. */
export const wantsJson = flags.includes("--json");

export function canPrompt(): boolean {
  return !wantsJson && process.stdin.isTTY === true && process.stdout.isTTY === true;
}

/** Users' text, with nothing in it that a terminal would act on. */
export function inert(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Prints `data` as one line under `--json`, and otherwise the text. */
export function print(data: unknown, text: string): void {
  console.log(wantsJson ? inert(JSON.stringify(data)) : text);
}

export function table(headings: string[], rows: (string | number)[][], whenEmpty: string): string {
  if (rows.length === 0) return whenEmpty;
  const cells = [headings, ...rows.map((row) => row.map((cell) => inert(String(cell))))];
  const widths = headings.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const lines = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [colors.dim(lines[0]), ...lines.slice(1)].join("\n");
}

export function when(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n").map(inert).join("\n");
}

/** One message and a non-zero exit, never a stack trace. */
export function fail(error: unknown): never {
  const { code = "failed" } = (error ?? {}) as { code?: string };
  const message = messageOf(error);
  if (wantsJson) console.log(JSON.stringify({ error: { code, message } }));
  console.error(`${colors.red("Error:")} ${message}`);
  process.exit(1);
}
