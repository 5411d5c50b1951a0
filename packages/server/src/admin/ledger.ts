import { type Mode, mask } from "@lymit/admin-api";
import { formatAmount, type LedgerAction, type LedgerOutput } from "@lymit/sdk/internal";
import { ledgerOf } from "../decisions/ledger";
import type { AdminContext, Handlers } from "./context";
import { audit } from "./counters";
import { findNamespace } from "./namespaces";

interface Where {
  project: string;
  mode?: Mode;
  namespace: string;
}

async function ask<Action extends LedgerAction>(
  { catalog, host, replica }: AdminContext,
  action: Action,
  { project, mode, namespace, ...input }: Where,
): Promise<LedgerOutput<Action> & { mode: Mode; unit?: string }> {
  const { scope, declaration } = findNamespace(catalog, { project, mode, namespace });
  const output = await ledgerOf(
    host.counters,
    replica,
    { ...scope, catalog },
    declaration,
  )(action, input);
  return Object.assign({ mode: scope.mode, unit: declaration.base.unit }, output);
}

export const ledgerHandlers = {
  "ledger/entries": (context, input) => ask(context, "entries", input),
  "ledger/usage": (context, input) => ask(context, "usage", input),
  "ledger/days": (context, input) => ask(context, "days", input),
  "ledger/export": (context, input) => ask(context, "export", input),

  async "ledger/top"(context, { reveal, ...input }) {
    const output = await ask(context, "top", input);
    return reveal
      ? output
      : {
          ...output,
          top: output.top.map((each) => ({ ...each, identifier: mask(each.identifier) })),
        };
  },

  async "ledger/refund"(context, input) {
    const output = await ask(context, "refund", input);
    const { scope } = findNamespace(context.catalog, input);
    if (!output.repeated)
      await audit(context, scope, "refunded", input, formatAmount(output.refunded, output.unit));
    return output;
  },
} satisfies Partial<Handlers>;
