import type { Key } from "@lymit/admin-api";
import { badRequest, show } from "@lymit/sdk/internal";
import { CAPS } from "../caps";
import { put } from "../catalog/catalog";
import { notFound } from "../errors";
import { API_KEY_FORMAT, newApiKey, randomHex, sha256 } from "../secrets";
import { type AdminContext, checkRoom, type Handlers, projectOf } from "./context";

function describeKey({ name, hint, id }: Key): string {
  return `${name ? `${name}, ` : ""}${hint} (${id})`;
}

async function storeKey(
  context: AdminContext,
  apiKey: string,
  fields: Pick<Key, "project" | "mode" | "name">,
): Promise<Key> {
  const { catalog, replica } = context;
  projectOf(catalog, fields.project);
  checkRoom("keys", catalog.keys.size, CAPS.keys);
  const hint = `lym_${fields.mode}_…${apiKey.length > 32 ? apiKey.slice(-4) : ""}`;
  const key = { id: `key_${randomHex(6)}`, ...fields, hint, createdAt: Date.now() };
  const audit = { project: key.project, action: "key created", detail: describeKey(key) };
  await replica.commit([put("key", [await sha256(apiKey)], key)], audit);
  return key;
}

export const keyHandlers = {
  async "keys/list"({ catalog }, { project }) {
    projectOf(catalog, project);
    const keys = [...catalog.keys.values()].filter((key) => key.project === project);
    return { keys: keys.sort((a, b) => b.createdAt - a.createdAt) };
  },

  async "keys/create"(context, { seed, ...fields }) {
    const secret = seed && (await sha256(JSON.stringify([seed, fields.project]))).slice(0, 48);
    const apiKey = secret ? `lym_${fields.mode}_${secret}` : newApiKey(fields.mode);
    const known = context.catalog.keys.get(await sha256(apiKey));
    return { ...(known ?? (await storeKey(context, apiKey, fields))), apiKey };
  },

  async "keys/import"(context, { apiKey, ...fields }) {
    if (API_KEY_FORMAT.exec(apiKey)?.[1] !== "test")
      throw badRequest("Only a lym_test_ key can be imported.");
    const known = context.catalog.keys.get(await sha256(apiKey));
    if (known && known.project !== fields.project)
      throw badRequest("That key belongs to another project.");
    return known && known.revokedAt === undefined
      ? known
      : storeKey(context, apiKey, { ...fields, mode: "test" });
  },

  async "keys/revoke"({ catalog, replica }, { id }) {
    const [hash, found] = [...catalog.keys].find(([, key]) => key.id === id) ?? [];
    if (!hash || !found) {
      const named = API_KEY_FORMAT.test(id)
        ? "Give the key's id, not the key."
        : `There is no key ${show(id)}.`;
      throw notFound(`${named} See: lymit keys list`);
    }
    if (found.revokedAt !== undefined) return found;
    const key = { ...found, revokedAt: Date.now() };
    await replica.commit([put("key", [hash], key)], {
      project: key.project,
      action: "key revoked",
      detail: describeKey(key),
    });
    return key;
  },
} satisfies Partial<Handlers>;
