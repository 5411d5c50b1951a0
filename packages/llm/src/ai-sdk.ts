import { type Refusal, refusalOf } from "@lymit/sdk/internal";
import { ModelCall } from "./budget/model-call";
import { relay } from "./budget/relay";
import { estimateCall } from "./estimate/call";
import { isCacheHit } from "./estimate/endpoints";
import type { Json } from "./json";
import { aiSdkModel } from "./providers/ai-sdk-model";
import {
  callsBeingSent,
  currentScopes,
  limitsToCharge,
  requireContext,
  runUnder,
  shared,
  warnOfNoBudget,
} from "./scope/context";
import { measure, type StreamMeter } from "./usage/measurement";
import { Transcript } from "./usage/transcript";

/** What the AI SDK gives a middleware. Its own types differ between versions, and we import none. */
interface Wrapped {
  params: Json;
  model: {
    provider: string;
    modelId: string;
    config?: Json;
    doGenerate(params: Json): PromiseLike<Json>;
    doStream(params: Json): PromiseLike<Json>;
  };
}

/** Fits `LanguageModelMiddleware` of the AI SDK 6 and 7. */
export interface BudgetMiddleware {
  readonly specificationVersion: "v3";
  wrapGenerate(wrapped: Wrapped): Promise<Json>;
  wrapStream(wrapped: Wrapped): Promise<Json>;
}

/** What a call that Lymit refuses throws. The AI SDK does not retry it. */
export class BudgetExceededError extends Error {
  override name = "BudgetExceededError";
  /** 429, or 503 for a limit that fails closed. */
  readonly statusCode: number;

  constructor(readonly refusal: Refusal) {
    super(refusal.body.detail);
    this.statusCode = refusal.status;
  }
}

const isAskingForUsage = () => callsBeingSent().some(({ amendments }) => amendments.asksForUsage);

/** Reserves for the call and sends it. Outside any budget, it gives only the result. */
async function send({ params, model }: Wrapped, method: "doGenerate" | "doStream") {
  requireContext("budgetMiddleware");
  const scopes = currentScopes();
  const [scope, limits] = [scopes[0], limitsToCharge(scopes)];
  if (!scope) warnOfNoBudget();
  if (!scope || limits.length === 0) return { result: await model[method](params) };
  const [provider] =
    model.provider === "gateway" ? model.modelId.split("/") : model.provider.split(".");
  // The provider for OpenAI's imitators asks for a stream's usage only with this setting.
  const omitsUsage = "includeUsage" in Object(model.config) && !model.config.includeUsage;
  // All calls share the config, and a copy would not get past the proxy around an older provider.
  if (omitsUsage) Object.defineProperty(model.config, "includeUsage", { get: isAskingForUsage });
  const request = {
    endpoint: { kind: "text", format: aiSdkModel } as const,
    body: params,
    settings: {
      ...aiSdkModel.readRequest?.(params, "", model.modelId),
      streams: method === "doStream",
      omitsUsage,
    },
    model: model.modelId,
    provider,
    isChangeable: true,
  };
  const call = new ModelCall(scopes, limits, estimateCall(request, scope.settings.outputAllowance));
  const signal = params.abortSignal;
  await call.reserve({ signal: () => signal });
  const sending = () =>
    call.send<Json>({
      signal,
      send: async ({ cap }) =>
        model[method](
          cap ? aiSdkModel.withCap?.(params, cap.tokens, cap.name, model.modelId) : params,
        ),
      async errorOf(outcome) {
        const { statusCode, message, responseBody } = Object("thrown" in outcome && outcome.thrown);
        return statusCode && { status: statusCode, text: `${message} ${responseBody}` };
      },
    });
  const result = call.refusals ? undefined : await runUnder(scope, sending, call);
  if (call.refusals) throw new BudgetExceededError(refusalOf(call.refusals));
  if (!isCacheHit((name) => result.response?.headers?.[name])) return { call, result };
  call.finish(undefined);
  return { result };
}

function partsMeter(): StreamMeter<Json> {
  const transcript = new Transcript({ isDirect: true, format: aiSdkModel });
  return {
    push: (part) => transcript.addEvent(part),
    outputTokens: (threshold) => transcript.outputTokensNear(threshold),
    countExactly() {},
    cut(part, usageOf) {
      const ending =
        !transcript.finished && transcript.lengthFinish(usageOf(measure(transcript, false)));
      return ending ? [part, ...ending.map(({ data }) => data)] : undefined;
    },
    finish: (completed) => measure(transcript, completed),
  };
}

/**
 * Charges a model's calls to the request or the `withBudget` that they run under.
 *
 * @example
 * export const model = wrapLanguageModel({ model: openai("gpt-4o"), middleware: budgetMiddleware() });
 */
export function budgetMiddleware(): BudgetMiddleware {
  shared().isWired = true;
  return {
    specificationVersion: "v3",

    async wrapGenerate(wrapped) {
      const { call, result } = await send(wrapped, "doGenerate");
      const meter = partsMeter();
      meter.push(result);
      call?.end(meter.finish(true), "completed");
      return result;
    },

    async wrapStream(wrapped) {
      const { call, result } = await send(wrapped, "doStream");
      const options = { signal: wrapped.params.abortSignal };
      return call
        ? { ...result, stream: relay(result.stream, call.watch(partsMeter()), options) }
        : result;
    },
  };
}
