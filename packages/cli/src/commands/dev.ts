import type { Command } from "commander";
import { choice, command, port } from "../define";
import type { DevOptions } from "../dev/dev";

export function devCommand(program: Command): void {
  command(
    program,
    "dev",
    "Run the server on this machine, with no account",
    "dev",
    "dev --plan free --port 0 --json",
  )
    .option("--port <port>", "0 picks a free one", port, 5964)
    .addOption(choice("--plan <plan>", "try a plan's gates", ["free", "pro", "enterprise"]))
    .option("--persist <directory>", "where state is kept", ".lymit")
    .option("--reveal", "show identifiers unmasked")
    .action(async (options: DevOptions) => (await import("../dev/dev")).dev(options));
}
