import type { Provider } from "./provider";

/** Paths that are free at OpenAI and at all who imitate it, or that repeat an earlier call's usage. */
export const FREE_ANYWHERE =
  /\/(moderations|input_tokens|(de)?tokenize(-text)?|upload|cancel)$|\/(files|uploads|skills)(\/|$)|\/completions\/[^/]+$/;

/** All that only stores or configures something. What runs a model is under `runs` or `sessions`. */
const free =
  /\/(assistants|conversations|vector_stores|vaults|webhook_endpoints|organization|projects|voice_consents)(\/|$)|\/(threads|evals|agents)(?!.*\/(runs|sessions|automations|submit_tool_outputs)\b)(\/|$)|\/runs\/[^/]+$|\/(validate|pause|permissions|hangup|reject|refer)$/;

const DEFAULT_MODELS: [path: RegExp, model: string][] = [
  [/\/videos(\/|$)/, "sora-2"],
  [/\/images\/(generations|variations)$/, "dall-e-2"],
];

export const openAi: Provider = {
  name: "openai",
  hosts: /(\w+\.)?api\.openai\.com/,
  sdk: /OpenAI\/JS|langchainjs-(azure-)?openai|Agents\/JavaScript/,
  modelOf: ({ pathname }) => DEFAULT_MODELS.find(([path]) => path.test(pathname))?.[1],
  free,
  models: [
    [/gpt-4o-2024-05-13|gpt-4-(turbo|\d{4}-preview)|gpt-3\.5/, { reasons: false, maxOutput: 4096 }],
    [/gpt-4o|gpt-5.*chat/, { reasons: false, maxOutput: 16_384 }],
    [/gpt-4\.1/, { reasons: false, maxOutput: 32_768 }],
    [/(^|[/:])(chat)?gpt-[34]/, { reasons: false }],
    [/gpt-5-pro/, { reasons: true, maxOutput: 272_000 }],
    // These have an effort of "none" by default, which gpt-5.5 went back on.
    [/gpt-5\.[124](-mini|-nano)?(-[\d-]+)?$/, { reasons: false, maxOutput: 128_000 }],
    [/gpt-5/, { reasons: true, maxOutput: 128_000 }],
    [/(^|\/)o[134]($|-)/, { reasons: true, maxOutput: 100_000 }],
    [/(^|[/:.-])(o\d|gpt-[6-9](?!.*chat)|codex)/, { reasons: true }],
  ],
};

export const azure: Provider = {
  name: "azure",
  hosts:
    /[\w-]+\.(openai\.azure\.com|(cognitiveservices|services\.ai)\.azure\.com\/(openai|models|anthropic))/,
  free,
};
