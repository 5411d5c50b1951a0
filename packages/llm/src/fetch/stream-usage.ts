// OpenAI's chat streams give their usage only if asked. Lymit asks, and takes the answer out again.

import { concatBytes } from "../encoding";
import { type Json, parseJson } from "../json";
import { someItem } from "../providers/format";
import { endOfEvents } from "../usage/framing";

/** What asking adds: a field on every event, and a last event that has nothing but usage. */
const EMPTY_FIELD = /,\s*"usage":\s*null|(?<=\{)"usage":\s*null,\s*/g;
/** As OpenAI writes that field. It is several times as quick to find. */
const USUAL_FIELD = ',"usage":null';
const EVENT = /^data:(.*)\r?\n\r?\n/gm;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export function askingForUsage(body: Json): Json {
  return { ...body, stream_options: { ...body.stream_options, include_usage: true } };
}

function unlessOnlyUsage(event: string, data: string): string {
  const { usage, choices } = Object(parseJson(data));
  // A host that sends usage unasked gives it a delta, since apps read one from every event.
  const saysMore = (each: Json) =>
    each.finish_reason || each.text || Object.keys(each.delta ?? {}).length > 0;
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
    let kept = text.replaceAll(USUAL_FIELD, "");
    if (kept.includes('usage"'))
      kept = kept.replace(EVENT, unlessOnlyUsage).replace(EMPTY_FIELD, "");
    if (kept === "") return undefined;
    return kept.length === text.length ? events : encoder.encode(kept);
  };
}
