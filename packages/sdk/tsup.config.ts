import { library } from "../../tsup.base";

export default library({
  index: "src/index.ts",
  engine: "src/engine.ts",
  internal: "src/internal/index.ts",
  opentelemetry: "src/opentelemetry.ts",
  stripe: "src/stripe.ts",
  conformance: "src/conformance/index.ts",
});
