import type { Change } from "../host";
import {
  BUILT_IN_PLANS,
  CATALOG_FORMAT,
  type Feature,
  type Key,
  type Mode,
  type Plan,
  type Project,
  type SeenNamespace,
  type StoredOverride,
  type Target,
} from "./model";

/** Documents are filed under a path, and stored under that path as JSON. */
interface Shelves {
  format: [path: [], document: number];
  plan: [path: [id: string], document: Plan];
  project: [path: [id: string], document: Project];
  key: [path: [hash: string], document: Key];
  namespace: [path: [project: string, mode: Mode, name: string], document: SeenNamespace];
  override: [path: [project: string, namespace: string, slot: string], document: StoredOverride];
}

export function put<Shelf extends keyof Shelves>(
  shelf: Shelf,
  path: Shelves[Shelf][0],
  document: Shelves[Shelf][1] | null,
): Change {
  return [JSON.stringify([shelf, ...path]), document === null ? null : JSON.stringify(document)];
}

/** Where in its namespace an override is filed. */
export function slotOf({ tier, identifier }: Omit<Target, "namespace">): string {
  if (identifier !== undefined) return `=${identifier}`;
  return tier === undefined ? "*" : `@${tier}`;
}

export function isLive({ expiresAt }: StoredOverride, now: number): boolean {
  return expiresAt === undefined || expiresAt > now;
}

const NOTHING: ReadonlyMap<string, never> = new Map<string, never>();

/** One process's copy of the documents, so that a decision never waits for them. */
export class Catalog {
  revision = 0;
  private readonly folders = new Map<string, Map<string, unknown>>();

  apply([key, json]: Change): void {
    const path = JSON.parse(key) as string[];
    const name = path.pop() as string;
    const document: unknown = json === null ? null : JSON.parse(json);
    if (name === "format" && path.length === 0 && document !== CATALOG_FORMAT) {
      throw new Error(`The store has catalog format ${document}, which needs a newer Lymit.`);
    }
    const folderName = path.join("/");
    const folder = this.folders.get(folderName) ?? new Map();
    if (document === null) folder.delete(name);
    else folder.set(name, document);
    if (folder.size > 0) this.folders.set(folderName, folder);
    else this.folders.delete(folderName);
  }

  get projects(): ReadonlyMap<string, Project> {
    return this.folder("project");
  }

  /** By the hash of the key. */
  get keys(): ReadonlyMap<string, Key> {
    return this.folder("key");
  }

  get plans(): ReadonlyMap<string, Plan> {
    return new Map([
      ...BUILT_IN_PLANS.map((plan) => [plan.id, plan] as const),
      ...this.folder<Plan>("plan"),
    ]);
  }

  /** Undefined for an unrestricted project. */
  planOf({ plan }: Project): Plan | undefined {
    return plan === null ? undefined : this.plans.get(plan);
  }

  allows(project: Project, feature: Feature): boolean {
    return this.planOf(project)?.features.includes(feature) ?? true;
  }

  namespaces(project: string, mode: Mode): ReadonlyMap<string, SeenNamespace> {
    return this.folder(`namespace/${project}/${mode}`);
  }

  /** By slot, including any that have expired. */
  overrides(project: string, namespace: string): ReadonlyMap<string, StoredOverride> {
    return this.folder(`override/${project}/${namespace}`);
  }

  overrideFolders(project?: string): ReadonlyMap<string, StoredOverride>[] {
    const prefix = project === undefined ? "override/" : `override/${project}/`;
    return [...this.folders.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => this.folder(name));
  }

  private folder<Document>(name: string): ReadonlyMap<string, Document> {
    return (this.folders.get(name) as Map<string, Document> | undefined) ?? NOTHING;
  }
}
