import {
  type Apply,
  type AskLedger,
  type Declaration,
  isOutage,
  ledgerOn,
  toLymitError,
} from "@lymit/sdk/internal";
import type { Catalog } from "../catalog/catalog";
import type { Replica } from "../catalog/replica";
import type { CounterStore, Scope } from "../host";
import { forClient, sendStamped } from "./decide";
import { policyResolver } from "./layers";

/** A namespace's ledger. Its refunds and lapses are under the server's overrides, and spend no quota. */
export function ledgerOf(
  counters: CounterStore,
  replica: Replica,
  scope: Scope & { catalog: Catalog },
  declaration: Declaration,
): AskLedger {
  const { project, catalog: known } = scope;
  const apply: Apply = async (operations) => {
    const catalog = known.isPartial
      ? await replica.withOverrides(known, project.id, operations)
      : known;
    const overrides = catalog.overridesInForce(project, declaration.name);
    const calls = operations.map((operation) => {
      const { policy: asked, identifier } = operation;
      const policy = policyResolver(asked, overrides, Date.now())(identifier);
      // A refund names the window of its entry, which may not be the one in force.
      return [
        {
          ...operation,
          policy: asked === declaration.base || asked.shape === policy.shape ? policy : asked,
        },
      ];
    });
    return sendStamped((stamp) => counters.apply(scope, { ...stamp, calls }));
  };
  const ask = ledgerOn(counters.ledger(scope), declaration, apply);
  return (action, input) =>
    ask(action, input).catch<never>((thrown) => {
      const error = toLymitError(thrown);
      throw isOutage(error) ? forClient(error) : error;
    });
}
