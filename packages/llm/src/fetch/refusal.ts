import type { Refusal } from "@lymit/sdk/internal";
import type { HeaderReader } from "../estimate/endpoints";
import type { Format } from "../providers/format";

/** Cohere's and Amazon's SDKs sleep on any 429, whatever its headers say. */
const SLEEPS_ON_429 = ["x-fern-language", "amz-sdk-request"];

/** As the provider would refuse, so that its SDK shows the reason, and waits only if that will help. */
export function refusalResponse(
  { status, headers, body }: Refusal,
  format: Format,
  sent: HeaderReader,
) {
  const isLasting = headers["x-should-retry"] === "false";
  const error = { message: body.detail, type: "rate_limit_error", code: "rate_limit_exceeded" };
  return new Response(JSON.stringify({ ...body, error, ...format.refusal?.(body.detail) }), {
    status: isLasting && SLEEPS_ON_429.some(sent) ? 402 : status,
    headers: {
      ...headers,
      // Google's client reads the body only under this type.
      "Content-Type": "application/json",
      // The AI SDK tries any 429 twice more, but lets this header say how soon.
      ...(isLasting && sent("user-agent")?.includes("ai-sdk") && { "retry-after-ms": "0" }),
    },
  });
}

/** For a call with no price. SDKs take an error from `fetch` for the network's, and hide it and retry. */
export function failureResponse({ message }: Error): Response {
  const error = { message, type: "invalid_request_error", code: "no_price" };
  return Response.json({ type: "error", message, error }, { status: 400 });
}
