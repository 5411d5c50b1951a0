import { show } from "@lymit/sdk/engine";
import * as v from "valibot";
import type { Recorder } from "../analytics/recorder";
import type { Catalog } from "../catalog/catalog";
import { DEFAULT_PROJECT, Mode, type Project, Slug } from "../catalog/model";
import type { Replica } from "../catalog/replica";
import { HttpError, notFound } from "../errors";
import type { Host, Scope } from "../host";

export interface AdminContext {
  host: Host;
  replica: Replica;
  recorder: Recorder;
  /** With every change made before this request. */
  catalog: Catalog;
}

/** Each is `POST /admin/v1/<name>`, with JSON both ways, so that no identifier is ever in a URL. */
export interface Action<
  Input extends v.GenericSchema = v.GenericSchema,
  Output extends v.GenericSchema = v.GenericSchema,
> {
  summary: string;
  input: Input;
  output: Output;
  run(context: AdminContext, input: v.InferOutput<Input>): Promise<v.InferOutput<Output>>;
}

export function action<Input extends v.GenericSchema, Output extends v.GenericSchema>(
  definition: Action<Input, Output>,
): Action<Input, Output> {
  return definition;
}

export const inProject = { project: v.optional(Slug, DEFAULT_PROJECT) };

export const inScope = {
  ...inProject,
  mode: v.optional(
    v.pipe(Mode, v.description("Default: live, unless only test keys have been used")),
  ),
};

export const Done = v.object({ done: v.literal(true) });
export const DONE = { done: true } as const;

export function projectOf(catalog: Catalog, id: string): Project {
  const project = catalog.projects.get(id);
  if (!project) throw notFound(`There is no project ${show(id)}. See: lymit projects list`);
  return project;
}

export function scopeOf(
  catalog: Catalog,
  input: { project: string; mode?: Mode; namespace?: string },
): Scope {
  const project = projectOf(catalog, input.project);
  const usedIn = (mode: Mode) => {
    const seen = catalog.namespaces(project.id, mode);
    return input.namespace === undefined ? seen.size > 0 : seen.has(input.namespace);
  };
  return { project, mode: input.mode ?? (usedIn("test") && !usedIn("live") ? "test" : "live") };
}

export function checkRoom(what: string, count: number, cap: number): void {
  if (count >= cap)
    throw new HttpError(
      400,
      "bad_request",
      `This server has its ${cap} ${what}, which is the most.`,
    );
}
