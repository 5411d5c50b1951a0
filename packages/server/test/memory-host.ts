import { mapStore } from "../../sdk/test/map-store";

/** A host that keeps everything in this process, so that the app can be tested with no server. */
export function memoryHost() {
  const [stores, tables, lists, reports] = [new Map(), new Map(), new Map(), new Map()];
  const [changes, audit, feed] = [[], [], []];
  function storeOf({ project, mode }) {
    const name = `${project.id}/${mode}`;
    if (!stores.has(name)) stores.set(name, mapStore(Date.now));
    return stores.get(name);
  }

  return {
    name: "node",
    storeName: "Memory",
    counters: {
      apply: (scope, batch) => storeOf(scope).send(batch),
      async clear(scope, { namespace }) {
        const { rows } = storeOf(scope);
        for (const key of rows.keys()) if (key.startsWith(`${namespace}:`)) rows.delete(key);
      },
      forget: async () => {},
      archive: () => ({ writeRecords: async () => 0 }),
      countKeys: async () => ({}),
    },
    documents: {
      changesSince: async (revision) => ({ continues: true, changes: changes.slice(revision) }),
      async commit(added, auditEntry) {
        for (const change of added) changes.push([changes.length + 1, ...change]);
        if (auditEntry) audit.unshift(auditEntry);
        return true;
      },
      erase: async () => {},
      auditLog: async () => audit,
    },
    analytics: {
      async add({ channel, tables: updates, lists: appended, feedPage }) {
        if (reports.get(channel.id) >= channel.sequence) return;
        reports.set(channel.id, channel.sequence);
        for (const { list, size, items } of appended)
          lists.set(list, size === 0 ? [] : [...(lists.get(list) ?? []), ...items].slice(-size));
        for (const { table, counts } of updates) {
          const sums = tables.get(table) ?? new Map();
          for (const [field, amount] of counts) sums.set(field, (sums.get(field) ?? 0) + amount);
          tables.set(table, sums);
        }
        if (feedPage) feed.push(feedPage);
      },
      read: async (names) => names.map((name) => [...(tables.get(name) ?? [])]),
      readLists: async (names) => names.map((name) => lists.get(name) ?? []),
      erase: async () => {},
      feedSince: async (cursor) => ({ cursor: feed.length, pages: feed.slice(cursor) }),
    },
  };
}
