import {
  checkObject,
  encodeReply,
  type LedgerAction,
  ledgerActions,
  toGrantResult,
  toGrants,
  toResult,
  toRevokeResult,
  type Verdict,
} from "@lymit/sdk/internal";
import type { Hono } from "hono";
import type { Replica } from "../catalog/replica";
import type { Defer } from "../host";
import { deferOf, readJson } from "../requests";
import { type Caller, keyChecker } from "./authenticate";
import { applyAlone, type DecisionParts, decide } from "./decide";
import { declarationOf } from "./declarations";
import { ledgerOf } from "./ledger";
import { type ParsedBatch, parseAlone, parseBatch } from "./parse";

const AS_JSON = { headers: { "content-type": "application/json" } };

/** The operations that have a route of their own, for callers with no SDK. */
const ALONE = {
  limit: toResult,
  grant: toGrantResult,
  revoke: toRevokeResult,
  grants: (verdict: Verdict) => ({ grants: toGrants(verdict) }),
};

export function mountDecisions(app: Hono, replica: Replica, parts: DecisionParts): void {
  const checkKey = keyChecker(replica);

  async function decideFor(caller: Caller, batch: ParsedBatch, defer: Defer) {
    if (caller.catalog.isPartial) {
      const operations = batch.calls.flatMap(({ call = [] }) => call);
      caller.catalog = await replica.withOverrides(caller.catalog, caller.project.id, operations);
    }
    return decide(parts, caller, batch, defer);
  }

  app.post("/v1/batch", async (c) => {
    const defer = deferOf(c);
    const caller = await checkKey(c.req.header("authorization"), defer);
    const batch = parseBatch(await readJson(c));
    const asked = batch.calls.map(({ call = [] }) => call);
    const reply = encodeReply(await decideFor(caller, batch, defer), asked);
    // Not `c.json`, which builds a Headers first.
    return new Response(JSON.stringify(reply), AS_JSON);
  });

  for (const action of Object.keys(ledgerActions) as LedgerAction[]) {
    app.post(`/v1/${action}`, async (c) => {
      const caller = await checkKey(c.req.header("authorization"), deferOf(c));
      const { namespace, config, ...input } = checkObject("The body", await readJson(c));
      const ask = ledgerOf(parts.counters, replica, caller, declarationOf(namespace, config));
      return c.json((await ask(action, input)) as object);
    });
  }

  for (const [kind, toBody] of Object.entries(ALONE)) {
    app.post(`/v1/${kind}`, async (c) => {
      const defer = deferOf(c);
      const caller = await checkKey(c.req.header("authorization"), defer);
      const operation = parseAlone(kind as keyof typeof ALONE, await readJson(c));
      const calls = [{ call: [operation] }];
      return c.json(
        toBody(
          await applyAlone(operation, (stamp) => decideFor(caller, { ...stamp, calls }, defer)),
        ),
      );
    });
  }
}
