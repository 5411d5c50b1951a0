// The store in the manual needs Node 24, so `npm run test:current` is what runs this.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";

test("the manual's store passes the conformance suite, as the manual runs it", async () => {
  const manual = readFileSync(new URL("../../packages/sdk/README.md", import.meta.url), "utf8");
  const samples = manual.slice(manual.indexOf("## Writing a store")).matchAll(/```ts\n(.*?)```/gs);
  const folder = join(import.meta.dirname, "../docs/samples");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "store.mts"), [...samples].map(([, code]) => code).join("\n"));
  const { code, text } = await run(
    process.execPath,
    ["--test", "--test-reporter=tap", "store.mts"],
    { cwd: folder },
  );
  expect([code, text.match(/^not ok .*/gm)]).toEqual([0, null]);
  expect(Number(/^# pass (\d+)/m.exec(text)[1])).toBeGreaterThan(100);
});
