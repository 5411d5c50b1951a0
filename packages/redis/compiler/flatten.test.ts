import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { flatten } from "./flatten.mjs";

test("constants are inlined where they are used, and nowhere else", ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "flatten-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, "constants.ts"),
    'export const TIME = -1_000; export const NAME = "x";',
  );
  writeFileSync(
    join(folder, "main.ts"),
    `import { NAME, TIME } from "./constants";
    export function shadowed(TIME) { return TIME; }
    [5 - TIME, "TIME", \`TIME \${NAME}\`, { TIME: 2 }.TIME, { TIME }, shadowed(3), "export"];`,
  );
  const script = flatten(join(folder, "main.ts"));
  expect(script).not.toContain("const");
  expect(runInNewContext(script)).toEqual([
    1005,
    "TIME",
    "TIME x",
    2,
    { TIME: -1000 },
    3,
    "export",
  ]);
});
