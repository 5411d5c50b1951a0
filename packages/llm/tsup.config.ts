import { bundling, library } from "../../tsup.base";

// tokenx is ESM only, so it is bundled for the sake of the CommonJS build.
export default library({ index: "src/index.ts", billing: "src/billing.ts" }, bundling("tokenx"));
