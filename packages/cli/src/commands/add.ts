import type { Command } from "commander";
import type { AddOptions } from "../add";
import { choice, command, withNumberFlags } from "../define";

const ALGORITHMS = [
  "fixedWindow",
  "slidingWindow",
  "slidingLog",
  "tokenBucket",
  "leakyBucket",
  "concurrency",
];

export function addCommand(program: Command): void {
  withNumberFlags(
    command(
      program,
      "add <namespace>",
      "Add a namespace to the config",
      "add search --limit 30 --window 1m",
      "add tokens --capacity 50000 --refill-rate 10000 --interval 1h",
    ).addOption(choice("--algorithm <name>", "default: the one that the numbers suit", ALGORITHMS)),
  )
    .option("-y, --yes", "take the defaults for anything not given")
    .action(async (namespace: string, options: AddOptions) =>
      (await import("../add")).add(namespace, options),
    );
}
