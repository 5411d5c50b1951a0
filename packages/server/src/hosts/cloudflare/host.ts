import type { Project } from "@lymit/admin-api";
import type { Batch, Policy } from "@lymit/sdk/internal";
import type { AnalyticsStore, Change, ChangePage, Host, Scope } from "../../host";
import { resetAll } from "../reset-all";
import type { AnalyticsObject } from "./analytics-object";
import { archiveOnObjects } from "./archive";
import type { CatalogObject } from "./catalog-object";
import type { Shard } from "./shard";
import { applyOnObjects, ledgerOnObjects, withOneRetry } from "./shard-client";

export interface Bindings {
  SHARDS: DurableObjectNamespace<Shard>;
  CATALOG: DurableObjectNamespace<CatalogObject>;
  ANALYTICS: DurableObjectNamespace<AnalyticsObject>;
}

export function cloudflareHost(
  { SHARDS, CATALOG, ANALYTICS }: Bindings,
  locationHint: Project["locationHint"],
): Host {
  // Deriving an id hashes its name, which shows in a batch that reaches every shard.
  const ids = new Map<string, DurableObjectId>();
  function shard({ project, mode }: Scope, index: number) {
    const name = `${project.id}/${mode}/${index}`;
    const id = ids.get(name) ?? SHARDS.idFromName(name);
    ids.set(name, id);
    return SHARDS.get(id, { locationHint: project.locationHint });
  }
  const everyShard = <Result>(scope: Scope, visit: (index: number) => Promise<Result>) =>
    Promise.all(Array.from({ length: scope.project.shards }, (_, index) => visit(index)));
  const apply = (scope: Scope, batch: Batch) =>
    applyOnObjects(batch, scope.project.shards, (index) => shard(scope, index));

  /** One by one, so that each reset is on record. */
  async function resetEach(scope: Scope, index: number, policy: Policy): Promise<void> {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const ends: string[] = await shard(scope, index).keyEnds(policy.namespace, after);
      await resetAll((batch) => apply(scope, batch), policy, ends);
      after = ends.at(-1);
    }
  }

  const catalog = () => CATALOG.getByName("catalog", { locationHint });
  const analytics = () => ANALYTICS.getByName("analytics", { locationHint });

  return {
    name: "cloudflare",
    storeName: "Durable Object storage",

    counters: {
      apply,

      ledger: (scope) => ledgerOnObjects(scope.project.shards, (index) => shard(scope, index)),

      archive: (scope) => archiveOnObjects(scope.project.shards, (index) => shard(scope, index)),

      async clear(scope, policy) {
        await everyShard(scope, async (index) => {
          if (policy.history) return resetEach(scope, index, policy);
          while (await shard(scope, index).clear(policy.namespace));
        });
      },

      // Their name may be in a workspace's entries, on any shard.
      forget: async (scope, identifier) =>
        void (await everyShard(scope, (index) => shard(scope, index).forget(identifier))),

      async countKeys(scope) {
        const sums = new Map<string, number>();
        await everyShard(scope, async (index) => {
          for (const [namespace, keys] of (await shard(scope, index).countKeys()) as [
            string,
            number,
          ][])
            sums.set(namespace, (sums.get(namespace) ?? 0) + keys);
        });
        return Object.fromEntries(sums);
      },
    },

    // RPC's types turn tuples into arrays, hence the casts.
    documents: {
      changesSince: (revision) =>
        withOneRetry(async () => (await catalog().changesSince(revision)) as unknown as ChangePage),
      lookUp: (keys) =>
        withOneRetry(async () => (await catalog().lookUp(keys)) as unknown as Change[]),
      commit: async (...args) => (await catalog().commit(...args)) !== false,
      erase: (keys, marker) => catalog().erase(keys, marker),
      auditLog: () => catalog().auditLog(),
    },

    analytics: {
      add: (report) => analytics().report(report),
      readLists: (lists) => analytics().readLists(lists),
      erase: (...what) => analytics().erase(...what),
      read: (tables) => analytics().read(tables) as unknown as ReturnType<AnalyticsStore["read"]>,
      feedSince: (cursor) => analytics().feedSince(cursor),
    },
  };
}
