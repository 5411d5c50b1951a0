// Amazon's binary event stream, in which Bedrock streams. A frame is its length, its headers'
// length, a checksum of those two, the headers, a JSON payload, and a checksum of it all.

import crc from "crc-32";
import { isObject, parseJson } from "../json";
import { bedrock } from "../providers/bedrock";
import type { Format, StreamEvent } from "../providers/format";
import type { Transcript } from "./transcript";

const PRELUDE_BYTES = 12;
const CHECKSUM_BYTES = 4;
const STRING_HEADER = 7;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** Reads the whole frames that `bytes` begins with, and returns their length. Throws on a corrupt one. */
export function readFrames(bytes: Uint8Array, transcript: Transcript): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  while (at + PRELUDE_BYTES <= bytes.length) {
    const end = at + view.getUint32(at);
    const payloadAt = at + PRELUDE_BYTES + view.getUint32(at + 4);
    if (payloadAt + CHECKSUM_BYTES > end) throw new Error("A frame is corrupt.");
    if (end > bytes.length) break;
    const payload = parseJson(decoder.decode(bytes.subarray(payloadAt, end - CHECKSUM_BYTES)));
    // InvokeModel wraps the model's own events in base64.
    const isWrapped = isObject(payload) && typeof payload.bytes === "string";
    const inner = isWrapped && Uint8Array.from(atob(payload.bytes), (byte) => byte.charCodeAt(0));
    transcript.addEvent(inner ? parseJson(decoder.decode(inner)) : payload);
    at = end;
  }
  return at;
}

export function writeFrame(
  { name = "", data }: StreamEvent,
  format: Format | undefined,
): Uint8Array {
  const isWrapped = format !== bedrock;
  const json = JSON.stringify(data);
  const payload = encoder.encode(isWrapped ? JSON.stringify({ bytes: btoa(json) }) : json);
  const headers = Object.entries({
    ":event-type": isWrapped ? "chunk" : name,
    ":content-type": "application/json",
    ":message-type": "event",
  }).flatMap(([field, value]) => [
    ...[field.length, ...encoder.encode(field)],
    ...[STRING_HEADER, 0, value.length, ...encoder.encode(value)],
  ]);
  const frame = new Uint8Array(PRELUDE_BYTES + headers.length + payload.length + CHECKSUM_BYTES);
  const view = new DataView(frame.buffer);
  view.setUint32(0, frame.length);
  view.setUint32(4, headers.length);
  view.setInt32(8, crc.buf(frame.subarray(0, 8)));
  frame.set([...headers, ...payload], PRELUDE_BYTES);
  view.setInt32(frame.length - CHECKSUM_BYTES, crc.buf(frame.subarray(0, -CHECKSUM_BYTES)));
  return frame;
}
