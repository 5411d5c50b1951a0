import { type Command, InvalidArgumentError, Option } from "commander";
import { allowStore, disconnect } from "./lazy";

export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? "s" : ""}:\n${commands.map((command) => `  $ lymit ${command}`).join("\n")}`;
}

/** Every command has a summary and at least one example. */
export function command(
  parent: Command,
  usage: string,
  summary: string,
  ...samples: [string, ...string[]]
): Command {
  return parent
    .command(usage)
    .description(summary)
    .addHelpText("after", examples(...samples));
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function wholeNumber(text: string): number {
  if (/^\d[\d_]*$/.test(text)) return Number(text.replaceAll("_", ""));
  throw new InvalidArgumentError("Use a whole number, such as 5000.");
}

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Use a port from 0 to 65535.");
}

/** Digits alone are milliseconds. The SDK judges the rest. */
export function duration(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

const NUMBER_FLAGS = {
  limit: ["--limit <n>", "the most in a window, or at once", wholeNumber],
  window: ["--window <duration>", "a window's length, such as 1m or 1mo", duration],
  overage: [
    "--overage <n>",
    "how far a fixed window may run past its limit and grants",
    wholeNumber,
  ],
  capacity: ["--capacity <n>", "a bucket's size", wholeNumber],
  refillRate: ["--refill-rate <n>", "what a token bucket gains each interval", wholeNumber],
  leakRate: ["--leak-rate <n>", "what a leaky bucket drains each interval", wholeNumber],
  interval: ["--interval <duration>", "a bucket's interval, such as 1h", duration],
  lease: ["--lease <duration>", "how long a dead holder keeps its slot", duration],
} as const;

export type Numbers = Partial<Record<keyof typeof NUMBER_FLAGS, string | number>>;

export function withNumberFlags(target: Command): Command {
  for (const [flags, description, parse] of Object.values(NUMBER_FLAGS))
    target.option<string | number>(flags, description, parse);
  return target;
}

/** The algorithm's numbers among a command's options. */
export function numbersIn(options: Numbers): Numbers {
  return Object.fromEntries(Object.entries(options).filter(([name]) => name in NUMBER_FLAGS));
}

export interface AdminOptions {
  project?: string;
  mode?: "live" | "test";
}

export function inProject(target: Command): Command {
  return target.option("--project <id>", "the project (default: default)");
}

export function inScope(target: Command): Command {
  return inProject(target).addOption(
    choice("--mode <mode>", "whose counters (default: live, unless only test keys are in use)", [
      "live",
      "test",
    ]),
  );
}

export interface StoreOptions {
  redis?: string;
  postgres?: string;
  prefix?: string;
  schema?: string;
}

export function withStoreFlags(target: Command): Command {
  return target
    .option("--redis <url>", "the Redis that an app counts in (default: this project's store)")
    .option("--postgres <url>", "the Postgres that an app counts in")
    .option("--prefix <prefix>", "as the app gives it to its store")
    .option("--schema <name>", "as the app gives it to its Postgres store");
}

/** For a command that works with a server, and without one. */
export function onAnyStore(target: Command): Command {
  return withStoreFlags(target)
    .hook("preAction", () => {
      const { redis, postgres, prefix, schema } = target.opts<StoreOptions>();
      const flags = { redis, postgres, prefix, schema };
      allowStore(flags);
      // Its action passes its other options on as they are.
      for (const name of Object.keys(flags)) target.setOptionValue(name, undefined);
    })
    .hook("postAction", disconnect);
}
