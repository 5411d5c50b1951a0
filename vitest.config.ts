import { configDefaults, defineConfig } from "vitest/config";

/** These compile or install whole apps. They go last, so as not to starve tests that have deadlines. */
const BUILDS = [
  "test/{packages,examples,docs}/*.test.ts",
  "test/frameworks/{next,budget}.test.ts",
  "test/cli/{init,simulate,targets}.test.ts",
];

const packages = `${import.meta.dirname}/packages`;

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    globalSetup: "test/support/global-setup.js",
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    env: { NEXT_TELEMETRY_DISABLED: "1", WRANGLER_SEND_METRICS: "false", DO_NOT_TRACK: "1" },
    projects: [
      // Tests inside a package run from source. Those in test/ get the builds, as users do.
      {
        extends: true,
        resolve: {
          alias: [{ find: /^@lymit\/([\w-]+)(.*)$/, replacement: `${packages}/$1/src$2` }],
        },
        test: { name: "unit", include: ["packages/**/*.test.ts"], sequence: { groupOrder: 0 } },
      },
      {
        extends: true,
        test: {
          name: "behaviour",
          include: ["test/**/*.test.ts"],
          exclude: [...configDefaults.exclude, ...BUILDS, "test/current"],
          sequence: { groupOrder: 1 },
        },
      },
      { extends: true, test: { name: "builds", include: BUILDS, sequence: { groupOrder: 2 } } },
    ],
  },
});
