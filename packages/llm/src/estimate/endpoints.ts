// Whether a request is a call to a model, and what kind, from its address and its headers.

import { isObject, type Json, text } from "../json";
import { addedProviders, FORMATS, PROVIDERS } from "../providers";
import type { Endpoint } from "../providers/format";
import { ROUTERS } from "../providers/gateways";
import { FREE_ANYWHERE } from "../providers/openai";
import { openAiChat } from "../providers/openai-chat";
import type { Provider } from "../providers/provider";
import { type CallRequest, requestsOfBatch } from "./call";
import { settingsInAnyFormat } from "./request";

export type HeaderReader = (name: string) => string | null | undefined;

/** Where a request goes. */
export interface Target {
  url: URL;
  endpoint: Endpoint;
  /** Its host or its SDK proves that it goes to this provider. */
  provider: Provider | undefined;
  /** No other service has such a path. */
  isUnique: boolean;
}

const anyOf = (patterns: (RegExp | undefined)[]) =>
  patterns.flatMap((pattern) => pattern?.source ?? []).join("|");
const atStart = (hosts: string) => new RegExp(`^https?://(?:${hosts})(?=[:/?#]|$)`, "i");

const ANY_HOST = atStart(anyOf(PROVIDERS.map(({ hosts }) => hosts)));
const ANY_SDK = new RegExp(anyOf(PROVIDERS.map(({ sdk }) => sdk)));
const UNIQUE = new RegExp(anyOf(FORMATS.map(({ uniquePaths }) => uniquePaths)));
const FREE = new RegExp(anyOf(FORMATS.map(({ freePaths }) => freePaths)));
const ENDPOINTS = FORMATS.flatMap((format) =>
  (format.endpoints ?? []).map(([path, endpoint]) => [path, { ...endpoint, format }] as const),
);
/** The paths at which some provider bills, though another service may have them too. */
const KNOWN = new RegExp(
  anyOf([
    UNIQUE,
    /\/(agent|conversations|videos)$|\/ai\/run\//,
    ...ENDPOINTS.map(([path]) => path),
  ]),
);

const MEDIA_PATH = /\/(video|image|audio|speech|transcription)[^/]*(\/|$)|:predict(LongRunning)?$/;

const hostPatterns = new WeakMap<Provider, RegExp>();

function isAt(provider: Provider, address: string): boolean {
  if (!provider.hosts) return false;
  if (!hostPatterns.has(provider)) hostPatterns.set(provider, atStart(provider.hosts.source));
  return (hostPatterns.get(provider) as RegExp).test(address);
}

const pathOf = (address: string) => address.replace(/\/?([?#].*)?$/s, "");

/** A queue such as QStash has the address that it will call later in its own path. */
const isUniquePath = (path: string) => UNIQUE.test(path) && !/\/https?:\//.test(path);

/** Many providers speak OpenAI's format, and take its SDK, so the host comes first. */
function providersOf(address: string, header: HeaderReader): Provider[] {
  const found = addedProviders().filter((each) => isAt(each, address));
  if (ANY_HOST.test(address)) found.push(PROVIDERS.find((each) => isAt(each, address)) as Provider);
  // Anthropic's API takes no request without its version.
  const agent = header("anthropic-version") ? "Anthropic/JS" : header("user-agent");
  if (agent && ANY_SDK.test(agent))
    found.push(PROVIDERS.find(({ sdk }) => sdk?.test(agent)) as Provider);
  return found;
}

/** Whether there is any proof of a model call. It is quick, since every request of an app comes here. */
export function mayBeProven(address: string, header: HeaderReader): boolean {
  return providersOf(address, header).length > 0 || isUniquePath(pathOf(address));
}

export const hasKnownPath = (address: string) => KNOWN.test(pathOf(address));

/** Undefined for a request that costs nothing. */
export function targetOf(
  method: string,
  address: string,
  header: HeaderReader,
): Target | undefined {
  // A custom `fetch` may take a relative address.
  if (method === "DELETE" || !URL.canParse(address, "http://host")) return undefined;
  const url = new URL(address, "http://host");
  const path = pathOf(url.pathname);
  const providers = providersOf(address, header);
  const [provider] = providers;
  const [pattern, known] = ENDPOINTS.find(([each]) => each.test(path)) ?? [];
  const id = known?.kind === "result" ? pattern?.exec(path)?.slice(1).find(Boolean) : undefined;
  const free = providers.find((each) => each.free)?.free;
  const isFree = FREE.test(path) || (!known && (FREE_ANYWHERE.test(path) || free?.test(path)));
  // A result is fetched with a GET, or by cancelling its call.
  if (id ? method !== "GET" && !path.endsWith("cancel") : method !== "POST" || isFree)
    return undefined;
  const endpoint: Endpoint = known
    ? { ...known, id }
    : { kind: "unknown", format: provider?.format ?? openAiChat };
  return { url, endpoint, provider, isUnique: isUniquePath(path) };
}

/** The model that a path names, as on Gemini, Azure, Bedrock and Workers AI. */
function modelInPath(path: string): string | undefined {
  const [, whole, name = whole] =
    /\/ai\/run\/(.+)|\/(?:models|deployments|model)\/([^/]+?)(?::\w+$|\/)/.exec(path) ?? [];
  return name?.replace(/%3A/gi, ":").replace(/%2F/gi, "/");
}

/** A request to this target, with its body as JSON if it is that. */
export function describeCall(
  { url, endpoint, provider }: Target,
  body: Json,
  header: HeaderReader,
): CallRequest {
  const { pathname } = url;
  const { format } = endpoint;
  // The AI Gateway says in its headers what other providers have in the body.
  const gatewayModel = header("ai-language-model-id") ?? header("ai-model-id");
  const named = gatewayModel ?? text(body?.model ?? requestsOfBatch(body)[0]?.model);
  const model = (named ?? modelInPath(pathname) ?? provider?.modelOf?.(url, body))?.replace(
    /^models\//,
    "",
  );
  const settings =
    endpoint.kind === "text" && isObject(body)
      ? (format.readRequest?.(body, pathname, model) ?? {})
      : settingsInAnyFormat(body);
  if (gatewayModel) settings.streams = header("ai-language-model-streaming") === "true";
  // Without this, Gemini streams one JSON array, which has no events to end it with.
  if (pathname.endsWith(":streamGenerateContent"))
    settings.streams = url.searchParams.get("alt") === "sse";
  settings.omitsUsage &&= !provider?.givesUsageUnasked;
  if (model && ROUTERS.has(model)) settings.otherModels = [ROUTERS.get(model)];
  // An SDK or a gateway does not say who is behind it, so then the format is the best sign.
  const isHost = provider && provider.name !== "gateway" && isAt(provider, url.href);
  const name =
    gatewayModel?.split("/")[0] ?? (isHost ? provider.name : (format.provider ?? provider?.name));
  const isMedia =
    endpoint.operation === "generate_content" ||
    (endpoint.kind === "unknown" && (provider?.makesMedia || MEDIA_PATH.test(pathname)));
  return { endpoint, body, settings, model, provider: name, isMedia, isChangeable: false };
}

/** Whether a body has what a call to a model has. Many rows and forms have some of that too. */
export function hasPrompt({ model, body }: CallRequest, isUnique: boolean): boolean {
  const { messages, contents, prompt, message, input, requests, fields } = Object(body);
  if (isUnique && (Array.isArray(messages) || contents !== undefined)) return true;
  return (
    model !== undefined &&
    (isUnique || (messages ?? prompt ?? message ?? input ?? requests ?? fields) !== undefined)
  );
}

const CACHE_HEADERS = PROVIDERS.flatMap(({ cacheHeader }) => cacheHeader ?? []);

/** Whether a gateway has answered from its cache, so that no provider was called. */
export function isCacheHit(header: (name: string) => unknown): boolean {
  return CACHE_HEADERS.some((name) => /\bHIT$/i.test(String(header(name))));
}
