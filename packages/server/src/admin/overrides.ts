import {
  type ListedOverride,
  mask,
  type ParsedInput,
  type StoredOverride,
  type Target,
} from "@lymit/admin-api";
import { LymitError } from "@lymit/sdk";
import {
  ALGORITHMS,
  type AlgorithmName,
  badRequest,
  checkIdentifier,
  checkNamespaceName,
  invalid,
  numberFieldsOf,
  parseLayer,
} from "@lymit/sdk/internal";
import { CAPS } from "../caps";
import { type Catalog, isLive, newestFirst, put, targetKey } from "../catalog/catalog";
import { layerFor } from "../decisions/layers";
import { notFound } from "../errors";
import type { Change } from "../host";
import { checkRoom, type Handlers, projectOf } from "./context";
import { doubtsAbout } from "./doubts";

/** How many rules a write checks for expiry. In steady use they go faster than they come. */
const PRUNE_SAMPLE = 200;

function checkTarget({ namespace, tier, identifier }: Target): void {
  checkNamespaceName(namespace);
  if (identifier !== undefined) checkIdentifier(identifier);
  if (identifier !== undefined && tier !== undefined)
    throw badRequest("Give a tier or an identifier, not both.");
}

function describeTarget({ namespace, tier, identifier }: Target): string {
  if (identifier !== undefined) return `${namespace}, identifier ${mask(identifier)}`;
  return tier === undefined ? namespace : `${namespace}, tier ${tier}`;
}

/** The live keys' algorithm if they use the namespace, or else the test keys'. */
function algorithmOf(
  catalog: Catalog,
  project: string,
  namespace: string,
): AlgorithmName | undefined {
  const seen =
    catalog.namespaces(project, "live").get(namespace) ??
    catalog.namespaces(project, "test").get(namespace);
  return seen?.config.algorithm;
}

function checkNumbers(numbers: object, algorithm: AlgorithmName | undefined): void {
  const fields = Object.keys(numbers);
  if (fields.length === 0)
    throw badRequest("The override changes nothing. Give a number, such as limit or capacity.");
  // Before a namespace is used, the numbers must at least suit some algorithm.
  const suited = ALGORITHMS.find((name) =>
    fields.every((field) => (numberFieldsOf(name) as readonly string[]).includes(field)),
  );
  const chosen = algorithm ?? suited;
  if (!chosen) throw invalid("The set of fields", fields.join(", "), "the fields of one algorithm");
  parseLayer(`The ${chosen} override`, chosen, numbers);
}

export function listed(catalog: Catalog, override: StoredOverride): ListedOverride {
  const algorithm = algorithmOf(catalog, override.project, override.namespace);
  if (!catalog.allows(projectOf(catalog, override.project), "overrides"))
    return { ...override, status: "not in plan" };
  if (!algorithm) return { ...override, status: "namespace not used yet" };
  return {
    ...override,
    status: layerFor(override, algorithm) ? "in force" : "not for this algorithm",
  };
}

function deletion(override: StoredOverride): Change {
  return put("override", [override.project, override.namespace, targetKey(override)], null);
}

/** A tier's override may be stored in any letter case. */
export function storedFor(
  catalog: Catalog,
  project: string,
  target: Target,
): StoredOverride | undefined {
  const tier = target.tier?.toLowerCase();
  const exact = catalog.overrides(project, target.namespace).get(targetKey(target));
  if (exact || tier === undefined) return exact;
  const { general } = catalog.listing(project, target.namespace, Date.now());
  return general.find((override) => override.tier?.toLowerCase() === tier);
}

function expiredAmong(
  folders: ReadonlyMap<string, StoredOverride>[],
  most: number,
  now: number,
): StoredOverride[] {
  const expired: StoredOverride[] = [];
  let looked = 0;
  for (const folder of folders) {
    for (const override of folder.values()) {
      if (looked++ === most || expired.length === PRUNE_SAMPLE) return expired;
      if (!isLive(override, now)) expired.push(override);
    }
  }
  return expired;
}

/** Checks a change, and gives the override that it makes, with those that it takes the place of. */
function overrideFrom(catalog: Catalog, change: ParsedInput<"overrides/set">) {
  const { merge, replaces, ...input } = change;
  const { namespace, tier, identifier } = input;
  const project = projectOf(catalog, input.project);
  if (!catalog.allows(project, "overrides")) {
    throw new LymitError(
      "feature_not_in_plan",
      `Overrides are not in the ${project.plan} plan. Move the project to pro.`,
    );
  }
  checkTarget(input);
  const updatedAt = Date.now();
  const existing = storedFor(catalog, project.id, input);
  const moved = replaces && storedFor(catalog, project.id, { ...replaces, namespace });
  const live = existing && isLive(existing, updatedAt) ? existing : undefined;
  // A retry finds it moved already.
  const isDone = JSON.stringify(live?.numbers) === JSON.stringify(input.numbers);
  if (replaces && !moved && !isDone)
    throw notFound("That override has been removed. Set a new one.");
  if (moved && live && live !== moved)
    throw badRequest(
      `${describeTarget(input)} has an override already. Change or remove that one.`,
    );
  const kept = merge ? (moved ?? live) : undefined;
  const numbers = { ...kept?.numbers, ...input.numbers };
  checkNumbers(numbers, algorithmOf(catalog, project.id, namespace));
  const expiresAt = input.expiresAt === null ? undefined : (input.expiresAt ?? kept?.expiresAt);
  const override = {
    project: project.id,
    namespace,
    tier: tier?.toLowerCase(),
    identifier,
    numbers,
    expiresAt,
    updatedAt,
  };
  if (!isLive(override, updatedAt))
    throw invalid("expiresAt", expiresAt, "a future time, in Unix ms");
  return {
    override,
    replaced: [...new Set([existing, moved])].filter((each) => each !== undefined),
  };
}

export const overrideHandlers = {
  async "overrides/list"({ catalog }, { project, namespace, search = "", offset, count }) {
    projectOf(catalog, project);
    const names = namespace === undefined ? catalog.overriddenNamespaces(project) : [namespace];
    const listings = names.map((name) => catalog.listing(project, name, Date.now()));
    const [general, rules] = (["general", "rules"] as const).map((kind) => {
      const lists = listings.map((listing) => listing[kind]);
      const all =
        lists.length === 1 ? (lists[0] as StoredOverride[]) : lists.flat().sort(newestFirst);
      return search ? all.filter(({ identifier }) => identifier?.includes(search)) : all;
    }) as [StoredOverride[], StoredOverride[]];
    const [start, end] = [offset, offset + count].map((place) =>
      Math.max(place - general.length, 0),
    );
    const page = [...general.slice(offset, offset + count), ...rules.slice(start, end)];
    return {
      total: general.length + rules.length,
      overrides: page.map((each) => listed(catalog, each)),
    };
  },

  async "overrides/check"(context, input) {
    const { override } = overrideFrom(context.catalog, input);
    return {
      override: listed(context.catalog, override),
      doubts: await doubtsAbout(context, override),
    };
  },

  async "overrides/set"({ catalog, host, replica }, input) {
    const { override, replaced } = overrideFrom(catalog, input);
    const { project, namespace, updatedAt } = override;
    const everywhere = catalog.allOverrideFolders();
    const stored = everywhere.reduce((sum, { size }) => sum + size, 0);
    const expired =
      // A wallet drops its own, and this copy of another identifier's rule may be old.
      host.name === "direct"
        ? []
        : stored < CAPS.overrides
          ? expiredAmong([catalog.overrides(project, namespace)], PRUNE_SAMPLE, updatedAt)
          : expiredAmong(everywhere, Infinity, updatedAt);
    if (replaced.length === 0) checkRoom("overrides", stored - expired.length, CAPS.overrides);
    const vacated = replaced.filter((each) => targetKey(each) !== targetKey(override));

    const moved = input.replaces && vacated[0] ? ` (moved from ${describeTarget(vacated[0])})` : "";
    const numbers = Object.entries(override.numbers).map(([field, value]) => `${field} ${value}`);
    await replica.commit(
      [
        ...[...expired, ...vacated].map(deletion),
        put("override", [project, namespace, targetKey(override)], override),
      ],
      {
        project,
        action: "override set",
        detail: `${describeTarget(input)}: ${numbers.join(", ")}${moved}`,
      },
    );
    return listed(catalog, override);
  },

  async "overrides/remove"({ catalog, replica }, input) {
    checkTarget(input);
    const found = storedFor(catalog, projectOf(catalog, input.project).id, input);
    if (!found)
      throw notFound(`There is no override for ${describeTarget(input)}. See: lymit override list`);
    await replica.commit([deletion(found)], {
      project: input.project,
      action: "override removed",
      detail: describeTarget(input),
    });
    return { done: true };
  },
} satisfies Partial<Handlers>;
