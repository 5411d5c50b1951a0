import { library } from "../../tsup.base";

export default library({
  index: "src/index.ts",
  "ai-sdk": "src/ai-sdk.ts",
  prices: "src/prices.ts",
  register: "src/register.ts",
  internal: "src/internal.ts",
});
