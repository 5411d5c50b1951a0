import * as v from "valibot";
import { readFeed } from "../analytics/read";
import { AuditEntry } from "../catalog/model";
import { action, inProject, projectOf, scopeOf } from "./action";
import { keyActions } from "./keys";
import { namespaceActions } from "./namespaces";
import { overrideActions } from "./overrides";
import { projectActions } from "./projects";
import { Feed } from "./schemas";

export const actions = {
  ...projectActions,
  ...keyActions,
  ...namespaceActions,
  ...overrideActions,

  "audit/list": action({
    summary: "Admin changes to a project and to plans, newest first",
    input: v.strictObject({
      ...inProject,
      count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 200),
    }),
    output: v.object({ entries: v.array(AuditEntry) }),
    async run({ catalog, host }, { project, count }) {
      projectOf(catalog, project);
      const entries = (await host.documents.auditLog()).map(
        (json) => JSON.parse(json) as AuditEntry,
      );
      return {
        entries: entries.filter((entry) => (entry.project ?? project) === project).slice(0, count),
      };
    },
  }),

  "feed/read": action({
    summary: "A project's recent verdicts. Under load they are a sample, and the rest are counted",
    input: v.strictObject({
      ...inProject,
      after: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
      reveal: v.optional(v.boolean(), false),
    }),
    output: Feed,
    run: ({ catalog, host }, input) =>
      readFeed(host.tallies, scopeOf(catalog, input), input.after, input.reveal),
  }),
};

export type ActionName = keyof typeof actions;
export type ActionInput<Name extends ActionName> = v.InferInput<(typeof actions)[Name]["input"]>;
export type ActionOutput<Name extends ActionName> = v.InferOutput<(typeof actions)[Name]["output"]>;
