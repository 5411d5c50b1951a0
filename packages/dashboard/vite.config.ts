import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { defineConfig } from "vite";

/** A Worker has no disk to serve from, so the build ends as one module. */
function writeModule(): void {
  const paths = [
    "index.html",
    "lab.html",
    ...readdirSync("dist/assets").map((name) => `assets/${name}`),
  ];
  const files = Object.fromEntries(
    paths.map((path) => [path, readFileSync(`dist/${path}`, "utf8")]),
  );
  writeFileSync("dist/files.js", `export const files = ${JSON.stringify(files)};\n`);
}

export default defineConfig({
  base: "./",
  plugins: [{ name: "as-module", writeBundle: writeModule }],
  build: {
    target: "es2022",
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rollupOptions: {
      input: ["index.html", "lab.html"],
      output: {
        postBanner: `/*! Includes Preact.\n\n${readFileSync("node_modules/preact/LICENSE", "utf8")}*/`,
      },
    },
  },
});
