import { LAYER_NAMES, type StoredOverride } from "@lymit/admin-api";
import {
  type AlgorithmName,
  type DeclaredPolicy,
  type Layer,
  parseLayer,
  withLayers,
} from "@lymit/sdk/internal";
import { isLive, targetKey } from "../catalog/catalog";

export type Overrides = ReadonlyMap<string, StoredOverride>;

const parsed = new WeakMap<StoredOverride, Partial<Record<AlgorithmName, Layer | null>>>();

/** Null if the code has since moved to an algorithm that does not have these fields. */
export function layerFor(override: StoredOverride, algorithm: AlgorithmName): Layer | null {
  const layers = parsed.get(override) ?? {};
  if (layers[algorithm] === undefined) {
    try {
      layers[algorithm] = parseLayer("override", algorithm, override.numbers);
    } catch {
      layers[algorithm] = null;
    }
    parsed.set(override, layers);
  }
  return layers[algorithm];
}

/** One entry for each of `LAYER_NAMES`. */
export function layersOf(
  { declaration, algorithm, tier, override }: DeclaredPolicy,
  overrides: Overrides,
  identifier: string | undefined,
  now: number,
): (Layer | undefined)[] {
  const stored = (key: string) => {
    const found = overrides.get(key);
    return (found && isLive(found, now) && layerFor(found, algorithm)) || undefined;
  };
  const { limit, period, rate, overage } = declaration.base;
  return [
    { limit, period, rate, overage },
    stored(targetKey({})),
    tier === undefined ? undefined : declaration.tiers.get(tier),
    tier === undefined
      ? undefined
      : (stored(targetKey({ tier: tier.toLowerCase() })) ?? stored(targetKey({ tier }))),
    override && parseLayer("override", algorithm, override),
    identifier === undefined ? undefined : stored(targetKey({ identifier })),
  ];
}

/** The last layer that changes an identifier's numbers, in words. Undefined if that is the config. */
export function ruleOf(
  policy: DeclaredPolicy,
  overrides: Overrides,
  identifier: string,
): string | undefined {
  const layer =
    LAYER_NAMES[layersOf(policy, overrides, identifier, Date.now()).findLastIndex(Boolean)];
  if (layer === "config") return undefined;
  if (layer === "call") return "the call's override";
  return layer?.startsWith("tier") ? layer.replace("tier", `tier ${policy.tier}`) : layer;
}

/** For one batch: gives each identifier's policy with the server's overrides in place. */
export function policyResolver(policy: DeclaredPolicy, overrides: Overrides, now: number) {
  if (overrides.size === 0) return () => policy;
  const resolve = (identifier?: string) =>
    withLayers(policy, ...layersOf(policy, overrides, identifier, now));
  const common = resolve();
  return (identifier: string) =>
    overrides.has(targetKey({ identifier })) ? resolve(identifier) : common;
}
