// Services that pass calls on to other providers, and may say what each one cost.

import type { Json } from "../json";
import { aiSdkModel } from "./ai-sdk-model";
import type { Provider } from "./provider";

/** OpenRouter picks a model for these. They are reserved for as one of the dearest that it picks. */
export const ROUTERS = new Map([["openrouter/auto", "anthropic/claude-opus-4.5"]]);

/** xAI counts in ticks. */
const TICKS_A_DOLLAR = 1e10;

export const GATEWAYS: Provider[] = [
  {
    name: "openrouter",
    hosts: /(\w+\.)?openrouter\.ai/,
    free: /\/(keys|credits|guardrails)(\/|$)/,
    givesUsageUnasked: true,
    cacheHeader: "x-openrouter-cache-status",
  },
  { name: "gateway", hosts: /ai-gateway\.vercel\.sh/, format: aiSdkModel },
  { name: "gateway", hosts: /gateway\.ai\.cloudflare\.com/, cacheHeader: "cf-aig-cache-status" },
  {
    name: "gateway",
    hosts: /(oai|anthropic|gateway|ai-gateway)\.helicone\.ai/,
    cacheHeader: "helicone-cache",
  },
  {
    name: "gateway",
    hosts: /api\.portkey\.ai/,
    free: /\/(feedback|logs|render)$/,
    cacheHeader: "x-portkey-cache-status",
  },
];

/** In dollars, or undefined if it is not an amount. */
export function dollars(value: unknown): number | undefined {
  const amount = typeof value === "string" && value ? Number(value) : value;
  return typeof amount === "number" && amount >= 0 && amount < Infinity ? amount : undefined;
}

/** What the usage object of OpenRouter, Perplexity, DeepInfra or xAI says that its call cost. */
export function statedCost({
  cost,
  cost_details,
  is_byok,
  estimated_cost,
  cost_in_usd_ticks,
}: Json) {
  const own = dollars(
    cost?.total_cost ??
      cost ??
      estimated_cost ??
      (cost_in_usd_ticks ?? Number.NaN) / TICKS_A_DOLLAR,
  );
  // With the app's own key, OpenRouter's cost is only its fee.
  const upstream = is_byok ? dollars(cost_details?.upstream_inference_cost) : 0;
  return own === undefined || upstream === undefined ? undefined : own + upstream;
}
