import type { Override } from "@lymit/sdk";
import { checkLabels, invalid, MAX_NOTE_TEXT, type Note } from "@lymit/sdk/internal";
import type { Id, Identity } from "../options";

/** Whom one limit counts, and at which tier. */
export interface Subject {
  identifier: string;
  tier: Identity["tier"];
  anchor: Identity["anchor"];
  timeZone: Identity["timeZone"];
  override?: Override;
  /** Only where some limit has `history`. */
  labels?: Pick<Note, "user" | "tags">;
}

const LOOKS_GENERATED = /^(?:(?:ip|tier|user|id):|anonymous$)/;

function textOf(field: string, id: unknown): string | undefined {
  if (typeof id === "string") return id || undefined;
  if (id === undefined || id === null || Number.isNaN(id)) return undefined;
  if (typeof id === "number" || typeof id === "bigint") return String(id);
  if (isObjectId(id)) return String(id);
  throw invalid(field, id, "a string, a number or an ObjectId");
}

/** Any other object could print as the same text for every user. */
function isObjectId(id: unknown): id is { toHexString(): string } {
  return typeof (id as { toHexString?: unknown }).toHexString === "function";
}

/** So that a user who calls themselves `ip:203.0.113.7` cannot spend that address's budget. */
function escaped(id: string | undefined): string | undefined {
  return id !== undefined && LOOKS_GENERATED.test(id) ? `id:${id}` : id;
}

export function labelsOf({ user, tags }: Identity): Subject["labels"] {
  return checkLabels({ user: textOf("user", user)?.slice(0, MAX_NOTE_TEXT), tags });
}

/** An app that looked the tier up and found none has said so, and the last one must not stand in for it. */
function tierIn(given: Pick<Identity, "tier">): Identity["tier"] {
  return "tier" in given ? (given.tier ?? null) : undefined;
}

/**
 * `by` is one of the four names, or else what the app's function gave. A missing id never skips
 * a limit: a workspace falls back to its user, and a user to `byAddress`.
 */
export function subjectOf(
  by: "user" | "workspace" | "tier" | "ip" | { id: Id },
  identity: Identity,
  byAddress: () => string,
): Subject {
  const { anchor, timeZone, workspace } = identity;
  const tier = tierIn(identity);
  if (by === "user")
    return {
      identifier: escaped(textOf("user", identity.user)) ?? byAddress(),
      tier,
      anchor,
      timeZone,
    };
  if (by === "tier")
    return {
      identifier: `tier:${tier || "default"}`,
      tier,
      anchor: undefined,
      timeZone: undefined,
    };
  if (by === "ip") return { identifier: byAddress(), tier, anchor, timeZone };

  const team =
    typeof workspace === "object" && workspace !== null && !isObjectId(workspace)
      ? {
          id: workspace.id,
          tier: tierIn(workspace),
          anchor: workspace.anchor,
          timeZone: workspace.timeZone,
        }
      : { id: workspace, tier, anchor, timeZone };
  const own = by === "workspace" ? team : { id: by.id, tier, anchor, timeZone };
  const id = escaped(textOf(by === "workspace" ? "workspace" : "What by() returned", own.id));
  if (id !== undefined)
    return { identifier: id, tier: own.tier, anchor: own.anchor, timeZone: own.timeZone };
  const user = textOf("user", identity.user);
  return { identifier: user === undefined ? byAddress() : `user:${user}`, tier, anchor, timeZone };
}
