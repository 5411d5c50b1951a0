// Finds a model in the data of @pydantic/genai-prices, under the names that calls really use.

import {
  calcPrice,
  type ModelPrice,
  type PriceCalculation,
  type PriceContext,
} from "@pydantic/genai-prices";

/** Hosts and gateways' prefixes that the data knows by another name. */
const PROVIDER_IDS: Record<string, string> = {
  xai: "x-ai",
  bedrock: "aws",
  "amazon-bedrock": "aws",
  vertex: "google",
  gemini: "google",
  models: "google",
  mistralai: "mistral",
  togetherai: "together",
};

/** What follows a model's name and does not make it another model: a date, a revision or an alias. */
const REVISION =
  /([-@](\d{4}-\d\d-\d\d|\d{8}|\d\d-\d\d(\d\d)?|\d{4}|00\d|latest|preview|exp|instruct|v\d(:\d)?))+$/;

/** These cost very different amounts from host to host. */
const OPEN_WEIGHTS = /gpt-oss|llama|qwen|gemma|deepseek-(r1|v3)/;

/** OpenRouter bills a search on these too, at about two cents. */
const FREE_MODEL = { input_mtok: 0, web_searches_kcount: 20 };

export const withoutRevision = (model: string) => model.replace(REVISION, "");

/** Such as `openai/gpt-4o`, `openai:gpt-4o` and `models/gemini-2.5-pro`. */
export function splitPrefix(model: string): [prefix: string | undefined, name: string] {
  const [, prefix, name = model] =
    /^(?:.*\/)?([\w.-]+)\/([^/]+)$/.exec(model) ?? /^(?!ft:)([a-z-]+):(.+)$/.exec(model) ?? [];
  return [prefix, name];
}

function calculate(model: string, provider?: string, tier?: string): PriceCalculation | null {
  const providerId = provider && (PROVIDER_IDS[provider] ?? provider);
  const priceContext: PriceContext =
    tier === "batch" ? { processing: tier } : { service_tier: tier ?? "default" };
  return calcPrice({}, model, { providerId, priceContext });
}

/** The data often matches by prefix, which would give a model that it has never heard of an older one's price. */
function isSameModel(
  { model: { id } }: PriceCalculation,
  name: string,
  provider: string | undefined,
): boolean {
  const matches = (other: string) => calculate(other, provider)?.model.id === id;
  const bare = withoutRevision(name);
  return (
    // A fine-tuned model's name goes on with its owner's.
    id.startsWith("ft:") ||
    withoutRevision(id) === bare ||
    !matches(`${name}-unheard`) ||
    !matches(bare.replace(/[-.:]?[^-.:]*$/, ""))
  );
}

/** Undefined if it is not listed, or is listed with no price. */
export function listedPrices(
  model: string,
  provider: string | undefined,
  tier?: string,
): ModelPrice | undefined {
  // OpenRouter serves these for nothing. For any other, an empty price only means that none is known.
  if (/^[^:]+\/[^:]+:free$/.test(model)) return FREE_MODEL;
  const [prefix, name] = splitPrefix(model);
  const [host, ...path] = model.split("/");
  const candidates: [string, string | undefined][] = OPEN_WEIGHTS.test(name)
    ? [
        // Many hosts speak OpenAI's format, so that name does not say who serves an open model.
        [model, provider === "openai" || !provider ? "openrouter" : provider],
        [path.join("/"), host === "openai" ? "openrouter" : host],
        [model, "aws"],
        [model, "cloudflare"],
      ]
    : [
        [model, provider],
        [name, prefix],
        [name, undefined],
        [model, "openrouter"],
        [model, "aws"],
        [name, "openai"],
      ];
  for (const [each, at] of candidates) {
    const found = each ? calculate(each, at, tier) : null;
    if (found && Object.values(found.model_price).some(Boolean) && isSameModel(found, each, at))
      return found.model_price;
  }
  return undefined;
}
