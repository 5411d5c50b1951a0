import { library } from "../../tsup.base";

export default library(
  { index: "src/index.ts", runtime: "src/runtime.ts" },
  { platform: "node", shims: true, typed: ["index"] },
);
