import type { Refusal } from "@lymit/sdk/engine";
import { Meter } from "../usage/meter";
import { type Plan, planFor, planOf } from "./plan";
import { type Spend, spendOf } from "./spend";
import type { Tab } from "./tab";
import { watchBody } from "./watch";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** POSTs that generate nothing, as every GET does not. */
const FREE_PATHS =
  /[/:](moderations|count_tokens|countTokens|input_tokens|tokenize|files|cancel)(\?|$)/;

const MEDIA_ESTIMATE = { inputTokens: 1600 };

/** A body that is a recording, an image or an upload: never text to count. */
export function isMediaType(contentType: string | null | undefined): boolean {
  return /^(multipart|image|audio|video)\/|^application\/pdf/i.test(contentType ?? "");
}

/** A form as a body to estimate: its text, and a flat amount for each file. */
export function fieldsOf(form: FormData): unknown[] {
  return [...form.values()].map((value) => (typeof value === "string" ? value : { type: "file" }));
}

export function planForMedia(allowance: number): Plan {
  return planOf(MEDIA_ESTIMATE, allowance);
}

/** As a provider would refuse, so that its SDK shows the reason and heeds the retry headers. */
function refuse({ status, headers, body }: Refusal): Response {
  const error = { message: body.detail, type: "rate_limit_error", code: "rate_limit_exceeded" };
  return new Response(JSON.stringify({ ...body, error }), { status, headers });
}

/** Returns the request's plan, and its `init` with any body that reading used up put back. */
async function readRequest(
  input: string | URL | Request,
  init: RequestInit,
  allowance: number,
): Promise<[Plan, RequestInit]> {
  const { body } = init;
  const type = new Headers(
    init.headers ?? (input instanceof Request ? input.headers : undefined),
  ).get("content-type");
  if (body instanceof FormData) return [planFor(fieldsOf(body), allowance), init];
  if (isMediaType(type)) return [planForMedia(allowance), init];
  if (typeof body === "string") return [planFor(body, allowance), init];
  const bytes = await (body || !(input instanceof Request)
    ? new Response(body)
    : input.clone()
  ).arrayBuffer();
  return [
    planFor(bytes, allowance),
    body instanceof ReadableStream ? { ...init, body: bytes } : init,
  ];
}

export interface Upstream {
  fetch: Fetch | undefined;
  tabs: readonly Tab[];
  /** Cancels the call, as the request's own signal does. */
  signal?: AbortSignal;
  /** Told when a call that reserved anything has ended. */
  onEnd?(): void;
}

/** Makes one call to a provider: reserves from its real body, and meters its response. */
export async function callUpstream(
  { fetch: send = fetch, tabs, signal: outer, onEnd }: Upstream,
  input: string | URL | Request,
  given: RequestInit = {},
): Promise<Response> {
  const asRequest = input instanceof Request ? input : undefined;
  const signal = AbortSignal.any(
    [given.signal ?? asRequest?.signal, outer].filter((each) => !!each),
  );
  signal.throwIfAborted();
  const isPost = (given.method ?? asRequest?.method)?.toUpperCase() === "POST";
  const generates = isPost && !FREE_PATHS.test(asRequest?.url ?? String(input));
  if (tabs.length === 0 || !generates) return send(input, { ...given, signal });

  const [plan, init] = await readRequest(
    input,
    given,
    Math.min(...tabs.map((tab) => tab.maxOutputTokens)),
  );
  const finishers: ((spend: Spend) => void)[] = [];
  const finish = (spend: Spend) => {
    for (const finisher of finishers) finisher(spend);
    if (finishers.length > 0) onEnd?.();
  };
  let response: Response;
  let sent = false;
  try {
    for (const tab of tabs) {
      const opened = await tab.openCall(plan);
      if (typeof opened !== "function") {
        finish({ reason: "error" });
        return refuse(opened);
      }
      finishers.push(opened);
    }
    signal.throwIfAborted();
    sent = true;
    response = await send(input, { ...init, signal });
  } catch (error) {
    // A call that is cut off before its headers may have been generating all along.
    finish({ reason: sent && signal.aborted ? "reservation" : "error" });
    throw error;
  }

  const { body, ok, headers, status, statusText, url } = response;
  if (!body || !ok) {
    finish(spendOf(plan, undefined, ok, "whole"));
    return response;
  }
  const meter = new Meter(headers.get("content-type") ?? "");
  const watched = watchBody(body, signal, {
    // Plain fetch would not fail this body when the client leaves, so handlers do not expect it to.
    quietly: () => outer?.aborted === true,
    chunk: (bytes) => meter.push(bytes),
    end(ending) {
      // No model's text can pose as the envelope here, so the provider's figure is believed.
      finish(spendOf(plan, { ...meter.finish(ending === "whole"), doubtful: false }, true, ending));
    },
  });
  return Object.defineProperty(new Response(watched, { status, statusText, headers }), "url", {
    value: url,
  });
}
