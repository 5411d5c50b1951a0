import type { ModelPrice } from "@pydantic/genai-prices";
import type { Json } from "../json";
import { count, type Usage } from "../usage/usage";

/** A model's prices by the data's own names, for inputs of more than `above` tokens. */
type Band = { above: number } & Record<string, number | undefined>;

/** From the longest context down. Crossing into a band reprices the whole call. */
export type Rates = Band[];

/** Prices that are not for tokens, with how many millionths of a dollar each is for one of its unit. */
const UNITS: [keys: string[], scale: number, unitsOf: (usage: Usage, raw: Json) => unknown][] = [
  [["input_audio_hours", "audio_hours"], 1e6 / 3600, ({ seconds }) => seconds],
  [["input_mchars"], 1, ({ characters }) => characters],
  [["input_document_kpages"], 1000, ({ pages }) => pages],
  [
    ["web_searches_kcount"],
    1000,
    ({ webSearches }, raw) => webSearches ?? raw.server_tool_use?.web_search_requests ?? 0,
  ],
  [["storage_searches_kcount"], 1000, ({ fileSearches = 0 }) => fileSearches],
  [["output_citation_mtok"], 1, (_, raw) => raw.citation_tokens ?? 0],
  [["requests_kcount"], 1000, ({ images = 1 }) => images],
];

export function ratesFrom(prices: ModelPrice): Rates {
  const tiers = Object.values(prices).flatMap((price) =>
    typeof price === "object" ? price.tiers : [],
  );
  const starts = [...new Set([-1, ...tiers.map(({ start }) => start)])].sort((a, b) => b - a);
  return starts.map((above) => {
    const band: Band = { above };
    for (const [key, price] of Object.entries(prices)) {
      band[key] =
        typeof price === "object"
          ? (price.tiers.findLast(({ start }) => start <= above)?.price ?? price.base)
          : price;
    }
    return band;
  });
}

/** A provider's details of one side of a call: OpenAI's by name, or Gemini's as a list. */
function tokensOf(details: Json, modality: string): number {
  if (!Array.isArray(details)) return count(details?.[`${modality}_tokens`]) ?? 0;
  const found = details.find((each) => String(each?.modality).toLowerCase() === modality);
  return count(found?.tokenCount ?? found?.tokens) ?? 0;
}

/** A minute of speech is about 900 characters, and OpenAI bills it as about 1,250 tokens. */
const SPOKEN_TOKENS_A_CHARACTER = 1.4;

const MODALITIES = ["audio", "image", "video"];

/** Prices `tokens`, each modality at its own rate where it has one, and the rest at `rate`. */
function byModality(
  tokens: number,
  rate: number,
  rateOf: (modality: string) => number | undefined,
  partOf: (modality: string) => number,
) {
  let [left, cost] = [tokens, 0];
  for (const modality of MODALITIES) {
    const part = Math.min(partOf(modality), left);
    left -= part;
    cost += part && part * (rateOf(modality) ?? rate);
  }
  return cost + left * rate;
}

function costOfInput(band: Band, usage: Usage, raw: Json): number {
  const { input_mtok: input = 0, cache_read_mtok: readRate = input } = band;
  const { cache_write_mtok: writeRate = input, cache_write_1h_mtok: hourRate = writeRate } = band;
  const read = Math.min(usage.cachedInputTokens ?? 0, usage.inputTokens);
  const written = Math.min(usage.cacheWriteTokens ?? 0, usage.inputTokens - read);
  const forAnHour = Math.min(count(raw.cache_creation?.ephemeral_1h_input_tokens) ?? 0, written);
  const all =
    raw.prompt_tokens_details ??
    raw.input_tokens_details ??
    raw.input_token_details ??
    raw.promptTokensDetails ??
    raw.input_tokens_by_modality;
  const cached =
    all?.cached_tokens_details ?? raw.cacheTokensDetails ?? raw.cached_tokens_by_modality;
  const fresh = usage.inputTokens - read - written;
  const cost = (written - forAnHour) * writeRate + forAnHour * hourRate;
  if (!all) return cost + fresh * input + read * readRate;
  return (
    cost +
    byModality(
      fresh,
      input,
      (each) => band[`input_${each}_mtok`],
      (each) => Math.max(tokensOf(all, each) - tokensOf(cached, each), 0),
    ) +
    byModality(
      read,
      readRate,
      (each) => band[`cache_${each}_read_mtok`],
      (each) => tokensOf(cached, each),
    )
  );
}

function costOfOutput(band: Band, usage: Usage, raw: Json): number {
  const { output_mtok: rate = band.input_mtok ?? 0, output_reasoning_mtok: reasoningRate = rate } =
    band;
  const {
    output_audio_mtok: audio = 0,
    output_image_mtok: image = 0,
    output_video_mtok: video = 0,
  } = band;
  const details =
    raw.completion_tokens_details ??
    raw.output_tokens_details ??
    raw.candidatesTokensDetails ??
    raw.output_tokens_by_modality;
  // Speech comes with no usage, so its length is told from its text.
  if (usage.characters && !usage.outputTokens)
    return usage.characters * SPOKEN_TOKENS_A_CHARACTER * (audio || (band.output_mtok ?? 0));
  // Before a call nobody knows what it will write, and OpenAI's images may come with no details.
  if (usage.raw === undefined || (!details && raw.output_tokens !== undefined))
    return usage.outputTokens * Math.max(rate, audio, image, video);
  const thought = Math.min(
    usage.reasoningTokens ?? count(raw.reasoning_tokens) ?? 0,
    usage.outputTokens,
  );
  return (
    thought * reasoningRate +
    byModality(
      usage.outputTokens - thought,
      rate,
      (each) => band[`output_${each}_mtok`],
      (each) => tokensOf(details, each),
    )
  );
}

/** In millionths of a dollar. Undefined if the model is billed by a unit that the usage does not give. */
export function costAt(rates: Rates, usage: Usage, premium = 1): number | undefined {
  const band = rates.find(({ above }) => usage.inputTokens > above) as Band;
  const raw: Json = usage.raw ?? {};
  const hasTokenRates = (band.input_mtok ?? band.output_mtok) !== undefined;
  let cost = premium * (costOfInput(band, usage, raw) + costOfOutput(band, usage, raw));
  for (const [keys, scale, unitsOf] of UNITS) {
    const rate = band[keys[0] as string] ?? band[keys[1] as string];
    const units = rate === undefined ? 0 : unitsOf(usage, raw);
    if (typeof units !== "number" && !hasTokenRates) return undefined;
    cost += (rate ?? 0) * scale * (Number(units) || 0);
  }
  return cost;
}
