import fc from "fast-check";
import { expect, test } from "vitest";
import { ALGORITHMS, bareOperation, DAY, Declaration, FIELDS } from "../src/internal/index";
import { Model } from "./model";

const SCALES = {
  small: { amount: 12, period: 20 },
  medium: { amount: 5000, period: 3_600_000 },
  "10^12": { amount: 1e12, period: 366 * DAY },
};

export const whole = (min, max) => fc.noBias(fc.bigInt(BigInt(min), BigInt(max))).map(Number);
const share = fc.oneof(
  fc.constantFrom(0, 1),
  fc.noBias(fc.nat(9973)).map((n) => n / 9973),
  fc.noBias(fc.nat(9973)).map((n) => n / 49_999),
);

function scenario(algorithm, scale, hasGrants) {
  const calendar = algorithm === "fixedWindow" && scale.period > DAY ? ["1mo", "2w"] : [];
  const step = fc.record({
    action: fc.noBias(
      fc.constantFrom(
        "limit",
        "limit",
        "reserve",
        "reserve",
        "reserve",
        "settle",
        "settle",
        "settle",
        "unsure",
        "unlanded",
        "charge",
        "probe",
        "group",
        "renew",
        "reset",
        ...(hasGrants ? ["grant", "grant", "grant", "grant", "revoke", "grants", "charge"] : []),
      ),
    ),
    wait: fc.oneof(
      fc.constant(0),
      share.map((part) => part / 3),
      share,
    ),
    toRetryTime: fc.constantFrom(undefined, undefined, -1, 0),
    identifier: fc.constantFrom("a", "a", "b"),
    cost: share,
    minCost: fc.option(share),
    lapseCost: fc.option(share, { freq: 2 }),
    ceiling: fc.option(share, { freq: 2 }),
    pick: fc.nat(),
    key: fc.constantFrom(undefined, "k1", "k2", 'é "3"'),
    lasts: fc.option(share, { freq: 2 }),
  });
  return fc.record({
    limit: whole(1, scale.amount),
    rate: fc.oneof(whole(1, scale.amount), whole(1, 7)),
    period: fc.oneof(whole(1, scale.period), fc.constantFrom(scale.period, ...calendar)),
    maxHold: whole(1, scale.period),
    shadow: fc.noBias(fc.nat(7)).map((n) => n === 0),
    anchor: whole(-400 * DAY, 20_000 * DAY),
    start: whole(Date.UTC(2023, 0), Date.UTC(2101, 0)),
    steps: fc.array(step, { minLength: 10, maxLength: 30 }),
  });
}

const describe = ({
  kind,
  identifier,
  cost,
  minCost,
  lapseCost,
  receiptId,
  policy,
  key,
  expiresAt,
}) =>
  `${kind} ${identifier} ${JSON.stringify({ receiptId, cost, minCost, lapseCost, limit: policy.limit, key, expiresAt })}`;

/** As `toMatchObject`, which is too slow to call at every step. */
const includes = (actual, expected) =>
  typeof expected === "object" && expected !== null
    ? actual?.length === expected.length &&
      Object.keys(expected).every((key) => includes(actual?.[key], expected[key]))
    : Object.is(actual, expected);

const inspect = (verdicts) => JSON.stringify(verdicts, null, 1);

let namespaces = 0;
let receiptIds = 0;

/** Turns a scenario into calls, runs each on the model and through `apply`, and compares. */
async function compare(
  algorithm,
  { limit, rate, period, maxHold, shadow, anchor, start, steps },
  apply,
) {
  const [ceilingField, periodField, rateField] = FIELDS[algorithm];
  const numbers = ceilingField && { [ceilingField]: limit, [periodField]: period };
  const config = { algorithm, maxHold, shadow, ...numbers };
  const declaration = new Declaration(
    `n${namespaces++}`,
    rateField ? { ...config, [rateField]: rate } : config,
  );
  const slots = algorithm === "concurrency";
  const length = algorithm === "balance" ? period : declaration.base.period || 31 * DAY;
  const model = new Model();
  let reservations = [];
  let now = start;
  let retryAfter = -1;
  let forced = 0;
  let history = JSON.stringify({ ...config, rate });

  for (const step of steps) {
    const toRetryTime = step.toRetryTime !== undefined && retryAfter > 0 && retryAfter < 800 * DAY;
    now += toRetryTime ? retryAfter + step.toRetryTime : Math.floor(step.wait * length);
    // A store may forget a reservation a day after it lapses.
    reservations = reservations.filter(({ madeAt }) => now < madeAt + maxHold + DAY);
    const override =
      step.ceiling === null || step.pick % 3 || !ceilingField
        ? undefined
        : { [ceilingField]: Math.min(1e12, Math.round(2 * step.ceiling * limit)) };
    const cost = Math.min(1e12, Math.round(1.1 * step.cost * limit));
    const make = (kind, identifier = step.identifier) => {
      const operation = {
        ...bareOperation(kind, declaration.policy(null, override), identifier, cost),
        anchor,
      };
      if (kind !== "limit" && kind !== "probe") operation.receiptId = ++receiptIds;
      if (["charge", "reset", "grant", "revoke"].includes(kind)) operation.key = step.key;
      if (kind === "grant" || kind === "revoke") operation.key ??= `once${receiptIds}`;
      if (kind === "grant") operation.cost = operation.minCost = step.pick % 2 ? limit : cost || 1;
      if (kind === "grant" && step.lasts !== null)
        operation.expiresAt = now + Math.floor(3 * step.lasts * length);
      if (kind !== "reserve") return operation;
      operation.minCost = Math.floor(cost * (step.minCost ?? 1));
      if (step.lapseCost !== null && !slots && algorithm !== "leakyBucket")
        operation.lapseCost = Math.floor(cost * step.lapseCost);
      reservations.push({ operation, madeAt: now });
      return operation;
    };
    const earlier = reservations[step.pick % reservations.length]?.operation;
    const spends = slots ? "reserve" : "limit";

    let calls = [];
    if (step.action === "limit") calls = [[make(spends)]];
    else if (["reserve", "probe", "reset", "grant", "revoke", "grants"].includes(step.action))
      calls = [[make(step.action)]];
    else if (step.action === "group")
      calls = [[make("reserve"), make(spends, "b"), make("reserve", "c")]];
    else if (step.action === "renew")
      calls = slots && earlier ? [[{ ...earlier, kind: "renew" }]] : [];
    // The model has no cap on debt, so stay under it.
    else if (forced + cost < 7e12) {
      forced += cost;
      const actual = slots ? 0 : cost;
      const settlement = (reserve, kind) => [{ ...reserve, kind, cost: actual, minCost: actual }];
      if (step.action === "charge") calls = slots ? [] : [[make("charge")]];
      else if (step.action !== "unlanded")
        calls = earlier
          ? [settlement(earlier, step.action === "settle" ? "settle" : "charge")]
          : [];
      else {
        const late = make("reserve");
        calls = [settlement(late, "charge"), [late]];
      }
    }

    const actual = await apply(calls, now);
    for (const [index, call] of calls.entries()) {
      const expected = JSON.parse(JSON.stringify(model.apply(call, now)));
      const verdicts = actual[index].map((verdict) => ({
        ...verdict,
        credits: 0,
        owed: 0,
        ...verdict.details,
      }));
      history += `\nAt ${now - start}: ${call.map(describe).join(", and ")}`;
      if (!includes(verdicts, expected) || verdicts[0].skipped !== expected[0].skipped)
        expect.fail(`${history}\nExpected ${inspect(expected)}, but got ${inspect(verdicts)}`);
      retryAfter = expected[0].retryAfter;
    }
  }
}

const CASES = [
  ...ALGORITHMS.map((algorithm) => [algorithm, ""]),
  ...["fixedWindow", "tokenBucket", "balance"].map((algorithm) => [algorithm, ", with grants"]),
];

/** Tests that a store gives the verdicts of the model. `newStore` makes an `apply(calls, now)`. */
export function differential(numRuns, newStore) {
  for (const [size, scale] of Object.entries(SCALES)) {
    test.each(CASES)(`%s at ${size} amounts%s`, async (algorithm, withGrants) => {
      const property = fc.asyncProperty(scenario(algorithm, scale, withGrants), (each) =>
        compare(algorithm, each, newStore()),
      );
      await fc.assert(property, { seed: 2027, numRuns });
    });
  }
}
