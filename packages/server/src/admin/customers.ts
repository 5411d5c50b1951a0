import { type Mode, mask } from "@lymit/admin-api";
import { checkIdentifier, isValidIdentifier, sleep } from "@lymit/sdk/internal";
import { announceErasure, countErasure, eraseTraces, REPORT_MARGIN } from "../analytics/erasure";
import { nameKey } from "../analytics/tables";
import { readRefusals } from "../analytics/traces";
import { CATALOG_FORMAT, isLive, put, targetKey } from "../catalog/catalog";
import type { Scope } from "../host";
import { type AdminContext, type Handlers, projectOf, scopeOf } from "./context";
import { forgottenMark, OWN_ORIGIN } from "./marks";
import { findNamespace } from "./namespaces";
import { listed, storedFor } from "./overrides";
import { standingOf } from "./standing";

/** So that a project with many namespaces does not flood its own store. */
const READ_TOGETHER = 25;

async function standingsOf(context: AdminContext, { project, mode }: Scope, identifier: string) {
  const { catalog } = context;
  async function standingIn(namespace: string, tier?: string) {
    const found = findNamespace(catalog, { project: project.id, mode, namespace });
    const standing = await standingOf(context, found, identifier, { tier });
    const targets = [{}, ...(standing.tier ? [{ tier: standing.tier }] : []), { identifier }];
    const overrides = targets
      .flatMap((target) => storedFor(catalog, project.id, { namespace, ...target }) ?? [])
      .filter((override) => isLive(override, Date.now()))
      .map((override) => listed(catalog, override));
    const isUsed = standing.isCounted || overrides.some((each) => each.identifier !== undefined);
    return {
      ...standing,
      name: namespace,
      identifier,
      config: found.seen.config,
      isUsed,
      overrides,
    };
  }
  const names = [...catalog.namespaces(project.id, mode).keys()].sort();
  const standings = [];
  while (names.length > 0)
    standings.push(
      ...(await Promise.all(names.splice(0, READ_TOGETHER).map((name) => standingIn(name)))),
    );
  // A store keeps no tier for a short limit, but a long one may have it.
  const tier = standings.find((each) => each.tier)?.tier;
  return Promise.all(
    standings.map((each) => (each.isTierUnknown && tier ? standingIn(each.name, tier) : each)),
  );
}

async function findCustomer(context: AdminContext, scope: Scope, identifier: string) {
  const [namespaces, refusals] = await Promise.all([
    standingsOf(context, scope, identifier),
    readRefusals(context.host.analytics, scope, identifier),
  ]);
  const isKnown = refusals.length > 0 || namespaces.some(({ isUsed }) => isUsed);
  return { namespaces, refusals, isKnown };
}

/** The middleware counts a user with no workspace as `user:<id>`, and one whose id looks like that as `id:<id>`. */
export function aliasesOf(identifier: string): string[] {
  const prefixes = /^((ip|user|id|tier):|anonymous$)/.test(identifier)
    ? ["user:", "id:"]
    : ["user:"];
  return prefixes.map((prefix) => prefix + identifier).filter(isValidIdentifier);
}

/** Returns how many rules there were. */
async function eraseRules(
  { catalog, replica }: AdminContext,
  scopes: Scope[],
  names: string[],
): Promise<number> {
  const { id } = (scopes[0] as Scope).project;
  const used = scopes.flatMap(({ mode }) => [...catalog.namespaces(id, mode).keys()]);
  // A rule that was removed earlier has left a tombstone, which may be in any namespace.
  const paths = [...new Set([...catalog.overriddenNamespaces(id), ...used])].flatMap((namespace) =>
    names.map((identifier) => [namespace, targetKey({ identifier })] as const),
  );
  const rules = paths.filter(([namespace, target]) => catalog.overrides(id, namespace).has(target));
  await replica.erase(paths.map((path) => put("override", [id, ...path], null)[0]));
  return rules.length;
}

export const customerHandlers = {
  async "customers/get"(context, input) {
    const scope = scopeOf(context.catalog, input);
    const identifier = checkIdentifier(input.identifier);
    await context.recorder.report();
    const { namespaces, refusals, isKnown } = await findCustomer(context, scope, identifier);
    const others = [
      ...aliasesOf(identifier),
      ...(isKnown ? [] : [`ip:${identifier}`].filter(isValidIdentifier)),
    ];
    const found = await Promise.all(others.map((name) => findCustomer(context, scope, name)));
    const aliases = others.filter((_, index) => found[index]?.isKnown);
    // An address is not theirs.
    const own = found.slice(0, aliasesOf(identifier).length);
    const live =
      scope.mode === "live"
        ? []
        : await Promise.all(
            [identifier, ...aliasesOf(identifier)].map((name) =>
              findCustomer(context, { ...scope, mode: "live" }, name),
            ),
          );
    const credits = [{ namespaces }, ...own, ...live].flatMap((each) =>
      each.namespaces.flatMap(({ name, credits: amount, unit }) =>
        amount ? { namespace: name, amount, unit } : [],
      ),
    );
    return {
      mode: scope.mode,
      // Where the middleware counts them by another name, that is the count to see and to act on.
      namespaces: namespaces.map((standing, place) => {
        const named = [standing, ...own.flatMap((each) => each.namespaces[place] ?? [])];
        return (
          named.find(({ isCounted }) => isCounted) ?? named.find(({ isUsed }) => isUsed) ?? standing
        );
      }),
      refusals: [refusals, ...own.map((each) => each.refusals)].flat().sort((a, b) => b.at - a.at),
      aliases,
      credits,
    };
  },

  async "customers/forget"(context, input) {
    const { catalog, host, replica, recorder } = context;
    const project = projectOf(catalog, input.project);
    const identifier = checkIdentifier(input.identifier);
    const names = [identifier, ...aliasesOf(identifier)];
    const modes: Mode[] = host.name === "direct" ? ["live"] : ["live", "test"];
    const scopes = modes.map((mode): Scope => ({ project, mode }));
    const forEach = <Result>(work: (scope: Scope, name: string) => Promise<Result>) =>
      Promise.all(scopes.flatMap((scope) => names.map((name) => work(scope, name))));

    const found = await forEach((scope, name) => findCustomer(context, scope, name));
    const grants = found.flatMap(({ namespaces }) =>
      namespaces.flatMap((each) => each.grants ?? []),
    );
    const marks = names.map((name) => forgottenMark(nameKey(name), Date.now()));
    for (const scope of scopes)
      await host.counters.archive(scope).writeRecords(marks, OWN_ORIGIN, true);
    const rules = await eraseRules(context, scopes, names);
    await forEach((scope, name) => host.counters.forget(scope, name));
    if (host.name !== "direct") {
      await announceErasure(host.analytics, project, names);
      await sleep(recorder.reportEvery + REPORT_MARGIN);
    }
    await recorder.report();
    for (const scope of scopes) {
      const namespaces = [...catalog.namespaces(project.id, scope.mode).keys()];
      for (const name of names) await eraseTraces(host.analytics, { scope, namespaces }, name);
    }
    await countErasure(host.analytics, project);
    const detail = `identifier ${mask(identifier)}`;
    // A new revision has every process note their tier again, if they come back.
    await replica.commit([put("format", [], CATALOG_FORMAT)], {
      project: project.id,
      action: "customer forgotten",
      detail,
    });
    return {
      wasKnown: rules > 0 || found.some(({ isKnown }) => isKnown),
      rules,
      grants: grants.length,
    };
  },
} satisfies Partial<Handlers>;
