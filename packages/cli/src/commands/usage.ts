import type { Command } from "commander";
import { type AdminOptions, command, inScope, onAnyStore, wholeNumber } from "../define";
import { admin, engine } from "../lazy";
import { inert, print } from "../terminal/output";
import type { UsageOptions } from "../usage/report";

async function refund(namespace: string, identifier: string, entry: string, options: AdminOptions) {
  const { formatAmount } = await engine();
  const result = await admin("ledger/refund", { ...options, namespace, identifier, entry });
  const done = result.repeated
    ? "That call was refunded before, so nothing changed."
    : result.refunded === 0
      ? "Nothing came back, since the allowance that paid for it has ended or has refilled."
      : `Refunded ${formatAmount(result.refunded, result.unit)} to ${identifier} in ${namespace}.`;
  print(result, inert(done));
}

export function usageCommand(program: Command): void {
  inScope(
    onAnyStore(
      command(
        program,
        "usage <namespace> [identifier]",
        "See who has spent what, in a namespace that has a history",
        "usage monthly",
        "usage monthly acme --by model,user",
        "usage monthly --from 2027-01-01 --to 2027-02-01 --csv",
      ),
    ),
  )
    .option(
      "--from <date>",
      "an ISO date or time, in UTC by default (default: the oldest that is kept)",
    )
    .option("--to <date>", "the first that is left out")
    .option(
      "--by <names>",
      "for one identifier: any of day, model, user and tag:<name> (default: day,model)",
    )
    .option("--entries", "list each entry")
    .option("--csv", "print CSV: each entry, unless --by or --top is given")
    .option("--top <n>", "how many of the costliest to list (default: 20)", wholeNumber)
    .action(async (namespace: string, identifier: string | undefined, options: UsageOptions) =>
      (await import("../usage/report")).report(namespace, identifier, options),
    );

  inScope(
    onAnyStore(
      command(
        program,
        "refund <namespace> <identifier> <entry>",
        "Give a charge back to where it came from",
        "refund monthly acme myf3k2a1-1b9xq0c4d2e",
      ),
    ),
  ).action(refund);
}
