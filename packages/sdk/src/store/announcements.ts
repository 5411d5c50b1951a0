import type { Declaration, DeclaredPolicy } from "../config/declaration";
import { DAY } from "../engine/constants";
import type { Batch } from "./contract";

/** A store forgets a namespace that no process has used for this long. */
export const ANNOUNCED_FOR = 400 * DAY;
const MOST_KNOWN = 1000;

const texts = new WeakMap<Declaration, string>();

function configText(declaration: Declaration): string {
  if (!texts.has(declaration)) texts.set(declaration, JSON.stringify(declaration.config));
  return texts.get(declaration) as string;
}

/** Has a store save each namespace's config with a batch, about once a day, so that tools can find it there. */
export class Announcements {
  private readonly saved = new Map<string, { config: string; at: number }>();

  /** The batch's namespaces that are due, with their configs as JSON. */
  dueIn({ calls }: Batch): Map<string, string> | undefined {
    let [due, last]: [Map<string, string>?, Declaration?] = [];
    for (const call of calls) {
      for (const { policy } of call) {
        const { declaration } = policy as DeclaredPolicy;
        if (declaration === last || !declaration?.isTheApps) continue;
        last = declaration;
        const config = configText(declaration);
        const saved = this.saved.get(declaration.name);
        if (saved?.config === config && Date.now() - saved.at < DAY) continue;
        // An app that makes a namespace for each of its users must not write one with every call.
        if (saved || this.saved.size < MOST_KNOWN)
          due = (due ?? new Map()).set(declaration.name, config);
      }
    }
    return due;
  }

  markSaved(due: Map<string, string>): void {
    for (const [name, config] of due) this.saved.set(name, { config, at: Date.now() });
  }
}
