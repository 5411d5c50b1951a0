import { isDecision, outcomeOf } from "./client/decisions";
import type { ModelUsage, Telemetry } from "./client/telemetry";
import { refuses } from "./engine/apply";
import type { Verdict } from "./engine/types";
import { invalid } from "./errors";
import type { Call } from "./store/contract";

type Attributes = Record<string, string | number | boolean | string[] | undefined>;

interface Counter {
  add(amount: number, attributes: Attributes): void;
}

/** The parts of `@opentelemetry/api` that are used. */
export interface OpenTelemetryApi {
  context: { active(): unknown };
  trace: {
    getTracer(name: string): {
      startSpan(name: string, options: object, context?: never): { end(): void };
    };
  };
  metrics: { getMeter(name: string): { createCounter(name: string, options: object): Counter } };
}

const TOKEN_COUNTERS = {
  inputTokens: "input_tokens",
  outputTokens: "output_tokens",
  cachedInputTokens: "cache_read.input_tokens",
  cacheWriteTokens: "cache_write.input_tokens",
  reasoningTokens: "reasoning.output_tokens",
} as const;

/** The conventions' names for providers, where they differ from Lymit's. */
const PROVIDERS: Record<string, string> = { google: "gcp.gen_ai", bedrock: "aws.bedrock" };

/**
 * Reports a client's decisions and token usage to OpenTelemetry, with no identifier.
 *
 * @example
 * import * as api from "@opentelemetry/api";
 * const lymit = new Lymit({ store, telemetry: openTelemetry(api) });
 */
export function openTelemetry(api: OpenTelemetryApi): Telemetry {
  if (!api?.trace || !api.metrics || !api.context)
    throw invalid("openTelemetry's argument", api, 'all of "@opentelemetry/api", imported with *');
  const tracer = api.trace.getTracer("lymit");
  let meter: unknown;
  const counters = new Map<string, Counter>();

  /** A meter from before the app has set up its SDK stays idle for good, so it is asked for each time. */
  function add(name: string, unit: string, amount: number, attributes: Attributes): void {
    const current = api.metrics.getMeter("lymit");
    if (current !== meter) counters.clear();
    meter = current;
    const counter = counters.get(name) ?? current.createCounter(name, { unit });
    counters.set(name, counter);
    counter.add(amount, attributes);
  }

  /** Gives the span's attributes, or undefined if the call does not count. */
  function count(call: Call, verdicts: Verdict[]): Attributes | undefined {
    const refusal = verdicts.find(refuses);
    const outcomes = call.map((operation, place) => {
      const verdict = verdicts[place] as Verdict;
      const outcome = outcomeOf(operation, verdict, !refusal);
      if (!outcome) return undefined;
      add(verdict.degraded ? "lymit.degraded" : "lymit.decisions", "{decision}", 1, {
        "lymit.namespace": operation.policy.namespace,
        "lymit.verdict": outcome,
        ...(verdict.degraded && { "lymit.fail_mode": verdict.degraded }),
      });
      return outcome;
    });
    if (!outcomes.some(Boolean)) return undefined;
    return {
      "lymit.namespaces": call.map(({ policy }) => policy.namespace),
      "lymit.verdict": refusal
        ? "refused"
        : outcomes.includes("shadowed")
          ? "shadowed"
          : "admitted",
      "lymit.refused_by": refusal?.policy.namespace,
      "lymit.degraded": verdicts.some(({ degraded }) => degraded),
    };
  }

  return {
    startCall(call) {
      if (!isDecision(call)) return undefined;
      // Replies come in a batch's context, and only the verdicts say whether a span is due.
      const [parent, startTime] = [api.context.active() as never, Date.now()];
      return (verdicts) => {
        const attributes = count(call, verdicts);
        if (attributes) tracer.startSpan("lymit.decide", { startTime, attributes }, parent).end();
      };
    },

    recordUsage(usage: ModelUsage, isExact, operation = "chat") {
      const { provider = "unknown", model } = usage;
      const attributes = {
        "gen_ai.operation.name": operation,
        "gen_ai.provider.name": PROVIDERS[provider] ?? provider,
        "gen_ai.token.modality": "unknown",
        ...(model && { "gen_ai.response.model": model }),
        "lymit.exact": isExact,
      };
      for (const [field, name] of Object.entries(TOKEN_COUNTERS)) {
        const tokens = usage[field as keyof typeof TOKEN_COUNTERS];
        if (tokens) add(`gen_ai.client.inference.usage.${name}`, "{token}", tokens, attributes);
      }
    },
  };
}
