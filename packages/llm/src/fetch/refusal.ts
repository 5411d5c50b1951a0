import type { Refusal } from "@lymit/sdk/internal";
import type { Format } from "../usage/providers/format";

/** Cohere's and Amazon's SDKs sleep on any 429, whatever its headers say. */
const SLEEPS_ON_429 = ["x-fern-language", "amz-sdk-request"];

/** As the provider would refuse, so that its SDK shows the reason, and waits only if that will help. */
export function refusalResponse({ status, headers, body }: Refusal, format: Format, sent: Headers) {
  const isLasting = headers["x-should-retry"] === "false";
  const error = { message: body.detail, type: "rate_limit_error", code: "rate_limit_exceeded" };
  return new Response(JSON.stringify({ ...body, error, ...format.refusal?.(body.detail) }), {
    status: isLasting && SLEEPS_ON_429.some((name) => sent.has(name)) ? 402 : status,
    headers: {
      ...headers,
      // Google's client reads the body only under this type.
      "Content-Type": "application/json",
      // The AI SDK tries any 429 twice more, but lets this header say how soon.
      ...(isLasting && sent.get("user-agent")?.includes("ai-sdk/") && { "retry-after-ms": "0" }),
    },
  });
}
