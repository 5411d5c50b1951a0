// The changes to counts and grants.

import type { Entry, Grant } from "@lymit/admin-api";
import { formatAmount, parseAmount, show } from "@lymit/sdk/internal";
import { Field } from "../../ui/controls";
import type { Change } from "../change";
import { ServerOnly } from "../status";
import { expiryIn, type NamespaceView } from "./overrides";

// Not `randomUUID`, which a page that is served over plain HTTP does not have.
const newKey = () => `dashboard-${crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36)}`;

export function grant(
  { project, mode, namespace, unit }: NamespaceView,
  identifier: string,
  isUsed: boolean,
): Change {
  // One key for the dialog, so that a second try after a lost reply grants nothing more.
  const key = newKey();
  return {
    title: `Grant to ${show(identifier)} in ${namespace}`,
    verb: "Grant",
    body: (
      <>
        <div class="fields">
          <Field
            label={unit === "usd" ? "Dollars" : "Amount"}
            name="amount"
            inputMode="decimal"
            required
          />
          <Field label="Expires in" name="expires" placeholder="never, or 30d" />
        </div>
        <p class="muted">It repays any debt first, and is spent once their allowance is.</p>
      </>
    ),
    check: async () =>
      isUsed
        ? []
        : [
            {
              text: `Nothing is counted for them in ${namespace} now. If it counts workspaces, grant to theirs instead.`,
            },
          ],
    async run(admin, values) {
      const amount = parseAmount(values.amount ?? "", unit);
      const expiresAt = expiryIn(values.expires) ?? undefined;
      await admin("grants/create", {
        project,
        mode,
        namespace,
        identifier,
        key,
        amount,
        expiresAt,
      });
      return `Granted ${formatAmount(amount, unit)}.`;
    },
  };
}

export function revoke(
  { project, mode, namespace, unit }: NamespaceView,
  identifier: string,
  { key, remaining }: Grant,
): Change {
  return {
    title: `Revoke the grant ${show(key)}?`,
    verb: "Revoke",
    isDangerous: true,
    body: <p>It has {formatAmount(remaining, unit)} left. Its key cannot grant again.</p>,
    async run(admin, _values, _doubts, isRetry) {
      const { revoked } = await admin("grants/revoke", {
        project,
        mode,
        namespace,
        identifier,
        key,
      });
      if (revoked > 0) return `Took back ${formatAmount(revoked, unit)}.`;
      return isRetry
        ? "The grant is revoked. The first try took back what was left."
        : "That grant had nothing left.";
    },
  };
}

export function refund(
  { project, mode, namespace, unit }: NamespaceView,
  { id: entry, identifier, amount, model }: Entry,
): Change {
  return {
    title: `Refund ${formatAmount(amount, unit)}${model ? ` for ${show(model)}` : ""}?`,
    verb: "Refund",
    body: (
      <p>
        It goes back to where it came from, with any correction of the same call. The allowance of a
        window that has ended does not come back.
      </p>
    ),
    async run(admin) {
      const { refunded, repeated } = await admin("ledger/refund", {
        project,
        mode,
        namespace,
        identifier,
        entry,
      });
      if (repeated) return "That call has been refunded already.";
      return refunded > 0
        ? `Refunded ${formatAmount(refunded, unit)}.`
        : "Nothing came back, since its allowance has ended or has refilled.";
    },
  };
}

/** With no identifier, it resets everyone. */
export function reset({ project, mode, namespace }: NamespaceView, identifier?: string): Change {
  const key = identifier === undefined ? undefined : newKey();
  const whom = identifier === undefined ? "everyone" : show(identifier);
  return {
    title: `Reset ${whom} in ${namespace}?`,
    verb: `Reset${identifier === undefined ? " everyone" : ""}`,
    isDangerous: true,
    body: (
      <p>
        What was spent or owed <ServerOnly>with {mode} keys</ServerOnly> is forgotten, for good.
        Grants and rules stay.
      </p>
    ),
    async run(admin, _values, _doubts, isRetry) {
      const { wasCounted } = await admin("counters/reset", {
        key,
        project,
        mode,
        namespace,
        identifier,
        all: identifier === undefined,
      });
      return wasCounted === false && !isRetry
        ? `Nothing was counted for ${whom} in ${namespace}, so nothing changed. If it counts workspaces, reset theirs.`
        : `A fresh allowance for ${whom}.`;
    },
  };
}

export function forget(project: string, identifier: string, credits: string[]): Change {
  return {
    title: `Forget ${show(identifier)}?`,
    verb: "Forget",
    isDangerous: true,
    body: (
      <>
        <p>
          Their counts, grants, entries, rules and refusals go, in every namespace
          <ServerOnly>, for live and test keys</ServerOnly>. That lifts any block, and cannot be
          undone.
        </p>
        {credits.length > 0 && <p class="alert bad">They still have {credits.join(", ")}.</p>}
      </>
    ),
    async run(admin) {
      await admin("customers/forget", { project, identifier });
      return "Forgotten.";
    },
  };
}
