import { MAX_AMOUNT } from "@lymit/sdk/engine";
import { isObject, type Json, parseJson, walk } from "../json";
import { estimateTokens } from "./text";

export interface RequestEstimate {
  inputTokens: number;
  /** The body's own cap on output, times its number of choices. */
  maxOutputTokens?: number;
}

export interface EstimateOptions {
  /** What each image, audio clip or file counts for. Default 1,600. */
  mediaTokens?: number;
}

const MEDIA_TOKENS = 1600;
/** What providers add around each message, and before the reply. */
const TOKENS_PER_MESSAGE = 4;

/** Fields that steer a call and are not read by the model. */
const SETTINGS = new Set([
  "model",
  "modelId",
  "id",
  "role",
  "type",
  "user",
  "trigger",
  "messageId",
  "state",
  "service_tier",
  "reasoning_effort",
  "tool_choice",
  "encoding_format",
  "signature",
  "thoughtSignature",
  "encrypted_content",
]);
/** Structured input, whose keys and punctuation the model reads too. */
const SCHEMAS = new Set([
  "tools",
  "functions",
  "toolConfig",
  "response_format",
  "responseSchema",
  "args",
]);
const MEDIA_TYPES =
  /^(image|image_url|input_image|input_audio|input_file|file|document|document_url|video_url|audio_url)$/;
const MEDIA_FIELDS = new Set([
  "inlineData",
  "inline_data",
  "fileData",
  "file_data",
  "image",
  "images",
  "video",
]);
const TEXT_FIELDS = new Set(["text", "content"]);
const MOST_VALUES = 400_000;
const LONGEST_SETTING = 256;

function isMediaPart(value: unknown, key: string): boolean {
  if (!isObject(value) || Array.isArray(value)) return false;
  const { type, source } = value;
  return (
    MEDIA_FIELDS.has(key) ||
    source?.bytes !== undefined ||
    (typeof type === "string" && MEDIA_TYPES.test(type))
  );
}

function isMediaString(value: unknown, key: string): boolean {
  if (typeof value !== "string" || TEXT_FIELDS.has(key)) return false;
  const looksEncoded = MEDIA_FIELDS.has(key) || /^data:[^,]{0,200};base64,/.test(value);
  return looksEncoded && !value.includes(" ");
}

/** Text inside a media part: a document given as text, or a message that only claims to be media. */
function textsWithin(part: unknown): string[] {
  const texts: string[] = [];
  walk(part, (value, key) => {
    if (typeof value === "string" && (TEXT_FIELDS.has(key) || value.includes(" ")))
      texts.push(value);
    return true;
  });
  return texts;
}

function positive(value: unknown): number | undefined {
  return typeof value === "number" && value >= 1
    ? Math.min(Math.ceil(value), MAX_AMOUNT)
    : undefined;
}

function geminiSettings(body: Json): Json {
  return body?.generationConfig ?? body?.generation_config ?? body?.config;
}

export function choicesOf(body: Json): number {
  const gemini = geminiSettings(body);
  return positive(body?.n ?? gemini?.candidateCount ?? gemini?.candidate_count) ?? 1;
}

function outputCap(body: Json): number | undefined {
  const gemini = geminiSettings(body);
  const caps = [
    body.max_completion_tokens,
    body.max_tokens,
    body.max_output_tokens,
    body.maxOutputTokens,
    body.maxTokens,
    gemini?.maxOutputTokens,
    gemini?.max_output_tokens,
    body.inferenceConfig?.maxTokens,
    body.options?.num_predict,
  ].map((cap) => positive(cap) ?? 0);
  return positive(Math.max(...caps) * choicesOf(body));
}

/** Millions of tiny values would take seconds to parse. No real request has this many. */
function isTooIntricate(text: string): boolean {
  let marks = 0;
  for (const mark of text.length > MOST_VALUES ? ",[{" : "") {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1))
      if (++marks > MOST_VALUES) return true;
  }
  return false;
}

/** A request body as JSON if it is that, and otherwise as text. */
export function parseBody(body: unknown): unknown {
  const isBytes = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  const text = isBytes ? new TextDecoder().decode(body) : body;
  if (typeof text !== "string" || isTooIntricate(text)) return text;
  return parseJson(text.replace(/^\uFEFF/, "")) ?? text;
}

/**
 * Estimates the tokens of a request in any provider's format, or in your own. All of its text
 * counts, wherever it is. It never throws: what is not JSON counts as text.
 *
 * @example
 * estimateRequest({ messages: [{ role: "user", content: "Hello" }], max_tokens: 500 });
 */
export function estimateRequest(body: unknown, options: EstimateOptions = {}): RequestEstimate {
  const request = parseBody(body);
  const texts: string[] = [];
  let tokens = 0;
  walk(request, (value, key) => {
    if (isMediaPart(value, key) || isMediaString(value, key)) {
      tokens += options.mediaTokens ?? MEDIA_TOKENS;
      if (isObject(value)) texts.push(textsWithin(value).join(" "));
      return false;
    }
    if (SCHEMAS.has(key) && isObject(value)) {
      walk(
        value,
        (inner, name) => void texts.push(typeof inner === "string" ? `${name}: ${inner}` : name),
      );
      return false;
    }
    if (key === "role") tokens += TOKENS_PER_MESSAGE;
    // A prompt may be given as token ids.
    else if (typeof value === "number" && (key === "input" || key === "prompt")) tokens++;
    if (typeof value !== "string") return true;
    const isSetting =
      SETTINGS.has(key) && (value.length <= LONGEST_SETTING || /signature|encrypted/i.test(key));
    if (!isSetting) texts.push(value);
    return true;
  });
  const inputTokens = Math.min(
    tokens + estimateTokens(texts.filter(Boolean).join(" ")),
    MAX_AMOUNT,
  );
  const maxOutputTokens = isObject(request) ? outputCap(request) : undefined;
  return maxOutputTokens === undefined ? { inputTokens } : { inputTokens, maxOutputTokens };
}
