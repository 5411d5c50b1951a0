import { checkDuration, Declaration, FIELDS, formatAmount, MAX_AMOUNT } from "@lymit/sdk/internal";

export const ALGORITHMS = {
  tokenBucket: {
    name: "Token bucket",
    tradeOff: "Lets a burst through, then holds callers to the refill rate.",
  },
  fixedWindow: {
    name: "Fixed window",
    tradeOff: "One counter, but twice the limit can pass around a window's edge.",
  },
  slidingWindow: {
    name: "Sliding window",
    tradeOff: "Two counters smooth the edge, by assuming the last window was even.",
  },
  slidingLog: {
    name: "Sliding log",
    tradeOff: "Exact over any stretch of time, and keeps an entry for each request.",
  },
  leakyBucket: {
    name: "Leaky bucket",
    tradeOff: "What is behind it sees an even pace, and callers wait their turn.",
  },
} as const;

export type LabAlgorithm = keyof typeof ALGORITHMS;

export interface Settings {
  mode: "requests" | "llm";
  algorithm: LabAlgorithm;
  /** The limit or the capacity. */
  ceiling: number;
  window: string;
  rate: number;
  interval: string;
  /** In LLM mode, what each request reserves. */
  cost: number;
}

export const PRESETS = {
  requests: { mode: "requests", ceiling: 10, window: "10s", rate: 1, interval: "1s", cost: 1 },
  llm: { mode: "llm", ceiling: 6000, window: "30s", rate: 100, interval: "1s", cost: 1500 },
} as const;

type Fields = ["limit" | "capacity", "window" | "interval", ("refillRate" | "leakRate")?];

/** Its ceiling, its period, and its rate if it has one. */
export const fieldsOf = (algorithm: LabAlgorithm) => FIELDS[algorithm] as Fields;

const LABELS = {
  limit: "Limit",
  capacity: "Capacity",
  refillRate: "Refill",
  leakRate: "Drain",
  window: "Window",
  interval: "Every",
};

/** What the form calls each setting, so that a message can name it. */
export function labelsOf({ mode, algorithm }: Settings) {
  const [ceiling, period, rate = "refillRate"] = fieldsOf(algorithm);
  return {
    ceiling: LABELS[ceiling],
    period: LABELS[period],
    rate: LABELS[rate],
    cost: mode === "llm" ? "Reserve each" : "Cost of each",
  };
}

/** As in a config, a bare number is in milliseconds. */
function durationOf(text: string): string | number {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : text.trim();
}

function configOf({
  algorithm,
  ceiling,
  window,
  rate,
  interval,
}: Settings): Record<string, string | number> {
  const [ceilingField, periodField, rateField] = fieldsOf(algorithm);
  return {
    algorithm,
    [ceilingField]: ceiling,
    ...(rateField && { [rateField]: rate }),
    [periodField]: durationOf(rateField ? interval : window),
  };
}

export function nameOf({ mode }: Settings): string {
  return mode === "llm" ? "tokens" : "api";
}

function checkNumber(label: string, value: number, least: number): void {
  if (value > MAX_AMOUNT) throw new Error(`Make "${label}" ${formatAmount(MAX_AMOUNT)} or less.`);
  if (!Number.isInteger(value) || value < least)
    throw new Error(`Give "${label}" a whole number, ${least} or more.`);
}

function checkPeriod(label: string, text: string): void {
  if (/\d *(mo|y)/i.test(text)) throw new Error("Months are too long to watch. Try 30s.");
  try {
    checkDuration(label, durationOf(text));
  } catch {
    throw new Error(`Give "${label}" a length of time from 1ms to 366d, such as 30s or 5m.`);
  }
}

/** Throws for what the SDK would refuse, in the form's words and not a config's. */
export function declare(settings: Settings): Declaration {
  const labels = labelsOf(settings);
  const [, period, rate] = fieldsOf(settings.algorithm);
  checkNumber(labels.ceiling, settings.ceiling, 0);
  checkNumber(labels.cost, settings.cost, 1);
  if (rate) checkNumber(labels.rate, settings.rate, 1);
  checkPeriod(labels.period, settings[period]);
  return new Declaration(nameOf(settings), configOf(settings));
}

export function asCode(settings: Settings): string {
  const fields = Object.entries(configOf(settings)).map(
    ([field, value]) => `  ${field}: ${JSON.stringify(value)},\n`,
  );
  return `lymit.namespace("${nameOf(settings)}", {\n${fields.join("")}});`;
}

/** A field that the algorithm has no use for may be empty, and is then left out. */
export function toQuery(settings: Settings): string {
  const filled = Object.entries(settings).filter(
    ([, value]) => value !== "" && !Number.isNaN(value),
  );
  return `?${new URLSearchParams(filled.map(([name, value]) => [name, String(value)]))}`;
}

/** A link that does not hold valid settings gives the defaults, and says what is wrong with it. */
export function fromQuery(query: string): { settings: Settings; problem?: string } {
  const given = new URLSearchParams(query);
  const defaults: Settings = {
    algorithm: "tokenBucket",
    ...PRESETS[given.get("mode") === "llm" ? "llm" : "requests"],
  };
  const entries = Object.entries(defaults).map(([name, value]) => {
    const text = given.get(name)?.trim() || value;
    return [name, typeof value === "number" ? Number(text) : text];
  });
  const settings = { ...Object.fromEntries(entries), mode: defaults.mode } as Settings;
  try {
    if ((given.get("mode") || settings.mode) !== settings.mode)
      throw new Error("Its mode must be requests or llm.");
    if (!Object.hasOwn(ALGORITHMS, settings.algorithm))
      throw new Error(`Its algorithm must be one of ${Object.keys(ALGORITHMS).join(", ")}.`);
    declare(settings);
    return { settings };
  } catch (error) {
    const problem = `The link's settings were not used, so these are the defaults. ${(error as Error).message}`;
    return { settings: defaults, problem };
  }
}
