// What real providers refuse, in their own words.

import { createHash } from "node:crypto";

const MODELS = [
  [/gpt-5/, { most: 128_000, reasons: true, strict: true }],
  [/gpt-4o/, { most: 16_384 }],
  [/claude/, { most: 64_000 }],
  [/gemini/, { most: 65_536 }],
  // Lymit knows neither of these.
  [/^small/, { most: 2048, oldCapName: true }],
  [/^thinker/, { most: 32_000, reasons: true, strict: true }],
];

export function traitsOf(model) {
  return MODELS.find(([pattern]) => pattern.test(model))?.[1] ?? { most: 128_000 };
}

/** The status and message with which a call is refused, if it is. */
export function refusalOf({ model, cap, body, raw, headers, input, script, api }) {
  const { most, strict, oldCapName } = traitsOf(model);
  const signed = headers["x-amz-content-sha256"];
  if (signed && signed !== createHash("sha256").update(raw).digest("hex"))
    return [403, "The request signature we calculated does not match the signature you provided."];
  if (strict && body.max_tokens)
    return [
      400,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ];
  if (oldCapName && body.max_completion_tokens)
    return [400, "Unrecognized request argument supplied: max_completion_tokens"];
  if (model === "plain" && body.stream_options)
    return [422, "Extra inputs are not permitted: body.stream_options"];
  if (cap > most)
    return [
      400,
      `max_tokens is too large: ${cap}. This model supports at most ${most} completion tokens, whereas you provided ${cap}.`,
    ];
  if (api === "responses" && cap < 16)
    return [400, "Invalid 'max_output_tokens': integer below minimum value."];
  if (api === "anthropic" && !cap) return [400, "max_tokens: Field required"];
  const thinking = body.thinking?.budget_tokens;
  if (thinking >= cap || thinking < 1024)
    return [400, "`max_tokens` must be greater than `thinking.budget_tokens`."];
  const requested = input + (cap ?? 0);
  if (requested > script.tpm)
    return [
      429,
      `Request too large for ${model} on tokens per min (TPM): Limit ${script.tpm}, Requested ${requested}.`,
    ];
  return script.status ? [script.status, "The mock provider failed."] : undefined;
}
