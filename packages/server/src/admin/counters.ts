import { mask } from "@lymit/admin-api";
import {
  badRequest,
  buildOperation,
  formatAmount,
  toGrantResult,
  toRevokeResult,
} from "@lymit/sdk/internal";
import type { Scope } from "../host";
import type { AdminContext, Handlers } from "./context";
import { findNamespace } from "./namespaces";
import { apply, standingOf } from "./standing";

export function audit(
  { replica }: AdminContext,
  { project, mode }: Scope,
  action: string,
  { namespace, identifier }: { namespace: string; identifier?: string },
  amount?: string,
) {
  const whom = identifier === undefined ? "everyone" : `identifier ${mask(identifier)}`;
  const detail = `${namespace} (${mode}), ${whom}${amount ? `: ${amount}` : ""}`;
  return replica.commit([], { project: project.id, action, detail });
}

export const counterHandlers = {
  async "counters/peek"(context, input) {
    await context.recorder.report();
    return standingOf(context, findNamespace(context.catalog, input), input.identifier, input);
  },

  async "counters/reset"(context, input) {
    const { identifier, all, key } = input;
    if (all === (identifier !== undefined))
      throw badRequest("Give an identifier, or all: true, but not both.");
    if (all && key !== undefined)
      throw badRequest("A key is for one identifier's reset. Leave it out.");
    const found = findNamespace(context.catalog, input);
    const { scope, declaration } = found;
    const before =
      identifier === undefined ? undefined : await standingOf(context, found, identifier);
    if (all) await context.host.counters.clear(scope, declaration.base);
    const verdict = all
      ? undefined
      : await apply(context, scope, buildOperation("reset", declaration, identifier, { key }));
    if (!verdict?.details?.skipped) await audit(context, scope, "reset", input);
    return {
      mode: scope.mode,
      wasCounted: verdict?.details?.skipped ? undefined : before?.isCounted,
    };
  },

  async "grants/create"(context, input) {
    const { identifier, amount, key, expiresAt } = input;
    const { scope, declaration } = findNamespace(context.catalog, input);
    const operation = buildOperation("grant", declaration, identifier, { amount, key, expiresAt });
    const result = toGrantResult(await apply(context, scope, operation));
    const { unit } = declaration.base;
    if (!result.repeated) await audit(context, scope, "granted", input, formatAmount(amount, unit));
    return { ...result, mode: scope.mode, unit };
  },

  async "grants/revoke"(context, input) {
    const { scope, declaration } = findNamespace(context.catalog, input);
    const operation = buildOperation("revoke", declaration, input.identifier, { key: input.key });
    const result = toRevokeResult(await apply(context, scope, operation));
    const { unit } = declaration.base;
    if (result.revoked > 0)
      await audit(context, scope, "grant revoked", input, formatAmount(result.revoked, unit));
    return { ...result, mode: scope.mode, unit };
  },
} satisfies Partial<Handlers>;
