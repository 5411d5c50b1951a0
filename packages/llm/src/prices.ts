import { checkObject, invalid, show } from "@lymit/sdk/internal";
import type { Price } from "./budget/limit";
import type { Json } from "./json";
import { listedPrices, splitPrefix, withoutRevision } from "./prices/catalog";
import { costAt, type Rates, ratesFrom } from "./prices/rates";
import { passesOf, premiumOf } from "./providers/anthropic";
import { readCounts } from "./usage/to-usage";
import type { Usage } from "./usage/usage";

/** In dollars a million tokens. */
export interface ModelRates {
  /** This and `output` may be left out where there is a `call` rate. */
  input?: number;
  output?: number;
  /** Default `input`. */
  cacheRead?: number;
  /** Default `input`. */
  cacheWrite?: number;
  /** In dollars for each call, or each image of one, on top. It suits images, speech and video. */
  call?: number;
}

export interface ModelPricesOptions {
  /** What to multiply the provider's price by. Default 1. */
  markup?: number;
  /** Your own rates, which win over the listed ones. */
  models?: Record<string, ModelRates>;
  /** For a model with no price: rates, or the name of a model that has some. Without it, that is an error. */
  fallback?: ModelRates | string;
}

const LONGEST_NAME = 256;
const MOST_REMEMBERED = 1000;
/** Listed prices change by the date and the time of day, always on a quarter of an hour. */
const PRICES_STAND_FOR = 900_000;

interface Found {
  provider?: string;
  tier?: string;
  rates?: Rates;
  isOwn?: true;
}

const NOT_FOUND: Found = {};

function ownRates(name: string, given: unknown): Rates {
  const fields = checkObject(name, given, ["input", "output", "cacheRead", "cacheWrite", "call"]);
  const rates = fields.call === undefined ? fields : { input: 0, output: 0, ...fields };
  const rate = (field: string, value = rates[field]) => {
    if (typeof value === "number" && value >= 0 && value < Infinity) return value;
    throw invalid(`${name}.${field}`, value, "dollars a million tokens, such as 2.5");
  };
  return ratesFrom({
    input_mtok: rate("input"),
    output_mtok: rate("output"),
    cache_read_mtok: rate("cacheRead", rates.cacheRead ?? rates.input),
    cache_write_mtok: rate("cacheWrite", rates.cacheWrite ?? rates.input),
    requests_kcount: 1000 * rate("call", rates.call ?? 0),
  });
}

/**
 * A `price` in millionths of a dollar, from the providers' list prices. It works offline.
 *
 * @example
 * lymitMiddleware({ namespace: monthly, cost: "tokens", price: modelPrices({ markup: 1.2 }) });
 */
export function modelPrices(options: ModelPricesOptions = {}): Price {
  checkObject("modelPrices's options", options, ["markup", "models", "fallback"]);
  const { markup = 1, models = {}, fallback } = options;
  if (typeof markup !== "number" || !(markup > 0 && markup < Infinity))
    throw invalid("markup", markup, "a number above 0, such as 1.2 for 20% on top");
  const own = new Map(
    Object.entries(checkObject("models", models)).map(([name, rates]) => [
      name.toLowerCase(),
      ownRates(`models[${show(name)}]`, rates),
    ]),
  );

  function find(given: string, provider?: string, tier?: string): Found {
    const model = given.toLowerCase();
    const [, name] = splitPrefix(model);
    const mine = [model, name, withoutRevision(model), withoutRevision(name)].find((each) =>
      own.has(each),
    );
    if (mine) return { provider, tier, rates: own.get(mine), isOwn: true };
    const listed = listedPrices(model, provider, tier);
    return { provider, tier, rates: listed && ratesFrom(listed) };
  }

  const otherwise =
    typeof fallback === "string"
      ? find(fallback).rates
      : fallback === undefined
        ? undefined
        : ownRates("fallback", fallback);
  if (fallback !== undefined && !otherwise)
    throw invalid("fallback", fallback, "{ input, output }, or a model that has a price");

  const known = new Map<string, Found[]>();
  let knownUntil = 0;

  function lookUp(model: string | undefined, { provider, serviceTier: tier }: Usage): Found {
    if (!model || model.length > LONGEST_NAME) return NOT_FOUND;
    const now = Date.now();
    if (now >= knownUntil || now < knownUntil - PRICES_STAND_FOR || known.size >= MOST_REMEMBERED) {
      known.clear();
      knownUntil = now - (now % PRICES_STAND_FOR) + PRICES_STAND_FOR;
    }
    const entries = known.get(model) ?? [];
    let entry = entries.find((each) => each.provider === provider && each.tier === tier);
    if (!entry) {
      entry = find(model, provider, tier);
      known.set(model, [entry, ...entries.slice(0, 7)]);
    }
    return entry;
  }

  function costOf(usage: Usage): number {
    const { model = "", requestedModel } = usage;
    const [answered, asked] = [lookUp(model, usage), lookUp(requestedModel, usage)];
    // The name that was asked for may be a deployment's, or say which host or region it was.
    const prefersAsked = asked.isOwn || (!answered.isOwn && requestedModel?.includes(`.${model}`));
    if (usage.cost !== undefined && !asked.isOwn && !answered.isOwn) return 1e6 * usage.cost;
    const premium = asked.isOwn || answered.isOwn ? 1 : premiumOf(usage);
    // At a rate for text, a video would be nearly free.
    const last = usage.isMedia && !otherwise?.[0]?.requests_kcount ? undefined : otherwise;
    for (const rates of [prefersAsked && asked.rates, answered.rates, asked.rates, last]) {
      const cost = rates ? costAt(rates, usage, premium) : undefined;
      if (cost !== undefined) return cost;
    }
    const fix = usage.isMedia ? "Give it a call rate in models" : "Set it in models, or a fallback";
    throw new Error(`No price. ${fix}.`);
  }

  // A millionth of the unit is below any rate, and above the error of binary fractions.
  const price = (usage: Usage) =>
    Math.round(partsOf(usage).reduce((sum, part) => sum + costOf(part), 0) * markup * 1e6) / 1e6;
  const hasFreeModel = [...own.values()].some((rates) => costAt(rates, SAMPLE) === 0);
  return Object.assign(price, { hasFreeModel, markup });
}

const SAMPLE = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };

/** Claude may consult an advisor, which is another model at another price. */
function partsOf(usage: Usage): Usage[] {
  const raw: Json = usage.raw;
  const passes = raw?.iterations && usage.cost === undefined ? passesOf(raw) : [];
  if (passes.length < 2) return [usage];
  const { provider, serviceTier } = usage;
  return passes.flatMap((pass, index) => {
    const counts = readCounts(
      index > 0 ? pass : { ...pass, server_tool_use: raw.server_tool_use },
      usage,
    );
    const requestedModel = pass.model ? undefined : usage.requestedModel;
    return counts
      ? { ...counts, model: pass.model ?? usage.model, requestedModel, provider, serviceTier }
      : [];
  });
}
