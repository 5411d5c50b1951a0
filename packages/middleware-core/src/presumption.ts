// A request is presumed to be one model call, until Lymit knows of a real one.

import type { RequestEstimate } from "@lymit/llm";
import {
  BodyTooLargeError,
  type CallEstimate,
  type Cost,
  decodeBody,
  decoding,
  formAsBody,
  isMediaType,
  isNode,
  Meter,
  type ModelCall,
  parseBody,
  presumeCall,
  type StreamWatcher,
  shared,
} from "@lymit/llm/internal";
import { checkAmount, checkObject, MAX_AMOUNT } from "@lymit/sdk/internal";
import type { Adapter, Settings } from "./options";

/** As much as Anthropic's API takes, images included. */
export const DEFAULT_MAX_BODY_BYTES = 32 * 1024 * 1024;
const BYTES_PER_TOKEN = 4;
/** A longer body is likely to be an image or a file. */
const MOST_LIKELY_INPUT = 4096;

export type HeaderReader = (name: string) => unknown;

/** Whether every model call is seen or noticed, so that no request is ever charged as one. */
export const findsEveryCall = () => isNode && shared().keepFetchWrapped !== undefined;

function checkEstimate(given: unknown): number | RequestEstimate {
  const tokens = (field: string, value: unknown) =>
    checkAmount(field, typeof value === "number" ? Math.min(Math.ceil(value), MAX_AMOUNT) : value);
  if (typeof given === "number") return tokens("What estimate() returned", given);
  const { inputTokens, maxOutputTokens: cap } = checkObject("What estimate() returned", given);
  return {
    inputTokens: tokens("estimate()'s inputTokens", inputTokens),
    maxOutputTokens: cap === undefined ? undefined : tokens("estimate()'s maxOutputTokens", cap),
  };
}

/** The label is the client's to choose, so a body that is JSON is counted whatever it says. */
async function parse(bytes: Uint8Array, type: string): Promise<unknown> {
  const charset = /charset="?(utf-16(be)?)/i.exec(type)?.[1];
  const body = parseBody(charset ? new TextDecoder(charset).decode(bytes) : bytes);
  if (typeof body !== "string") return body;
  const asOtherType = isMediaType(type) ? { type: "file" } : body;
  // curl labels whatever it sends as a form.
  if (asOtherType === body && (body.includes(" ") || !body.includes("="))) return body;
  const form = new Response(bytes as BodyInit, { headers: { "content-type": type } }).formData();
  return form.then(formAsBody, () => asOtherType);
}

/** What to reserve for a request, by its body. Throws `BodyTooLargeError`. */
export async function estimateByBody<Args extends unknown[]>(
  adapter: Adapter<Args>,
  args: Args,
  { outputAllowance, estimate, maxBodyBytes = DEFAULT_MAX_BODY_BYTES }: Settings<Args>,
): Promise<CallEstimate> {
  const raw = await adapter.body(args, maxBodyBytes);
  const isBytes = raw instanceof Uint8Array;
  const encoding = isBytes && adapter.header(args, "content-encoding");
  // A parser may have decoded it already. If not, it is counted as it stands.
  const decoded = encoding ? await decodeBody(raw, encoding, maxBodyBytes) : undefined;
  const type = adapter.header(args, "content-type") ?? "";
  const body = isBytes ? await parse(decoded ?? raw, type) : parseBody(raw);
  return presumeCall(body, outputAllowance, estimate && checkEstimate(await estimate(...args)));
}

/** The same by its length alone, which often spares the real call a second trip to the store. */
export function estimateByLength(length: number, outputAllowance?: number): CallEstimate {
  const call = presumeCall(undefined, outputAllowance);
  call.likelyInput = Math.min(Math.ceil(length / BYTES_PER_TOKEN), MOST_LIKELY_INPUT);
  return call;
}

export function checkLength(length: number, maxBytes = DEFAULT_MAX_BODY_BYTES): void {
  if (length > maxBytes) throw new BodyTooLargeError();
}

/** Whether a response that is not known to be a provider's is charged too, for lack of any other sign. */
export const chargesAnyResponse = () => !isNode && !shared().isWired;

/** Reads the app's own response as the presumed call's answer. `onCost` is told what to charge, if anything. */
export function watchResponse(
  call: ModelCall,
  method: string,
  status: number,
  header: HeaderReader,
  onCost: (cost: Cost) => void,
): StreamWatcher<Uint8Array> | undefined {
  const type = String(header("content-type") ?? "");
  if (isMediaType(type)) return undefined;
  // Plain text is the model's own, and a user can have it write anything, even an envelope.
  const isPlainText = /^text\/(?!event-stream)/i.test(type) && !header("x-vercel-ai-data-stream");
  const watcher = call.watch(new Meter(type, { isPlainText }), (measurement, ending) => {
    const { transcript } = measurement;
    transcript.failed ||= status >= 400;
    // An app's own events can have the same names as a provider's, but not its model or usage.
    const { reported, model, outputTokens } = transcript;
    const isAnswer = method !== "GET" && (reported || model || outputTokens > 0);
    if (isAnswer || chargesAnyResponse()) onCost(call.costOf(measurement, ending));
  });
  return decoding(watcher, header("content-encoding"));
}
