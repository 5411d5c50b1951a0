import { ALGORITHMS, CALENDAR_MONTH, DAY } from "../engine/constants";
import type { AlgorithmName, Policy } from "../engine/types";
import { badRequest, invalid } from "../errors";
import { checkAmount, checkDuration, checkFailMode, checkObject } from "./checks";
import { readSettings, settingsOf } from "./settings";
import { checkTimeZone } from "./time-zone";
import type { FailMode, NamespaceConfig, Override } from "./types";

/** Each algorithm's config fields: its ceiling, its period, and its rate if it has one. */
export const FIELDS: Record<AlgorithmName, readonly (keyof Override)[]> = {
  fixedWindow: ["limit", "window"],
  slidingWindow: ["limit", "window"],
  slidingLog: ["limit", "window"],
  tokenBucket: ["capacity", "interval", "refillRate"],
  leakyBucket: ["capacity", "interval", "leakRate"],
  concurrency: ["limit", "lease"],
  balance: [],
};

/** The fields that a tier or an override may set. */
export function numberFieldsOf(algorithm: AlgorithmName): readonly (keyof Override)[] {
  return algorithm === "fixedWindow" ? [...FIELDS[algorithm], "overage"] : FIELDS[algorithm];
}

const MAX_MONTHS = 120;
/** Each tier and time zone that callers name has a policy. */
const MAX_POLICIES = 1000;
const MAX_TIERS = 100;
const MAX_TIER_LENGTH = 64;

/** The numbers that one layer of config changes. */
export type Layer = Partial<Pick<Policy, "limit" | "period" | "rate" | "overage">>;

/** A policy that remembers its layers, so that a server can put its overrides between them. */
export interface DeclaredPolicy extends Policy {
  declaration: Declaration;
  tier: string | undefined;
  override: Override | undefined;
  /** The zone that the call names, whether or not this window has a use for it. */
  namedZone: string | undefined;
}

export function checkNamespaceName(name: unknown): string {
  if (typeof name === "string" && /^[\w.-]{1,64}$/.test(name)) return name;
  throw invalid("namespace name", name, "1 to 64 of A-Z, a-z, 0-9, _ . and -");
}

function readLayer(path: string, algorithm: AlgorithmName, source: Record<string, unknown>): Layer {
  const [ceiling, period, rate] = FIELDS[algorithm];
  const layer: Layer = {};
  if (ceiling && source[ceiling] !== undefined) {
    layer.limit = checkAmount(`${path}.${ceiling}`, source[ceiling]);
  }
  if (source.overage !== undefined) layer.overage = checkAmount(`${path}.overage`, source.overage);
  // A block must not leave the overage of an earlier layer to be spent.
  else if (layer.limit === 0) layer.overage = 0;
  if (rate && source[rate] !== undefined) {
    layer.rate = checkAmount(`${path}.${rate}`, source[rate], 1);
  }
  const length = period && source[period];
  const [, count, unit = ""] =
    (typeof length === "string" && /^ {0,4}(\d{1,4}) {0,4}(mo|y) {0,4}$/i.exec(length)) || [];
  if (count) {
    if (algorithm !== "fixedWindow") {
      throw invalid(`${path}.${period}`, length, `"30d": only fixedWindow follows the calendar`);
    }
    const months = Number(count) * (unit.length === 1 ? 12 : 1);
    if (months < 1 || months > MAX_MONTHS)
      throw invalid(`${path}.${period}`, length, `"1mo" to "10y"`);
    layer.period = CALENDAR_MONTH + 1 - months;
  } else if (length !== undefined) {
    layer.period = checkDuration(`${path}.${period}`, length);
  }
  return layer;
}

/** Checks the numbers of a tier or an override against the algorithm. */
export function parseLayer(path: string, algorithm: AlgorithmName, source: unknown): Layer {
  return readLayer(path, algorithm, checkObject(path, source, numberFieldsOf(algorithm)));
}

function shapeOf(algorithm: AlgorithmName, period: number): number {
  const window = FIELDS[algorithm][1] === "window" ? period : 0;
  return window * 8 + ALGORITHMS.indexOf(algorithm);
}

/** A namespace's config, checked. */
export class Declaration {
  readonly name: string;
  /** A copy, so that later changes to the caller's object cannot bypass the checks. */
  readonly config: NamespaceConfig;
  readonly failMode: FailMode | undefined;
  readonly base: DeclaredPolicy;
  readonly tiers = new Map<string, Layer>();
  /** Whether it counts money or tokens, which an outage must not give away. */
  readonly isBudget: boolean;
  /** Whether an app declared it, as opposed to a tool, a server or a reservation's id. */
  isTheApps = false;
  /** For a call that says it has no tier, as opposed to one that leaves that out. */
  private readonly withoutTier: DeclaredPolicy;
  private readonly tierPolicies = new Map<string, DeclaredPolicy>();
  private readonly zonePolicies = new Map<string, DeclaredPolicy>();

  constructor(name: unknown, config: unknown) {
    const path = checkNamespaceName(name);
    const source = checkObject(`${path}'s config`, config);
    const algorithm = ALGORITHMS.find((known) => known === source.algorithm);
    if (!algorithm) {
      throw invalid(`${path}.algorithm`, source.algorithm, `one of ${ALGORITHMS.join(", ")}`);
    }
    checkObject(path, source, [...numberFieldsOf(algorithm), ...settingsOf(algorithm)]);
    for (const field of FIELDS[algorithm]) {
      if (source[field] !== undefined || field === "lease") continue;
      throw invalid(
        `${path}.${field}`,
        undefined,
        `${algorithm} with ${FIELDS[algorithm].join(", ")}`,
      );
    }
    const { tiers = {} } = source;
    for (const [tier, numbers] of Object.entries(checkObject(`${path}.tiers`, tiers))) {
      if (tier.length > MAX_TIER_LENGTH || this.tiers.size === MAX_TIERS) {
        throw invalid(
          `A tier of ${path}`,
          tier,
          "at most 100 tiers, with names up to 64 characters",
        );
      }
      this.tiers.set(tier, parseLayer(`${path}.tiers.${tier}`, algorithm, numbers));
    }
    const {
      limit = 0,
      rate = 0,
      period = 60_000,
      overage = 0,
    } = readLayer(path, algorithm, source);
    this.name = path;
    this.failMode = checkFailMode(`${path}.failMode`, source.failMode);
    const settings = readSettings(path, source);
    this.base = withLayers({
      ...{ namespace: path, algorithm, limit, rate, period, overage, shape: 0 },
      ...settings,
      declaration: this,
      tier: undefined,
      override: undefined,
      namedZone: undefined,
      numbers: undefined,
    });
    this.withoutTier = { ...this.base, numbers: "base" };
    this.isBudget =
      settings.unit === "usd" || settings.unit === "tokens" || algorithm === "balance";
    const usesZone = [undefined, ...this.tiers.keys()].some((tier) => this.policy(tier).timeZone);
    if (settings.configZone && !usesZone)
      throw badRequest(
        `${path}.timeZone needs a window of whole days or months, and not start: "firstUse".`,
      );
    this.config = JSON.parse(JSON.stringify(source));
  }

  /** The policy for one call. */
  policy(tier?: unknown, override?: unknown, timeZone?: unknown): DeclaredPolicy {
    let policy =
      tier === undefined ? this.base : tier === null ? this.withoutTier : this.tierPolicy(tier);
    if (timeZone !== undefined && timeZone !== null) policy = this.zonePolicy(policy, timeZone);
    if (override === undefined) return policy;
    const layer = parseLayer("override", policy.algorithm, override);
    return withLayers(
      { ...policy, numbers: "base", override: { ...(override as Override) } },
      layer,
    );
  }

  /** The config's own spelling of a tier, whatever its letter case. */
  tierNamed(tier: string): string {
    if (this.tiers.has(tier)) return tier;
    return [...this.tiers.keys()].find((name) => name.toLowerCase() === tier.toLowerCase()) ?? tier;
  }

  private tierPolicy(given: unknown): DeclaredPolicy {
    if (typeof given !== "string") throw invalid("tier", given, "a string");
    const known = this.tierPolicies.get(given);
    if (known || given.length > MAX_TIER_LENGTH) return known ?? this.withoutTier;
    // A tier that the code does not know keeps its name, since a server may have numbers for it.
    const tier = this.tierNamed(given);
    return keep(
      this.tierPolicies,
      given,
      withLayers({ ...this.withoutTier, tier }, this.tiers.get(tier)),
    );
  }

  private zonePolicy(policy: DeclaredPolicy, zone: unknown): DeclaredPolicy {
    const namedZone = checkTimeZone("timeZone", zone);
    if (policy.algorithm !== "fixedWindow") return policy;
    const key = `${namedZone} ${policy.numbers} ${policy.tier ?? ""}`;
    return (
      this.zonePolicies.get(key) ??
      keep(this.zonePolicies, key, withLayers({ ...policy, namedZone }))
    );
  }
}

function keep(policies: Map<string, DeclaredPolicy>, key: string, policy: DeclaredPolicy) {
  if (policies.size === MAX_POLICIES) policies.clear();
  policies.set(key, policy);
  return policy;
}

/** Later layers win. */
export function withLayers<
  P extends Policy & Partial<Pick<DeclaredPolicy, "namedZone" | "declaration">>,
>(policy: P, ...layers: (Layer | undefined)[]): P {
  const layered: P = Object.assign({ ...policy }, ...layers);
  const { algorithm, limit, rate, period, overage, start, namedZone, configZone } = layered;
  layered.shape = shapeOf(algorithm, period);
  const isInDays = period <= CALENDAR_MONTH || period % DAY === 0;
  if (namedZone ?? configZone) {
    layered.timeZone = isInDays && start !== "firstUse" ? (namedZone ?? configZone) : undefined;
    layered.isZoneGiven = layered.timeZone !== undefined && namedZone !== undefined;
  }
  const base = layered.numbers && layered.declaration?.base;
  if (base)
    layered.numbers =
      limit === base.limit &&
      rate === base.rate &&
      period === base.period &&
      overage === base.overage
        ? "base"
        : "other";
  return layered;
}

/** The tier as the call gave it. */
export function tierOf({ tier, numbers }: DeclaredPolicy): string | null | undefined {
  return tier ?? (numbers && null);
}
