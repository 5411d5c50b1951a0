import { constants, createBrotliDecompress, createUnzip } from "node:zlib";
import type { Fields, Reply, Visit } from "@lymit/middleware-core";
import type { Response } from "express";

type Ending = Parameters<Visit["end"]>[0];

export function setFields(res: Response, fields: Fields): void {
  if (!res.headersSent) for (const name in fields) res.setHeader(name, fields[name] as string);
}

export function send(res: Response, { status, headers, body }: Reply): void {
  setFields(res, headers);
  res.status(status).end(JSON.stringify(body));
}

export async function sendWebResponse(res: Response, response: globalThis.Response): Promise<void> {
  for (const [name, value] of response.headers)
    res.setHeader(name, name === "set-cookie" ? response.headers.getSetCookie() : value);
  res.status(response.status).end(Buffer.from(await response.arrayBuffer()));
}

export function onClose(res: Response, listener: (whole: boolean) => void): void {
  if (res.destroyed) listener(res.writableEnded);
  else res.once("close", () => listener(res.writableEnded));
}

/** Passes chunks to the visit, undoing the work of a `compression` that was mounted after us. */
function plainTextSink(encoding: unknown, visit: Visit) {
  const inflater =
    encoding === "br"
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : (encoding === "gzip" || encoding === "deflate") &&
        createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  if (!inflater) return visit;
  let ending: Ending | undefined;
  const finish = () => ending && visit.end(ending);
  inflater
    .on("data", (bytes) => visit.chunk(bytes))
    .on("error", finish)
    .on("close", finish);
  return {
    chunk: (bytes: Uint8Array) => void (inflater.writable && inflater.write(Buffer.from(bytes))),
    end(how: Ending) {
      ending ??= how;
      if (inflater.destroyed) finish();
      else inflater.end();
    },
  };
}

/** Follows a response to its end, however it is written. */
export function follow(res: Response, visit: Visit): void {
  let sink: Pick<Visit, "chunk" | "end"> | undefined;
  if (visit.readsResponse) {
    const { write, end } = res;
    const see = (chunk: unknown, encoding: unknown) => {
      if (!sink) {
        visit.respond(res.statusCode, (name) => res.getHeader(name));
        sink = plainTextSink(
          isCompressed(chunk) ? res.getHeader("content-encoding") : undefined,
          visit,
        );
      }
      if (chunk instanceof Uint8Array) sink.chunk(chunk);
      else if (typeof chunk === "string")
        sink.chunk(
          Buffer.from(chunk, typeof encoding === "string" ? (encoding as BufferEncoding) : "utf8"),
        );
    };
    res.write = function (this: Response, ...args: unknown[]) {
      if (!this.destroyed) see(args[0], args[1]);
      return Reflect.apply(write, this, args);
    };
    res.end = function (this: Response, ...args: unknown[]) {
      if (!this.destroyed && !this.writableEnded) {
        see(args[0], args[1]);
        sink?.end("whole");
      }
      return Reflect.apply(end, this, args);
    };
  }
  // `pipe` only lets go of its source, which would leave the model writing to nobody.
  const sources: { destroy?(): void }[] = [];
  res.on("pipe", (source) => sources.push(source));
  onClose(res, (whole) => {
    if (!whole) for (const source of sources) source.destroy?.();
    (sink ?? visit).end(whole ? "whole" : "left");
  });
}

/** Mounted before us, `compression` may have set its header while we still see plain text. */
function isCompressed(chunk: unknown): boolean {
  return (
    chunk instanceof Uint8Array &&
    !/^\s*(data:|event:|id:|:|[{[]\s*["{]|\w:)/.test(
      Buffer.from(chunk.subarray(0, 16)).toString("latin1"),
    )
  );
}
