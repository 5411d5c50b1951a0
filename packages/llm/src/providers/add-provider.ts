import { checkAmount, checkObject, invalid } from "@lymit/sdk/internal";
import { addedProviders } from "./index";
import type { ModelTraits } from "./provider";

export interface ProviderOptions {
  /** It is given to `price` and `onUsage` as `provider`. */
  name: string;
  /** Where it is served, such as `"llm.internal:8000"` or `"example.com/llm"`. */
  hosts?: string[];
  /** By each model's whole name. */
  models?: Record<string, ModelTraits>;
}

const escaped = (text: string) => text.replace(/[^\w-]/g, "\\$&");
/** An address may leave out the usual port. */
const patternOf = (host: string) => escaped(host).replace(/\\:(443|80)\b/, "(?::$1)?");

/**
 * Tells Lymit of a provider or of models that it does not know. Call it once, at start-up.
 *
 * @example
 * addProvider({ name: "house", hosts: ["llm.internal"], models: { thinker: { reasons: true } } });
 */
export function addProvider(options: ProviderOptions): void {
  checkObject("addProvider's options", options, ["name", "hosts", "models"]);
  const { name, hosts = [], models = {} } = options;
  if (typeof name !== "string" || !name) throw invalid("name", name, "the provider's name");
  if (!Array.isArray(hosts)) throw invalid("hosts", hosts, `a list such as ["llm.internal:8000"]`);
  for (const [index, host] of hosts.entries()) {
    if (typeof host !== "string" || !/^[\w.-]+(:\d+)?(\/[\w./-]*\w)?$/.test(host))
      throw invalid(
        `hosts[${index}]`,
        host,
        `a name such as "llm.internal:8000", with no "https://" or "*"`,
      );
  }
  for (const [model, traits] of Object.entries(checkObject("models", models))) {
    const { maxOutput } = checkObject(`The model ${model}`, traits, ["reasons", "maxOutput"]);
    if (maxOutput !== undefined) checkAmount("maxOutput", maxOutput);
  }
  addedProviders().unshift({
    name,
    hosts: hosts.length > 0 ? new RegExp(hosts.map(patternOf).join("|")) : undefined,
    models: Object.entries(models).map(([model, traits]) => [
      new RegExp(`^${escaped(model)}$`),
      traits,
    ]),
  });
}
