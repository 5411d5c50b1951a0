// Why an override that is valid may not do what was meant.

import type { Doubt, Standing, StoredOverride } from "@lymit/admin-api";
import {
  type Declaration,
  formatAmount,
  formatDuration,
  formatField,
  type Layer,
  show,
} from "@lymit/sdk/internal";
import { isLive, targetKey } from "../catalog/catalog";
import { layerFor } from "../decisions/layers";
import { type AdminContext, projectOf, scopeOf } from "./context";
import { findNamespace, numbersInForce } from "./namespaces";
import { standingOf } from "./standing";

const SHORTEST_LIKELY_PERIOD = 1000;
/** A cent. */
const LEAST_LIKELY_USD = 10_000;

function aboutSpaces({ identifier, tier }: StoredOverride): Doubt | undefined {
  const name = identifier ?? tier ?? "";
  if (name === name.trim() || !name.trim()) return undefined;
  const text = `${show(name)} has a space at one end, so it does not match ${show(name.trim())}.`;
  return { text, trimmed: name.trim() };
}

function aboutTier({ tier }: StoredOverride, declaration: Declaration): Doubt | undefined {
  if (tier === undefined || declaration.tiers.has(declaration.tierNamed(tier.trim())))
    return undefined;
  const known = [...declaration.tiers.keys()].join(", ") || "none";
  return {
    text: `The config has no tier ${show(tier)} (it has ${known}). This applies only if your app sends that name.`,
  };
}

function aboutPeriod({ period = 0 }: Layer): Doubt | undefined {
  if (period <= 0 || period >= SHORTEST_LIKELY_PERIOD) return undefined;
  return {
    text: `That is ${formatDuration(period)}, since a bare number is in milliseconds. For seconds, write ${period}s.`,
  };
}

function aboutDollars({ limit = 0 }: Layer, { base: { unit } }: Declaration): Doubt | undefined {
  if (unit !== "usd" || limit === 0 || limit >= LEAST_LIKELY_USD) return undefined;
  return {
    text: `That is ${formatAmount(limit, unit)}. The CLI and the API take millionths of a dollar.`,
  };
}

/** A target has one override, so a block or a short one takes the place of a lasting one for good. */
function aboutEarlier(
  override: StoredOverride,
  earlier: StoredOverride | undefined,
  layer: Layer,
  { base }: Declaration,
): Doubt | undefined {
  if (!earlier || !isLive(earlier, Date.now())) return undefined;
  const before = layerFor(earlier, base.algorithm)?.limit;
  const isBlocked = layer.limit === 0;
  const endsSooner = (override.expiresAt ?? Infinity) < (earlier.expiresAt ?? Infinity);
  if (!before || before === layer.limit || !(isBlocked || endsSooner)) return undefined;
  const text = `This replaces a ceiling of ${formatAmount(before, base.unit)} in ${override.namespace}, which will not come back by itself.`;
  return { text, losesRule: true };
}

function aboutNumbers(
  layer: Layer,
  numbers: Standing["numbers"],
  standing: Standing | undefined,
  { base }: Declaration,
): Doubt[] {
  const [ceiling, period] = numbers;
  const { limit = ceiling?.value ?? 0 } = layer;
  const doubts: Doubt[] = [];
  if (standing && limit > 0 && limit < standing.limit)
    doubts.push({
      text: `This lowers their ceiling, from ${formatAmount(standing.limit, base.unit)}.`,
    });
  if (standing && !standing.isCounted) return doubts;
  if (period?.field === "window" && (layer.period ?? period.value) !== period.value)
    doubts.push({
      text: "A window of another length has its own count, so what has been spent will not count.",
    });
  // A window's room follows its ceiling at once. A bucket has to fill.
  if (base.algorithm === "tokenBucket" && limit > (ceiling?.value ?? 0))
    doubts.push({
      text: "A larger bucket is not topped up, so an empty one stays blocked until it refills or is reset.",
      needsReset: standing ? "one" : "all",
    });
  return doubts;
}

function aboutEveryone(
  { catalog }: AdminContext,
  override: StoredOverride,
  declaration: Declaration,
  layer: Layer,
): Doubt[] {
  const { general, rules } = catalog.listing(override.project, override.namespace, Date.now());
  const clashes = (other: Layer | null) =>
    Object.keys(layer).some((number) => other && number in other);
  const clashing = (overrides: StoredOverride[]) =>
    overrides.filter((each) => clashes(layerFor(each, declaration.base.algorithm)));
  const tiers = new Set([
    ...[...declaration.tiers].flatMap(([name, own]) => (clashes(own) ? name : [])),
    ...clashing(general).flatMap(({ tier }) =>
      tier === undefined ? [] : declaration.tierNamed(tier),
    ),
  ]);
  function changeTo(tier: string): string {
    const inForce = catalog.overridesInForce(
      projectOf(catalog, override.project),
      override.namespace,
    );
    const changes = numbersInForce(declaration.policy(tier), inForce).flatMap(
      ({ field, value }, place) => {
        const next = [layer.limit, layer.period, layer.rate][place];
        if (next === undefined) return [];
        const [from, to] = [value, next].map((each) =>
          formatField(field, each, declaration.base.unit),
        );
        return `${field} ${next < value && place !== 1 ? "falls" : "goes"} from ${from} to ${to}`;
      },
    );
    return `${tier}'s ${changes.join(", and its ") || "overage changes"}`;
  }
  const ruled = clashing(rules).length;
  const doubts: Doubt[] = [];
  if (tiers.size > 0)
    doubts.push({
      text: `This does not reach the tiers with numbers of their own: ${[...tiers].join(", ")}.`,
      tiersLeftOut: [...tiers],
      tierChanges: [...tiers].map(changeTo).join("; "),
    });
  if (ruled > 0)
    doubts.push({
      text: `It does not reach identifiers that have a rule. There ${ruled === 1 ? "is 1" : `are ${formatAmount(ruled)}`}.`,
    });
  return doubts;
}

export async function doubtsAbout(
  context: AdminContext,
  override: StoredOverride,
): Promise<Doubt[]> {
  const { catalog } = context;
  const { project, namespace, tier, identifier } = override;
  const doubts = [aboutSpaces(override)];
  if (!catalog.namespaces(project, scopeOf(catalog, override).mode).has(namespace)) {
    doubts.push({
      text: `No code has used ${namespace} yet. It applies once some does; check the spelling.`,
    });
    return doubts.filter((doubt) => doubt !== undefined);
  }
  const found = findNamespace(catalog, override);
  const { declaration, overrides } = found;
  const layer = layerFor(override, declaration.base.algorithm) ?? {};
  doubts.push(
    aboutTier(override, declaration),
    aboutPeriod(layer),
    aboutDollars(layer, declaration),
  );
  const earlier = overrides.get(targetKey(override));
  doubts.push(aboutEarlier(override, earlier, layer, declaration));
  if (identifier === undefined && tier === undefined)
    doubts.push(...aboutEveryone(context, override, declaration, layer));

  const standing =
    identifier === undefined
      ? undefined
      : await standingOf(context, found, identifier.trim() || identifier);
  if (standing && !standing.isCounted && (!earlier || layer.limit === 0))
    doubts.push({
      text: `Nothing is counted for this identifier in ${namespace} now. Check its spelling and letter case, and that ${namespace} counts this kind of identifier.`,
      isUncounted: true,
    });
  const numbers = standing?.numbers ?? numbersInForce(declaration.policy(tier), overrides);
  doubts.push(...aboutNumbers(layer, numbers, standing, declaration));
  return doubts.filter((doubt) => doubt !== undefined);
}
