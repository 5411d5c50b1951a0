import { configDefaults, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These take over a minute each. Started last, they would leave a core idle. */
const LONGEST =
  /\/(install|move|failover|server|faults|sdk-methods|examples|customer|next)\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => Number(!LONGEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const packages = `${import.meta.dirname}/packages`;

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Many tests wait for a server or a timeout, so two cores keep four busy.
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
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
        test: {
          name: "unit",
          include: ["packages/**/*.test.ts"],
          isolate: false,
          maxWorkers: 2,
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        test: {
          name: "behaviour",
          include: ["test/**/*.test.ts"],
          exclude: [...configDefaults.exclude, "test/current"],
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
