import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";

const here = import.meta.dirname;
const root = join(here, "../..");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
  ...readdirSync(join(root, "packages")).map((name) => `packages/${name}/README.md`),
  "examples/README.md",
].filter((path) => path.endsWith(".md") && existsSync(join(root, path)));
const textOf = (path) => readFileSync(join(root, path), "utf8");

test("every TypeScript sample type-checks, and every mistake in mistakes.ts does not", {
  timeout: 180_000,
}, async () => {
  const samples = join(here, "samples");
  rmSync(samples, { recursive: true, force: true });
  mkdirSync(samples);
  for (const page of pages) {
    for (const [index, [, code]] of [...textOf(page).matchAll(/```ts\n(.*?)```/gs)].entries()) {
      writeFileSync(
        join(samples, `${page.replaceAll("/", "-")}-${index + 1}.ts`),
        `${code}\nexport {};\n`,
      );
    }
  }
  expect(readdirSync(samples).length).toBeGreaterThan(25);
  expect(
    await run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")], { cwd: here }),
  ).toMatchObject({ code: 0, text: "" });
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
