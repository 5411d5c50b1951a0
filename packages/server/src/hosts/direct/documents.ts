import { DEFAULT_PROJECT, type StoredOverride } from "@lymit/admin-api";
import {
  badRequest,
  bareOperation,
  Declaration,
  type DeclaredOperation,
  MAX_TIME,
  ruleNumbers,
  toRule,
  type Verdict,
} from "@lymit/sdk/internal";
import { put, type SeenNamespace, targetKey } from "../../catalog/catalog";
import type { Change, DocumentStore } from "../../host";

export type StoredNamespace = Pick<SeenNamespace, "name" | "config" | "declaredAt">;

export interface DirectSources {
  apply(operations: DeclaredOperation[]): Promise<Verdict[]>;
  readNamespaces(): Promise<StoredNamespace[]>;
  saveNamespace(namespace: StoredNamespace): Promise<void>;
}

/**
 * The catalog of an app that has no server, as a view of its store. The namespaces are those that
 * it has announced there, and each identifier's rules are in its wallets.
 */
export class DirectDocuments implements DocumentStore {
  private readonly documents = new Map<string, [revision: number, json: string | null]>();
  private revision = 0;
  private declarations = new Map<string, Declaration>();

  constructor(private readonly store: DirectSources) {}

  async load(identifiers: string[]): Promise<void> {
    const namespaces = await this.store.readNamespaces();
    this.declarations = new Map(
      namespaces.map(({ name, config }) => [name, new Declaration(name, config)]),
    );
    const [project, mode] = [DEFAULT_PROJECT, "live"] as const;
    for (const each of namespaces)
      this.set(put("namespace", [project, mode, each.name], { ...each, project, mode }));

    const looks = [...this.declarations.values()].flatMap(({ base }) =>
      identifiers.map((each) => bareOperation("inspect", base, each, 0)),
    );
    const verdicts = await this.store.apply(looks);
    for (const [
      place,
      {
        identifier,
        policy: { namespace },
      },
    ] of looks.entries()) {
      const rule = verdicts[place]?.details?.rule;
      const override = rule && {
        ...{ project, namespace, identifier, numbers: ruleNumbers(rule) },
        ...{ expiresAt: rule.until < MAX_TIME ? rule.until : undefined, updatedAt: rule.setAt },
      };
      this.set(put("override", [project, namespace, targetKey({ identifier })], override ?? null));
    }
  }

  async changesSince(since: number) {
    const changes = [...this.documents].map(([key, [revision, json]]): [number, ...Change] => [
      revision,
      key,
      json,
    ]);
    return { continues: true, changes: changes.filter(([revision]) => revision > since) };
  }

  async commit(changes: Change[]): Promise<boolean> {
    for (const [key, json] of changes) {
      const [collection, , name, target] = JSON.parse(key) as string[];
      if (collection === "override")
        await this.saveRule(
          name as string,
          target as string,
          json === null ? null : JSON.parse(json),
        );
      if (collection === "namespace" && json !== null)
        await this.store.saveNamespace(JSON.parse(json));
      this.set([key, json]);
    }
    return true;
  }

  /** The rules have gone with their wallets. */
  async erase(keys: string[]): Promise<void> {
    for (const key of keys) this.set([key, null]);
  }

  async auditLog(): Promise<string[]> {
    return [];
  }

  private async saveRule(
    namespace: string,
    target: string,
    override: StoredOverride | null,
  ): Promise<void> {
    const declaration = this.declarations.get(namespace);
    if (!target.startsWith("="))
      throw badRequest(
        "An override for a tier or for everyone needs a server. Change the config, or name one identifier.",
      );
    if (!declaration)
      throw badRequest(
        `${namespace} is neither in the store nor in lymit.config. Check its spelling.`,
      );
    const rule = override ? toRule(declaration, override.numbers, override.expiresAt) : undefined;
    await this.store.apply([
      { ...bareOperation("rule", declaration.base, target.slice(1), 0), rule },
    ]);
  }

  private set([key, json]: Change): void {
    if ((this.documents.get(key)?.[1] ?? null) === json) return;
    // The map is kept in the order of its revisions.
    this.documents.delete(key);
    this.documents.set(key, [++this.revision, json]);
  }
}
