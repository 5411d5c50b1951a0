import type { Json } from "../json";

/** The usage object inside a provider's response, an AI SDK result or a LangChain message. */
export function usageWithin(value: Json): unknown {
  return (
    value?.totalUsage ??
    value?.usage ??
    value?.usageMetadata ??
    value?.usage_metadata ??
    value?.usage_info ??
    value?.tokenUsage ??
    value?.meta
  );
}
