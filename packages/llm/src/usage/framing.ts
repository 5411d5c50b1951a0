import { createParser } from "eventsource-parser";
import { parseJson, walk } from "../json";
import { readDataStreamPart } from "../providers/ai-sdk-ui";
import type { StreamEvent } from "../providers/format";
import { readFrames, writeFrame } from "./aws-frames";
import type { Transcript } from "./transcript";

/** How a body is cut into events. A `document` is one JSON value, and `text` has no events. */
export type Framing = "sse" | "lines" | "frames" | "document" | "text";

/** Streams are read up to the end of a line, or of an event. */
export type LineFraming = "sse" | "lines" | "text";

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const CHARACTERS_PER_TOKEN = 4;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export function framingOf(contentType: string, start: Uint8Array): Framing {
  if (contentType.includes("amazon.eventstream")) return "frames";
  if (contentType.includes("event-stream")) return "sse";
  // Handlers often pass a provider's stream on without its type, so the bytes have the last word.
  // Some gateways send blank lines until the answer is ready.
  const first = start.findIndex((byte) => byte > SPACE);
  if (first < 0) return "document";
  const text = decoder.decode(start.subarray(first, first + 4096));
  if (/^(data:|event:|id:|:)/.test(text)) return "sse";
  if (/ndjson|jsonl|stream\+json/.test(contentType) || /^(\w:|\{.*\}\r?\n\{)/.test(text))
    return "lines";
  return /^[[{]/.test(text) ? "document" : "text";
}

/** The length of the whole events that `bytes` begins with. */
export function endOfEvents(framing: LineFraming, bytes: Uint8Array): number {
  let at = bytes.lastIndexOf(NEWLINE);
  if (framing !== "sse") return at + 1;
  // An event ends with an empty line.
  for (; at > 0; at = bytes.lastIndexOf(NEWLINE, at - 1)) {
    if (bytes[bytes[at - 1] === RETURN ? at - 2 : at - 1] === NEWLINE) return at + 1;
  }
  return 0;
}

/** Where the line that includes the place `from` ends. */
export function endOfLine(bytes: Uint8Array, from: number): number {
  return bytes.indexOf(NEWLINE, Math.floor(from)) + 1 || bytes.length;
}

export function startOfLastLines(bytes: Uint8Array, lines: number): number {
  let at = bytes.length;
  for (let line = 0; line < lines && at > 0; line++) at = bytes.lastIndexOf(NEWLINE, at - 1);
  return at > 0 ? at + 1 : 0;
}

function readJsonText(text: string, transcript: Transcript): void {
  if (text !== "[DONE]") transcript.addEvent(parseJson(text) ?? text);
}

function readLines(text: string, transcript: Transcript): void {
  for (const line of text.split("\n")) {
    const part = /^\w:/.test(line) ? parseJson(line.slice(2)) : undefined;
    if (part !== undefined) transcript.add(readDataStreamPart(line.charAt(0), part));
    else if (line.trim()) readJsonText(line, transcript);
  }
}

function readServerSentEvents(text: string, transcript: Transcript): void {
  // The blank line ends a last event that came without one.
  createParser({ onEvent: ({ data }) => readJsonText(data, transcript) }).feed(`${text}\n\n`);
  if (transcript.source.isDirect) return;
  // A parser skips other lines, but one with several words in it is somebody's text.
  for (const [prose] of text.matchAll(/^(?!data:|:)(?:[^ \n]* ){3}.*/gm))
    transcript.addForeign(prose);
}

/** Reads whole events. */
export function readEvents(framing: LineFraming, bytes: Uint8Array, transcript: Transcript): void {
  const text = decoder.decode(bytes);
  if (framing === "sse") readServerSentEvents(text, transcript);
  else if (framing === "lines") readLines(text, transcript);
  else transcript.addForeign(text);
}

/** Reads the whole events that `bytes` begins with, and returns their length. */
export function readWholeEvents(
  framing: LineFraming | "frames",
  bytes: Uint8Array,
  transcript: Transcript,
): number {
  if (framing === "frames") return readFrames(bytes, transcript);
  const end = endOfEvents(framing, bytes);
  readEvents(framing, bytes.subarray(0, end), transcript);
  return end;
}

/** Returns the tokens of prose in it, wherever they are, to check its own figures against. */
export function readDocument(bytes: Uint8Array, transcript: Transcript): number {
  const text = decoder.decode(bytes);
  const document = parseJson(text);
  if (document === undefined) {
    readLines(text, transcript);
    return 0;
  }
  // Gemini streams an array when it is not asked for events.
  for (const part of Array.isArray(document) ? document : [document]) transcript.addEvent(part);
  let prose = 0;
  walk(document, (value, key) => {
    if (typeof value === "string" && /[^!-~]/.test(value.slice(0, 200))) prose += value.length;
    // Citations and search pages come with an answer, but are not billed as tokens.
    return !/^(embeddings?|logprobs|citations|search_results|annotations|groundingMetadata)$/.test(
      key,
    );
  });
  return prose / CHARACTERS_PER_TOKEN;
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

export function writeEvent(
  framing: Framing,
  event: StreamEvent,
  { format }: Transcript,
): Uint8Array {
  if (framing === "frames") return writeFrame(event, format);
  const { name, data } = event;
  const json = typeof data === "string" ? data : JSON.stringify(data);
  if (framing === "sse")
    return encoder.encode(`${name ? `event: ${name}\n` : ""}data: ${json}\n\n`);
  // Only server-sent events end with a word that is not JSON.
  return encoder.encode(typeof data === "string" ? "" : `${json}\n`);
}
