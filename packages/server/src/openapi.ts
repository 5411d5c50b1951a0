import {
  type Action,
  Amount,
  actions,
  Config,
  Grant,
  Granted,
  ledgerRoutes,
  Numbers,
  Result,
  Revoked,
  Time,
  WriteKey,
} from "@lymit/admin-api";
import { MAX_BATCH_SIZE, MAX_CALL_SIZE, MAX_TIMEOUT } from "@lymit/sdk/internal";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";

function described<Schema extends v.GenericSchema>(schema: Schema, text: string) {
  return v.pipe(schema, v.description(text));
}

function decisionRoutes() {
  const Failure = v.object({ error: v.object({ code: v.string(), message: v.string() }) });
  const Row = v.array(
    v.union([v.string(), v.number(), v.array(v.number()), v.null(), v.looseObject({})]),
  );
  const Operation = described(
    Row,
    "[kind, index into policies, identifier, cost, receiptId?, minCost?, anchor?, { maxDelay?, lapseCost?, takenAt?, isProvisional?, key?, expiresAt?, counting?, note? }?]. The kinds: limit, reserve, probe, settle, charge, renew, reset, grant, revoke, grants. A receipt id is a random number from 1 to 2^52 that names a reservation or a charge. To settle a reservation that may not have arrived, send a charge with its receipt id. With a key, a charge, a reset or a grant happens once, and needs a receipt id too. maxDelay is the longest wait in a leaky bucket's queue. lapseCost is what stays charged if a reservation lapses, and its settle repeats it. A settle's takenAt is the now of its reservation's verdict, which has it charged afresh if the store has lost that. A provisional cost can be corrected by one settle. counting is for the server's figures: ifAdmitted, never, or on a probe the number of refusals that it stands for. A note is { user?, tags?, model?, usage?, exact?, responseId?, cost?, markup? }, for its entry",
  );
  const Verdict = described(
    Row,
    "[fits as 1 or 0, remaining, now, ms until reset, granted, retryAfter or -1?, held?, delay?, [limit, period, rate, overage] after overrides or null?, 1 if a settle's reservation is unknown?, { credits, reached, skipped?, grants? }?]",
  );
  const target = {
    namespace: v.string(),
    identifier: described(v.string(), "1 to 256 characters"),
    config: Config,
  };
  const grantRoutes = {
    "/v1/grant": {
      summary: "Add credit, once for each key",
      input: v.strictObject({
        ...target,
        amount: Amount,
        key: WriteKey,
        expiresAt: v.optional(Time),
      }),
      output: Granted,
    },
    "/v1/revoke": {
      summary: "Take back what is left of a grant",
      input: v.strictObject({ ...target, key: WriteKey }),
      output: Revoked,
    },
    "/v1/grants": {
      summary: "List the open grants",
      input: v.strictObject(target),
      output: v.object({ grants: v.array(Grant) }),
    },
  };
  const limit = {
    summary: "Decide one limit",
    input: v.strictObject({
      ...target,
      cost: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e12)), 1),
      tier: v.optional(v.string()),
      anchor: v.optional(Time),
      timeZone: v.optional(v.string()),
      override: v.optional(Numbers),
      user: v.optional(v.string()),
      tags: v.optional(v.record(v.string(), v.string())),
    }),
    output: Result,
  };
  const batch = {
    summary: `Apply up to ${MAX_BATCH_SIZE} operations, once however often the batch is sent`,
    input: v.strictObject({
      id: described(v.string(), "A new UUID for each batch, and the same one on a retry"),
      sentAt: described(
        Time,
        "When it was first sent. Refused if 2 × timeout + 3 s from the store's clock",
      ),
      timeout: described(
        v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_TIMEOUT)),
        "How long the client waits, in ms",
      ),
      namespaces: v.array(v.strictObject({ name: v.string(), config: Config })),
      policies: v.array(
        v.strictObject({
          namespace: described(v.number(), "An index into namespaces"),
          tier: v.optional(v.nullable(v.string())),
          override: v.optional(Numbers),
          timeZone: v.optional(v.string()),
        }),
      ),
      calls: v.array(
        described(
          v.pipe(v.array(Operation), v.maxLength(MAX_CALL_SIZE)),
          "Operations that pass or fail together",
        ),
      ),
    }),
    output: v.object({
      now: Time,
      answers: v.optional(
        described(
          v.array(v.union([v.array(Verdict), Failure])),
          "One for each call. Absent if sentAt was refused",
        ),
      ),
    }),
  };
  const onLedger = Object.entries(ledgerRoutes).map(
    ([name, { fields, ...route }]): [string, Action] => [
      `/v1/${name}`,
      { ...route, input: v.strictObject({ namespace: v.string(), config: Config, ...fields }) },
    ],
  );
  return {
    Failure,
    routes: {
      "/v1/limit": limit,
      ...grantRoutes,
      ...Object.fromEntries(onLedger),
      "/v1/batch": batch,
    },
  };
}

function json(schema: v.GenericSchema) {
  const { $schema: _, ...rest } = toJsonSchema(schema, { errorMode: "ignore" });
  return { "application/json": { schema: rest } };
}

export function openApiDocument(version: string): object {
  const { Failure, routes } = decisionRoutes();
  const failure = { $ref: "#/components/responses/Failure" };
  const post = (path: string, { summary, input, output }: Action, credential: string) => [
    path,
    {
      post: {
        summary,
        security: [{ [credential]: [] }],
        requestBody: { required: true, content: json(input) },
        responses: { 200: { description: "Done", content: json(output) }, default: failure },
      },
    },
  ];
  const get = (path: string, summary: string, security: object[] = []) => [
    path,
    { get: { summary, security, responses: { 200: { description: summary }, default: failure } } },
  ];
  return {
    openapi: "3.1.0",
    info: { title: "Lymit", version },
    paths: Object.fromEntries([
      ...Object.entries(routes).map(([path, route]) => post(path, route, "apiKey")),
      ...Object.entries<Action>(actions).map(([name, each]) =>
        post(`/admin/v1/${name}`, each, "adminToken"),
      ),
      get("/metrics", "Prometheus metrics for the whole server", [{ adminToken: [] }]),
      get("/healthz", "The server's version, and whether its store works: 503 if not"),
      get("/openapi.json", "This document"),
    ]),
    components: {
      responses: {
        Failure: { description: "An error, with a stable code", content: json(Failure) },
      },
      securitySchemes: {
        apiKey: { type: "http", scheme: "bearer" },
        adminToken: { type: "http", scheme: "bearer" },
      },
    },
  };
}
