// What is known of models by their names, from their makers' docs.

/** The most output that we reserve for a model whose own maximum is not known. */
export const MAX_OUTPUT = 128_000;

const REASONING =
  /(^|[/:.-])(o\d|gpt-[5-9](?!.*chat)|gemini-(2\.5|[3-9]|(flash|pro)-latest)|grok-(3-mini|[4-9])(?!.*non-reasoning)|codex|claude-(fable|mythos|[a-z]+-[5-9](?!\d)))/;
const NEVER_REASONING = /(^|[/:])(chat)?gpt-[34]|claude-(3|\w+-4)|gemini-(1|2\.0)/;

/** The first that matches counts. */
const MAXIMUMS: [RegExp, number][] = [
  [/gpt-4o-2024-05-13|gpt-4-(turbo|\d{4}-preview)|gpt-3\.5|claude-3-(haiku|opus|sonnet)/, 4096],
  [/gpt-4o|gpt-5.*chat/, 16_384],
  [/gpt-4\.1/, 32_768],
  [/gpt-5-pro/, 272_000],
  [/gpt-5/, 128_000],
  [/(^|\/)o[134]($|-)/, 100_000],
  [/claude-3[-.]5|gemini-(1\.5|2\.0)/, 8192],
  [/claude-opus-4([-.][01])?($|[-@]\d{8})/, 32_000],
  [/claude-(sonnet-4|\w+-4[-.]5)($|[-@]\d{8})/, 64_000],
  [/gemini-(2\.5|3)/, 65_536],
];

export interface ModelTraits {
  /** Whether it reasons out of sight unless told not to. Undefined if that is not known. */
  reasons?: boolean;
  maxOutput?: number;
}

const LONGEST_NAME = 200;

export function traitsOf(model: string | undefined): ModelTraits {
  if (model === undefined || model.length > LONGEST_NAME) return {};
  return {
    reasons: REASONING.test(model) || (NEVER_REASONING.test(model) ? false : undefined),
    maxOutput: MAXIMUMS.find(([pattern]) => pattern.test(model))?.[1],
  };
}
