import { defineConfig } from "vitest/config";

// Packages import each other as built, the way users get them, so build before testing.
export default defineConfig({
  test: {
    include: ["{packages,test,examples}/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    env: { NEXT_TELEMETRY_DISABLED: "1", WRANGLER_SEND_METRICS: "false", DO_NOT_TRACK: "1" },
  },
});
