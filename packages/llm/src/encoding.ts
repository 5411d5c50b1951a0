// Content encodings, undone by Node's zlib where the host has it, and otherwise by the web's own.

import type { StreamWatcher } from "./budget/relay";
import { builtin } from "./builtin";

const NODE_DECODERS = new Map([
  ["gzip", "createUnzip"],
  ["deflate", "createUnzip"],
  ["br", "createBrotliDecompress"],
  ["zstd", "createZstdDecompress"],
]);

/** Each of them can cost the whole limit in work, and no real client uses more. */
const MOST_ENCODINGS = 2;

export class BodyTooLargeError extends Error {}

/** Undefined for an encoding that this host cannot undo. */
function decompressor(encoding: string): TransformStream<Uint8Array, Uint8Array> | undefined {
  const name = encoding.trim().toLowerCase().replace(/^x-/, "");
  const create = builtin("zlib")?.[NODE_DECODERS.get(name) ?? ""];
  if (create) return builtin("stream").Duplex.toWeb(create());
  if (name === "gzip" || name === "deflate")
    return new DecompressionStream(name) as TransformStream;
  return undefined;
}

export function concatBytes(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Reads a stream to its end. Throws `BodyTooLargeError`. */
export async function readBytes(stream: ReadableStream<Uint8Array>, maxBytes: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling a request's body would close the connection that its 413 must go out on.
  for await (const chunk of stream.values({ preventCancel: true })) {
    size += chunk.length;
    if (size > maxBytes) throw new BodyTooLargeError(`The body is over ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}

/**
 * The body without its `Content-Encoding`. Undefined if it is corrupt, or in an encoding that this
 * host cannot undo. Throws `BodyTooLargeError`.
 */
export async function decodeBody(body: Uint8Array, contentEncoding: string, maxBytes: number) {
  const encodings = contentEncoding.split(",").filter((name) => !/^\s*(identity)?\s*$/i.test(name));
  if (encodings.length > MOST_ENCODINGS) return undefined;
  const steps = encodings.reverse().map(decompressor);
  let stream = new Response(body as BodyInit).body as ReadableStream<Uint8Array>;
  if (!steps.every((step) => step !== undefined)) return undefined;
  for (const step of steps) stream = stream.pipeThrough(step);
  return readBytes(stream, maxBytes).catch((error) => {
    stream.cancel().catch(() => {});
    if (error instanceof BodyTooLargeError) throw error;
    return undefined;
  });
}

/** A response can have the header of an encoding that a proxy has undone, or that is yet to come. */
function looksEncoded(bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 32), { stream: true });
  return /[^\t\n\r -\ufffc]/.test(start);
}

/** Shows `watcher` a response as it was before its encoding. A cut can then only end it. */
export function decoding(watcher: StreamWatcher<Uint8Array>, encoding: unknown): typeof watcher {
  if (!encoding) return watcher;
  let writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  let reading: Promise<void> | undefined;
  let [hasBegun, isCut] = [false, false];
  async function read(decoded: ReadableStream<Uint8Array>): Promise<void> {
    for await (const bytes of decoded) isCut ||= Boolean(await watcher.chunk(bytes));
  }
  return {
    chunk(bytes) {
      const step = !hasBegun && looksEncoded(bytes) ? decompressor(String(encoding)) : undefined;
      hasBegun ||= bytes.length > 0;
      writer ??= step?.writable.getWriter();
      reading ??= step && read(step.readable).catch(() => {});
      if (!writer) return watcher.chunk(bytes);
      // It is read later, by when the sender may have reused it.
      writer.write(new Uint8Array(bytes)).catch(() => {});
      return isCut ? [bytes] : undefined;
    },
    end(ending) {
      writer?.close().catch(() => {});
      return reading ? reading.then(() => watcher.end(ending)) : watcher.end(ending);
    },
  };
}
