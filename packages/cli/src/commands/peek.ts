import type { ActionOutput } from "@lymit/server/admin";
import type { Command } from "commander";
import { type AdminOptions, command, inScope, onAnyStore } from "../define";
import { admin, engine, whose } from "../lazy";
import { inert, print, table, when } from "../terminal/output";

async function describe(result: ActionOutput<"counters/peek">): Promise<string> {
  const { formatAmount, formatField } = await engine();
  const {
    remaining,
    limit,
    credits = 0,
    overage = 0,
    held,
    owed,
    tier,
    reset,
    mode,
    unit,
    numbers,
    grants = [],
  } = result;
  const shown = (amount: number) => formatAmount(amount, unit);
  const hasAllowance = numbers.length > 0;
  const parts = [
    hasAllowance && `${shown(remaining - credits - overage)} of ${shown(limit)} left`,
    (credits > 0 || !hasAllowance) && `${shown(credits)} in grants`,
    overage && `${shown(overage)} of overage to go`,
    held && `${shown(held)} held by open reservations`,
    owed && `${shown(owed)} owed`,
  ];
  const numberRows = numbers.map(({ field, value, layer }) => [
    field,
    formatField(field, value, unit),
    layer,
  ]);
  const grantRows = grants.map(({ key, amount, remaining, expiresAt }) => [
    key,
    shown(amount),
    shown(remaining),
    expiresAt ? when(expiresAt) : "never",
  ]);
  return [
    inert(
      `${parts.filter(Boolean).join(", and ")}${hasAllowance ? `. Resets at ${when(reset)}` : ""}${whose(mode, tier && `tier ${tier}`)}.`,
    ),
    table(["NUMBER", "VALUE", "SET BY"], numberRows, ""),
    table(["GRANT", "AMOUNT", "LEFT", "EXPIRES"], grantRows, ""),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function peekCommand(program: Command): void {
  inScope(
    onAnyStore(
      command(
        program,
        "peek <namespace> <identifier>",
        "See what an identifier has left",
        "peek api user_42 --tier pro",
      ),
    ),
  )
    .option("--tier <name>", "a tier other than that of its last call")
    .action(
      async (namespace: string, identifier: string, options: AdminOptions & { tier?: string }) => {
        const result = await admin("counters/peek", { ...options, namespace, identifier });
        print(result, await describe(result));
      },
    );
}
