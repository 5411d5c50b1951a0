import { isObject, type Json, text } from "../json";
import { FORMATS } from "../usage/providers";
import { aiSdkModel } from "../usage/providers/ai-sdk-model";
import { anthropic } from "../usage/providers/anthropic";
import { cohere } from "../usage/providers/cohere";
import type { Format } from "../usage/providers/format";
import { gemini } from "../usage/providers/gemini";
import { ollama } from "../usage/providers/ollama";
import { openAiChat } from "../usage/providers/openai-chat";
import { type CallRequest, type Endpoint, requestsOfBatch } from "./call";
import { settingsInAnyFormat } from "./request";

/** POSTs that are free, or that answer with the usage of an earlier call. */
const FREE =
  /[/:](moderations|count_tokens|countTokens|computeTokens|input_tokens|(de)?tokenize|files|uploads|parts|complete|conversations|items|cancel|archive)$|\/(completions|runs|sessions)\/[^/]+$/;

const FIXED_OUTPUT: [RegExp, number][] = [
  [/[/:](embeddings|embed|embedContent|batchEmbedContents|rerank|speech)$/, 0],
  [/\/(publishers\/[^/]+|v1beta)\/models\/[^/]+:predict$/, 0],
  [/\/(embedding|reranking|speech)-model$/, 0],
  // OpenAI's largest image is 6,240 tokens.
  [/\/images\/(generations|edits|variations)$|\/image-model$/, 6500],
  [/\/audio\/(transcriptions|translations)$|\/transcription-model$|\/responses\/compact$/, 4096],
];

const BATCH = /\/messages\/batches$|:batchGenerateContent$/;
const RESULT = /\/responses\/(resp[^/]+)(?:\/cancel)?$|\/messages\/batches\/([^/]+)\/results$/;

/** For paths that generate no text, whose provider matters only for how a refusal is written. */
const FAMILIES: [RegExp, Format][] = [
  [/\/models\/[^/]+:\w+$/, gemini],
  [/\/messages\//, anthropic],
  [/-model$/, aiSdkModel],
  [/\/api\/embed(dings)?$/, ollama],
  [/\/v[12]\/(embed|rerank)$/, cohere],
];

/** Undefined for a call that costs nothing. */
export function endpointAt(method: string, pathname: string): Endpoint | undefined {
  const path = pathname.replace(/\/$/, "");
  const isPost = method === "POST";
  const textFormat = isPost && FORMATS.find(({ paths }) => paths?.test(path));
  if (textFormat) return { kind: "text", format: textFormat };
  const result = method !== "DELETE" && RESULT.exec(path);
  if (!result && (!isPost || FREE.test(path))) return undefined;

  const format = FAMILIES.find(([pattern]) => pattern.test(path))?.[1] ?? openAiChat;
  if (result) return { kind: "result", format, id: (result[1] ?? result[2]) as string };
  if (BATCH.test(path)) return { kind: "batch", format };
  const output = FIXED_OUTPUT.find(([pattern]) => pattern.test(path))?.[1];
  return output === undefined ? { kind: "unknown", format } : { kind: "fixed", format, output };
}

/** The model that a path names, as on Gemini, Azure and Bedrock. */
function modelInPath(path: string): string | undefined {
  const name = /\/(?:models|deployments|model)\/([^/]+?)(?::\w+$|\/)/.exec(path)?.[1];
  return name?.replace(/%3A/gi, ":").replace(/%2F/gi, "/");
}

const HOSTS =
  /(?:^|\.)(openai|anthropic|azure|groq|deepseek|mistral|openrouter|together|fireworks|perplexity|cerebras|cohere|x|googleapis|amazonaws)\.\w+$/;
const PROVIDER_OF_HOST: Record<string, string> = {
  x: "xai",
  googleapis: "google",
  amazonaws: "bedrock",
};

/** Many providers speak OpenAI's format, so the host says more than the format does. */
function providerAt(hostname: string): string | undefined {
  const name = HOSTS.exec(hostname)?.[1];
  return name && (PROVIDER_OF_HOST[name] ?? name);
}

const ONLY_FOR_MODELS =
  /\/chat\/completions$|:(streamG|g)enerateContent$|\/model\/[^/]+\/(converse|invoke)[\w-]*$|^api\.(openai|anthropic)\.com\//;

/** Whether no other service has such an address. */
export function isOnlyForModels({ hostname, pathname }: URL): boolean {
  return ONLY_FOR_MODELS.test(hostname + pathname);
}

/** These put usage in every stream, and Mistral refuses to be asked for it. */
const GIVES_USAGE_UNASKED =
  /^(openrouter|mistral|groq|deepseek|perplexity|together|fireworks|cerebras)$/;

/** A request to this address, with its body as JSON if it is that. */
export function describeCall(
  url: URL,
  endpoint: Endpoint,
  body: Json,
  headers?: Headers,
): CallRequest {
  const { pathname, hostname } = url;
  const { format } = endpoint;
  const settings =
    endpoint.kind === "text" && isObject(body)
      ? (format.readRequest?.(body, pathname) ?? {})
      : settingsInAnyFormat(body);
  // The AI Gateway says in its headers what other providers have in the body.
  const gatewayModel = headers?.get("ai-language-model-id") ?? headers?.get("ai-model-id");
  if (gatewayModel) settings.streams = headers?.get("ai-language-model-streaming") === "true";
  // Without this, Gemini streams one JSON array, which has no events to end it with.
  if (pathname.endsWith(":streamGenerateContent"))
    settings.streams = url.searchParams.get("alt") === "sse";
  const named = gatewayModel ?? text(body?.model ?? requestsOfBatch(body)[0]?.model);
  const provider = gatewayModel?.split("/")[0] ?? providerAt(hostname) ?? format.provider;
  settings.omitsUsage &&= !GIVES_USAGE_UNASKED.test(provider ?? "");
  const model = (named ?? modelInPath(pathname))?.replace(/^models\//, "");
  return { endpoint, body, settings, model, provider, isChangeable: false };
}
