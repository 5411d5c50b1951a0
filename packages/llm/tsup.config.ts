import { readFileSync } from "node:fs";
import { library } from "../../tsup.base";

// tokenx is ESM only, so it is bundled for the sake of the CommonJS build.
const licence = readFileSync("node_modules/tokenx/LICENSE", "utf8");

export default library(
  { index: "src/index.ts", billing: "src/billing.ts" },
  { noExternal: ["tokenx"], banner: { js: `/*! Includes tokenx.\n\n${licence}*/` } },
);
