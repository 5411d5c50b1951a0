// The changes to overrides and rules, from a namespace's page or a customer's.

import type {
  ActionInput,
  AdminClient,
  AdminError,
  Doubt,
  ListedOverride,
  Mode,
  NumberInForce,
  Target,
} from "@lymit/admin-api";
import {
  checkDuration,
  formatField,
  isDurationField,
  parseAmount,
  show,
} from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Checkbox, Field, Segments } from "../../ui/controls";
import type { Change, Values } from "../change";
import { ServerOnly, useIsDirect } from "../status";

/** What the forms need to know of a namespace. */
export interface NamespaceView {
  project: string;
  mode: Mode;
  namespace: string;
  unit: string | undefined;
  numbers: NumberInForce[];
}

type Who = Omit<Target, "namespace">;
type Kind = "identifier" | "tier" | "everyone";

export function nameOf({ identifier, tier }: Who): string {
  return identifier !== undefined
    ? show(identifier)
    : tier === undefined
      ? "everyone"
      : `tier ${tier}`;
}

export function numbersOf({ numbers }: Pick<ListedOverride, "numbers">, unit?: string): string {
  return Object.entries(numbers)
    .map(
      ([field, value]) =>
        `${field} ${typeof value === "number" ? formatField(field, value, unit) : value}`,
    )
    .join(", ");
}

function durationIn(label: string, text: string): string {
  if (!/^[\d.,]+$/.test(text)) return text;
  throw new Error(`${label} needs a unit. Write ${text}s, ${text}m, ${text}h or ${text}d.`);
}

/** Null for "never", and undefined for a blank. */
export function expiryIn(typed = ""): number | null | undefined {
  const text = typed.trim();
  if (/^never$/i.test(text)) return null;
  return text
    ? Date.now() + checkDuration("The expiry", durationIn("The expiry", text))
    : undefined;
}

function numbersIn(values: Values, { numbers, unit }: NamespaceView) {
  const typed = numbers.map(({ field }) => [field, values[field]?.trim() ?? ""] as const);
  return Object.fromEntries(
    typed
      .filter(([, text]) => text)
      .map(([field, text]) => [
        field,
        isDurationField(field) ? durationIn(`The ${field}`, text) : parseAmount(text, unit, 0),
      ]),
  );
}

/** A saved number, as it would be typed. */
function asTyped(field: string, value: unknown, unit: string | undefined): string {
  if (typeof value !== "number") return String(value ?? "");
  return isDurationField(field) ? `${value}ms` : String(unit === "usd" ? value / 1e6 : value);
}

function TargetFields({ editing }: { editing?: Who }) {
  const first =
    !editing || editing.identifier !== undefined
      ? "identifier"
      : editing.tier
        ? "tier"
        : "everyone";
  const [kind, setKind] = useState<Kind>(first);
  return (
    <>
      <ServerOnly>
        <Segments
          label="What it applies to"
          value={kind}
          onChange={setKind}
          options={[
            ["identifier", "One identifier"],
            ["tier", "A tier"],
            ["everyone", "Everyone"],
          ]}
        />
      </ServerOnly>
      {kind !== "everyone" && (
        <Field
          key={kind}
          label={kind === "tier" ? "Tier" : "Identifier"}
          name={kind}
          defaultValue={editing?.[kind]}
          required
        />
      )}
    </>
  );
}

function NumberFields({
  view: { numbers, unit },
  editing,
}: {
  view: NamespaceView;
  editing?: ListedOverride;
}) {
  const saved: Record<string, unknown> = editing?.numbers ?? {};
  const isDirect = useIsDirect();
  const fields = numbers.filter(({ field }) => !(isDirect && isDurationField(field)));
  return (
    <>
      <div class="fields">
        {fields.map(({ field, value }) => (
          <Field
            key={field}
            label={unit === "usd" && !isDurationField(field) ? `${field}, in dollars` : field}
            name={field}
            placeholder={formatField(field, value, unit)}
            defaultValue={asTyped(field, saved[field], unit)}
          />
        ))}
        <Field label="Expires in" name="expires" placeholder="7d, or never" />
      </div>
      <p class="muted">
        {editing
          ? "A number that you clear goes back to the code's. A blank expiry stays as it is."
          : "A blank field stays as it is."}{" "}
        <ServerOnly>It is in force within 2 seconds, for live and test keys.</ServerOnly>
      </p>
    </>
  );
}

function offerFor({ trimmed, needsReset, tiersLeftOut, tierChanges }: Doubt) {
  if (trimmed) return <Checkbox name="trims" label={`Use ${show(trimmed)}`} defaultChecked />;
  if (needsReset)
    return (
      <Checkbox
        name="resets"
        label={
          needsReset === "one"
            ? "Also fill their bucket"
            : "Also fill everyone's bucket, in every tier"
        }
        defaultChecked={needsReset === "one"}
      />
    );
  return (
    tiersLeftOut && (
      <>
        <Checkbox name="setsTiers" label="Also give those tiers these numbers" />
        <p>If you do, {tierChanges}.</p>
      </>
    )
  );
}

/** Sets the override of `fixed`, or of the target that is typed, or changes the one in `editing`. */
export function setOverride(
  view: NamespaceView,
  { fixed, editing }: { fixed?: Who; editing?: ListedOverride } = {},
): Change {
  const { project, mode, namespace, unit } = view;

  function inputOf(values: Values): ActionInput<"overrides/set"> {
    const name = (text?: string) => (values.trims ? text?.trim() : text);
    const who = fixed ?? { identifier: name(values.identifier), tier: name(values.tier) };
    const expiry = expiryIn(values.expires);
    const change = { project, namespace, ...who, numbers: numbersIn(values, view) };
    if (!editing) return { ...change, merge: true, expiresAt: expiry };
    const replaces = { identifier: editing.identifier, tier: editing.tier };
    return { ...change, replaces, expiresAt: expiry === undefined ? editing.expiresAt : expiry };
  }

  async function run(admin: AdminClient, values: Values, doubts: Doubt[]): Promise<string> {
    const input = inputOf(values);
    const saved = await admin("overrides/set", input);
    const { numbers, expiresAt, identifier } = saved;
    const tiers = values.setsTiers ? doubts.flatMap(({ tiersLeftOut = [] }) => tiersLeftOut) : [];
    for (const tier of tiers)
      await admin("overrides/set", { project, namespace, tier, numbers, expiresAt, merge: true });
    if (values.resets)
      await admin("counters/reset", {
        project,
        mode,
        namespace,
        identifier,
        all: identifier === undefined,
      });
    return `Saved for ${[nameOf(saved), ...tiers].join(", ")}: ${numbersOf(saved, unit)}.`;
  }

  return {
    title: fixed
      ? `Change ${namespace} for ${nameOf(fixed)}`
      : `${editing ? "Edit an" : "New"} override of ${namespace}`,
    verb: "Save",
    body: (
      <>
        {!fixed && <TargetFields editing={editing} />}
        <NumberFields view={view} editing={editing} />
      </>
    ),
    check: async (admin, values) => (await admin("overrides/check", inputOf(values))).doubts,
    offer: offerFor,
    run,
  };
}

/** One that has gone already is as it should be, as after a lost reply. */
export async function removeIfThere(
  admin: AdminClient,
  { project, namespace, tier, identifier }: ListedOverride,
) {
  await admin("overrides/remove", { project, namespace, tier, identifier }).catch(
    (error: AdminError) => {
      if (error.code !== "not_found") throw error;
    },
  );
}

export function removeOverride(override: ListedOverride, unit: string | undefined): Change {
  return {
    title: `Remove the override for ${nameOf(override)}?`,
    verb: "Remove",
    isDangerous: true,
    body: (
      <p>
        It sets {numbersOf(override, unit)} in {override.namespace}.
      </p>
    ),
    async run(admin) {
      await removeIfThere(admin, override);
      return `Removed the override for ${nameOf(override)}.`;
    },
  };
}
