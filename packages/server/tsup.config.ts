import { library } from "../../tsup.base";

export default [
  library(
    { index: "src/node/index.ts", admin: "src/admin/index.ts" },
    { platform: "node", clean: ["!worker.js"] },
  ),
  // One file with nothing to resolve: what `lymit dev` runs and `lymit deploy` uploads.
  library(
    { worker: "src/workers/index.ts" },
    {
      format: "esm",
      dts: false,
      clean: false,
      platform: "browser",
      noExternal: [/^(?!cloudflare:)/],
      external: ["cloudflare:workers"],
    },
  ),
];
