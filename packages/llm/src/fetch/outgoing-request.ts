import { decodeBody } from "../encoding";
import type { CallRequest, Endpoint } from "../estimate/call";
import { describeCall, endpointAt, isOnlyForModels } from "../estimate/endpoints";
import { formAsBody, isMediaType } from "../estimate/media";
import { parseBody } from "../json";

export type FetchArguments = [input: string | URL | Request, init: RequestInit];

/** More than any provider takes. */
const MAX_DECODED_BYTES = 128 * 1024 * 1024;

/** Headers that cover the body, so that changing it would have the call refused. */
const SIGNATURES = ["x-amz-content-sha256", "content-digest", "digest", "content-md5", "signature"];

const UNDER_AN_ID = /s\/(\d+|[\da-f-]{24,})\/(messages|responses)\/?$/;

function isRequest(input: string | URL | Request): input is Request {
  return typeof input === "object" && "method" in input;
}

function isSigned(headers: Headers): boolean {
  const isBearer = !/^(AWS4|Signature|TC3|ACS3)|HMAC/i.test(headers.get("authorization") ?? "");
  return !isBearer || SIGNATURES.some((name) => headers.has(name));
}

/** The arguments of one `fetch`, read without spoiling them for the call itself. */
export class OutgoingRequest {
  readonly signal: AbortSignal | null | undefined;
  /** Undefined for a call that costs nothing. */
  readonly endpoint: Endpoint | undefined;
  private init: RequestInit;
  private readonly url: URL | undefined;

  constructor(
    private input: string | URL | Request,
    given: RequestInit | undefined,
  ) {
    const init = given ?? {};
    this.init = init;
    const request = isRequest(input) ? input : undefined;
    const address = request?.url ?? String(input);
    const method = (init.method ?? request?.method ?? "GET").toUpperCase();
    this.signal = init.signal === undefined ? request?.signal : init.signal;
    // A custom `fetch` may take a relative address.
    this.url = URL.canParse(address, "http://host") ? new URL(address, "http://host") : undefined;
    this.endpoint = this.url && endpointAt(method, this.url.pathname);
  }

  /** Its arguments as they were given, but for a body that reading used up. */
  get unchanged(): FetchArguments {
    return [this.input, this.init];
  }

  /** Whether the path is like `/surveys/3/responses`, which no provider's is. */
  get isUnderAnId(): boolean {
    return UNDER_AN_ID.test(this.url?.pathname ?? "");
  }

  withBody(body: unknown): FetchArguments {
    const { headers } = this;
    headers.delete("content-length");
    return [this.input, { ...this.init, headers, body: JSON.stringify(body) }];
  }

  async read(endpoint: Endpoint): Promise<CallRequest> {
    const { headers } = this;
    const encoding = headers.get("content-encoding");
    const body = await this.readBody(headers.get("content-type"), encoding);
    const call = describeCall(this.url as URL, endpoint, body, headers);
    call.isChangeable = !encoding && !isSigned(headers) && !(this.init.body instanceof FormData);
    return call;
  }

  get isSurelyModelCall(): boolean {
    return this.endpoint?.kind === "text" && isOnlyForModels(this.url as URL);
  }

  get headers(): Headers {
    const { input, init } = this;
    return new Headers(init.headers ?? (isRequest(input) ? input.headers : undefined));
  }

  private async readBody(type: string | null, encoding: string | null): Promise<unknown> {
    const { input, init } = this;
    const { body } = init;
    if (typeof body === "string") return parseBody(body);
    if (body instanceof FormData) return formAsBody(body);
    if (isMediaType(type)) return { type: "file" };
    const own = body ?? (isRequest(input) ? input.body : null);
    if (own === null) return undefined;
    const bytes = new Uint8Array(await new Response(own).arrayBuffer());
    // A stream can be read only once. A clone would do, but collecting one can cancel the other.
    if (body) this.init = { ...init, body: Symbol.asyncIterator in body ? bytes : body };
    else this.input = new Request(input, { body: bytes });
    return parseBody(encoding ? await decodeBody(bytes, encoding, MAX_DECODED_BYTES) : bytes);
  }
}
