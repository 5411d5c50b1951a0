import { createParser } from "eventsource-parser";
import { isObject, parseJson, walk } from "../json";
import { readDataStreamPart, readEvent } from "./events";
import type { Transcript } from "./transcript";

/** Server-sent events, one JSON value to a line, one JSON document, or Bedrock's binary frames. */
export type Framing = "sse" | "lines" | "document" | "frames";

const decoder = new TextDecoder();

export function framingOf(contentType: string, start: Uint8Array): Framing {
  if (contentType.includes("amazon.eventstream")) return "frames";
  if (contentType.includes("event-stream")) return "sse";
  // Handlers often pass a provider's stream on without its type, so the bytes have the last word.
  const text = decoder.decode(start.subarray(0, 4096)).trimStart();
  if (/^(data:|event:|id:|:)/.test(text)) return "sse";
  return /ndjson|jsonl|stream\+json/.test(contentType) || /^(\w:|\{.*\}\r?\n\{)/.test(text)
    ? "lines"
    : "document";
}

function readJsonText(text: string, transcript: Transcript): void {
  if (text === "[DONE]") return;
  const reading = readEvent(parseJson(text));
  if (reading) transcript.add(reading);
  else transcript.foreign += transcript.weight * text.length;
}

function readLines(text: string, transcript: Transcript): void {
  for (const line of text.split("\n")) {
    const part = /^\w:/.test(line) ? parseJson(line.slice(2)) : undefined;
    if (part !== undefined) transcript.add(readDataStreamPart(line.charAt(0), part));
    else if (line.trim()) readJsonText(line, transcript);
  }
}

function readEvents(text: string, transcript: Transcript): void {
  // The blank line ends a last event that came without one.
  createParser({ onEvent: ({ data }) => readJsonText(data, transcript) }).feed(`${text}\n\n`);
  // A parser skips other lines, but one with several words in it is somebody's text.
  for (const [prose] of text.matchAll(/^(?!data:)(?:[^ \n]* ){3}.*/gm))
    transcript.foreign += transcript.weight * prose.length;
}

/** Returns the characters of prose in it, wherever they are, to check its own figures against. */
function readDocument(text: string, transcript: Transcript): number {
  const document = parseJson(text);
  if (document === undefined) {
    readLines(/^\s*\{/.test(text) ? text : "", transcript);
    return 0;
  }
  // Gemini streams an array when it is not asked for events.
  for (const part of Array.isArray(document) ? document : [document]) {
    const reading = readEvent(part);
    if (reading) transcript.add(reading);
  }
  let prose = 0;
  walk(document, (value, key) => {
    if (typeof value === "string" && /[^!-~]/.test(value.slice(0, 200))) prose += value.length;
    // Citations and search pages come with an answer, but are not billed as tokens.
    return !/^(embeddings?|logprobs|citations|search_results|annotations|groundingMetadata)$/.test(
      key,
    );
  });
  return prose;
}

/** Reads whole events. Returns the characters of prose, for a document. */
export function readBytes(
  framing: Exclude<Framing, "frames">,
  bytes: Uint8Array,
  transcript: Transcript,
): number {
  const text = decoder.decode(bytes);
  if (framing === "document") return readDocument(text, transcript);
  if (framing === "lines") readLines(text, transcript);
  else readEvents(text, transcript);
  return 0;
}

const PRELUDE_BYTES = 12;
const CHECKSUM_BYTES = 4;

/** Reads the whole frames that `bytes` begins with. Returns their length, or -1 if one is corrupt. */
export function readFrames(bytes: Uint8Array, transcript: Transcript): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  while (at + PRELUDE_BYTES <= bytes.length) {
    const end = at + view.getUint32(at);
    const payloadAt = at + PRELUDE_BYTES + view.getUint32(at + 4);
    if (payloadAt + CHECKSUM_BYTES > end) return -1;
    if (end > bytes.length) break;
    const payload = decoder.decode(bytes.subarray(payloadAt, end - CHECKSUM_BYTES));
    // InvokeModel wraps the model's own events in base64.
    const wrapped = parseJson(payload);
    const isWrapped = isObject(wrapped) && typeof wrapped.bytes === "string";
    readJsonText(
      isWrapped
        ? decoder.decode(Uint8Array.from(atob(wrapped.bytes), (byte) => byte.charCodeAt(0)))
        : payload,
      transcript,
    );
    at = end;
  }
  return at;
}

/** The usage at the end of a document too large to keep, such as a batch of embeddings. */
export function readDocumentEnd(end: Uint8Array, transcript: Transcript): void {
  const text = decoder.decode(end);
  const usage = [...text.matchAll(/[,{]\s*"usage(?:Metadata)?"\s*:\s*(?=\{)/g)].at(-1);
  if (!usage) return;
  const start = usage.index + usage[0].length;
  for (let close = text.indexOf("}", start); close >= 0; close = text.indexOf("}", close + 1)) {
    const totals = parseJson(text.slice(start, close + 1));
    if (totals) return transcript.add({ usage: totals, finished: true, hidden: true });
  }
}
