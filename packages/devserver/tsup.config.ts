import { library, TYPES } from "../../tsup.base";

export default library(
  { index: "src/index.ts", runtime: "src/runtime.ts" },
  { platform: "node", shims: true, dts: { ...TYPES, entry: "src/index.ts" } },
);
