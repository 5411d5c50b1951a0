import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { type Adapter, TOO_LARGE } from "@lymit/middleware-core";
import type { Request, Response } from "express";

export type Args = [req: Request, res: Response];

/** Reads the body and puts it back before its end is announced, for a parser that comes later. */
function peekAtBody(req: Request, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    function stop(): void {
      req.off("readable", drain).off("end", drain).off("close", abort);
    }
    function abort(): void {
      stop();
      reject(Object.assign(new Error("The request was aborted."), { status: 400 }));
    }
    function drain(): void {
      while (req.readableLength > 0) {
        const chunk = Buffer.from(req.read());
        chunks.push(chunk);
        size += chunk.length;
      }
      if (size <= maxBytes && !req.complete) return;
      stop();
      if (size > maxBytes) {
        req.resume();
        return reject(TOO_LARGE);
      }
      const body = Buffer.concat(chunks);
      if (size > 0) req.unshift(body);
      resolve(body);
    }
    if (req.destroyed) abort();
    else req.on("readable", drain).on("end", drain).on("close", abort);
  });
}

/** Express's parsers inflate a body, so the model will see it at that size. */
async function inflated(req: Request, body: Buffer, maxOutputLength: number): Promise<Buffer> {
  const encoding = req.headers["content-encoding"]?.toLowerCase();
  if (!encoding || encoding === "identity") return body;
  const inflate = promisify<Buffer, { maxOutputLength: number }, Buffer>(
    encoding === "br" ? brotliDecompress : unzip,
  );
  return inflate(body, { maxOutputLength }).catch((error) =>
    error.code === "ERR_BUFFER_TOO_LARGE" ? Promise.reject(TOO_LARGE) : body,
  );
}

export const adapter: Adapter<Args> = {
  method: (req) => req.method,
  header: ([req], name) => req.headers[name] as string | undefined,
  peerAddress: (req) => req.socket.remoteAddress,
  trustedAddress(req) {
    // `true` believes the left end of X-Forwarded-For, which the client writes.
    const setting = req.app?.get("trust proxy");
    return setting && setting !== true ? req.ip : undefined;
  },
  body([req], maxBytes) {
    const hasBody = Number(req.headers["content-length"]) > 0 || "transfer-encoding" in req.headers;
    return hasBody && !req.readableEnded
      ? peekAtBody(req, maxBytes).then((body) => inflated(req, body, maxBytes))
      : req.body;
  },
};
