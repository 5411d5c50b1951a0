import { bundling, library } from "../../tsup.base";

export default [
  // Hono is bundled, so that installing the CLI never puts a second version beside an app's own.
  library(
    { index: "src/index.ts" },
    { ...bundling("hono", "@hono/node-server"), platform: "node", clean: false },
  ),
  library({ admin: "src/admin/index.ts" }, { clean: false }),
  library(
    { "durable-object": "src/hosts/cloudflare/durable-object.ts" },
    {
      external: ["cloudflare:workers"],
      format: "esm",
      platform: "browser",
      tsconfig: "src/hosts/cloudflare/tsconfig.json",
      clean: false,
    },
  ),
  // One file with nothing to resolve: what `lymit dev` runs and `lymit deploy` uploads.
  library(
    { worker: "src/hosts/cloudflare/index.ts" },
    {
      ...bundling("hono", "valibot", "@valibot/to-json-schema"),
      noExternal: [/^(?!cloudflare:)/],
      external: ["cloudflare:workers"],
      format: "esm",
      platform: "browser",
      typed: [],
      clean: false,
    },
  ),
];
