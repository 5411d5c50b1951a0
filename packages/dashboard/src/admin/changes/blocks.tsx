import type { ListedOverride } from "@lymit/admin-api";
import { show } from "@lymit/sdk/internal";
import { Field } from "../../ui/controls";
import type { Change, Values } from "../change";
import { expiryIn, type NamespaceView, removeIfThere } from "./overrides";

/** One namespace of one customer. */
export interface CustomerView extends NamespaceView {
  /** The name that they are counted by there. */
  identifier: string;
  isCounted: boolean;
}

const namesOf = (views: { namespace: string }[]) =>
  views.map(({ namespace }) => namespace).join(", ");

/** `others` are the namespaces that have no ceiling to set. */
export function block(views: CustomerView[], name: string, others: string[] = []): Change {
  const rulesOf = (values: Values) =>
    views.map(({ project, namespace, identifier, numbers }) => ({
      ...{ project, namespace, identifier, merge: true },
      numbers: { [numbers[0]?.field ?? "limit"]: 0 },
      expiresAt: expiryIn(values.expires) ?? null,
    }));
  const counted = views.filter(({ isCounted }) => isCounted);
  const uncounted = views.filter(({ isCounted }) => !isCounted);
  const doubt =
    uncounted.length > 0 &&
    `Nothing is counted under this name in ${namesOf(uncounted)}, so a rule there may stop nothing. Where workspaces are counted, block theirs.`;
  return {
    title: `Block ${show(name)}?`,
    verb: "Block",
    isDangerous: true,
    body: (
      <>
        <p>
          Their ceiling in {namesOf(views)} becomes 0, in place of any that a rule gives them. Their
          grants stay.
        </p>
        {others.length > 0 && (
          <p>A balance has no ceiling, so this leaves {others.join(", ")} open.</p>
        )}
        {doubt && <p class="alert warn">{doubt}</p>}
        <Field label="Expires in" name="expires" placeholder="never, or 7d" />
      </>
    ),
    async check(admin, values) {
      const checked = await Promise.all(
        rulesOf(values).map((rule) => admin("overrides/check", rule)),
      );
      return checked.flatMap(({ doubts }) => doubts.filter(({ losesRule }) => losesRule));
    },
    async run(admin, values) {
      for (const rule of rulesOf(values)) await admin("overrides/set", rule);
      const done =
        counted.length > 0 ? `Blocked ${show(name)} in ${namesOf(counted)}.` : "Saved the rule.";
      return doubt ? `${done} ${doubt}` : done;
    },
  };
}

export function unblock(rules: ListedOverride[], name: string): Change {
  return {
    title: `Unblock ${show(name)}?`,
    verb: "Unblock",
    body: <p>Their rules in {namesOf(rules)} are removed, so the usual numbers apply again.</p>,
    async run(admin) {
      for (const rule of rules) await removeIfThere(admin, rule);
      return `Unblocked ${show(name)} in ${namesOf(rules)}.`;
    },
  };
}
