import { aiSdk, aiSdkModel } from "./ai-sdk-model";
import { aiSdkUi } from "./ai-sdk-ui";
import { anthropic, anthropicApi } from "./anthropic";
import { amazon, bedrock } from "./bedrock";
import { cohere, cohereApi } from "./cohere";
import type { Format } from "./format";
import { GATEWAYS } from "./gateways";
import { gemini, google } from "./gemini";
import { ollama, ollamaServer } from "./ollama";
import { azure, openAi } from "./openai";
import { openAiChat } from "./openai-chat";
import { openAiResponses } from "./openai-responses";
import { OTHERS } from "./others";
import type { ModelTraits, Provider } from "./provider";

/** In the order that they are tried. Where two read the same fields, the more particular is first. */
export const FORMATS: readonly Format[] = [
  openAiChat,
  anthropic,
  openAiResponses,
  gemini,
  cohere,
  ollama,
  bedrock,
  aiSdkUi,
  aiSdkModel,
];

export const PROVIDERS: readonly Provider[] = [
  ...[openAi, azure, anthropicApi, google, amazon, cohereApi, ollamaServer],
  ...GATEWAYS,
  ...OTHERS,
  aiSdk,
];

const ADDED = Symbol.for("lymit.providers.v1");
const host = globalThis as { [ADDED]?: Provider[] };

/** Those that the app has added. They are on the global, for every copy of this module. */
export function addedProviders(): Provider[] {
  host[ADDED] ??= [];
  return host[ADDED];
}

/** The most output that we reserve for a model whose own maximum is not known. */
export const MAX_OUTPUT = 128_000;

const LONGEST_NAME = 200;
const MODELS = PROVIDERS.flatMap(({ models = [] }) => models);

export function traitsOf(model: string | undefined): ModelTraits {
  if (model === undefined || model.length > LONGEST_NAME) return {};
  const isIt = ([name]: [RegExp, ModelTraits]) => name.test(model);
  for (const { models = [] } of addedProviders())
    if (models.some(isIt)) return models.find(isIt)?.[1] ?? {};
  return MODELS.find(isIt)?.[1] ?? {};
}
