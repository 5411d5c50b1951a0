import type { Command } from "commander";
import { type AdminOptions, command, inScope, onAnyStore } from "../define";
import { expiryOf } from "../expiry";
import { admin, engine, whose } from "../lazy";
import { inert, print } from "../terminal/output";

type GrantOptions = AdminOptions & { key?: string; expires?: string };

async function grant(namespace: string, identifier: string, text: string, options: GrantOptions) {
  const { formatAmount, parseAmount } = await engine();
  const { key = `cli-${crypto.randomUUID()}`, expires, ...scope } = options;
  const target = { ...scope, namespace, identifier };
  const { unit } = await admin("counters/peek", target);
  const amount = parseAmount(text, unit);
  const expiresAt = await expiryOf(expires);
  if (expiresAt !== undefined && expiresAt <= Date.now())
    throw new Error("--expires is in the past. Give a later time.");
  const result = await admin("grants/create", { ...target, amount, key, expiresAt });
  const done = result.repeated
    ? `The key ${key} has been used, so nothing changed.`
    : `Granted ${formatAmount(amount, unit)}, with the key ${key}.`;
  const repaid = !result.repeated && result.credits < amount ? " It repaid a debt first." : "";
  const left = `${identifier} has ${formatAmount(result.credits, unit)} in grants in ${namespace}${whose(result.mode)}.`;
  print({ ...result, key, amount }, inert(`${done}${repaid} ${left}`));
}

async function revoke(namespace: string, identifier: string, key: string, options: AdminOptions) {
  const { formatAmount } = await engine();
  const result = await admin("grants/revoke", { ...options, namespace, identifier, key });
  const [revoked, credits] = [result.revoked, result.credits].map((amount) =>
    formatAmount(amount, result.unit),
  );
  const done =
    result.revoked > 0 ? `Took back ${revoked}.` : "No grant with that key has anything left.";
  print(
    result,
    inert(`${done} ${identifier} has ${credits} in grants in ${namespace}${whose(result.mode)}.`),
  );
}

export function grantCommand(program: Command): void {
  inScope(
    onAnyStore(
      command(
        program,
        "grant <namespace> <identifier> <amount>",
        "Add credit, in dollars if the unit is usd",
        "grant monthly user_42 10 --key ticket-81 --expires 30d",
      ),
    ),
  )
    .option("--key <key>", "names the grant, so that it happens once (default: a new one)")
    .option("--expires <when>", "a duration such as 7d, or an ISO date")
    .action(grant);

  inScope(
    onAnyStore(
      command(
        program,
        "revoke <namespace> <identifier> <key>",
        "Take back what is left of a grant",
        "revoke monthly user_42 ticket-81",
      ),
    ),
  ).action(revoke);
}
