import type { Command } from "commander";
import { command, inScope } from "../define";
import type { MoveOptions } from "../move/move";

export function moveCommand(program: Command): void {
  inScope(
    command(
      program,
      "move",
      "Copy counts, grants, keys, rules and history to another store or a server",
      "move --from redis://127.0.0.1:6379 --to postgres://app@127.0.0.1/app",
      "move --from postgres://app@127.0.0.1/app --to https://lymit.example.com",
    ),
  )
    .requiredOption("--from <url>", "a Redis, a Postgres or a server. It is only read")
    .requiredOption("--to <url>", "a Redis, a Postgres or a server")
    .option("--overwrite", "replace what the target has of its own for the same identifiers")
    .option("--from-prefix <prefix>", "the source's prefix, if the app gives one")
    .option("--from-schema <name>", "the source's schema (default: lymit)")
    .option("--to-prefix <prefix>", "the target's prefix")
    .option("--to-schema <name>", "the target's schema (default: lymit)")
    .action(async (options: MoveOptions) => (await import("../move/move")).move(options));
}
