// Starts a Lymit server, a model if you have no key, and the Worker.

import { writeFileSync } from "node:fs";
import { startDevServer } from "@lymit/devserver";
import { modelVariables, runUntilStopped } from "lymit-mock-model/run";

const edge = await startDevServer();
const variables = {
  LYMIT_API_KEY: edge.apiKey,
  LYMIT_BASE_URL: edge.url,
  ...(await modelVariables()),
};
writeFileSync(
  ".dev.vars",
  Object.entries(variables)
    .map(([name, value]) => `${name}=${value}\n`)
    .join(""),
  { mode: 0o600 },
);
console.log(`Lymit's dashboard: ${edge.dashboardUrl}`);

const code = await runUntilStopped("wrangler", [
  "dev",
  "--ip",
  "127.0.0.1",
  ...process.argv.slice(2),
]);
await edge.close();
process.exit(code);
