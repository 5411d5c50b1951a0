import { decodeBody } from "../encoding";
import type { CallRequest } from "../estimate/call";
import { describeCall, type HeaderReader, type Target } from "../estimate/endpoints";
import { formAsBody, isMediaType } from "../estimate/media";
import { type Json, parseBody } from "../json";

export type FetchArguments = [input: string | URL | Request, init?: RequestInit];

/** More than any provider takes. */
const MAX_DECODED_BYTES = 128 * 1024 * 1024;

/** Headers that cover the body, so that changing it would have the call refused. */
const SIGNATURES = ["x-amz-content-sha256", "content-digest", "digest", "content-md5", "signature"];

function isRequest(value: Json): value is Request {
  return typeof value?.clone === "function";
}

const LONG_INTEGER = /(?<=[^\\]":\s{0,8})-?\d{16,20}\b/g;

/** Parsing rounds a long integer, such as a seed, so each is put back as the original had it. */
function stringifyLike(json: unknown, original = ""): string {
  const written = JSON.stringify(json);
  const exact = /\d{16}/.test(original) && original.match(LONG_INTEGER);
  if (!exact) return written;
  const byValue = new Map(exact.map((digits) => [Number(digits), digits]));
  return written.replace(LONG_INTEGER, (digits) => byValue.get(Number(digits)) ?? digits);
}

/** The arguments of one `fetch`, read without spoiling them for the call itself. */
export class OutgoingRequest {
  readonly address: string;
  readonly method: string;
  private readonly headers: Json;

  constructor(
    private input: FetchArguments[0],
    private init: FetchArguments[1],
  ) {
    const request = isRequest(input) ? input : undefined;
    this.address = request?.url ?? String(input);
    this.method = String(init?.method ?? request?.method ?? "GET").toUpperCase();
    this.headers = init?.headers ?? request?.headers;
  }

  /** Making a `Headers` would take longer than all else that is done for another service's request. */
  readonly header: HeaderReader = (name) => {
    const { headers } = this;
    if (typeof headers?.get === "function") return headers.get(name);
    for (const [key, value] of Array.isArray(headers) ? headers : Object.entries(headers ?? {}))
      if (key.length === name.length && key.toLowerCase() === name) return String(value);
    return undefined;
  };

  get signal(): AbortSignal | null | undefined {
    const { input, init } = this;
    return init?.signal === undefined && isRequest(input) ? input.signal : init?.signal;
  }

  /** Its body, if that is at hand as text. */
  get text(): string | undefined {
    return typeof this.init?.body === "string" ? this.init.body : undefined;
  }

  /** Its arguments as they were given, but for a body that reading used up, and for these changes. */
  toArguments(signal?: AbortSignal | null, json?: unknown): FetchArguments {
    if (!signal && json === undefined) return [this.input, this.init];
    this.unfold();
    const init = { ...this.init, ...(signal && { signal }) };
    if (json === undefined) return [this.input, init];
    const headers = new Headers(this.headers);
    headers.delete("content-length");
    return [this.input, { ...init, headers, body: stringifyLike(json, this.text) }];
  }

  async read(target: Target): Promise<CallRequest> {
    const { header } = this;
    const encoding = header("content-encoding");
    const call = describeCall(
      target,
      await this.readBody(header("content-type"), encoding),
      header,
    );
    const isSigned =
      /^(AWS4|Signature|TC3|ACS3)|HMAC/i.test(header("authorization") ?? "") ||
      SIGNATURES.some(header);
    call.isChangeable = !encoding && !isSigned && !(this.init?.body instanceof FormData);
    return call;
  }

  /** A proxy gives a whole request as the options, and that has no fields of its own to copy. */
  private unfold(): void {
    const { input, init } = this;
    if (isRequest(init)) [this.input, this.init] = [new Request(input, init), undefined];
  }

  private async readBody(type: string | null | undefined, encoding: string | null | undefined) {
    this.unfold();
    const { input, init } = this;
    const body = init?.body;
    if (typeof body === "string") return parseBody(body);
    if (body instanceof FormData) return formAsBody(body);
    if (isMediaType(type)) return { type: "file" };
    const own = body ?? (isRequest(input) ? input.body : null);
    if (own === null) return undefined;
    const bytes = new Uint8Array(await new Response(own).arrayBuffer());
    // A stream can be read only once. A clone would do, but collecting one can cancel the other.
    if (!body) this.input = new Request(input, { body: bytes });
    else if (Symbol.asyncIterator in body) this.init = { ...init, body: bytes };
    return parseBody(encoding ? await decodeBody(bytes, encoding, MAX_DECODED_BYTES) : bytes);
  }
}
