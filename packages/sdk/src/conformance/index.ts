import { algorithmCases } from "./algorithms";
import { consumerCases } from "./consumers";
import { type Case, type Connect, Fixture, refused } from "./fixture";
import { grantCases, keyCases, lostGrantCases } from "./grants";
import { groupCases } from "./groups";
import { ledgerCases } from "./ledger";
import { limitCases, policyCases } from "./limits";
import { moneyCases } from "./money";
import { overageCases } from "./overage";
import { lostReplyCases, reservationCases } from "./reservations";
import { sizeCases } from "./sizes";
import { thresholdCases, windowCases } from "./windows";

export interface ConformanceOptions {
  /** Your test runner's `test` or `it`. */
  test(name: string, run: () => Promise<void>): unknown;
  connect: Connect;
  /** Set for a store in this process, which has no replies to lose. */
  local?: boolean;
}

/** A store that keeps no entries must say so. */
function withHistory(cases: Record<string, Case>): Record<string, Case> {
  const checked = Object.entries(cases).map(([name, run]) => [
    `with history, ${name}`,
    (fixture: Fixture) =>
      fixture.keepsEntries ? run(fixture) : refused(run(fixture), "keeps no entries"),
  ]);
  return Object.fromEntries(checked);
}

/**
 * Registers the tests that every store must pass. Run them one at a time.
 *
 * @example
 * storeConformance({ test, connect: (now) => ({ store: myStore({ now }) }) });
 */
export function storeConformance({ test, connect, local }: ConformanceOptions): void {
  const cases = {
    ...limitCases,
    ...policyCases,
    ...algorithmCases,
    ...reservationCases,
    ...groupCases,
    ...grantCases,
    ...keyCases,
    ...moneyCases,
    ...overageCases,
    ...withHistory({ ...ledgerCases, ...consumerCases }),
    ...windowCases,
    ...thresholdCases,
    ...sizeCases,
    ...(local ? {} : { ...lostReplyCases, ...lostGrantCases }),
  };
  for (const [name, run] of Object.entries(cases)) {
    test(name, async () => {
      const fixture = new Fixture();
      await fixture.open(connect);
      await Promise.race([run(fixture), fixture.failure]);
    });
  }
}
