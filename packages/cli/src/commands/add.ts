import type { Command } from "commander";
import type { AddOptions } from "../add";
import { command, withNumberFlags } from "../define";

export function addCommand(program: Command): void {
  withNumberFlags(
    command(
      program,
      "add <namespace>",
      "Add a namespace to the config",
      "add search --limit 30 --window 1m",
      "add tokens --capacity 50000 --refill-rate 10000 --interval 1h",
    ),
  )
    .option("--algorithm <name>", "such as tokenBucket (default: the one that the numbers suit)")
    .option("-y, --yes", "take the defaults for anything not given")
    .action(async (namespace: string, options: AddOptions) =>
      (await import("../add")).add(namespace, options),
    );
}
