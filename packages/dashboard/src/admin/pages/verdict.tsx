// The answer to "why is this customer blocked?" It claims only what the app is known to do.

import type { Customer, Refusal } from "@lymit/admin-api";
import { formatAmount, show, traitsOf } from "@lymit/sdk/internal";
import { CustomerLink, When } from "../parts";
import { ServerOnly, useIsDirect } from "../status";

type Standing = Customer["namespaces"][number];

export const isBlockedByRule = ({ numbers: [ceiling], overage }: Standing) =>
  ceiling?.value === 0 && ceiling.layer === "identifier rule" && !overage;

/** Why the least request would be refused now, if it would. */
export function obstacleIn({
  config,
  numbers,
  remaining,
  held,
  owed,
  overage,
  unit,
}: Standing): string | undefined {
  const [ceiling] = numbers;
  if (config.shadow || (remaining > 0 && (ceiling?.value !== 0 || overage))) return undefined;
  if (ceiling?.value === 0) return `the ${ceiling.layer} sets their ${ceiling.field} to 0`;
  if (owed) return `they owe ${formatAmount(owed, unit)}`;
  if (traitsOf(config).leases) return "all of their slots are in use";
  if (held) return "open requests hold all that they have left";
  return ceiling ? "they have spent their allowance" : "they have no credit";
}

function shortfallIn(
  { remaining, unit, config }: Standing,
  refusal: Refusal | undefined,
): string | undefined {
  if (config.shadow || refusal?.needed === undefined || refusal.needed <= remaining)
    return undefined;
  return `too little is left: their last refused call needed ${formatAmount(refusal.needed, unit)}, and they have ${formatAmount(remaining, unit)}`;
}

/** Each reason once, with the namespaces that it holds in: those that are certain, and those that are not. */
function obstaclesOf({ namespaces, refusals }: Customer): Record<"certain" | "possible", string[]> {
  const places = { certain: new Map<string, string[]>(), possible: new Map<string, string[]>() };
  for (const standing of namespaces) {
    const { name, isUsed, isCounted, isTierUnknown, numbers } = standing;
    const refusal = refusals.find(
      (each) => each.namespace === name && each.sharedWith === undefined,
    );
    // An empty balance that they have never asked may be for another kind of identifier.
    const obstacle =
      (isUsed || numbers.length > 0 || refusal) &&
      (obstacleIn(standing) ?? shortfallIn(standing, refusal));
    if (!obstacle) continue;
    const doubt = isBlockedByRule(standing)
      ? !isCounted &&
        !refusal &&
        ", but nothing is counted there under this name. If it counts workspaces, block theirs"
      : isTierUnknown && ", unless their tier has more";
    const [found, text] = doubt ? [places.possible, obstacle + doubt] : [places.certain, obstacle];
    found.set(text, [...(found.get(text) ?? []), name]);
  }
  const sentences = (found: Map<string, string[]>) =>
    [...found].map(([text, names]) => `In ${names.join(", ")}, ${text}.`);
  return { certain: sentences(places.certain), possible: sentences(places.possible) };
}

export function Refuser({ namespace, sharedWith }: Pick<Refusal, "namespace" | "sharedWith">) {
  return (
    <>
      <a class="name" href={`#/namespaces/${namespace}`}>
        {namespace}
      </a>
      {sharedWith === "" && " of someone who has been forgotten"}
      {sharedWith && (
        <>
          {" "}
          of <CustomerLink identifier={sharedWith} />
        </>
      )}
    </>
  );
}

export function Verdict({ identifier, found }: { identifier: string; found: Customer }) {
  const isDirect = useIsDirect();
  const trimmed = identifier.trim();
  const [last] = found.refusals;
  const aliases = found.aliases.map((alias) => (
    <span key={alias}>
      {" "}
      See also <CustomerLink identifier={alias} />.
    </span>
  ));
  if (!last && !found.namespaces.some(({ isUsed }) => isUsed))
    return (
      <p class="alert warn" role="status">
        Nothing is counted for {show(identifier)}
        <ServerOnly> with {found.mode} keys</ServerOnly>. It must match exactly, in letter case too.
        A request that has only a workspace's limits is counted under the workspace.{" "}
        {trimmed && trimmed !== identifier && (
          <>
            It has a space at one end. Try <CustomerLink identifier={trimmed} />.
          </>
        )}
        {aliases}
      </p>
    );
  const { certain, possible } = obstaclesOf(found);
  const isClear = certain.length + possible.length === 0;
  const headline = isClear
    ? "They have room in each of their own limits."
    : certain.length > 0
      ? "Blocked."
      : "They may be refused.";
  return (
    <p
      class={`alert ${certain.length > 0 ? "bad" : last || !isClear ? "warn" : "good"}`}
      role="status"
    >
      <strong>{headline}</strong> {[...certain, ...possible].join(" ")}
      {isClear &&
        isDirect &&
        "A call that needs more than is left, or more than their workspace has, is still refused."}
      {isClear && last && (
        <>
          They were last refused on <When time={last.at} /> by <Refuser {...last} />: {last.why}
        </>
      )}
      {aliases}
    </p>
  );
}
