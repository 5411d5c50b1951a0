import {
  DEFAULT_OUTPUT_ALLOWANCE,
  fieldsOf,
  isMediaType,
  type Plan,
  parseBody,
  planFor,
  planForMedia,
  planOf,
} from "@lymit/llm/billing";
import { checkAmount, checkObject, MAX_AMOUNT } from "@lymit/sdk/engine";
import { type Adapter, type Settings, TOO_LARGE } from "./options";

/** As much as Anthropic's API takes, images included. */
const DEFAULT_MAX_BODY_BYTES = 32 * 1024 * 1024;

function tokens(field: string, value: unknown): number {
  return checkAmount(
    field,
    typeof value === "number" ? Math.min(Math.ceil(value), MAX_AMOUNT) : value,
  );
}

async function readForm(raw: unknown, type: string): Promise<unknown[] | undefined> {
  if (
    !/^multipart\/form-data/i.test(type) ||
    !(raw instanceof ArrayBuffer || raw instanceof Uint8Array)
  )
    return undefined;
  return new Response(raw as BodyInit, { headers: { "content-type": type } })
    .formData()
    .then(fieldsOf, () => undefined);
}

/** Works out what to reserve for a request. Throws `TOO_LARGE`. */
export function planner<Args extends unknown[]>(adapter: Adapter<Args>, settings: Settings<Args>) {
  const { estimate } = settings;
  const allowance = checkAmount(
    "outputAllowance",
    settings.outputAllowance ?? DEFAULT_OUTPUT_ALLOWANCE,
  );
  const maxBytes = checkAmount("maxBodyBytes", settings.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES);

  async function plan(args: Args): Promise<Plan> {
    if (Number(adapter.header(args, "content-length")) > maxBytes) throw TOO_LARGE;
    // The label is the client's to choose, so a body that is JSON is counted whatever it says.
    const raw = await adapter.body(args, maxBytes);
    const type = adapter.header(args, "content-type") ?? "";
    const body = (await readForm(raw, type)) ?? parseBody(raw);
    const found =
      typeof body === "string" && isMediaType(type)
        ? planForMedia(allowance)
        : planFor(body, allowance);
    // The client wrote the cap too, and the handler may not pass it on, so it can only raise the allowance.
    if (!estimate) return { ...found, outputTokens: Math.max(found.outputTokens, allowance) };

    const given = await estimate(...args);
    if (typeof given === "number") {
      const total = tokens("What estimate() returned", given);
      const inputTokens = Math.min(found.inputTokens, total);
      return planOf({ inputTokens, maxOutputTokens: total - inputTokens }, allowance, body);
    }
    const { inputTokens, maxOutputTokens } = checkObject("What estimate() returned", given);
    const cap =
      maxOutputTokens === undefined
        ? undefined
        : tokens("estimate()'s maxOutputTokens", maxOutputTokens);
    return planOf(
      { inputTokens: tokens("estimate()'s inputTokens", inputTokens), maxOutputTokens: cap },
      allowance,
      body,
    );
  }
  return {
    plan: async (args: Args): Promise<Plan> => ({ ...(await plan(args)), unvouched: true }),
    maxBytes,
  };
}
