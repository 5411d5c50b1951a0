// OpenAI's chat streams give their usage only if asked. Lymit asks, and takes the answer out again.

import { concatBytes } from "../encoding";
import { type Json, parseJson } from "../json";
import { someItem } from "../providers/format";
import { endOfEvents } from "../usage/framing";

/** What asking adds: a field on every event, and a last event that has nothing but usage. */
const EMPTY_FIELD = /,\s*"usage":\s*null|(?<=\{)"usage":\s*null,\s*/g;
const HAS_USAGE = /"usage":\s*\{/;
const EVENT = /^data:(.*)\r?\n\r?\n/gm;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function askingForUsage(body: Json): Json {
  return { ...body, stream_options: { ...body.stream_options, include_usage: true } };
}

function unlessOnlyUsage(event: string, data: string): string {
  const { usage, choices } = Object(parseJson(data));
  const saysMore = (each: Json) =>
    each.finish_reason || each.text || Object.values(each.delta ?? {}).some(Boolean);
  return usage && !someItem(choices, saysMore) ? "" : event;
}

/** Gives each chunk's whole events without the usage. The rest waits for the next, or for the end. */
export function usageRemover(): (chunk: Uint8Array | undefined) => Uint8Array | undefined {
  let rest: Uint8Array | undefined;
  return (chunk) => {
    if (!chunk) return rest;
    const bytes = rest ? concatBytes([rest, chunk]) : chunk;
    const end = endOfEvents("sse", bytes);
    rest = end < bytes.length ? bytes.subarray(end) : undefined;
    const events = rest ? bytes.subarray(0, end) : bytes;
    const text = decoder.decode(events);
    const kept = (HAS_USAGE.test(text) ? text.replace(EVENT, unlessOnlyUsage) : text).replace(
      EMPTY_FIELD,
      "",
    );
    if (kept === "") return undefined;
    return kept.length === text.length ? events : encoder.encode(kept);
  };
}
