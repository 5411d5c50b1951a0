import type { Command } from "commander";
import { type AdminOptions, command, inScope } from "../define";
import { admin, engine } from "../lazy";
import { print, table, when } from "../terminal/output";

export function peekCommand(program: Command): void {
  inScope(
    command(
      program,
      "peek <namespace> <identifier>",
      "See what an identifier has left",
      "peek api user_42 --tier pro",
    ),
  )
    .option("--tier <name>", "the identifier's tier, which only your app knows")
    .action(
      async (namespace: string, identifier: string, options: AdminOptions & { tier?: string }) => {
        const { formatAmount, formatField } = await engine();
        const result = await admin("counters/peek", { ...options, namespace, identifier });
        const held = result.held
          ? `, and ${formatAmount(result.held)} held by open reservations`
          : "";
        const rows = result.numbers.map(({ field, value, layer }) => [
          field,
          formatField(field, value),
          layer,
        ]);
        const summary = `${formatAmount(result.remaining)} of ${formatAmount(result.limit)} left${held}. Resets at ${when(result.reset)} (${result.mode} keys).`;
        print(result, `${summary}\n\n${table(["NUMBER", "VALUE", "SET BY"], rows, "")}`);
      },
    );
}
